"""One running host: a table, its journal, and the listeners that guests connect to."""

import os
import signal
import socket
import ssl
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

import trio
from msgspec.structs import replace

from stirfry.protocol.messages import Refused, Request
from stirfry.protocol.page import OpenPage
from stirfry.protocol.refusals import N_, Reason, Refusal
from stirfry.protocol.view import Level
from stirfry.server import awake
from stirfry.server.coach.service import Coach
from stirfry.server.failure import HostError
from stirfry.server.hand_over import HandOver
from stirfry.server.net import addresses, neighbours, tcp
from stirfry.server.net.once import answer_once
from stirfry.server.net.session import PARTING, Door
from stirfry.server.store.journal import Journal
from stirfry.server.table import Entry, Recipient, Saved, Table

SYNC_AFTER = 2.0  # Seconds of play that a power cut can lose.
ADDRESS_CHECK = 5.0
DESERTED = 600.0  # Seconds for which a table stays open with nobody connected.


class Web(Protocol):
    """Serves the phone's page until cancelled, and reports its port. Raises HostError."""

    def __call__(
        self,
        serve: tcp.Serve,
        bind: str | None,
        port: int | None,
        *,
        names: tuple[str, ...],
        admits: Callable[[str], bool],
        has_seat: Callable[[], bool],
        task_status: trio.TaskStatus[int],
    ) -> Awaitable[None]: ...


class Host:
    def __init__(
        self,
        saved: Saved,
        journal: Journal,
        listener: socket.socket,
        context: ssl.SSLContext,
        web: Web,
        warn: Callable[[HostError], None],
        open_page: OpenPage | None = None,
    ) -> None:
        self._saved = saved
        self._journal = journal
        self._listener = listener
        self._bound: str = listener.getsockname()[0]
        self._context = context
        self._web = web
        self._warn = warn
        self._open_page = open_page
        self._networks = neighbours.own_networks()
        self._hand_over: HandOver | None = None
        self._waits: dict[trio.Event, Callable[[], object]] = {}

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
        table.on_change.append(self._notice_change)
        venue, reachable = table.setup.venue, tuple(addresses.reachable_at(self._bound))
        table.post(addresses=reachable, web_names=venue.web_names[:32], solo=venue.solo)
        prepare(table)
        await tasks.start(self._close_on_signal)
        if not await tasks.start(self._switch_web, needs_web):
            raise HostError(Reason.NO_WEB.text)
        for task in (self._door.run, self._keep_saved, self._stay_findable):
            tasks.start_soon(task)
        tasks.start_soon(awake.keep_awake, lambda: table.attended or table.closed)
        if not linger:
            tasks.start_soon(self._close_when_deserted)
        async with trio.open_nursery() as connections:
            serve = self._serve_safely
            async with trio.open_nursery() as listening:
                listening.start_soon(tcp.accept, self._listener, self._context, serve, connections)
                ready(table)
                await self._until(lambda: table.closed)
                self._save_again()
                if table.setup.venue.handed_over:
                    self._hand_over = HandOver(table)
                    await self._stop_web()
                    self._note_in_save(taken_by=await self._hand_over.wait())
                elif not table.playing:
                    self._note_in_save(closed=True)
                listening.cancel_scope.cancel()
            # Free the port and the journal now, so that a new host need not wait for our goodbyes.
            self._listener.close()
            self._journal.close(keep=self._worth_keeping())
            connections.cancel_scope.relative_deadline = PARTING / 4
        await self._stop_web()

    async def _stop_web(self) -> None:
        if self._table.room.web_port and not self._web_scope.cancel_called:
            await trio.sleep(0.2)  # Give the phones time to hear that the table has closed.
            self._web_scope.cancel()

    def _worth_keeping(self) -> bool:
        setup = self._table.setup
        has_results = any(row.tally.games or row.wins for row in setup.rows)
        return self._table.playing or has_results or setup.venue.handed_over

    def _note_in_save(self, **facts: object) -> None:
        """Change the venue in the journal alone, since a closed table saves nothing more."""
        table = self._table
        setup = replace(table.setup, venue=replace(table.setup.venue, **facts))
        self._journal.append(Entry(table.rev, table.game, (), setup))

    def _notice_change(self) -> None:
        """Test the conditions here, so that an ordinary move wakes no background task."""
        for met, condition in self._waits.items():
            if condition():
                met.set()

    async def _until(self, condition: Callable[[], object]) -> None:
        """Wait for a change to the table that makes `condition` true."""
        while not condition():
            self._waits[met := trio.Event()] = condition
            try:
                await met.wait()
            finally:
                del self._waits[met]

    def _close(self) -> None:
        if self._hand_over:
            self._hand_over.end()
        elif not self._table.closed:
            self._table.close(self._table.setup.key)

    def _admits(self, address: str) -> bool:
        return self._table.setup.venue.internet or neighbours.is_nearby(address, self._networks)

    def _hire(self, level: Level, answer: Callable[[Request], None]) -> Recipient:
        from stirfry.server.bots.seat import BotSeat

        venue = self._saved.setup.venue
        return BotSeat(level, answer, self._tasks, venue.bot_delay, venue.seed)

    async def _serve_safely(
        self, stream: trio.abc.Stream, address: str, encrypted: bool = True
    ) -> None:
        """A bug ends only this connection. Its message is not shown, as it could name a card."""
        try:
            if not self._admits(address):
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
            await self._until(lambda: not attended())
            with trio.move_on_after(DESERTED):
                await self._until(attended)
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

    async def _start_web(self, nursery: trio.Nursery, port: int | None) -> bool:
        table = self._table

        async def serve(task_status: trio.TaskStatus[int]) -> None:
            with trio.CancelScope() as self._web_scope:
                plain = partial(self._serve_safely, encrypted=False)
                venue = table.setup.venue
                await self._web(
                    plain,
                    venue.bind,
                    port,
                    names=venue.web_names,
                    admits=self._admits,
                    has_seat=lambda: table.has_seat,
                    task_status=task_status,
                )

        try:
            port = await nursery.start(serve)
        except Exception:  # Usually the port is taken. No failure of the page may end the game.
            return False
        table.set_venue(web_port=port)
        table.post(web_port=port)
        return True

    async def _switch_web(self, exactly: bool, task_status: trio.TaskStatus[bool]) -> None:
        """Run the phone's page whenever the owner wants it, on its old port or else another.

        Reports False if the page must first start on `exactly` the saved port, and cannot.
        """
        table = self._table

        async def start(any_port: bool) -> bool:
            port = table.setup.venue.web_port
            if await self._start_web(nursery, port):
                return True
            if any_port and port is not None and await self._start_web(nursery, None):
                return True
            if any_port:
                table.set_venue(web=False, web_port=None)
            return False

        async with trio.open_nursery() as nursery:
            began_well = not table.setup.venue.web or await start(not exactly) or not exactly
            task_status.started(began_well)
            while began_well:
                await self._until(lambda: table.setup.venue.web != bool(table.room.web_port))
                if table.room.web_port:
                    self._web_scope.cancel()
                    table.post(web_port=None)
                elif not await start(any_port=True):
                    table.tell_owner(Refused.of(Refusal(Reason.NO_WEB)))

    async def _stay_findable(self) -> None:
        """Announce the table, and do so again whenever this computer's addresses change."""
        table = self._table
        silent = not table.setup.venue.announce or os.environ.get("STIRFRY_NO_DISCOVERY")
        while not table.closed:
            known = found = table.room.addresses
            async with trio.open_nursery() as nursery:
                if not silent and not addresses.is_loopback(known[0]):
                    nursery.start_soon(self._announce)
                while found == known and not table.closed:
                    with trio.move_on_after(ADDRESS_CHECK):
                        await self._until(lambda: table.closed)
                    self._networks = await trio.to_thread.run_sync(neighbours.own_networks)
                    found = tuple(
                        await trio.to_thread.run_sync(addresses.reachable_at, self._bound)
                    )
                nursery.cancel_scope.cancel()
            table.post(addresses=found)

    async def _announce(self) -> None:
        from stirfry.server.net.announce import announce

        table = self._table
        shown: dict[str, str] = {}

        def summary() -> dict[str, str]:
            return {
                "id": table.setup.id,
                "owner": table.room.owner or "",
                "seats": str(len(table.setup.seats)),
                "playing": str(int(table.playing)),
                "password": str(int(table.room.password)),
            }

        def describe() -> dict[str, str]:
            shown.update(summary())
            return dict(shown)

        async def changed() -> None:
            await self._until(lambda: summary() != shown)

        table.warn("no_discovery", on=False)
        # Its old host may be announcing it too, and two services cannot share a name.
        name = table.setup.id + (f"-{os.urandom(3).hex()}" if table.setup.venue.moved else "")
        await announce(name, table.room.port, table.room.addresses, describe, changed)
        table.warn("no_discovery")
        self._warn(HostError(N_("Discovery is off: friends join by typing the address.")))
