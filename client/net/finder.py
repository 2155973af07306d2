"""Reaching a table: at its host, wherever that has gone, or at one of its heirs."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial

import anyio

from stirfry.client.net.address import Address
from stirfry.client.net.channel import probe
from stirfry.client.net.dial import Dial, Wire, first_of
from stirfry.client.net.discovery import DiscoveryOff, NearbyTable, browse
from stirfry.client.net.errors import failure
from stirfry.client.net.link import Disconnected
from stirfry.protocol.succession import Heir

SEARCH_AFTER = 2.0  # Offline for this long, listen for the table at other addresses too.
SEARCH_AGAIN = 30.0
HEARD_LIMIT = 12


class Finder:
    def __init__(self, addresses: Sequence[Address], dial: Dial) -> None:
        self.addresses = addresses
        self._heard: list[Address] = []
        self._dial = dial

    def found_at(self, address: Address) -> None:
        self._heard = []
        if address not in self.addresses:
            self.addresses = [address]

    async def reach_host(self, fingerprint: str | None, seconds: float) -> Wire:
        """Raises Disconnected."""
        places = dict.fromkeys([*self._heard, *self.addresses])
        trusted = [fingerprint] if fingerprint else []
        return await first_of([partial(self.reach, place, trusted, seconds) for place in places])

    async def reach_heir(
        self, heirs: Sequence[Heir], table: str | None, seconds: float
    ) -> Wire | None:
        """A wire to an heir that now hosts this table. An heir that hosts another gets no token."""
        named = [(Address(heir.address, heir.port), [heir.fingerprint]) for heir in heirs]
        heard = [(place, [heir.fingerprint for heir in heirs]) for place in self._heard]

        async def reach(place: Address, trusted: list[str]) -> Wire:
            wire = await self.reach(place, trusted, seconds)
            if (await probe(wire, anyio.current_time() + seconds)).table != table:
                raise failure("no_host", place)
            return await self.reach(place, trusted, seconds)

        with suppress(Disconnected):
            return await first_of([partial(reach, *attempt) for attempt in named + heard])
        return None

    async def reach(self, address: Address, trusted: Collection[str], seconds: float) -> Wire:
        """With no `trusted` fingerprint, any certificate will do. Raises Disconnected."""
        wire = await self._dial(address, anyio.current_time() + seconds)
        if trusted and wire.fingerprint not in trusted:
            await wire.close()
            raise failure("certificate", address)
        return wire

    async def listen_for(self, table: str | None) -> None:
        """Note where the table is announced, until cancelled. Anyone could claim its id."""

        def consider(nearby: list[NearbyTable]) -> None:
            heard = [place for other in nearby if other.id == table for place in other.addresses]
            self._heard = heard[:HEARD_LIMIT] or self._heard

        await anyio.sleep(SEARCH_AFTER)
        while True:
            with suppress(DiscoveryOff):  # Discovery may work again once the Wi-Fi is back.
                await browse(consider)
            await anyio.sleep(SEARCH_AGAIN)
