"""Lets the host's background tasks wait for changes to its table."""

from collections.abc import Callable

import trio

from stirfry.server.table import Table


class Changes:
    def __init__(self, table: Table) -> None:
        self._waits: dict[trio.Event, Callable[[], object]] = {}
        table.on_change.append(self._notice)

    def _notice(self) -> None:
        """Test the conditions here, so that an ordinary move wakes no background task."""
        for met, condition in self._waits.items():
            if condition():
                met.set()

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for a change to the table that makes `condition` true."""
        while not condition():
            self._waits[met := trio.Event()] = condition
            try:
                await met.wait()
            finally:
                del self._waits[met]
