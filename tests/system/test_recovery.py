"""Short runs of the simulation and of the kills, and proof that they can fail."""

import itertools
from collections import Counter

import pytest
from msgspec.structs import replace

from stirfry.client.net.channel import Dropped
from stirfry.client.net.connection import Connection
from stirfry.server.journal import Journal
from stirfry.server.table.referee import Referee
from tests.system.kills import kill_and_resume
from tests.system.simulation import World, simulate


def test_simulated_games_outlive_every_kind_of_fault():
    counts = sum(map(simulate, range(40)), Counter())
    assert counts["games"] == 40
    faults = ["resets", "silent cuts", "outages", "client crashes", "duplicate sends", "stand-ins"]
    kills = [f"host kills ({how})" for how in ("torn", "untold", "between writes")]
    assert all(counts[fault] for fault in faults + kills), counts


def test_a_seed_replays_its_game():
    assert simulate(3) == simulate(3)


def complaint():
    with pytest.raises(ExceptionGroup) as caught:
        for seed in range(40):
            simulate(seed)
    return repr(caught.value)


def test_the_simulation_catches_a_host_that_forgets(monkeypatch):
    append = Journal.append
    monkeypatch.setattr(Journal, "append", lambda self, e: e.rev % 3 == 2 or append(self, e))
    assert "a move was lost" in complaint()


def test_the_simulation_catches_a_host_that_acts_on_a_resent_move(monkeypatch):
    move = Referee.move
    monkeypatch.setattr(Referee, "move", lambda self, s, m: move(self, s, replace(m, rev=self.rev)))
    assert "nobody asked for" in complaint()


@pytest.mark.anyio
async def test_a_killed_host_resumes_with_nothing_lost():
    _tally, waits = await kill_and_resume(3)
    assert len(waits) == 3


def test_a_player_whose_token_never_arrived_gets_the_seat_from_the_owner(monkeypatch, tmp_path):
    welcomed, turn = Connection._arrive, itertools.count(1)
    last = len(World(1, tmp_path).laptops)

    def lose_the_last_welcome(*args):
        if next(turn) == last:
            raise Dropped
        welcomed(*args)

    monkeypatch.setattr(Connection, "_arrive", lose_the_last_welcome)
    assert simulate(1)["tokens lost on the way"] == 1
