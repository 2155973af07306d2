"""Fetching the whole save of a table that was handed over, from its old host."""

from contextlib import suppress

import anyio
import msgspec

from stirfry.client.net.address import Address
from stirfry.client.net.dial import Dial, dial_tls
from stirfry.client.net.finder import Finder
from stirfry.client.net.link import Disconnected
from stirfry.protocol.framing import FrameDecoder, encode, unpack
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.succession import WHOLE_LIMIT, Fetch, OldHost, WholeTable

PATIENCE = 5.0  # Seconds for which the old host may be silent.


async def fetch_table(old: OldHost, token: str, dial: Dial = dial_tls) -> WholeTable | None:
    """None if the old host has gone, or does not give it."""
    finder, frames = Finder([Address(old.address, old.port)], dial), FrameDecoder(WHOLE_LIMIT)
    try:
        wire = await finder.reach_host(old.fingerprint, PATIENCE)
    except Disconnected:
        return None
    try:
        with suppress(Refusal, ValueError, RecursionError), anyio.move_on_after(PATIENCE) as scope:
            await wire.send(encode(Fetch(token)))
            while chunk := await wire.receive():
                scope.deadline = anyio.current_time() + PATIENCE
                frames.feed(chunk)
                if (frame := frames.next_frame()) is not None:
                    return msgspec.convert(unpack(frame), WholeTable)
        return None
    finally:
        await wire.close()
