"""Either end of a page's sealed connection, for tests and benchmarks that play the other."""

from types import SimpleNamespace

import trio
import wsproto
from wsproto import events

from stirfry.server.web.seal import Seal


def answer_sockets(page, opened, hear=lambda frame: None):
    """Play the host for each WebSocket of a Playwright page or context.

    Once the keys are agreed, `opened` gets a socket that has `send` and `close`, and for
    tampering, its `seal` and `send_raw`.
    """

    def connect(route):
        seal = Seal()

        def send(data):
            route.send(seal.wrap(data))

        def take_key(key):
            seal.agree(key)
            route.on_message(lambda message: hear(seal.unwrap(message)))
            opened(SimpleNamespace(send=send, close=route.close, seal=seal, send_raw=route.send))

        route.on_message(take_key)
        route.send(seal.public_key)

    page.route_web_socket("**/sealed", connect)


class PageStream:
    """A page's WebSocket without a browser, as a stream of frames."""

    @classmethod
    async def open(cls, port, sealed=True):
        self = cls()
        self._stream = await trio.open_tcp_stream("127.0.0.1", port)
        self._wire = wsproto.WSConnection(wsproto.ConnectionType.CLIENT)
        self._sending = trio.StrictFIFOLock()
        self.seal = None
        self.received = 0  # Bytes, as they came over the network.
        path, origin = "/sealed" if sealed else "/table", (b"origin", b"http://127.0.0.1")
        request = events.Request("127.0.0.1", path, extra_headers=[origin])
        await self._stream.send_all(self._wire.send(request))
        while self._wire.state is not wsproto.ConnectionState.OPEN:
            self._wire.receive_data(await self._stream.receive_some(1))
        next(self._wire.events())
        if sealed:
            seal = Seal()
            seal.agree(await self.receive_some(), as_page=True)
            await self.send_message(seal.public_key)
            self.seal = seal
        return self

    async def send_message(self, message):
        await self._stream.send_all(self._wire.send(events.BytesMessage(message)))

    async def send_all(self, data):
        async with self._sending:
            await self.send_message(self.seal.wrap(data) if self.seal else data)

    async def receive_some(self, max_bytes=None):
        message = b""
        while not isinstance(event := next(self._wire.events(), None), events.CloseConnection):
            if event is None:
                data = await self._stream.receive_some()
                self.received += len(data)
                self._wire.receive_data(data or None)
            elif isinstance(event, events.BytesMessage):
                message += event.data
                if event.message_finished:
                    return self.seal.unwrap(message) if self.seal else message
        return b""

    async def aclose(self):
        await self._stream.aclose()
