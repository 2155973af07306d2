"""A network in memory that delays, splits, stalls and cuts, on trio's clock."""

import math
from collections import deque

import trio

from stirfry.client.net.errors import failure

CERT = "c" * 64


class Route:
    """One laptop's way to the host."""

    def __init__(self, network, delay):
        self.network, self.delay = network, delay
        self.down_until = -math.inf  # Until then data is delayed, as by TCP, and not lost.
        self.wires = []

    async def dial(self, address, deadline):
        ready = max(trio.current_time(), self.down_until) + 4 * self.delay
        await trio.sleep_until(min(ready, deadline))
        if ready > deadline:
            raise failure("timed_out", address)
        if self.network.accept is None:
            raise failure("no_host", address)
        wire = ClientEnd(address, Pipe(self), Pipe(self))
        self.wires.append(wire)
        self.network.accept(HostEnd(wire.up, wire.down))
        return wire

    def cut(self, *, tell_host=True, tell_client=True):
        """Lose all that is under way. An end that is not told has to notice the silence."""
        for wire in self.wires:
            wire.up.cut(tell_host)
            wire.down.cut(tell_client)
        self.wires.clear()


class Network:
    def __init__(self, rng):
        self.rng = rng
        self.accept = None  # Set while a host listens.


class Pipe:
    """One direction of a connection. An empty chunk is its end."""

    def __init__(self, route):
        self._route = route
        self._chunks = deque()
        self._open = True
        self._alarm = trio.CancelScope()

    def put(self, data):
        if not self._open:
            return
        rng, delay = self._route.network.rng, self._route.delay
        split = rng.randrange(len(data)) if data and rng.random() < 0.05 else 0
        for part in (data[:split], data[split:]) if split else (data,):
            resent = rng.uniform(0.2, 2) if rng.random() < 0.01 else 0
            self._chunks.append((trio.current_time() + delay + resent, part))
        self._open = bool(data)
        self._alarm.deadline = self._due()

    def cut(self, tell):
        self._chunks.clear()
        self._open = True
        if tell:
            self.put(b"")
        self._open = False

    def _due(self):
        return max(self._chunks[0][0], self._route.down_until) if self._chunks else math.inf

    async def get(self):
        while True:
            with trio.CancelScope(deadline=self._due()) as self._alarm:
                await trio.sleep_forever()
            if self._due() <= trio.current_time():
                return self._chunks[0][1] and self._chunks.popleft()[1]


class ClientEnd:
    fingerprint = CERT

    def __init__(self, address, up, down):
        self.address, self.up, self.down = address, up, down
        self.receive = down.get

    async def send(self, data):
        self.up.put(data)

    async def close(self, *, abort=False):
        if abort:
            self.up.cut(tell=True)
        self.up.put(b"")


class HostEnd(trio.abc.Stream):
    def __init__(self, up, down):
        self._up, self._down = up, down

    async def send_all(self, data):
        self._down.put(bytes(data))

    async def wait_send_all_might_not_block(self):
        await trio.lowlevel.checkpoint()

    async def receive_some(self, max_bytes=None):
        return await self._up.get()

    async def aclose(self):
        self._down.put(b"")
