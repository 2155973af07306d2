"""The browsers' way in: the pages' files over HTTP, and a transport for the usual frames."""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus

import h11
import trio
from wsproto.utilities import RemoteProtocolError

from stirfry.protocol.refusals import Reason
from stirfry.server.net.tcp import Serve, listen
from stirfry.server.web.answers import Answer, Files, Pages, Poll, Upgrade, header
from stirfry.server.web.polling import Polling
from stirfry.server.web.stream import LINGER, MESSAGE_LIMIT, MessageStream, Transport, exchange_keys
from stirfry.server.web.websocket import WebSocket, receive_slowly

PORT = 18080
PORTS_TO_TRY = 20
# Limits on connections that the table has not yet spoken to. A browser opens up to seven while it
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
    admits: Callable[[str], bool] = lambda address: True,
    has_seat: Callable[[], bool] = lambda: True,
    *,
    task_status: trio.TaskStatus[int] = trio.TASK_STATUS_IGNORED,
) -> None:
    """Serve until cancelled, and report the port. Raises HostError if it cannot listen.

    `names` are the host names from `--web-name`, which are accepted besides the local ones.
    A peer whose address fails `admits` gets nothing but the reason. `has_seat` says whether a
    newcomer could sit down now.
    """
    with listen(bind, PORT, PORTS_TO_TRY) if port is None else listen(bind, port) as sock:
        listener = trio.SocketListener(trio.socket.from_stdlib_socket(sock))
        async with listener, trio.open_nursery() as nursery:
            site = _Site(Pages(files, names, has_seat), serve_stream, admits, nursery)
            task_status.started(sock.getsockname()[1])
            await trio.serve_listeners(site.handle, [listener])


class _Pending:
    """The connections that the table's own limits do not cover. Each is a cancel scope."""

    def __init__(self) -> None:
        self._addresses: dict[trio.CancelScope, str] = {}  # The longest idle comes first.

    @contextmanager
    def connection(self, address: str) -> Iterator[trio.CancelScope]:
        """An error in this block ends that connection and no other."""
        with suppress(Exception), trio.CancelScope() as life:
            self.renew(life, address)
            try:
                yield life
            finally:
                self.exempt(life)

    def renew(self, life: trio.CancelScope, address: str) -> None:
        """At a limit, drop the longest idle, so that idle sockets cannot keep a player out."""
        self.exempt(life)
        rivals = [other for other, source in self._addresses.items() if source == address]
        if len(rivals) < PENDING_PER_ADDRESS:
            rivals = list(self._addresses) if len(self._addresses) >= PENDING else []
        if rivals:
            rivals[0].cancel()
            del self._addresses[rivals[0]]
        self._addresses[life] = address
        life.relative_deadline = PENDING_SECONDS

    def exempt(self, life: trio.CancelScope) -> None:
        if self._addresses.pop(life, None) is not None:
            life.deadline = math.inf


class _Site:
    def __init__(
        self,
        pages: Pages,
        serve_stream: Serve,
        admits: Callable[[str], bool],
        nursery: trio.Nursery,
    ) -> None:
        self._pages = pages
        self._admits = admits
        self._serve_stream = serve_stream
        self._nursery = nursery
        self._pending = _Pending()
        self._pollers: dict[str, Polling] = {}  # By the random id that each page chose.

    async def handle(self, stream: trio.SocketStream) -> None:
        """Serve one socket."""
        with suppress(OSError):  # The peer may have gone already.
            address = stream.socket.getpeername()[0].removeprefix("::ffff:")
            with self._pending.connection(address) as life:
                try:
                    await self._speak_http(stream, life, address)
                except (h11.RemoteProtocolError, RemoteProtocolError) as error:
                    await self._refuse(stream, error)

    async def _speak_http(
        self, stream: trio.SocketStream, life: trio.CancelScope, address: str
    ) -> None:
        """Answer requests until the browser has no more, or has finished with its WebSocket."""
        http = h11.Connection(h11.SERVER, HEADER_BYTES)
        while received := await _next_request(stream, http):
            request, body = received
            self._pending.renew(life, address)
            answer = self._pages.answer(request) if self._admits(address) else _FAR_AWAY
            if isinstance(answer, Upgrade):
                websocket = WebSocket(stream, request, http.trailing_data[0])
                return await self._seat(websocket, life, address, answer.sealed)
            if isinstance(answer, Poll):
                messages = await self._poll(answer, body, life, address)
                answer = Answer(HTTPStatus.OK, messages, "application/octet-stream")
            data = http.send(self._pages.response(answer, header(request, b"host")))
            data += http.send(h11.Data(b"" if request.method == b"HEAD" else answer.body))
            await stream.send_all(data + http.send(h11.EndOfMessage()))
            if http.our_state is not h11.DONE:
                break
            http.start_next_cycle()
        return None

    async def _poll(self, poll: Poll, body: bytes, life: trio.CancelScope, address: str) -> bytes:
        """Returns the host's messages if the request asks for them, unless the link has ended."""
        if poll.action == "open" and poll.id not in self._pollers:
            self._pollers[poll.id] = Polling()
            self._nursery.start_soon(self._seat_poller, poll.id, address)
        if not (polling := self._pollers.get(poll.id)):
            return b""
        if poll.action == "send":
            polling.deliver(poll.number, body)
            return b""
        self._pending.exempt(life)  # This socket is not idle, and each link has only a few like it.
        messages = await polling.collect(poll.number)
        self._pending.renew(life, address)
        return messages

    async def _seat_poller(self, id_: str, address: str) -> None:
        with self._pending.connection(address) as life:
            await self._seat(self._pollers[id_], life, address, sealed=True)
        del self._pollers[id_]

    async def _seat(
        self, transport: Transport, life: trio.CancelScope, address: str, sealed: bool
    ) -> None:
        """Cancelling ends the transport and then the session, so the table hears of the drop."""

        async def abort_when_cancelled() -> None:
            try:
                await trio.sleep_forever()
            finally:
                transport.abort()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(abort_when_cancelled)
            await transport.flush()
            seal = await exchange_keys(transport) if sealed else None
            # Once the table has spoken to this peer, the table's own limits apply.
            stream = MessageStream(transport, seal, lambda: self._pending.exempt(life))
            with trio.CancelScope(shield=True):
                async with stream:
                    await self._serve_stream(stream, address)
            nursery.cancel_scope.cancel()

    async def _refuse(self, stream: trio.SocketStream, error: Exception) -> None:
        """Answer a request that could not be understood, and close."""
        answer = Answer(HTTPStatus.BAD_REQUEST, b"This request is not valid HTTP/1.1.\n")
        if isinstance(error, h11.RemoteProtocolError):
            status = HTTPStatus(error.error_status_hint)
            answer = Answer(status, _TOO_LARGE[status]) if status in _TOO_LARGE else answer
        head = h11.Connection(h11.SERVER).send(self._pages.response(answer, "", closing=True))
        await stream.send_all(head + answer.body)
        # Closing a socket that has unread bytes resets it, and the answer would be lost.
        await stream.send_eof()
        with trio.move_on_after(LINGER):
            while await receive_slowly(stream):
                pass


_FAR_AWAY = Answer(HTTPStatus.FORBIDDEN, f"{Reason.FAR_AWAY.text}\n".encode())
_TOO_LARGE = {
    HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE: (
        b"The browser sent too many cookies. Clear them, or open a private tab.\n"
    ),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: b"A message holds at most %d bytes.\n" % MESSAGE_LIMIT,
}


async def _next_request(
    stream: trio.SocketStream, http: h11.Connection
) -> tuple[h11.Request, bytes] | None:
    """A request and its body, or None if the browser has closed. Raises h11.RemoteProtocolError."""
    body = b""
    while not isinstance(event := http.next_event(), h11.ConnectionClosed):
        if event is h11.NEED_DATA:
            http.receive_data(await receive_slowly(stream))
        elif isinstance(event, h11.Request):
            request = event
        elif isinstance(event, h11.Data):
            body += event.data
            if len(body) > MESSAGE_LIMIT:
                raise h11.RemoteProtocolError("too long", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        elif isinstance(event, h11.EndOfMessage):
            return request, body
    return None
