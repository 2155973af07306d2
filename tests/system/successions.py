"""Games that lose their host, on a mock clock: `python -m tests.system.successions --games 500`.

The tables, doors, bots, connections and token files are the real ones.
"""

import argparse
import hashlib
import os
import random
import tempfile
import time
import warnings
from collections import Counter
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
from stirfry.protocol.cards import DECK, in_order
from stirfry.protocol.events import Moved, Redealt, TakenBack
from stirfry.protocol.framing import encode
from stirfry.protocol.messages import GoOn, Start, Update
from stirfry.protocol.succession import HEIR_WAIT, TABLE_FORMAT, CanHost
from stirfry.protocol.view import Phase, Settings
from stirfry.server.bots.seat import BotSeat
from stirfry.server.hand_over import HandOver, with_whole
from stirfry.server.net.session import Door
from stirfry.server.table import Saved, Table, Venue, new_table
from stirfry.server.table.saved import REV_JUMP
from stirfry.server.table.soundness import is_sound
from stirfry.server.table.succession import Takeover, inherit
from tests.system.faulty import ClientEnd, HostEnd, Pipe
from tests.system.ledger import assert_all_cards
from tests.system.player import choose

VARIANTS = [(), (), ("close-the-kitchen",), ("bullseye",), ("empty-pantry",)]
MOMENTS = ["lobby", "act", "act", "taste", "taste", "put_back", "over"]
HANDOVERS = ["handovers", "handovers with the lid shut at once"]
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

    def is_at(self, host):
        return self.link and self.model.online and self.link.address == host.address


async def until(condition, seconds=4 * 3600):
    with trio.fail_after(seconds):
        while not condition():
            await trio.sleep(0.1)


class Evening:
    """One game, and one or two losses of its host."""

    def __init__(self, network):
        self.network, self.rng, self.counts = network, network.rng, Counter()
        self.host = network.add("Host")
        self.guests = [network.add(f"P{n}") for n in range(self.rng.randint(2, 4))]

    @property
    def table(self):
        return self.host.table

    async def play(self):
        rng = self.rng
        settings = Settings(target=rng.randint(12, 20), variants=rng.choice(VARIANTS), window=2.0)
        await self.host.host(new_table(settings, Venue(seed=self.network.seed), password="wok"))
        if rng.random() < 0.7:
            self.table.reserve(self.host.name)
            await self.host.join(self.host)
        for guest in self.guests:
            await guest.join(self.host, password="wok")
        room = 5 - len(self.table.setup.seats)
        self.table.add_bots(rng.randint(0, room), rng.choice(["easy", "normal", "hard"]))
        await trio.sleep(3)

        moments = rng.sample(MOMENTS, rng.randint(1, 2))
        for number, moment in enumerate(sorted(moments, key=MOMENTS.index), 1):
            if number == 2 and self.table.playing and self.table.game.undealt:
                moment = "moved"
            if self.guests:
                await self._reach(moment)
                await self._lose_the_host()
                self.counts["second losses"] += number == 2
        if not self._results():
            await self._reach("over")
        for laptop in self._present():
            await until(lambda model=laptop.model: any(s.wins for s in _standings(model)), 60)
        self.counts["games finished"] += 1

    def _present(self):
        return [laptop for laptop in self.network.laptops.values() if laptop.link]

    def _results(self):
        """The standings and awards, once a game has been won."""
        return self.table.room.evening

    async def _reach(self, moment):
        """Play until the table is in this phase, or the game is over."""
        table = self.table
        if moment in ("lobby", "moved") or self._results():
            return
        if table.game is None:
            if len(self._present()) < 2:
                table.add_bots(1, "easy")
            await until(lambda: any(laptop.model.owns for laptop in self._present()), 60)
            next(laptop for laptop in self._present() if laptop.model.owns).link.send(Start())
            await until(lambda: table.game, 60)
        await trio.sleep(self.rng.uniform(0, 6))
        changed = trio.lowlevel.ParkingLot()
        table.on_change.append(changed.unpark_all)
        with trio.fail_after(4 * 3600):
            while table.game.phase not in (moment, Phase.OVER) or table.game.undealt:
                await changed.park()
        await trio.sleep(1e-6)  # Let the table send its last update.

    async def _lose_the_host(self):
        rng, old, table = self.rng, self.host, self.table
        by_name = {laptop.name: laptop for laptop in self.network.laptops.values()}
        heirs = [by_name[heir.name] for heir in table.room.heirs]
        how = rng.choice(["crashes", "power cuts", "power cuts in mid-update", *HANDOVERS])
        if how in HANDOVERS and not old.link:
            how = "crashes"
        for guest in self.guests:
            guest.forges = rng.random() < 0.2
        if how in HANDOVERS:
            old.link.hand_over()
            await until(lambda: table.closed, 60)
            await trio.sleep(1e-6)
        game, results, setup = table.game, self._results(), table.setup
        lost_at = trio.current_time()
        even = how != "power cuts in mid-update"
        if not even:
            for wire in (wire for guest in self.guests for wire in guest.wires[-1:]):
                wire.down.cut(tell=False)
        if how != "handovers":
            old.switch_off(silent=how != "crashes")
        moment = "lobby" if game is None else "moved" if game.undealt else game.phase.value
        self.counts.update([how, f"hosts lost in {moment}"])

        turn = 0
        if len(heirs) > 1 and rng.random() < 0.25:
            heirs[0].switch_off(silent=True)
            self.counts["first heirs gone too"] += 1
            turn = 1
        heir = self.host = heirs[turn]
        await until(lambda: heir.table and not heir.table.closed, 120)
        if how == "handovers":
            await until(lambda: old.taken_by, 5)
            assert old.taken_by.name == heir.name
            old.switch_off()
        offered = next(t for t, n in heir.notices if t > lost_at - 1 and getattr(n, "offer", False))
        due = HEIR_WAIT * (turn + (how not in HANDOVERS))
        assert due - 2.5 < offered - lost_at < due + 6, "the offer came at the wrong time"
        await until(lambda: all(laptop.is_at(heir) for laptop in self._present()), 60)
        took = trio.current_time() - heir.opened_at
        self.counts[f"heirs followed by all {'within' if took <= 5 else 'after'} 5 s"] += 1
        self.guests = [laptop for laptop in self._present() if laptop is not heir]
        assert (heir.table.setup.settings, heir.table.setup.password) == (
            setup.settings,
            setup.password,
        )
        if how == "handovers":
            self._check_the_save(table, heir.began_with)
        elif heir.began_with.unfinished:
            self._check_the_hands(heir)
        if even and how != "handovers":
            assert heir.began_with.setup.rows == setup.rows
            if heir.table.playing or not heir.began_with.unfinished:  # No game has ended since.
                assert self._results() == results
            if game and game.phase is not Phase.OVER:
                self._check_the_game(game, setup, heir.opened_at)
        if old.model and rng.random() < 0.5:
            await old.join(heir)
            assert old.model.room.you == old.name, "the old host came back as someone else"
            self.guests.append(old)
            self.counts["old hosts back"] += 1
        await trio.sleep(0.5)

    def _check_the_save(self, old, saved):
        whole = old.whole()
        assert (saved.game, saved.finished, saved.chat) == (old.game, whole.finished, old.chat)
        assert tuple(saved.history[: len(whole.events)]) == whole.events
        assert (saved.setup.rows, saved.setup.reveal) == (old.setup.rows, old.setup.reveal)
        self.counts["whole saves passed on"] += 1

    def _check_the_hands(self, heir):
        """Whatever anyone missed or forged, a hand that is kept is one that the old host gave."""
        rev = heir.began_with.rev - REV_JUMP
        given = self.network.games[rev]
        for seat, hand in heir.brought.items():
            if not (given.undealt and given.undealt.hands[seat]):
                discard = given.discard if seat == given.active else ()
                assert hand == in_order(given.hands[seat] + discard), "a false hand was accepted"
                self.counts["hands proven"] += 1

    def _check_the_game(self, old, setup, since):
        """Each survivor's first view of the new table must match their last view of the old one."""
        assert [seat.level for seat in self.table.setup.seats] == [s.level for s in setup.seats]
        for laptop in self._present():
            first = next(n for t, n in laptop.notices if t >= since and getattr(n, "log", None))
            view, news = first.view, first.log + first.events
            seat, after = view.seat, news[max(i for i, e in enumerate(news) if type(e) is Moved) :]
            assert [(p.score, p.bonus) for p in view.players] == list(
                zip(old.scores, old.bonuses, strict=True)
            )
            assert (view.active, view.caught, view.deck) == (old.active, old.caught, old.deck_size)
            assert (old.claim is not None) == any(type(e) is TakenBack for e in after)
            assert view.used == (old.used[:-1] if old.claim else old.used)
            if seat is None or (old.undealt and old.undealt.hands[seat]):
                continue
            if laptop.forges and laptop is not self.host:
                assert seat not in self.host.brought, "a forged hand was accepted"
                self.counts["forged hands refused"] += 1
            else:
                discard = old.discard if seat == old.active else ()
                assert view.hand == in_order(old.hands[seat] + discard), "a hand changed"
                assert not any(type(e) is Redealt and e.seat == seat for e in after)
                self.counts["hands kept"] += 1


def _standings(model):
    return model.room.evening.standings if model.room.evening else ()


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


def simulate(seed):
    """Play one game, and count what it went through. Raises if anything was lost."""

    async def story(network):
        await (evening := Evening(network)).play()
        return evening.counts

    return run_on_network(story, seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    options = parser.parse_args()
    counts = Counter()
    for seed in range(options.seed, options.seed + options.games):
        try:
            counts += simulate(seed)
        except Exception as error:
            error.add_note(f"To see it again: --games 1 --seed {seed}")
            raise
    for what, count in sorted(counts.items()):
        print(f"{count:>7,} {what}")
    print(f"Nothing was lost. {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    main()
