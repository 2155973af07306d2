"""The browsers' way in: the pages' files over HTTP, and a WebSocket for the usual frames."""

import math
from collections.abc import Collection
from contextlib import suppress
from http import HTTPStatus

import h11
import trio
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection
from wsproto.utilities import RemoteProtocolError

from stirfry.server.net.tcp import Serve, listen
from stirfry.server.web.answers import Answer, Files, Pages, header
from stirfry.server.web.websocket import LINGER, WebSocketStream, receive_slowly

PORT = 18080
PORTS_TO_TRY = 20
# Limits on sockets that the table has not yet spoken to. A browser opens up to seven while it
# loads a page, and behind a proxy all browsers come from one address.
PENDING, PENDING_PER_ADDRESS = 384, 128
# The time for each request. A busy browser opens its sockets long before it uses them.
PENDING_SECONDS = 60.0
# A browser sends the cookies of every other program that it has used at the host's address.
HEADER_BYTES = 32 * 1024


async def serve(
    files: Files,
    serve_stream: Serve,
    bind: str | None,
    port: int | None,
    names: Collection[str] = (),
    *,
    task_status: trio.TaskStatus[int] = trio.TASK_STATUS_IGNORED,
) -> None:
    """Serve until cancelled, and report the port. Raises HostError if it cannot listen.

    `names` are the host names from `--web-name`, which are accepted besides the local ones.
    """
    site = _Site(Pages(files, names), serve_stream)
    with listen(bind, PORT, PORTS_TO_TRY) if port is None else listen(bind, port) as sock:
        listener = trio.SocketListener(trio.socket.from_stdlib_socket(sock))
        async with listener:
            task_status.started(sock.getsockname()[1])
            await trio.serve_listeners(site.handle, [listener])


class _Site:
    def __init__(self, pages: Pages, serve_stream: Serve) -> None:
        self._pages = pages
        self._serve_stream = serve_stream
        self._pending: dict[trio.CancelScope, str] = {}  # The address of each, oldest first.

    async def handle(self, stream: trio.SocketStream) -> None:
        """Serve one connection. An error ends that connection and no other."""
        life = trio.move_on_after(PENDING_SECONDS)

        def admit() -> None:
            """The table has spoken to this peer, so the table's own limits apply from here on."""
            if self._pending.pop(life, None):
                life.deadline = math.inf

        with suppress(Exception), life:
            address = stream.socket.getpeername()[0].removeprefix("::ffff:")
            self._make_way(address)
            self._pending[life] = address
            try:
                if accepted := await self._speak_http(stream, life):
                    await self._seat(stream, WebSocketStream(stream, accepted, admit), address)
            finally:
                self._pending.pop(life, None)

    def _make_way(self, address: str) -> None:
        """At a limit, drop the oldest socket, so that idle ones cannot keep a player out."""
        rivals = [life for life, source in self._pending.items() if source == address]
        if len(rivals) < PENDING_PER_ADDRESS:
            rivals = list(self._pending) if len(self._pending) >= PENDING else []
        if rivals:
            rivals[0].cancel()
            del self._pending[rivals[0]]

    async def _seat(self, raw: trio.SocketStream, stream: WebSocketStream, address: str) -> None:
        """Cancelling closes the socket but lets the session end, so the table hears of the drop."""

        async def close_when_cancelled() -> None:
            async with raw:
                await trio.sleep_forever()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(close_when_cancelled)
            with trio.CancelScope(shield=True):
                async with stream:
                    await self._serve_stream(stream, address)
            nursery.cancel_scope.cancel()

    async def _speak_http(
        self, stream: trio.SocketStream, life: trio.CancelScope
    ) -> WSConnection | None:
        """Answer requests until the browser has no more, or has opened the table's WebSocket."""
        http = h11.Connection(h11.SERVER, HEADER_BYTES)
        try:
            while request := await _next_request(stream, http):
                life.relative_deadline = PENDING_SECONDS
                answer = self._pages.answer(request)
                if answer is None:
                    return await _accept(stream, http, request)
                await self._send(stream, http, answer, request)
                if http.our_state is not h11.DONE:
                    break
                http.start_next_cycle()
        except (h11.RemoteProtocolError, RemoteProtocolError) as error:
            await self._send(stream, http, _refusal(error))
            # Closing a socket that has unread bytes resets it, and the answer would be lost.
            await stream.send_eof()
            with trio.move_on_after(LINGER):
                while await receive_slowly(stream):
                    pass
        return None

    async def _send(
        self,
        stream: trio.SocketStream,
        http: h11.Connection,
        answer: Answer,
        request: h11.Request | None = None,
    ) -> None:
        """`request` is None if it could not be understood, and then the connection is closing."""
        headers = self._pages.headers(answer, header(request, b"host") if request else "")
        if request is None:
            headers.append(("connection", "close"))
        status = answer.status
        data = http.send(h11.Response(status_code=status, reason=status.phrase, headers=headers))
        if request is None:
            data += answer.body
        else:
            data += http.send(h11.Data(b"" if request.method == b"HEAD" else answer.body))
            data += http.send(h11.EndOfMessage())
        await stream.send_all(data)


async def _next_request(stream: trio.SocketStream, http: h11.Connection) -> h11.Request | None:
    """Returns None if the browser closes the connection. Raises h11.RemoteProtocolError."""
    request = None
    while not isinstance(event := http.next_event(), h11.ConnectionClosed):
        if event is h11.NEED_DATA:
            http.receive_data(await receive_slowly(stream))
        elif isinstance(event, h11.Request):
            request = event
        elif isinstance(event, h11.EndOfMessage):
            return request
    return None


async def _accept(
    stream: trio.SocketStream, http: h11.Connection, request: h11.Request
) -> WSConnection:
    """Complete the WebSocket's handshake. Raises RemoteProtocolError if the request is malformed.

    No extension is accepted, because a tiny compressed message could grow a thousandfold.
    """
    wire = WSConnection(ConnectionType.SERVER)
    wire.initiate_upgrade_connection(list(request.headers), request.target)
    next(wire.events())  # This is the request, which has been checked already.
    await stream.send_all(wire.send(AcceptConnection()))
    wire.receive_data(http.trailing_data[0])
    return wire


def _refusal(error: Exception) -> Answer:
    too_large = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
    if isinstance(error, h11.RemoteProtocolError) and error.error_status_hint == too_large:
        advice = b"The browser sent too many cookies. Clear them, or open a private tab.\n"
        return Answer(too_large, advice)
    return Answer(HTTPStatus.BAD_REQUEST, b"This request is not valid HTTP/1.1.\n")
