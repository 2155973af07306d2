"""Evenings under faults, on a mock clock: `python -m tests.system.simulation --evenings 1000`.

People arrive late, lock their phones and the table, rename, swap seats, are removed, and lose and
find their tokens, while the network and the host fail. The table, door, journal, bots, connections
and token files are the real ones. The ledger, the scorekeeper and the doorman check every step.
"""

import argparse
import os
import random
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import trio
import trio.testing

from stirfry.client.net import channel
from stirfry.protocol.events import Presence, Talk
from stirfry.protocol.messages import VERSIONS, Hello, Record, Update
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Settings
from stirfry.server.bots.seat import BotSeat
from stirfry.server.net.session import Door
from stirfry.server.store.journal import Journal, record
from stirfry.server.table import Table, Venue, authority, new_table
from stirfry.server.table.saved import token_hash
from tests.system.doorman import ACTING_TIME, Doorman
from tests.system.faulty import Network
from tests.system.ledger import BOT, Ledger
from tests.system.partygoer import Partygoer
from tests.system.scorekeeper import Scorekeeper

VARIANTS = [(), (), (), ("close-the-kitchen",), ("bullseye",), ("empty-pantry",)]
GAMES = 5  # In an evening.
UPSET_EVERY = 0.8  # Seconds of running play, on average.
EVENING_LIMIT, SETTLE_LIMIT = 4 * 3600, 300
RESCUE_LIMIT = 33.0  # Half a minute, and a window that may be open then.


class Witness:
    """A big screen with a perfect link, which passes all that it is sent on to the checks."""

    round_trip, quiet = 0.0, False

    def __init__(self, world):
        self._world = world
        self.listening = True  # False once the host has died without saving what it tells.

    def send(self, message):
        if not (self.listening and isinstance(message, Update | Record)):
            return
        self._world.scorekeeper.hear(message)
        for check in self._world.more_checks:
            check(message)
        if isinstance(message, Update):
            self._world.doorman.hear(message)
            for event in (each for each in message.events if isinstance(each, Talk)):
                kind = event.change if isinstance(event, Presence) else event.__struct_config__.tag
                self._world.counts[f"event: {kind}"] += 1

    def close(self):
        pass


class WatchedTable(Table):
    """Tells the doorman what becomes of each hello from someone whom the table does not know."""

    doorman = None

    def join(self, outlet, hello, *args, **options):
        known = self.state.passes.everyone
        hashes = {*self.state.passes.screens, *(each for p in known for each in p.hashes)}
        shows_a_token = hello.token or hello.former
        was_locked = self.doorman.is_locked
        try:
            guest = super().join(outlet, hello, *args, **options)
        except Refusal as refusal:
            if refusal.reason is Reason.LOCKED:
                self.doorman.refused_stranger(hello)
            raise
        is_stranger = not shows_a_token and token_hash(guest.token) not in hashes
        assert not (was_locked and is_stranger), "a locked table let a stranger in"
        return guest


class Host:
    """A table that is killed and resumed from its journal."""

    def __init__(self, world, saved, path):
        self.world, self._saved, self._path = world, saved, path
        self.table = None
        self.doom = None  # How to die in the next write: `torn`, or `untold` just after it.
        self._life = self._screens_token = None
        self._attended, self._deserted_since = False, 0.0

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
        world, witness = self.world, Witness(self.world)

        def save(entry):
            if tasks.cancel_scope.cancel_called:  # The host is dead, so this never happened.
                witness.listening = False
                return True
            if self.doom == "torn":
                witness.listening = False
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
                world.ledger.decided(request, BOT)
                answer(request)

            world.counts["bots and stand-ins"] += 1
            return BotSeat(level, decide, tasks, 0.5, world.seed)

        def broadcast(update):
            witness.send(update)
            door.gallery.post(update)

        async with trio.open_nursery() as tasks:
            self._life = tasks.cancel_scope
            self.table = WatchedTable(saved, trio.current_time, hire, save=save)
            self.table.doorman = world.doorman
            world.doorman.host_started()
            hello = Hello(VERSIONS, "", self._screens_token, screen=True)
            self._screens_token = self.table.join(witness, hello).token
            self._deserted_since = trio.current_time()
            self.table.on_change.append(self._check_somebody_can_act)
            door = Door(self.table)
            self.table.broadcast_with(broadcast)
            world.network.accept = lambda stream: tasks.start_soon(door.serve, stream, "laptop")
            await door.run()

    def _check_somebody_can_act(self):
        """Someone present owns the table, or else may rescue it before long."""
        if (table := self.table) is None:
            return
        room, now = table.room, trio.current_time()
        here = [person.name for person in table.state.people if person.guest]
        players = [seat.name for seat in table.setup.seats if seat.name in here]
        if self._attended or room.owner in here:
            self._deserted_since = now
        self._attended = room.owner in here
        assert self._attended or not players, "players are here, and none owns the table"
        if here and table.setup.seats and now > self._deserted_since + RESCUE_LIMIT:
            assert room.rescuer in here, "nobody here can move the table on"

    def kill(self, how):
        world = self.world
        world.counts[f"host kills ({how})"] += 1
        self.table = self.doom = world.network.accept = None
        self._life.cancel()
        for guest in world.party:
            guest.route.cut(tell_client=world.rng.random() < 0.9)


class World:
    more_checks = ()  # Each is given all that a big screen is sent.

    def __init__(self, seed, games, folder):
        self.seed, self.games, self.rng = seed, games, random.Random(seed)
        self.folder = folder
        self.network, self.ledger, self.counts = Network(self.rng), Ledger(), Counter()
        self.scorekeeper, self.doorman = Scorekeeper(self.counts), Doorman(self.counts)
        rng = self.rng
        settings = Settings(
            target=rng.randint(10, 24),
            variants=rng.choice(VARIANTS),
            window=2.0,
            turn_time=rng.choice([0.0, 0.0, 3.0]),
            stand_ins=rng.random() < 0.7,
            reveal=rng.random() < 0.7,
            match=rng.choice([0, 1, 2, 2]),
            rotate=rng.random() < 0.7,
        )
        self.party = [Partygoer(self, f"P{n}") for n in range(rng.randint(2, 7))]
        self.host = Host(self, new_table(settings, Venue(seed=seed)), folder / "table.journal")

    @property
    def is_over(self):
        return len(self.ledger.finished) >= self.games

    async def play(self):
        async with trio.open_nursery() as self.tasks:
            self.tasks.start_soon(self.host.run)
            for guest in self.party:
                self.tasks.start_soon(self._arrive, guest, self.rng.choice([0, 0, 0, 10, 60]))
            with trio.fail_after(EVENING_LIMIT):
                while not self.is_over:
                    await trio.sleep(self.rng.expovariate(1 / UPSET_EVERY))
                    self._upset()
            self.host.doom = None
            with trio.fail_after(SETTLE_LIMIT):
                while not all(map(self._agrees, self.party)):
                    await trio.sleep(0.5)
                    if self.host.table and self.doorman.is_locked:
                        self._unlock(self.host.table)
            self.tasks.cancel_scope.cancel()
        games = len(self.ledger.finished)
        self.counts.update({"evenings": 1, "games": games, "moves": self.ledger.moves})

    async def _arrive(self, guest, late):
        await trio.sleep(late)
        await guest.run()

    def _upset(self):
        rng, table = self.rng, self.host.table
        if table is None or (not table.state.referee.running and rng.random() < 0.6):
            return  # Leave the game some time to move.
        guest = rng.choice(self.party)
        guest = rng.choice([guest, guest, *(each for each in self.party if each.is_in_charge)])
        if rng.random() < 0.75:
            whim, request = guest.whim()
            if guest.client.online and guest.send(request):
                self.counts[whim] += 1
            return
        faults = ["resets", "silent cuts", "locked phones", "client crashes", "kill"]
        faults += ["tokens lost", "old tokens tried", "breaks", "the door tried"]
        (fault,) = rng.choices(faults, [3, 2, 3, 2, 2, 2.5, 2.5, 0.2, 1])
        if fault == "kill":
            self.host.doom = rng.choice(["torn", "untold", None])
            if not self.host.doom:
                self.host.kill("between writes")
            return
        self.counts[fault] += 1
        if fault == "resets":
            guest.route.cut()
        elif fault == "silent cuts":
            guest.route.cut(tell_host=False, tell_client=rng.random() < 0.7)
        elif fault == "locked phones":
            guest.route.down_until = trio.current_time() + rng.choice([1, 3, 6, 12, 50, 50])
        elif fault == "breaks":
            for each in self.party:
                each.route.down_until = trio.current_time() + 60
        elif fault == "the door tried":
            self._try_the_door(table)
        elif fault == "tokens lost":
            guest.lose_token()
        elif fault == "old tokens tried":
            guest.find_old_token()
        else:
            guest.program.cancel()

    def _try_the_door(self, table):
        """A stranger tries a locked door. Now and then it is opened from the hosting computer."""
        if not self.doorman.is_locked:
            return
        with suppress(Refusal):
            hello = Hello(VERSIONS, "Mal", watch=True, screen=self.rng.random() < 0.5)
            table.join(Witness(self), hello)
        if self.rng.random() < 0.3:
            self.counts["unlocked at the hosting computer"] += 1
            self._unlock(table)

    def _unlock(self, table):
        self.doorman.unlock_requests += 1
        table.unlock(table.setup.key)

    def _agrees(self, guest):
        """Whether this person is back, and sees the table as it is."""
        client, table = guest.client, self.host.table
        if table is None or not client.online:
            return False
        setup = table.setup
        return (
            client.view.rev == table.rev
            and [player.name for player in client.view.players] == [s.name for s in setup.seats]
            and (client.room.wins, client.room.evening) == (table.room.wins, table.room.evening)
            and (table.playing or not table.game or client.record is not None)
        )


def simulate(seed, games=GAMES, kind=World):
    """Play one evening, and count what it went through. Raises if anything was lost."""
    scheduler = trio._core._run  # Seeded in the way that pytest-trio does it for Hypothesis.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        mock.patch.dict(os.environ, STIRFRY_HOME=folder, STIRFRY_NO_DISCOVERY="1"),
        mock.patch.multiple(
            scheduler, _ALLOW_DETERMINISTIC_SCHEDULING=True, _r=random.Random(seed)
        ),
        mock.patch.object(authority, "TRUSTED_AFTER", ACTING_TIME),
        mock.patch.object(channel, "time", SimpleNamespace(time=trio.current_time)),
    ):
        world = kind(seed, games, Path(folder))
        trio.run(world.play, clock=trio.testing.MockClock(autojump_threshold=0))
    return world.counts


def main(simulate=simulate, description=__doc__):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--evenings", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="of the first evening")
    options = parser.parse_args()
    counts = Counter()
    for seed in range(options.seed, options.seed + options.evenings):
        try:
            counts += simulate(seed)
        except Exception as error:
            error.add_note(f"To see it again: --evenings 1 --seed {seed}")
            raise
        if counts["evenings"] % 100 == 0:
            print(counts["evenings"], "evenings so far", flush=True)
    for what, count in sorted(counts.items()):
        print(f"{count:>9,} {what}")
    print(f"Nothing was lost. {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    main()
