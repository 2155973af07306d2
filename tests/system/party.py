"""Parties of 6, 9 and 12, on a mock clock: `python -m tests.system.party --evenings 30`.

These are the simulation's evenings with more people, who all want to play. They arrive late, sleep,
go home and guess, and the host is killed. The turn keeper checks each deal against its own count.
"""

from collections import Counter
from itertools import combinations

import trio

from stirfry.protocol import messages as wire
from stirfry.protocol.events import Guessed, Started, Won
from stirfry.protocol.permissions import may
from stirfry.protocol.view import Settings
from stirfry.server.table import Venue, new_table
from tests.system.partygoer import Partygoer
from tests.system.simulation import Host, World, main, simulate

SIZES = 6, 9, 12
GAMES = 10
SETTLED = 15.0  # Seconds after a fault by which the host knows of it, or everyone is back.


class TurnKeeper:
    """It knows what each human did and what a big screen is sent, and nothing of the host."""

    def __init__(self, party):
        self._party, self._counts = party, party.counts
        self._room = None
        self.games = []  # Who finished each.
        self._promised = {}  # By name: the game that they were last told that they would play.
        self._told = Counter()

    def hear(self, message):
        if not isinstance(message, wire.Update):
            return
        before, self._room = self._room, message.room or self._room
        players = {player.name for player in message.view.players}
        for event in message.events:
            if isinstance(event, Started):
                late = {e.name for e in message.events if getattr(e, "why", "") == "missed_deal"}
                self._check_deal(players, before, late)
            elif isinstance(event, Won):
                self.games.append(players)
                self._check_guesses()
            elif isinstance(event, Guessed):
                self._told.update(right=event.right, wrong=event.wrong)

    def _check_deal(self, players, room, late):
        """Those who are `late` were silent just then, if only through the network's delays."""
        party, game = self._party, len(self.games)
        wanting = [guest for guest in party.party if guest.first_game is not None]
        for guest in wanting:
            if (guest.is_asleep or guest.name in late) and guest.name not in players:
                guest.missed_a_deal = True
                self._counts["deals missed asleep"] += 1
        awake = [g for g in wanting if not (g.has_left or g.is_asleep or g.name in late)]
        assert len(players) >= min(5, len(awake)), "a seat was left empty"
        if not (late - {*room.queued_away} or any(guest.is_changing for guest in party.party)):
            assert players == set(room.up_next), "the deal did not keep to `up_next`"
        steady = [guest for guest in awake if not guest.missed_a_deal]
        for pair in combinations(steady, 2):
            self._compare(*pair, [*self.games, players])
        for guest in awake:
            if guest.missed_a_deal and guest.name not in players:
                self._check_place_kept(guest, steady, players)

        if late or party.changed_at > party.dealt_at - SETTLED:
            self._promised.clear()
        for name in [
            name for name, due in self._promised.items() if due == game or name in players
        ]:
            assert name in players and self._promised.pop(name) == game, "a wait was misreported"
            self._counts["promised waits kept"] += 1
        self._promised |= {each.name: game + each.games for each in room.waiting}
        party.dealt_at = trio.current_time()

    def _compare(self, one, other, games):
        """Since the later of them came, neither has played much more than the other.

        If one came late, the other may already have been a game ahead of the rest, or behind them.
        """
        since = max(one.first_game, other.first_game)
        played = [sum(guest.name in game for game in games[since:]) for guest in (one, other)]
        allowed = 2 if one.is_late or other.is_late else 1
        assert max(played) - min(played) <= allowed, f"{one.name} or {other.name} is out of turn"

    def _check_place_kept(self, sleeper, steady, players):
        def played(guest):
            return sum(guest.name in game for game in self.games)

        for guest in steady:
            if guest.name in players and not (guest.is_late or sleeper.is_late):
                assert played(guest) <= played(sleeper), f"{guest.name} is out of turn"

    def _check_guesses(self):
        """Bluffs stay secret here, so the rows add up to what was told at each taste."""
        rows = self._room.audience
        sums = Counter(right=sum(row.right for row in rows), wrong=sum(row.wrong for row in rows))
        assert sums == self._told, "the audience's rows are wrong"
        self._counts["guesses scored"] = sums.total()


class Guest(Partygoer):
    """They queue, play, guess, and deal if they are in charge."""

    first_game = None  # The first that they could have been dealt into.
    is_late = has_left = missed_a_deal = False
    slept_at = wakes_at = -SETTLED

    @property
    def is_asleep(self):
        return trio.current_time() < self.wakes_at + SETTLED

    @property
    def is_changing(self):
        """Whether the host may not know yet that they have fallen asleep, or woken."""
        return any(0 <= trio.current_time() - at < SETTLED for at in (self.slept_at, self.wakes_at))

    def _hear(self, notice):
        super()._hear(notice)
        view, room, world = self.client.view, self.client.room, self.world
        if self.first_game is None and (view.me or room.queued):
            self.first_game = len(world.turns.games) + view.playing
            self.is_late = self.first_game > 0
            world.counts["latecomers"] += self.is_late
            world.changed_at = trio.current_time()

    def _duty(self):
        view, room = self.client.view, self.client.room
        if view.seat is None and not room.queued:
            return wire.Sit(True)
        if may(guess := wire.Guess(view.rev, self.rng.random() < 0.4), view, room):
            return guess
        if view.pause:
            return wire.GoOn()
        is_ready = self.is_in_charge and trio.current_time() > SETTLED and not self.world.is_over
        return wire.Start() if is_ready and not view.playing else None


class Party(World):
    def __init__(self, seed, games, folder):
        super().__init__(seed, games, folder)
        size = SIZES[seed % len(SIZES)]
        self.counts[f"parties of {size}"] += 1
        self.party = [Guest(self, f"P{name}") for name in "abcdefghijkl"[:size]]
        settings = Settings(target=self.rng.randint(8, 14), window=2.0, reveal=False)
        self.host = Host(self, new_table(settings, Venue(seed=seed)), folder / "table.journal")
        self._unrest = 0.04 if seed % 2 else 0.005  # Only in a calm spell can a wait be checked.
        self.turns = TurnKeeper(self)
        self.more_checks = [self.turns.hear]
        self.changed_at = self.dealt_at = 0.0  # When someone last came, slept, woke or left.

    async def _arrive(self, guest, _late):
        games = self.rng.choice([0, 3, 5]) if self.party.index(guest) >= len(self.party) - 2 else 0
        while len(self.turns.games) < games:
            await trio.sleep(1)
        with trio.CancelScope() as guest.evening:
            await guest.run()

    def _upset(self):
        rng, now = self.rng, trio.current_time()
        guest = rng.choice(self.party)
        is_there = guest.first_game is not None and not (guest.has_left or guest.is_asleep)
        if rng.random() > self._unrest or not is_there:
            return
        (what,) = rng.choices(["sleep", "go home", "kill"], [4, 1, 1])
        if what == "sleep":
            self._sleep(guest, now + rng.choice([20, 60, 150]))
        elif what == "kill" and self.host.table:
            self.host.kill("between writes")
            for each in self.party:
                self._sleep(each, max(each.wakes_at, now))
        elif not self.counts["went home"] and guest.send(wire.Leave()):
            self.counts["went home"] += 1
            guest.has_left, guest.slept_at, self.changed_at = True, now, now
            guest._on_exit = guest.evening.cancel

    def _sleep(self, guest, until):
        guest.slept_at, guest.wakes_at, guest.route.down_until = trio.current_time(), until, until
        self.changed_at = max(self.changed_at, until)

    def _agrees(self, guest):
        return guest.has_left or super()._agrees(guest)


def simulate_party(seed):
    return simulate(seed, GAMES, Party)


if __name__ == "__main__":
    main(simulate_party, __doc__)
