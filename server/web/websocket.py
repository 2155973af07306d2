"""A browser's WebSocket as a stream of bytes, like any other that the table serves."""

from collections.abc import Callable
from contextlib import suppress

import trio
from wsproto import WSConnection
from wsproto.events import BytesMessage, CloseConnection, Event, Ping, TextMessage
from wsproto.frame_protocol import CloseReason
from wsproto.utilities import LocalProtocolError

from stirfry.protocol.framing import TO_HOST_LIMIT

MESSAGE_LIMIT = 2 * TO_HOST_LIMIT
LINGER = 0.5  # Seconds for the last bytes sent to arrive before the socket closes.
CHUNK, CHUNK_SECONDS = 4096, 0.02  # A flood is read at 200 KB a second.


async def receive_slowly(stream: trio.abc.Stream) -> bytes:
    data = await stream.receive_some(CHUNK)
    if len(data) == CHUNK:
        await trio.sleep(CHUNK_SECONDS)
    return bytes(data)


class WebSocketStream(trio.abc.Stream):
    """The bytes of the binary messages. A text message, or one too long, ends the stream."""

    def __init__(
        self, stream: trio.abc.Stream, accepted: WSConnection, on_send: Callable[[], None]
    ) -> None:
        self._stream = stream
        self._wire = accepted
        self._on_send = on_send
        self._sending = trio.Lock()  # The reading task also sends, when it answers a ping.
        self._message = bytearray()
        self._unread = bytearray()
        self._ended: int | None = None  # The code to close with, once nothing more is read.

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        self._on_send()
        await self._send(BytesMessage(bytes(data)))

    async def wait_send_all_might_not_block(self) -> None:
        await self._stream.wait_send_all_might_not_block()

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        if self._unread or self._ended:
            await trio.lowlevel.checkpoint()
        while not (self._unread or self._ended):
            if event := next(self._wire.events(), None):
                await self._take(event)
            else:
                self._wire.receive_data(await receive_slowly(self._stream) or None)
        data = bytes(self._unread[:max_bytes])
        del self._unread[:max_bytes]
        return data

    async def aclose(self) -> None:
        """Send a close frame, and read on for a moment.

        Closing a socket that has unread bytes resets it, which would lose what was sent last.
        """
        gone = trio.BrokenResourceError, trio.ClosedResourceError, trio.BusyResourceError
        async with self._stream:
            with trio.move_on_after(LINGER), suppress(*gone):
                await self._send(CloseConnection(self._ended or CloseReason.NORMAL_CLOSURE))
                while await receive_slowly(self._stream):
                    pass

    async def _take(self, event: Event) -> None:
        match event:
            case BytesMessage() if len(self._message) + len(event.data) > MESSAGE_LIMIT:
                self._ended = CloseReason.MESSAGE_TOO_BIG
            case BytesMessage():
                self._message += event.data
                if event.message_finished:
                    self._unread, self._message = self._message, bytearray()
            case TextMessage():
                self._ended = CloseReason.UNSUPPORTED_DATA
            case CloseConnection():
                self._ended = CloseReason.NORMAL_CLOSURE
            case Ping():
                await self._send(event.response())

    async def _send(self, event: Event) -> None:
        async with self._sending:
            try:
                data = self._wire.send(event)
            except LocalProtocolError as closed:
                raise trio.BrokenResourceError from closed
            await self._stream.send_all(data)
