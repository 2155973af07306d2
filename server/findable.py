"""Keeps the room's addresses true, and the table announced at them."""

import os
from collections.abc import Callable

import trio

from stirfry.protocol.refusals import N_
from stirfry.server.changes import Changes
from stirfry.server.failure import HostError
from stirfry.server.net import addresses, neighbours
from stirfry.server.table import Table

ADDRESS_CHECK = 5.0


class Findable:
    """`bound` is the address that the table listens on."""

    def __init__(
        self, table: Table, changes: Changes, bound: str, warn: Callable[[HostError], None]
    ) -> None:
        self._table, self._until, self._bound, self._warn = table, changes.until, bound, warn
        self._networks = neighbours.own_networks()
        table.post(addresses=tuple(addresses.reachable_at(bound)))

    def admits(self, address: str) -> bool:
        return self._table.setup.venue.internet or neighbours.is_nearby(address, self._networks)

    async def run(self) -> None:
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
