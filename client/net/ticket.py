"""What a user needs in order to join, unlock and close a table on their own computer."""

from contextlib import suppress
from dataclasses import dataclass

import anyio

from stirfry.client.net.address import Address
from stirfry.client.net.channel import Dropped, open_channel
from stirfry.client.net.dial import dial_tls
from stirfry.client.net.finder import Finder
from stirfry.client.net.link import Disconnected
from stirfry.protocol.messages import Close, Unlock

CLOSE_WITHIN = 5.0


@dataclass(frozen=True)
class Ticket:
    address: Address
    fingerprint: str
    key: str  # Closes the table.
    token: str | None  # The hosting player's.

    async def close_table(self, hand_over: bool = False) -> None:
        """Ask the host to close, if it is still there."""
        await self._send(Close(self.key, hand_over or None))

    async def unlock_table(self) -> None:
        await self._send(Unlock(self.key))

    async def _send(self, message: Close | Unlock) -> None:
        with suppress(Disconnected, Dropped), anyio.move_on_after(CLOSE_WITHIN):
            wire = await Finder([self.address], dial_tls).reach_host(self.fingerprint, CLOSE_WITHIN)
            async with open_channel(wire) as channel:
                channel.send(message)
                await channel.receive()
