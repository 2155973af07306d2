"""The phones' way in: the page's files, and a WebSocket that carries the usual frames."""

import ipaddress
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, cast

import trio
from hypercorn.config import Config
from hypercorn.protocol import ws_stream
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.utils import wrap_app
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from stirfry.protocol.framing import TO_HOST_LIMIT
from stirfry.server.net import Serve, listen

Files = Mapping[str, tuple[str, bytes]]  # A URL's path: its media type and its body.

PORT = 18080
PORTS_TO_TRY = 20
PENDING, PENDING_PER_ADDRESS = 128, 24  # Sockets that the table has not yet spoken to.
PENDING_SECONDS = 30.0
LINGER = 0.5  # For last words to arrive before the socket closes.
CHUNK, CHUNK_SECONDS = 4096, 0.02  # A flood is read at 200 KB a second.

# Names that no stranger's DNS server can point at this machine.
_LOCAL_NAME = re.compile(r"[a-z0-9-]+|[a-z0-9.-]+\.(local|localhost|lan|home\.arpa|internal)")
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+))(?::\d{1,5})?")

# hypercorn has no setting to decline compression, which would let a tiny message grow
# a thousandfold before its size is checked, and costs 300 KB for each connection.
ws_stream.server_extensions_handshake = lambda *_: None  # type: ignore[attr-defined]


async def serve(
    files: Files,
    serve_stream: Serve,
    bind: str | None,
    port: int | None,
    *,
    task_status: trio.TaskStatus[int] = trio.TASK_STATUS_IGNORED,
) -> None:
    """Serve until cancelled, and report the port. Raises HostError if it cannot listen.

    hypercorn is run one connection at a time, not through its own `serve`, which neither
    limits connections nor outlives an error in one of them.
    """
    config = Config()
    config.errorlog = None
    config.include_server_header = False
    config.websocket_max_message_size = 2 * TO_HOST_LIMIT
    app = wrap_app(cast(Any, _application(files, serve_stream)), 0, "asgi")
    context = WorkerContext(None)
    pending: list[_Peer] = []

    async def speak_http(peer: _Peer) -> None:
        with suppress(Exception):  # Whatever one browser does, it costs only its connection.
            await TCPServer(app, config, context, {"peer": peer}, cast(Any, peer)).run()
        peer.life.cancel()

    async def handle(stream: trio.SocketStream) -> None:
        with suppress(OSError):  # Reset before it could be named.
            peer = _Peer(stream, pending)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(speak_http, peer)
                await peer.outlive()
                nursery.cancel_scope.cancel()

    with listen(bind, PORT, PORTS_TO_TRY) if port is None else listen(bind, port) as sock:
        listener = trio.SocketListener(trio.socket.from_stdlib_socket(sock))
        async with listener:
            task_status.started(sock.getsockname()[1])
            await trio.serve_listeners(handle, [listener])


def is_local(authority: str) -> bool:
    """Whether a Host header names this machine in a way that DNS rebinding cannot fake."""
    match = _AUTHORITY.fullmatch(authority.lower())
    if not match:
        return False
    name = match[1] or match[2]
    with suppress(ValueError):
        ipaddress.ip_address(name)
        return True
    return bool(_LOCAL_NAME.fullmatch(name))


def _application(files: Files, serve_stream: Serve) -> Starlette:
    async def page(request: Request) -> Response:
        host = request.headers.get("host", "")
        if not is_local(host):
            return Response("Open this page by the address in the lobby.\n", 421, _headers(""))
        found = files.get(request.scope["path"])
        if found is None:
            return Response("There is no such page. The table is at /.\n", 404, _headers(host))
        media_type, body = found
        return Response(body, headers={**_headers(host), "content-type": media_type})

    async def table(websocket: WebSocket) -> None:
        host = websocket.headers.get("host", "").lower()
        origin = websocket.headers.get("origin", "").lower()
        if not is_local(host) or origin not in (f"http://{host}", f"https://{host}"):
            await websocket.close()
            return
        await websocket.accept()
        peer: _Peer = websocket.state.peer
        stream = _WebSocketStream(websocket, peer)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(stream.write)
            # Never cancelled: however the connection ends, the table hears that it has.
            with trio.CancelScope(shield=True):
                async with stream:
                    await serve_stream(stream, peer.address)
        await trio.sleep_forever()  # Until `LINGER` is over.

    return Starlette(routes=[WebSocketRoute("/table", table), Route("/{path:path}", page)])


def _headers(host: str) -> dict[str, str]:
    # Safari before 15.4 leaves WebSockets out of 'self'. A policy cannot name an IPv6 address.
    own_socket = f" ws://{host}" if host and "[" not in host else ""
    return {
        "content-security-policy": (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            f"connect-src 'self'{own_socket}; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
        ),
        "content-type": "text/plain; charset=utf-8",
        "cache-control": "no-cache",
        "cross-origin-resource-policy": "same-origin",
        "referrer-policy": "no-referrer",
        "x-content-type-options": "nosniff",
    }


class _Peer:
    """One browser's socket, as hypercorn sees it, and how long it may stay open."""

    def __init__(self, stream: trio.SocketStream, pending: list["_Peer"]) -> None:
        self.socket = stream.socket
        self.send_eof, self.aclose = stream.send_eof, stream.aclose
        self.address: str = self.socket.getpeername()[0].removeprefix("::ffff:")
        self.life = trio.CancelScope(deadline=trio.current_time() + PENDING_SECONDS)
        self._stream = stream
        self._pending = pending
        self._ending = False

        # The oldest goes, so that idle sockets cannot keep a player from coming back.
        neighbours = [peer for peer in pending if peer.address == self.address]
        for rivals, limit in ((neighbours, PENDING_PER_ADDRESS), (pending, PENDING)):
            if len(rivals) >= limit:
                rivals[0].life.cancel()
                pending.remove(rivals[0])
        pending.append(self)

    async def outlive(self) -> None:
        """Close the socket when its life ends. Only that frees hypercorn from a blocked send."""
        try:
            with self.life:
                await trio.sleep_forever()
        finally:
            self.socket.close()
            with suppress(ValueError):
                self._pending.remove(self)

    def admit(self) -> None:
        """The table has spoken to this peer, and its limits apply from here on."""
        if not self._ending and self.life.deadline < math.inf and self in self._pending:
            self._pending.remove(self)
            self.life.deadline = math.inf

    def end(self) -> None:
        self._ending = True
        self.life.deadline = min(self.life.deadline, trio.current_time() + LINGER)

    async def send_all(self, data: bytes) -> None:
        if data.startswith(b"\x88"):  # A close frame. hypercorn would go on buffering after it.
            self.end()
        await self._stream.send_all(data)

    async def receive_some(self, _max_bytes: int) -> bytes:
        while True:
            data = await self._stream.receive_some(CHUNK)
            if len(data) == CHUNK:
                await trio.sleep(CHUNK_SECONDS)
            if not data:
                self.end()
            if not (data and self._ending):
                return bytes(data)


class _WebSocketStream(trio.abc.Stream):
    """The bytes of a WebSocket's binary messages.

    hypercorn's sends cannot be cancelled, so `write` makes them in a task of its own.
    """

    def __init__(self, websocket: WebSocket, peer: _Peer) -> None:
        self._websocket = websocket
        self._peer = peer
        self._outbox, self._outgoing = trio.open_memory_channel[bytes](0)
        self._unread = b""
        self._at_end = False
        self._closed = False
        self._reading = trio.CancelScope()

    async def write(self) -> None:
        """Send until the stream is closed. If cancelled first, the stream reads as ended."""
        try:
            async for data in self._outgoing:
                await self._websocket.send_bytes(data)
            await self._websocket.close()
        finally:
            self._outgoing.close()
            self._at_end = True
            self._reading.cancel()

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        self._peer.admit()
        await self._outbox.send(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        if self._unread or self._at_end:
            await trio.lowlevel.checkpoint()
        while not (self._unread or self._at_end or self._closed):
            with trio.CancelScope() as self._reading:
                message = await self._websocket.receive()
                self._at_end |= message.get("bytes") is None  # Closed, or text: not our page.
                self._unread = message.get("bytes") or b""
        if self._closed:
            raise trio.ClosedResourceError
        data = self._unread[:max_bytes]
        self._unread = self._unread[len(data) :]
        return data

    async def aclose(self) -> None:
        self._closed = True
        self._reading.cancel()
        self._outbox.close()
        self._peer.end()
        await trio.lowlevel.checkpoint()
