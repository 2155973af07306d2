"""A host that a test plays by hand, and a `Connection` that runs against it."""

import math
import socket
import threading
from contextlib import asynccontextmanager, contextmanager, suppress

import trio
import trio.testing
from msgspec.structs import replace

from stirfry.client.net.address import Address
from stirfry.client.net.connection import Connection
from stirfry.client.net.errors import failure
from stirfry.client.net.link import Disconnected
from stirfry.protocol.decode import from_client
from stirfry.protocol.framing import encode
from stirfry.protocol.messages import Hello, Refused, Update, Welcome
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.view import Phase, Room, Settings, View

HERE = Address("127.0.0.1", 1)
CERT = "c" * 64
LOBBY = Update(View(1, Phase.LOBBY, (), (), 0, (), False, 50, (), ()), (), Room(Settings()), ())


class Call:
    """Both ends of one connection: the client's `Wire`, and what the test does to it."""

    def __init__(self, address, fingerprint):
        self.address, self.fingerprint = address, fingerprint
        self.heard = []
        self.closed = self.aborted = False
        self._to_client, self._from_host = trio.open_memory_channel(math.inf)

    async def send(self, data):
        message = from_client(data[4:])
        self.heard.append(replace(message, knock=None) if type(message) is Hello else message)

    async def receive(self):
        return await self._from_host.receive()

    async def close(self, *, abort=False):
        self.closed, self.aborted = True, abort

    async def say(self, *messages):
        for message in messages:
            self._to_client.send_nowait(message if isinstance(message, bytes) else encode(message))
        await trio.testing.wait_all_tasks_blocked()

    async def welcome(self, token="secret", table="t"):
        await self.say(Welcome(1, table, token), LOBBY)

    async def refuse(self, reason, table="t"):
        await self.say(replace(Refused.of(Refusal(reason)), table=table))

    async def hang_up(self):
        await self.say(b"")


class Guest:
    def __init__(self, address, name, ticket=None, **options):
        self.hosts = {address: CERT}  # Who answers where.
        self.calls, self.notices, self.dials = [], [], []
        self.error = None
        self.done = trio.Event()
        self.link = Connection(address, name, dial=self._dial, **options)
        if ticket:
            self.link.host_with(ticket)
        self._calling, self._called = trio.open_memory_channel(math.inf)

    async def _dial(self, address, deadline):
        self.dials.append(trio.current_time())
        if address not in self.hosts:
            raise failure("no_host", address)
        self.calls.append(call := Call(address, self.hosts[address]))
        self._calling.send_nowait(call)
        return call

    async def call(self):
        """The next connection that it makes, once it has said what it has to say."""
        with trio.fail_after(60):
            call = await self._called.receive()
        await trio.testing.wait_all_tasks_blocked()
        return call

    async def joined(self, token="secret", table="t"):
        await (call := await self.call()).welcome(token, table)
        return call

    async def run(self):
        try:
            await self.link.run(self.notices.append)
        except Disconnected as error:
            self.error = error
        self.done.set()


@asynccontextmanager
async def guest(name="Ana", address=HERE, **options):
    async with trio.open_nursery() as nursery:
        nursery.start_soon((visitor := Guest(address, name, **options)).run)
        yield visitor
        nursery.cancel_scope.cancel()


@contextmanager
def one_call(behave, context=None):
    """A listener whose first caller meets `behave`, and is then held until the block ends."""
    over = threading.Event()

    def serve():
        with suppress(OSError):
            sock = listener.accept()[0]
            with context.wrap_socket(sock, server_side=True) if context else sock as sock:
                behave(sock)
                over.wait()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        try:
            yield Address(*listener.getsockname())
        finally:
            over.set()


@contextmanager
def closed_port():
    with socket.socket() as sock:
        sock.bind(("127.0.0.1", 0))
        yield Address(*sock.getsockname())
