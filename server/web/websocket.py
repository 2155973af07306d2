"""The usual transport: the binary messages of a browser's WebSocket."""

import socket
from contextlib import suppress

import h11
import trio
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection, BytesMessage, CloseConnection, Event, Ping, TextMessage
from wsproto.frame_protocol import CloseReason
from wsproto.utilities import LocalProtocolError

from stirfry.server.web.stream import LINGER, MESSAGE_LIMIT

CHUNK, CHUNK_SECONDS = 4096, 0.02  # A flood is read at 200 KB a second.


async def receive_slowly(stream: trio.abc.Stream) -> bytes:
    data = await stream.receive_some(CHUNK)
    if len(data) == CHUNK:
        await trio.sleep(CHUNK_SECONDS)
    return bytes(data)


class WebSocket:
    """A `Transport`. A text message, or one that is too long, ends it."""

    def __init__(self, stream: trio.SocketStream, request: h11.Request, trailing: bytes) -> None:
        """Accept the request. Raises wsproto's RemoteProtocolError if it is malformed.

        No extension is accepted, because a tiny compressed message could grow a thousandfold.
        """
        self._wire = WSConnection(ConnectionType.SERVER)
        self._wire.initiate_upgrade_connection(list(request.headers), request.target)
        next(self._wire.events())  # This is the request, which has been checked already.
        self._unsent = self._wire.send(AcceptConnection())
        self._wire.receive_data(trailing)
        self._stream = stream
        # trio's socket cannot send without a switch of task, so `put` uses a duplicate of it.
        self._socket = socket.fromfd(
            stream.socket.fileno(), stream.socket.family, socket.SOCK_STREAM
        )
        self._socket.setblocking(False)
        self._sending = trio.Lock()  # The reading task also sends, when it answers a ping.
        self._broken = False
        self._ended: int | None = None  # The code to close with, once nothing more is read.

    def put(self, message: bytes) -> bool:
        self._queue(BytesMessage(message))
        if not self._sending.locked():
            with suppress(OSError):
                self._unsent = self._unsent[self._socket.send(self._unsent) :]
        return not (self._unsent or self._broken)

    async def flush(self) -> None:
        async with self._sending:
            data, self._unsent = self._unsent, b""
            await self._stream.send_all(data)
        if self._broken:
            raise trio.BrokenResourceError

    async def receive(self) -> bytes | None:
        message = bytearray()
        while not self._ended:
            match next(self._wire.events(), None):
                case None:
                    self._wire.receive_data(await receive_slowly(self._stream) or None)
                case BytesMessage(data=data) if len(message) + len(data) > MESSAGE_LIMIT:
                    self._ended = CloseReason.MESSAGE_TOO_BIG
                case BytesMessage(data=data, message_finished=finished):
                    message += data
                    if finished:
                        return bytes(message)
                case TextMessage():
                    self._ended = CloseReason.UNSUPPORTED_DATA
                case CloseConnection():
                    self._ended = CloseReason.NORMAL_CLOSURE
                case Ping() as ping:
                    self._queue(ping.response())
                    await self.flush()
        return None

    def abort(self) -> None:
        self._stream.socket.close()
        self._socket.close()

    async def aclose(self) -> None:
        """Send a close frame, and read on for a moment.

        Closing a socket that has unread bytes resets it, which would lose what was sent last.
        """
        gone = trio.BrokenResourceError, trio.ClosedResourceError, trio.BusyResourceError
        try:
            with trio.move_on_after(LINGER), suppress(*gone):
                self._queue(CloseConnection(self._ended or CloseReason.NORMAL_CLOSURE))
                await self.flush()
                while await receive_slowly(self._stream):
                    pass
        finally:
            self.abort()

    def _queue(self, event: Event) -> None:
        try:
            self._unsent += self._wire.send(event)
        except LocalProtocolError:  # The closing handshake has begun.
            self._broken = True
