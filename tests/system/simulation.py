"""Whole games under faults, on a mock clock: `python -m tests.system.simulation --games 10000`.

The table, door, journal, stand-in bots, connections and token files are the real ones.
"""

import argparse
import os
import random
import tempfile
import time
from collections import Counter
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import trio
import trio.testing

from stirfry.client.model.sitting import Sitting
from stirfry.client.net import channel
from stirfry.client.net.address import Address
from stirfry.client.net.connection import Connection
from stirfry.client.net.link import Disconnected, Offline
from stirfry.protocol.events import Late
from stirfry.protocol.messages import AnswerSeat, AskSeat, GoOn, Update
from stirfry.protocol.view import Phase, Settings
from stirfry.server.bots.seat import BotSeat
from stirfry.server.journal import Journal, record
from stirfry.server.session import Door
from stirfry.server.table import Table, Venue, new_table
from tests.system.faulty import Network, Route
from tests.system.ledger import Ledger, assert_shows
from tests.system.player import choose

VARIANTS = [(), (), (), ("close-the-kitchen",), ("bullseye",), ("empty-pantry",)]
FAULT_EVERY = 2.0  # Seconds of running play, on average.
GAME_LIMIT, SETTLE_LIMIT = 4 * 3600, 120


class Host:
    """A table that is killed and resumed from its journal."""

    def __init__(self, world, saved, path):
        self.world, self._saved, self._path = world, saved, path
        self.table = None
        self.doom = None  # How to die in the next write: `torn`, or `untold` just after it.
        self._life = None

    async def run(self):
        world = self.world
        journal, saved = Journal(self._path), self._saved
        while True:
            try:
                await self._live(journal, saved)
            finally:
                journal.close(keep=True)
            await trio.sleep(world.rng.choice([0.1, 1, 5]))
            journal, saved = Journal.resume(self._path)
            world.ledger.resumed(saved)

    async def _live(self, journal, saved):
        world = self.world

        def save(entry):
            if tasks.cancel_scope.cancel_called:  # Dead: the rest of this step never happened.
                return True
            if self.doom == "torn":
                data = record(entry)
                with self._path.open("ab") as file:
                    file.write(data[: world.rng.randrange(len(data))])
            else:
                assert journal.append(entry)
                world.ledger.stored(entry)
            if self.doom:
                self.kill(self.doom)
            return True

        def hire(level, answer):
            def decide(request):
                world.ledger.decided(request)
                answer(request)

            world.counts["stand-ins"] += 1
            return BotSeat(level, decide, tasks, 0.5, world.seed)

        async with trio.open_nursery() as tasks:
            self._life = tasks.cancel_scope
            self.table = Table(saved, trio.current_time, hire, save=save)
            door = Door(self.table)
            world.network.accept = lambda stream: tasks.start_soon(door.serve, stream, "laptop")
            await door.run()

    def kill(self, how):
        world = self.world
        world.counts[f"host kills ({how})"] += 1
        self.table = self.doom = world.network.accept = None
        self._life.cancel()
        for laptop in world.laptops:
            laptop.route.cut(tell_client=world.rng.random() < 0.9)


class Laptop:
    def __init__(self, world, name):
        self.world, self.name = world, name
        self.route = Route(world.network, world.rng.choice([0.001, 0.02, 0.15]))
        self.sitting = self.program = self.seat = None
        self._made = {}  # By rev.
        self._rev = -1
        self._thinking = False

    async def run(self):
        """Run `stirfry join`, and run it again whenever it ends."""
        watch = False
        while True:
            link = Connection(Address("host"), self.name, watch=watch, dial=self.route.dial)
            self.sitting = Sitting(link)
            self.sitting.listeners.append(self._hear)
            with trio.CancelScope() as self.program:
                try:
                    await self.sitting.run()
                except Disconnected as error:
                    if error.code == "in_progress" and self.seat is None:
                        # It was dealt in, but its token never arrived: it must ask the owner.
                        self.world.counts["tokens lost on the way"] += 1
                        watch = True
                    else:
                        assert error.code in ("no_host", "timed_out", "not_stirfry"), error.code
                    assert self.sitting.view.rev == 0, "it gave up a seat that it had"
            self.sitting.online = False
            await trio.sleep(1)

    def _hear(self, notice):
        world = self.world
        if isinstance(notice, Offline):
            world.counts["reconnections"] += 1
        if not isinstance(notice, Update):
            return
        view = notice.view
        world.ledger.told(view)
        assert view.rev >= self._rev
        assert self.seat in (None, view.seat)
        self._rev, self.seat = view.rev, view.seat
        self._see_to_requests(view, self.sitting.room.requests)
        if not self._thinking and (view.pause or choose(view, world.rng)):
            self._thinking = True
            world.tasks.start_soon(self._think)

    def _see_to_requests(self, view, requests):
        if view.seat is None and not requests:
            for player in view.players:
                if player.name.startswith(self.name) and not player.connected:
                    self.sitting.send(AskSeat(player.name))
        elif view.seat == view.owner and requests:
            self.sitting.send(AnswerSeat(requests[0].name, approve=True))

    async def _think(self):
        world, rng = self.world, self.world.rng
        await trio.sleep(rng.uniform(0, 0.4))
        self._thinking = False
        view = self.sitting.view
        if view.pause and rng.random() < 0.1:
            self.sitting.send(GoOn())
        elif move := choose(view, rng):
            if self._made and rng.random() < 0.3:  # An old move, just when it could do harm.
                old = rng.choice(list(self._made.values()))
                world.counts["duplicate sends"] += self.sitting.send(old)
            move = self._made.setdefault(move.rev, move)
            world.ledger.decided(move)
            self.sitting.send(move)
            if rng.random() < 0.15:
                await trio.sleep(rng.choice([0, 0.1, 1, 3]))
                world.counts["duplicate sends"] += self.sitting.send(move)


class World:
    def __init__(self, seed, folder):
        self.seed, self.rng = seed, random.Random(seed)
        self.network, self.ledger, self.counts = Network(self.rng), Ledger(), Counter()
        rng = self.rng
        settings = Settings(
            target=rng.randint(8, 16),
            variants=rng.choice(VARIANTS),
            window=2.0,
            turn_time=rng.choice([0.0, 0.0, 3.0]),
            stand_ins=rng.random() < 0.7,
        )
        self.laptops = [Laptop(self, f"P{n}") for n in range(rng.randint(2, 5))]
        saved = new_table(settings, Venue(seed=seed), start_with=len(self.laptops))
        self.host = Host(self, saved, folder / "table.journal")

    async def play(self):
        async with trio.open_nursery() as self.tasks:
            for part in (self.host, *self.laptops):
                self.tasks.start_soon(part.run)
            with trio.fail_after(GAME_LIMIT):
                while any(laptop.sitting.view.phase is Phase.LOBBY for laptop in await self._all()):
                    pass
                while self.ledger.game.phase is not Phase.OVER:
                    self._break_something()
                    await trio.sleep(self.rng.expovariate(1 / FAULT_EVERY))
            self.host.doom = None
            with trio.fail_after(SETTLE_LIMIT):
                while not all(map(self._agrees, await self._all())):
                    pass
            for laptop in self.laptops:
                self._check_the_end(laptop)
            self.tasks.cancel_scope.cancel()
        self.counts.update({"games": 1, "moves": self.ledger.moves})

    async def _all(self):
        await trio.sleep(0.5)
        return self.laptops

    def _break_something(self):
        rng, table = self.rng, self.host.table
        if table is None or (table.parts.referee.pause and rng.random() < 0.8):
            return  # Leave the game some time to move.
        laptop = rng.choice(self.laptops)
        fault = rng.choice(["resets", "resets", "silent cuts", "outages", "client crashes", "kill"])
        if fault == "kill":
            self.host.doom = rng.choice(["torn", "untold", None])
            if not self.host.doom:
                self.host.kill("between writes")
            return
        self.counts[fault] += 1
        if fault == "resets":
            laptop.route.cut()
        elif fault == "silent cuts":
            laptop.route.cut(tell_host=False, tell_client=rng.random() < 0.7)
        elif fault == "outages":
            laptop.route.down_until = trio.current_time() + rng.choice([1, 3, 6, 12, 50])
        else:
            laptop.program.cancel()

    def _agrees(self, laptop):
        sitting = laptop.sitting
        return (
            self.host.table is not None
            and sitting.online
            and sitting.view.rev == self.host.table.rev
            and sitting.record is not None
            and len(sitting.log) == len(self.ledger.history)
            and all(player.connected for player in sitting.view.players)
        )

    def _check_the_end(self, laptop):
        sitting, history = laptop.sitting, self.ledger.history
        assert_shows(sitting.view, self.host.table.game)
        assert [type(event) for event in sitting.log] == [type(event) for event in history]
        recorded = list(sitting.record.events)  # A late challenge may yet be timed after the win.
        assert recorded == history[: len(recorded)]
        assert all(isinstance(event, Late) for event in history[len(recorded) :])
        assert sum(sitting.room.wins) == len(sitting.view.winners) > 0


def simulate(seed):
    """Play one game, and count what it went through. Raises if anything was lost."""
    scheduler = trio._core._run  # Seeded in the way that pytest-trio does it for Hypothesis.
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, STIRFRY_HOME=folder, STIRFRY_NO_DISCOVERY="1"),
        mock.patch.multiple(
            scheduler, _ALLOW_DETERMINISTIC_SCHEDULING=True, _r=random.Random(seed)
        ),
        mock.patch.object(channel, "time", SimpleNamespace(time=trio.current_time)),
    ):
        world = World(seed, Path(folder))
        trio.run(world.play, clock=trio.testing.MockClock(autojump_threshold=0))
    return world.counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    options = parser.parse_args()
    counts = Counter()
    for seed in range(options.seed, options.seed + options.games):
        try:
            counts += simulate(seed)
        except Exception as error:
            error.add_note(f"To see it again: --games 1 --seed {seed}")
            raise
        if counts["games"] % 500 == 0:
            print(counts["games"], "games so far", flush=True)
    for what, count in sorted(counts.items()):
        print(f"{count:>9,} {what}")
    print(f"Nothing was lost. {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    main()
