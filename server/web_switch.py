"""Runs the pages for phones whenever the table's owner wants them."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

import trio

from stirfry.protocol.messages import Refused
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.server.changes import Changes
from stirfry.server.net.tcp import Serve
from stirfry.server.table import Table

if TYPE_CHECKING:
    from stirfry.server.web.answers import Files


class WebSwitch:
    """`load_files` is called in a thread, as its imports are slow enough to be felt at a table."""

    def __init__(
        self,
        table: Table,
        changes: Changes,
        load_files: Callable[[], "Files"],
        serve: Serve,
        admits: Callable[[str], bool],
    ) -> None:
        self._table, self._changes = table, changes
        self._load_files, self._serve_stream, self._admits = load_files, serve, admits
        self._serving = trio.CancelScope()

    async def run(self, exactly: bool, task_status: trio.TaskStatus[bool]) -> None:
        """Reports False if the pages must first start on `exactly` the saved port, and cannot."""
        table = self._table
        async with trio.open_nursery() as nursery:
            failed = table.setup.venue.web and not await self._start(nursery, exactly)
            task_status.started(not (failed and exactly))
            while not (failed and exactly):
                await self._changes.until(
                    lambda: table.setup.venue.web != bool(table.room.web_port)
                )
                if table.room.web_port:
                    self._serving.cancel()
                    table.post(web_port=None)
                elif not await self._start(nursery, exactly=False):
                    table.tell_owner(Refused.of(Refusal(Reason.NO_WEB)))

    async def stop(self) -> None:
        if self._table.room.web_port and not self._serving.cancel_called:
            await trio.sleep(0.2)  # Give the phones time to hear that the table has closed.
            self._serving.cancel()

    async def _start(self, nursery: trio.Nursery, exactly: bool) -> bool:
        """Try the saved port, and then any. If all fail, the switch goes back to off."""
        table, saved = self._table, self._table.setup.venue.web_port
        for wanted in (saved,) if exactly or saved is None else (saved, None):
            try:
                port = await nursery.start(self._serve, wanted)
            except Exception:  # Usually the port is taken. No failure here may end the game.
                continue
            table.set_venue(web_port=port)
            table.post(web_port=port)
            return True
        if not exactly:
            table.set_venue(web=False, web_port=None)
        return False

    async def _serve(self, port: int | None, task_status: trio.TaskStatus[int]) -> None:
        def load() -> Callable[..., Awaitable[None]]:
            from stirfry.server.web import site

            return partial(site.serve, self._load_files(), self._serve_stream)

        table, venue = self._table, self._table.setup.venue
        with trio.CancelScope() as self._serving:
            serve = await trio.to_thread.run_sync(load)
            door = venue.web_names, self._admits, lambda: table.has_seat
            await serve(venue.bind, port, *door, task_status=task_status)
