"""Connections that never reach the table: each is given one answer to its first message."""

from collections.abc import Callable
from contextlib import suppress

import trio

from stirfry.protocol.events import Tagged
from stirfry.protocol.framing import TO_HOST_LIMIT, FrameDecoder, encode
from stirfry.protocol.refusals import Refusal
from stirfry.server.net.limits import Pending
from stirfry.server.net.session import HELLO_WITHIN
from stirfry.server.net.tls import TlsStream

ANSWER_WITHIN = 60.0  # Seconds. An answer may be a whole save, on slow Wi-Fi.


async def answer_once(
    stream: trio.abc.Stream, address: str, pending: Pending, answer: Callable[[bytes], Tagged]
) -> Tagged | None:
    """Send what `answer` makes of the first frame, and close. Returns it if all was sent."""
    frames, sent = FrameDecoder(TO_HOST_LIMIT), None
    faults = Refusal, trio.BrokenResourceError, trio.ClosedResourceError
    try:
        with suppress(*faults), trio.move_on_after(HELLO_WITHIN) as life:
            pending.add(life, address)
            while (frame := frames.next_frame()) is None:
                if not (chunk := await stream.receive_some()):
                    return None
                frames.feed(chunk)
            life.relative_deadline = ANSWER_WITHIN
            await stream.send_all(encode(message := answer(frame)))
            sent = message
            if isinstance(stream, TlsStream):
                await stream.linger()
            await stream.aclose()
    finally:
        pending.discard(life)
        await trio.aclose_forcefully(stream)
    return sent
