"""One running host: a table, its journal, and the listeners that guests connect to."""

import signal
import socket
import ssl
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import trio
from msgspec.structs import replace

from stirfry.protocol.messages import Refused, Request
from stirfry.protocol.page import OpenPage
from stirfry.protocol.refusals import N_, Reason, Refusal
from stirfry.protocol.view import Level
from stirfry.server import awake
from stirfry.server.changes import Changes
from stirfry.server.coach.service import Coach
from stirfry.server.failure import HostError
from stirfry.server.findable import Findable
from stirfry.server.hand_over import HandOver
from stirfry.server.net import tcp
from stirfry.server.net.once import answer_once
from stirfry.server.net.session import PARTING, Door
from stirfry.server.store.journal import Journal
from stirfry.server.table import Entry, Recipient, Saved, Table
from stirfry.server.web_switch import WebSwitch

if TYPE_CHECKING:
    from stirfry.server.web.answers import Files

SYNC_AFTER = 2.0  # Seconds of play that a power cut can lose.
DESERTED = 600.0  # Seconds for which a table stays open with nobody connected.


class Host:
    def __init__(
        self,
        saved: Saved,
        journal: Journal,
        listener: socket.socket,
        context: ssl.SSLContext,
        load_files: Callable[[], "Files"],
        warn: Callable[[HostError], None],
        open_page: OpenPage | None = None,
    ) -> None:
        self._saved = saved
        self._journal = journal
        self._listener = listener
        self._context = context
        self._load_files = load_files
        self._warn = warn
        self._open_page = open_page
        self._hand_over: HandOver | None = None

    async def run(
        self,
        prepare: Callable[[Table], None],
        ready: Callable[[Table], None],
        *,
        linger: bool,
        needs_web: bool,
    ) -> None:
        """Serve until the table is closed, or has been deserted for long and may not `linger`.

        `prepare` is called before anyone can join, and `ready` once they can. Raises HostError,
        for example if it `needs_web` and the page cannot start on the port that was asked for.
        """
        failure = None
        with self._listener:
            async with trio.open_nursery() as self._tasks:
                self._table = Table(
                    self._saved,
                    trio.current_time,
                    self._hire,
                    save=self._journal.append,
                    coach=Coach(self._tasks),
                )
                try:
                    await self._serve(prepare, ready, linger, needs_web)
                except HostError as error:
                    failure = error
                self._tasks.cancel_scope.cancel()
        if failure:
            raise failure

    async def _serve(
        self,
        prepare: Callable[[Table], None],
        ready: Callable[[Table], None],
        linger: bool,
        needs_web: bool,
    ) -> None:
        table, tasks = self._table, self._tasks
        self._door = Door(table, self._open_page)
        self._changes = changes = Changes(table)
        self._findable = Findable(table, changes, self._listener.getsockname()[0], self._warn)
        plain = partial(self._serve_safely, encrypted=False)
        web = WebSwitch(table, changes, self._load_files, plain, self._findable.admits)
        prepare(table)
        await tasks.start(self._close_on_signal)
        if not await tasks.start(web.run, needs_web):
            raise HostError(Reason.NO_WEB.text)
        for task in (self._door.run, self._keep_saved, self._findable.run):
            tasks.start_soon(task)
        tasks.start_soon(awake.keep_awake, lambda: table.attended or table.closed)
        if not linger:
            tasks.start_soon(self._close_when_deserted)
        async with trio.open_nursery() as connections:
            serve = self._serve_safely
            async with trio.open_nursery() as listening:
                listening.start_soon(tcp.accept, self._listener, self._context, serve, connections)
                ready(table)
                await self._changes.until(lambda: table.closed)
                self._save_again()
                if table.setup.venue.handed_over:
                    self._hand_over = HandOver(table)
                    await web.stop()
                    self._note_in_save(taken_by=await self._hand_over.wait())
                elif not table.playing:
                    self._note_in_save(closed=True)
                listening.cancel_scope.cancel()
            # Free the port and the journal now, so that a new host need not wait for our goodbyes.
            self._listener.close()
            self._journal.close(keep=self._worth_keeping())
            connections.cancel_scope.relative_deadline = PARTING / 4
        await web.stop()

    def _worth_keeping(self) -> bool:
        setup = self._table.setup
        has_results = any(row.tally.games or row.wins for row in setup.rows)
        return self._table.playing or has_results or setup.venue.handed_over

    def _note_in_save(self, **facts: object) -> None:
        """Change the venue in the journal alone, since a closed table saves nothing more."""
        table = self._table
        setup = replace(table.setup, venue=replace(table.setup.venue, **facts))
        self._journal.append(Entry(table.rev, table.game, (), setup))

    def _close(self) -> None:
        if self._hand_over:
            self._hand_over.end()
        elif not self._table.closed:
            self._table.close(self._table.setup.key)

    def _hire(self, level: Level, answer: Callable[[Request], None]) -> Recipient:
        from stirfry.server.bots.seat import BotSeat

        venue = self._saved.setup.venue
        return BotSeat(level, answer, self._tasks, venue.bot_delay, venue.seed)

    async def _serve_safely(
        self, stream: trio.abc.Stream, address: str, encrypted: bool = True
    ) -> None:
        """A bug ends only this connection. Its message is not shown, as it could name a card."""
        try:
            if not self._findable.admits(address):
                refused = Refused.of(Refusal(Reason.FAR_AWAY))
                await answer_once(stream, address, self._door.pending, lambda frame: refused)
            elif self._hand_over and encrypted:
                await self._hand_over.serve(stream, address)
            else:
                await self._door.serve(stream, address, encrypted)
        except Exception as error:
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            text = N_("A connection was dropped by a fault in stirfry ({fault}). The game goes on.")
            self._warn(HostError(text, fault=type(error).__name__))

    async def _close_on_signal(self, task_status: trio.TaskStatus[None]) -> None:
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            task_status.started()
            async for _ in signals:
                self._close()

    async def _close_when_deserted(self) -> None:
        def attended() -> bool:
            return self._table.attended

        while True:
            await self._changes.until(lambda: not attended())
            with trio.move_on_after(DESERTED):
                await self._changes.until(attended)
                continue
            if not self._table.closed:
                self._close()
            return

    def _save_again(self) -> None:
        if self._journal.failure and self._journal.rewrite(self._table.whole()):
            self._table.warn("unsaved", on=False)

    async def _keep_saved(self) -> None:
        journal, failure = self._journal, None
        while not self._table.closed:
            if journal.failure and journal.failure != failure:
                text = N_("The game goes on, but is not being saved to {file}: {cause}.")
                self._warn(HostError(text, file=str(journal.path), cause=journal.failure))
            failure = journal.failure
            await trio.sleep(SYNC_AFTER)
            if not self._table.closed:
                self._save_again()
            if journal.unsynced:
                await trio.to_thread.run_sync(journal.sync, abandon_on_cancel=True)
