"""Anybody asks for anything, in any order, and the table stays whole."""

import random

import pytest

from stirfry.protocol import messages as wire
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.view import Settings
from stirfry.server.store import journal
from stirfry.server.table import Table, Venue, new_table
from tests.system.player import choose

NAMES = ["A", "B", "C", "D", "A 2", "B 2", "Basil", "Pepper"]


class Ear:
    round_trip, quiet, closed = 0.0, False, False
    guest = view = room = token = None

    def __init__(self, ask=None):
        self.ask = ask

    def send(self, message):
        if isinstance(message, wire.Update):
            self.view, self.room = message.view, message.room or self.room
            assert len(self.room.wins) == len(self.view.players)
        elif isinstance(message, wire.Welcome):
            self.token = message.token

    def close(self):
        self.closed = True


class Crowd:
    def __init__(self, seed):
        self.rng, self.now = random.Random(seed), 0.0
        settings = Settings(target=8, stand_ins=seed % 3 > 0, match=seed % 4)
        self.games_counted = 0
        self.open(new_table(settings, Venue(seed=seed)))
        self.tokens = [self.table.reserve("A") if seed % 2 else None]

    def open(self, saved):
        self.ears = []
        self.table = Table(saved, lambda: self.now, self._hire)

    def _hire(self, level, answer):
        self.ears.append(Ear(answer))
        return self.ears[-1]

    @property
    def people(self):
        return [ear for ear in self.ears if ear.guest and not ear.closed]

    def join(self):
        rng, ear = self.rng, Ear(lambda request: self.table.request(ear.guest, request))
        token = rng.choice(self.tokens[-8:]) if rng.random() < 0.6 else None
        watch, just_watch = rng.random() < 0.5, rng.random() < 0.1
        try:
            hello = wire.Hello((1,), rng.choice(NAMES), token, None, watch, just_watch)
            ear.guest = self.table.join(ear, hello)
        except Refusal:
            return
        self.ears.append(ear)
        self.tokens.append(ear.token)

    def drop(self):
        self.table.drop(self.rng.choice(self.people).guest)

    def wait(self):
        end = self.now + self.rng.choice([1, 7, 31, 31, 601])
        for _ in range(1000):
            if self.table.deadline > end:
                break
            self.now = max(self.now, self.table.deadline)
            self.table.tick()
        self.now = end
        assert self.table.deadline > end

    def resume(self):
        self.table.post()
        self.open(journal.parse(journal.FIRST_LINE + journal.record(self.table.whole())).saved)

    def play(self):
        for ear in tuple(self.ears):
            if not ear.closed and (move := choose(ear.view, self.rng)):
                ear.ask(move)

    def ask(self):
        rng, people = self.rng, self.people
        in_charge = [ear for ear in people if ear.room.you in (ear.room.owner, ear.room.rescuer)]
        ear, name = rng.choice(people + 3 * in_charge), rng.choice(NAMES)
        asker = ear.room.requests[0].name if ear.room.requests else name
        usual = [
            wire.Start(),
            wire.AskSeat(ear.room.namesake or name),
            wire.AnswerSeat(asker, True),
        ]
        usual += [wire.Sit(True), wire.GoOn()]
        rare = [kind(name) for kind in (wire.AskSeat, wire.Kick, wire.Rename, wire.StandIn)]
        rare += [wire.MakeWay(), wire.Leave(), wire.Nudge(), wire.Abandon(), wire.PauseGame()]
        rare += [wire.Sit(False), wire.AutoPass(True), wire.AddBot("easy"), wire.MoveSeat(name, 1)]
        rare += [wire.Configure(bot_level="sharp"), wire.Configure(turn_time=5.0)]
        rare += [wire.Configure(locked=rng.random() < 0.3)]
        ear.ask(rng.choice(2 * usual + rare))

    def check(self):
        table, state = self.table, self.table.state
        names = [each.name for each in state.people] + [s.name for s in state.seats if s.level]
        places = [seat.occupant for seat in state.seats] + state.queue
        assert (len(set(names)), len(set(places))) == (len(names), len(places))
        assert all(seat.person in state.people for seat in state.seats if seat.person)
        for ear in self.people:
            person = state.people.holder(ear.token)
            assert (person.guest, person.name) == (ear.guest, ear.room.you)
            assert (ear.view.seat, ear.view.rev) == (
                state.seats.number(state.seats.of(person)),
                table.rev,
            )
            assert [player.name for player in ear.view.players] == [s.name for s in state.seats]
        bots = [ear for ear in self.ears if not (ear.guest or ear.closed)]
        assert len(bots) == sum(bool(seat.level or seat.stand_in) for seat in state.seats)
        rows = state.scoreboard.rows
        counted = sum(row.tally.games for row in rows)
        assert counted >= self.games_counted and len({row.id for row in rows}) == len(rows)
        self.games_counted = counted
        for person in state.people:
            own = {row.id for row in rows} & {person.token_hash, person.old_hash}
            assert own == {row.id for row in rows if row.name == person.name}
        if token := table.setup.host_token:
            assert state.people.holder(token) is state.authority.hosting is not None


@pytest.mark.parametrize("seed", range(12))
def test_the_table_stays_whole(seed):
    crowd = Crowd(seed)
    steps = [crowd.join, crowd.drop, crowd.wait, crowd.resume, crowd.play, crowd.ask]
    for step in crowd.rng.choices(steps, [12, 8, 5, 1, 34, 40], k=500):
        (step if crowd.people else crowd.join)()
        crowd.check()
