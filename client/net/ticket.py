"""What a user needs in order to join and to close a table that runs on their own computer."""

from contextlib import suppress
from dataclasses import dataclass

import anyio

from stirfry.client.net.address import Address
from stirfry.client.net.channel import Dropped, open_channel
from stirfry.client.net.dial import dial_tls
from stirfry.client.net.finder import Finder
from stirfry.client.net.link import Disconnected
from stirfry.protocol.messages import Close

CLOSE_WITHIN = 5.0


@dataclass(frozen=True)
class Ticket:
    address: Address
    fingerprint: str
    key: str  # Closes the table.
    token: str | None  # The hosting player's.

    async def close_table(self, hand_over: bool = False) -> None:
        """Ask the host to close, if it is still there."""
        with suppress(Disconnected, Dropped), anyio.move_on_after(CLOSE_WITHIN):
            wire = await Finder([self.address], dial_tls).reach_host(self.fingerprint, CLOSE_WITHIN)
            async with open_channel(wire) as channel:
                channel.send(Close(self.key, hand_over or None))
                await channel.receive()
