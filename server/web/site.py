"""The browsers' way in: the pages' files over HTTP, and a WebSocket for the usual frames."""

import io
import ipaddress
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qs

import h11
import segno
import trio
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection

from stirfry.server.net.limits import Allowance
from stirfry.server.net.tcp import Serve, listen
from stirfry.server.web.websocket import WebSocketStream, receive_slowly

Files = Mapping[str, tuple[str, bytes]]  # A URL's path: its media type and its body.

PORT = 18080
PORTS_TO_TRY = 20
PENDING, PENDING_PER_ADDRESS = 128, 24  # Sockets that the table has not yet spoken to.
PENDING_SECONDS, IDLE_SECONDS = 30.0, 5.0
QR_RATE, QR_BURST = 2, 20  # For everyone together: drawing a code holds the table up for some ms.

# Names that no stranger's DNS server can point at this machine.
_LOCAL_NAME = re.compile(r"[a-z0-9-]+|[a-z0-9.-]+\.(local|localhost|lan|home\.arpa|internal)")
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]{2,45})\]|([a-z0-9.-]{1,253}))(?::[0-9]{1,5})?")


async def serve(
    files: Files,
    serve_stream: Serve,
    bind: str | None,
    port: int | None,
    *,
    task_status: trio.TaskStatus[int] = trio.TASK_STATUS_IGNORED,
) -> None:
    """Serve until cancelled, and report the port. Raises HostError if it cannot listen."""
    site = _Site(files, serve_stream)
    with listen(bind, PORT, PORTS_TO_TRY) if port is None else listen(bind, port) as sock:
        listener = trio.SocketListener(trio.socket.from_stdlib_socket(sock))
        async with listener:
            task_status.started(sock.getsockname()[1])
            await trio.serve_listeners(site.handle, [listener])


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


class _Answer(NamedTuple):
    status: HTTPStatus
    body: bytes = b""
    media_type: str = "text/plain; charset=utf-8"


class _Site:
    def __init__(self, files: Files, serve_stream: Serve) -> None:
        self._files = files
        self._serve_stream = serve_stream
        self._pending: dict[trio.CancelScope, str] = {}  # Each one's address, oldest first.
        self._qr_codes = Allowance(QR_RATE, QR_BURST)

    async def handle(self, stream: trio.SocketStream) -> None:
        """Whatever one browser does, it costs only its own connection."""
        life = trio.move_on_after(PENDING_SECONDS)

        def admit() -> None:
            """The table has spoken to this peer, and its limits apply from here on."""
            if self._pending.pop(life, None):
                life.deadline = math.inf

        with suppress(Exception), life:
            address = stream.socket.getpeername()[0].removeprefix("::ffff:")
            self._make_way(address)
            self._pending[life] = address
            try:
                if accepted := await self._speak_http(stream):
                    await self._seat(stream, WebSocketStream(stream, accepted, admit), address)
            finally:
                self._pending.pop(life, None)

    def _make_way(self, address: str) -> None:
        """The oldest goes, so that idle sockets cannot keep a player from coming back."""
        rivals = [life for life, source in self._pending.items() if source == address]
        if len(rivals) < PENDING_PER_ADDRESS:
            rivals = list(self._pending) if len(self._pending) >= PENDING else []
        if rivals:
            rivals[0].cancel()
            del self._pending[rivals[0]]

    async def _seat(self, raw: trio.SocketStream, stream: WebSocketStream, address: str) -> None:
        """Cancelling closes the socket and not the session, so the table hears of the drop."""

        async def close_when_cancelled() -> None:
            async with raw:
                await trio.sleep_forever()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(close_when_cancelled)
            with trio.CancelScope(shield=True):
                async with stream:
                    await self._serve_stream(stream, address)
            nursery.cancel_scope.cancel()

    async def _speak_http(self, stream: trio.SocketStream) -> WSConnection | None:
        """Answer requests until the browser has no more, or has opened the table's WebSocket."""
        http = h11.Connection(h11.SERVER)
        while request := await _next_request(stream, http):
            host, origin = _header(request, b"host"), _header(request, b"origin")
            if not is_local(host):
                advice = b"Open this page by the address in the lobby.\n"
                host, answer = "", _Answer(HTTPStatus.MISDIRECTED_REQUEST, advice)
            elif _header(request, b"upgrade") != "websocket":
                answer = self._answer(request)
            elif request.target == b"/table" and origin in (f"http://{host}", f"https://{host}"):
                return await _accept(stream, http, request)
            else:
                answer = _Answer(HTTPStatus.FORBIDDEN)
            await stream.send_all(_encode(http, request, answer, host))
            if http.our_state is not h11.DONE:
                break
            http.start_next_cycle()
        return None

    def _answer(self, request: h11.Request) -> _Answer:
        if request.method not in (b"GET", b"HEAD"):
            return _Answer(HTTPStatus.METHOD_NOT_ALLOWED)
        path, _, query = request.target.decode().partition("?")
        if path == "/qr.svg":
            return self._qr_code(parse_qs(query).get("at", [""])[0])
        # An address is typed on a television with its remote control, as /TV or /tv/ too.
        if found := self._files.get(path) or self._files.get(path.lower().rstrip("/")):
            media_type, body = found
            return _Answer(HTTPStatus.OK, body, media_type)
        return _Answer(HTTPStatus.NOT_FOUND, b"There is no such page. The table is at /.\n")

    def _qr_code(self, authority: str) -> _Answer:
        """For the big screen, whose own address may be one that phones cannot reach."""
        if not is_local(authority):
            return _Answer(HTTPStatus.BAD_REQUEST, b"Give the page's address: ?at=ADDRESS:PORT\n")
        if not self._qr_codes.spend():
            return _Answer(HTTPStatus.TOO_MANY_REQUESTS)
        picture = io.BytesIO()
        code = segno.make_qr(f"http://{authority}/")
        code.save(picture, kind="svg", light="#fff", omitsize=True)
        return _Answer(HTTPStatus.OK, picture.getvalue(), "image/svg+xml")


async def _next_request(stream: trio.SocketStream, http: h11.Connection) -> h11.Request | None:
    """None if the browser closes or falls idle. Raises h11.RemoteProtocolError."""
    request = None
    with trio.move_on_after(IDLE_SECONDS):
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
    """Accepts no extension: compressed, a tiny message could grow a thousandfold."""
    wire = WSConnection(ConnectionType.SERVER)
    wire.initiate_upgrade_connection(list(request.headers), request.target)
    next(wire.events())  # The request, which has been judged already.
    await stream.send_all(wire.send(AcceptConnection()))
    wire.receive_data(http.trailing_data[0])
    return wire


def _header(request: h11.Request, name: bytes) -> str:
    return dict(request.headers).get(name, b"").decode("latin-1").lower()


def _encode(http: h11.Connection, request: h11.Request, answer: _Answer, host: str) -> bytes:
    # Safari before 15.4 leaves WebSockets out of 'self'. A policy cannot name an IPv6 address.
    own_socket = f" ws://{host}" if host and "[" not in host else ""
    headers = {
        "content-security-policy": (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            f"connect-src 'self'{own_socket}; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
        ),
        "content-type": answer.media_type,
        "content-length": str(len(answer.body)),
        "allow": "GET, HEAD",
        "cache-control": "no-cache",
        "cross-origin-resource-policy": "same-origin",
        "referrer-policy": "no-referrer",
        "x-content-type-options": "nosniff",
    }
    status = answer.status
    head = h11.Response(status_code=status, reason=status.phrase, headers=list(headers.items()))
    body = h11.Data(b"" if request.method == b"HEAD" else answer.body)
    return http.send(head) + http.send(body) + http.send(h11.EndOfMessage())
