"""A short run of the simulation, and proof that it can fail."""

from collections import Counter

import pytest
from msgspec.structs import replace

from stirfry.protocol.events import Turn
from stirfry.protocol.messages import Record
from stirfry.server.store.journal import Journal
from stirfry.server.table import views
from stirfry.server.table.ownership import Ownership
from stirfry.server.table.people import Person
from stirfry.server.table.referee import Referee
from stirfry.server.table.saved import Results
from tests.system.simulation import GAMES, simulate

EVENINGS = range(8)


def test_simulated_evenings_outlive_every_kind_of_fault():
    counts = sum(map(simulate, EVENINGS), Counter())
    assert counts["games"] >= GAMES * len(EVENINGS)
    faults = ["resets", "silent cuts", "locked phones", "client crashes", "tokens lost"]
    kills = [f"host kills ({how})" for how in ("torn", "untold", "between writes")]
    happenings = ["renamed", "took_seat", "stood_up", "kicked", "stand_in"]
    expected = [*faults, *kills, "duplicate sends", *(f"event: {kind}" for kind in happenings)]
    assert all(counts[each] for each in expected), counts


def test_a_seed_replays_its_evening():
    assert simulate(2) == simulate(2)


def complaint():
    with pytest.raises(ExceptionGroup) as caught:
        for seed in EVENINGS:
            simulate(seed)
    return repr(caught.value)


def test_it_catches_a_host_that_forgets(monkeypatch):
    append = Journal.append
    monkeypatch.setattr(Journal, "append", lambda self, e: e.rev % 3 == 2 or append(self, e))
    assert "was lost" in complaint()


def test_it_catches_a_host_that_acts_on_a_resent_move(monkeypatch):
    move = Referee.move
    monkeypatch.setattr(Referee, "move", lambda self, s, m: move(self, s, replace(m, rev=self.rev)))
    assert "nobody asked for" in complaint()


def test_it_catches_wrong_seats_in_a_log(monkeypatch):
    def muddled(self, seat):
        return tuple(Turn(0, e.bonus) if isinstance(e, Turn) else e for e in log(self, seat))

    log = views.Views.log
    monkeypatch.setattr(views.Views, "log", muddled)
    assert "a log is wrong" in complaint()


def test_it_catches_zeroed_scores_in_a_record(monkeypatch):
    def zeroed(*fields):
        record = Record(*fields)
        return replace(record, scores=(0,) * len(record.scores))

    monkeypatch.setattr(views, "Record", zeroed)
    assert "a record is wrong" in complaint()


def test_it_catches_wins_that_go_with_the_seat(monkeypatch):
    monkeypatch.setattr(Person, "set_unseated", lambda self, why: self.record(Results()))
    assert "wins were lost" in complaint()


def test_it_catches_a_table_that_nobody_present_owns(monkeypatch):
    monkeypatch.setattr(Ownership, "owner", property(lambda self: self.keeper))
    assert "none owns the table" in complaint()
