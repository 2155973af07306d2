"""Laptops that can host, play and inherit a table, on a network in memory and a mock clock."""

import hashlib
import os
import random
import tempfile
import warnings
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import trio
import trio.testing
from msgspec.structs import replace

from stirfry.client.cli.job import Job
from stirfry.client.model.table import TableModel
from stirfry.client.net import channel
from stirfry.client.net.address import Address
from stirfry.client.net.connection import Connection
from stirfry.client.net.errors import failure
from stirfry.client.net.hand_over import fetch_table
from stirfry.client.net.link import Disconnected, Offline
from stirfry.client.net.ticket import Ticket
from stirfry.protocol import decode
from stirfry.protocol.cards import DECK
from stirfry.protocol.events import Redealt
from stirfry.protocol.framing import encode
from stirfry.protocol.messages import GoOn, Update
from stirfry.protocol.permissions import in_charge
from stirfry.protocol.succession import TABLE_FORMAT, CanHost
from stirfry.server.bots.seat import BotSeat
from stirfry.server.hand_over import HandOver, with_whole
from stirfry.server.net.session import Door
from stirfry.server.table import Saved, Table
from stirfry.server.table.soundness import is_sound
from stirfry.server.table.succession import Takeover, inherit
from tests.system.faulty import ClientEnd, HostEnd, Pipe
from tests.system.ledger import assert_all_cards
from tests.system.player import choose

PORT = 18018


class Network:
    def __init__(self, seed):
        self.seed, self.rng = seed, random.Random(seed)
        self.laptops = {}  # By address.
        self.games = {}  # Every state that any host has saved, by `rev`.
        self.tasks = None

    def add(self, name):
        laptop = Laptop(self, name, f"10.0.0.{len(self.laptops) + 1}")
        self.laptops[laptop.address.host] = laptop
        return laptop


class _ClientEnd(ClientEnd):
    def __init__(self, laptop, host):
        super().__init__(host.address, Pipe(laptop), Pipe(laptop))
        self.fingerprint, self.sent = host.fingerprint, bytearray()
        self._forges = laptop.forges

    async def send(self, data):
        if self._forges and b"hello" in data and (hello := decode.from_client(data[4:])).hand:
            other = next(card for card in DECK if card != hello.hand[0])
            data = encode(replace(hello, hand=(other, *hello.hand[1:])))
        self.sent += data
        await super().send(data)


class _HostEnd(HostEnd):
    def __init__(self, host, wire):
        super().__init__(wire.up, wire.down)
        self._host = host

    async def aclose(self):
        if not self._host.silent:
            await super().aclose()


class Laptop:
    """A computer, the host that it may run, and its player."""

    def __init__(self, network, name, address):
        self.network, self.name, self.address = network, name, Address(address, PORT)
        self.fingerprint = hashlib.sha256(name.encode()).hexdigest()
        self.delay, self.down_until = network.rng.choice([0.001, 0.02, 0.15]), 0
        self.silent = False  # Switched off: nothing answers, not even with a refusal.
        self.table = self.link = self.model = self.opened_at = self.taken_by = None
        self.wires, self.notices = [], []
        self.plays = self.takes_offers = True
        self._host, self._program = trio.CancelScope(), trio.CancelScope()
        self._thinking = False
        self.forges = False  # Brings a new host other cards than its own.

    # The host

    async def host(self, saved):
        async def run(task_status):
            def hire(level, answer):
                return BotSeat(level, answer, self._sessions, 0.5, self.network.seed)

            def save(entry):
                if entry.game:
                    assert_all_cards(entry.game)
                    self.network.games[entry.rev] = entry.game
                    if entry.game.undealt or self._was_undealt:
                        redealt = {e.seat for e in entry.events if type(e) is Redealt}
                        hands = enumerate(entry.game.hands)
                        self.brought |= {s: hand for s, hand in hands if hand and s not in redealt}
                    self._was_undealt = entry.game.undealt
                    assert is_sound(Saved(entry.setup or self._setup, entry.rev, entry.game))
                self._setup = entry.setup or self._setup
                return True

            self.brought = {}  # By seat: the hands that came back, and were not dealt again.
            self._was_undealt = None
            with trio.CancelScope() as self._host:
                async with trio.open_nursery() as self._sessions:
                    self.table = Table(saved, trio.current_time, hire, save=save)
                    self.table.post(addresses=(self.address.host,))
                    self._door, self.opened_at = Door(self.table), trio.current_time()
                    self._hand_over = self.taken_by = None
                    self.began_with = saved
                    self._sessions.start_soon(self._wait_for_an_heir)
                    task_status.started()
                    await self._door.run()

        await self.network.tasks.start(run)

    async def _wait_for_an_heir(self):
        table, closed = self.table, trio.Event()
        table.on_change.append(lambda: table.closed and closed.set())
        await closed.wait()
        if table.setup.venue.handed_over:
            self._hand_over = HandOver(table)
            self.taken_by = await self._hand_over.wait()
            self._hand_over = None

    def ticket(self):
        setup = self.table.setup
        return Ticket(self.address, self.fingerprint, setup.key, setup.host_token)

    def offer(self, table):
        return CanHost(self.fingerprint, PORT, 18080, TABLE_FORMAT)

    async def take_over(self, known, hand, token, old_host=None):
        takeover = Takeover(known, hand, token, old_host)
        takeover = Job.from_json(Job(takeover=takeover).to_json()).takeover
        whole = old_host and await fetch_table(takeover.old_host, token, self.dial)
        saved = with_whole(takeover, whole) or inherit(takeover)
        venue = replace(saved.setup.venue, seed=self.network.seed)
        await trio.sleep(0.5)
        await self.host(replace(saved, setup=replace(saved.setup, venue=venue)))
        return self.ticket()

    def switch_off(self, silent=False):
        self.silent, self.table, self.link = silent, None, None
        self._host.cancel()
        self._program.cancel()

    # The player

    async def dial(self, address, deadline):
        there = self.network.laptops[address.host]
        ready = max(trio.current_time(), self.down_until) + 4 * self.delay
        await trio.sleep_until(deadline if there.silent else min(ready, deadline))
        if there.silent or ready > deadline:
            raise failure("timed_out", address)
        if there.table is None or (there.table.closed and not there._hand_over):
            raise failure("no_host", address)
        wire = _ClientEnd(self, there)
        self.wires.append(wire)
        there._sessions.start_soon(
            (there._hand_over or there._door).serve, _HostEnd(there, wire), self.address.host
        )
        return wire

    async def join(self, host, **options):
        async def run():
            with self._program:
                try:
                    await link.run(self._hear)
                except Disconnected as error:
                    assert error.code == "kicked", error

        self.silent, self._program, self.model = False, trio.CancelScope(), TableModel()
        link = self.link = Connection(
            host.address, self.name, standby=self, dial=self.dial, **options
        )
        if host is self:
            link.host_with(self.ticket())
        self.network.tasks.start_soon(run)
        await until(lambda: self.model.online)

    def _hear(self, notice):
        self.model.hear(notice)
        self.notices.append((trio.current_time(), notice))
        if isinstance(notice, Offline) and notice.offer and self.takes_offers:
            self.network.tasks.start_soon(self._after_a_moment, self.link.carry_on)
        elif isinstance(notice, Update) and self.plays and not self._thinking:
            self._thinking = True
            self.network.tasks.start_soon(self._after_a_moment, self._move)

    async def _after_a_moment(self, act):
        await trio.sleep(self.network.rng.uniform(0.05, 0.6))
        act()

    def _move(self):
        view, self._thinking = self.model.view, False
        alone = view.pause and view.pause.why == "alone"
        if self.link and (move := GoOn() if alone else choose(view, self.network.rng)):
            self.link.send(move)

    @property
    def owns(self):
        return in_charge(self.model.view, self.model.room)

    def is_at(self, host):
        return self.link and self.model.online and self.link.address == host.address


async def until(condition, seconds=4 * 3600):
    with trio.fail_after(seconds):
        while not condition():
            await trio.sleep(0.1)


@contextmanager
def isolated(seed):
    scheduler = trio._core._run  # Seeded in the way that pytest-trio does it for Hypothesis.
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, STIRFRY_HOME=folder, STIRFRY_NO_DISCOVERY="1"),
        mock.patch.multiple(
            scheduler, _ALLOW_DETERMINISTIC_SCHEDULING=True, _r=random.Random(seed)
        ),
        mock.patch.object(channel, "time", SimpleNamespace(time=trio.current_time)),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("error", "A bot failed")
        yield


def run_on_network(story, seed=0):
    """Run `story(network)` to its end, and return what it does."""

    async def main():
        network = Network(seed)
        async with trio.open_nursery() as network.tasks:
            result = await story(network)
            network.tasks.cancel_scope.cancel()
        return result

    with isolated(seed):
        return trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))
