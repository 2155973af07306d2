"""A short run of the simulation, and proof that each of its checks can fail."""

from collections import Counter

import pytest
from msgspec.structs import replace

from stirfry.protocol.events import Turn
from stirfry.server import evening
from stirfry.server.store.journal import Journal
from stirfry.server.table import finished, joining, rotation, scoreboard, views
from stirfry.server.table.authority import Authority
from stirfry.server.table.lineup import Lineup
from stirfry.server.table.referee import Referee
from stirfry.server.table.state import TableState
from tests.system import party
from tests.system.simulation import GAMES, simulate

EVENINGS = range(24)


def test_a_seed_replays_its_evening():
    assert simulate(2, games=2) == simulate(2, games=2)


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_simulated_evenings_outlive_every_kind_of_fault():
    counts = sum(map(simulate, EVENINGS), Counter())
    assert counts["games"] >= GAMES * len(EVENINGS)
    faults = ["resets", "silent cuts", "locked phones", "client crashes", "duplicate sends"]
    kills = [f"host kills ({how})" for how in ("torn", "untold", "between writes")]
    events = [f"event: {kind}" for kind in ("renamed", "took_seat", "stood_up", "match_won")]
    results = ["bluffs", "catches", "recognitions that added two rows", "recognitions undone"]
    results += ["moves of stand-ins", "dishes before a takeover"]
    removals = ["removals by the owner", "removals by an acting owner"]
    locks = ["refusals at a locked door", "refusals after a break", "big screens refused"]
    expected = [*faults, *kills, *events, *results, *removals, *locks]
    assert [each for each in expected if not counts[each]] == []


def forgets_moves(patch):
    append = Journal.append
    patch(Journal, "append", lambda self, entry: entry.rev % 3 == 2 or append(self, entry))


def acts_on_a_resent_move(patch):
    move = Referee.move
    patch(Referee, "move", lambda it, seat, old, by: move(it, seat, replace(old, rev=it.rev), by))


def muddles_seats_in_a_log(patch):
    def muddled(self, seat):
        return tuple(Turn(0, e.bonus) if isinstance(e, Turn) else e for e in log(self, seat))

    log = views.Views.log
    patch(views.Views, "log", muddled)


def zeroes_a_records_scores(patch):
    def zeroed(*asked):
        record = as_seen(*asked)
        return record if record.seat is None else replace(record, scores=(0,) * len(record.scores))

    as_seen = finished._as_seen
    patch(finished, "_as_seen", zeroed)


def drops_a_removed_players_row(patch):
    def forget_all(self, person):
        self.scoreboard._keep(row for row in self.scoreboard.rows if row.name != person.name)
        forget(self, person)

    forget = TableState.forget
    patch(TableState, "forget", forget_all)


def ranks_by_wins_alone(patch):
    def sum_up(entrants):
        right = evening.sum_up(entrants)
        wins = [row.wins for row in right.standings]
        rows = (replace(row, place=wins.index(row.wins) + 1) for row in right.standings)
        return replace(right, standings=tuple(rows))

    patch(scoreboard, "sum_up", sum_up)


def counts_secret_bluffs(patch):
    of_moves = evening.Tally.of_moves
    patch(evening.Tally, "of_moves", lambda events, _: of_moves(events, True))


def credits_moves_to_whoever_finishes(patch):
    def note(self, seats, _events_so_far):
        return right(self, seats, 0)

    right = Lineup.note
    patch(Lineup, "note", note)


def passes_a_stand_in_off_as_its_player(patch):
    move = Referee.move
    patch(Referee, "move", lambda self, seat, made, _by_stand_in: move(self, seat, made, False))


def lets_nobody_act_for_the_owner(patch):
    patch(Authority, "_owner_or_first_player", lambda self: self.owner)


def trusts_an_acting_owner_at_once(patch):
    patch(Authority, "removal_waits", False)


def lets_the_lock_lapse(patch):
    def join(parts, *args):
        settings = parts.referee.settings
        parts.referee.settings = replace(
            settings, locked=settings.locked and parts.authority.attended
        )
        try:
            return real(parts, *args)
        finally:
            parts.referee.settings = settings

    real = joining.join
    patch(joining, "join", join)


def complaints():
    """An evening stops at its first, and one fault can fail several checks."""
    for seed in EVENINGS:
        try:
            simulate(seed)
        except ExceptionGroup as complaint:
            yield repr(complaint)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        (forgets_moves, "was lost"),
        (acts_on_a_resent_move, "nobody asked for"),
        (muddles_seats_in_a_log, "a log is wrong"),
        (zeroes_a_records_scores, "a record is wrong"),
        (drops_a_removed_players_row, "standings are wrong"),
        (ranks_by_wins_alone, "standings are wrong"),
        (counts_secret_bluffs, "awards are wrong"),
        (credits_moves_to_whoever_finishes, "the wrong author"),
        (passes_a_stand_in_off_as_its_player, "the wrong author"),
        (lets_nobody_act_for_the_owner, "none owns the table"),
        (trusts_an_acting_owner_at_once, "removed too soon"),
        (lets_the_lock_lapse, "let a stranger in"),
    ],
)
def test_it_catches_a_host_that(monkeypatch, fault, complaint):
    fault(monkeypatch.setattr)
    assert any(complaint in each for each in complaints())


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_parties_of_6_9_and_12_take_fair_turns():
    counts = sum(map(party.simulate_party, range(6)), Counter())
    expected = ["parties of 6", "parties of 9", "parties of 12", "latecomers", "went home"]
    expected += ["deals missed asleep", "promised waits kept", "guesses scored"]
    assert [each for each in expected if not counts[each]] == []


@pytest.mark.slow
@pytest.mark.parametrize("forgotten", ["count_game", "join_line"])
def test_a_party_catches_a_host_that_forgets_to(monkeypatch, forgotten):
    monkeypatch.setattr(rotation, forgotten, lambda *_: None)
    with pytest.raises(ExceptionGroup) as caught:
        for seed in range(9):
            party.simulate_party(seed)
    assert "out of turn" in repr(caught.value)
