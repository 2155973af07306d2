"""Seats rotate when more than five want to play, and everyone keeps their look."""

import itertools
from collections import Counter

import pytest
import trio
from msgspec.structs import replace

from stirfry.protocol.cards import Card, without
from stirfry.server.net.sender import QUIET_AFTER
from stirfry.server.table.referee import Referee
from tests.server.rig import QUICK, win

pytestmark = pytest.mark.trio

DISH = [Card(name) for name in QUICK["cards"].split()]


class Party:
    """Five sit down, and the rest queue. The first of them owns the table."""

    def __init__(self, table):
        self.table, self.guests, self.played = table, {}, Counter()

    @classmethod
    async def of(cls, table, size):
        party = cls(table)
        for name in "ABCDEFGHIJKLMN"[:size]:
            await party.arrive(name)
        return party

    @property
    def owner(self):
        return self.guests["A"]

    async def arrive(self, name):
        self.guests[name] = await self.table.queued(name)

    async def deal(self, winner=None):
        """Deal to those whom the room has named, so that `winner` starts and can win at once."""
        promised, state = self.owner.room["up_next"], self.table.table.state
        self.winner, draws = winner or promised[0], itertools.count()

        def dealer(deck, count):
            seat, lucky = next(draws), [each.name for each in state.seats].index(self.winner)
            return (
                DISH if seat == lucky else (without(deck, DISH) if seat < lucky else deck)[:count]
            )

        def deal(_first):
            state.referee.dealer = dealer
            return Referee.deal(state.referee, [s.name for s in state.seats].index(self.winner))

        state.referee.deal = deal
        await self.owner.send("start")
        assert sorted(self.owner.column("name")) == sorted(promised)
        return "".join(sorted(promised))

    async def play(self, winner=None):
        """Play a game, and return who was in it."""
        players = await self.deal(winner)
        await win(self.guests[self.winner])
        self.played.update(players)
        return players


@pytest.mark.parametrize("size", [6, 7, 9, 12])
async def test_everyone_plays_when_they_were_told_and_equally_often(rig, autojump_clock, size):
    party = await Party.of(rig(**QUICK), size)
    looks, due = party.owner.room["looks"], {}
    assert sorted(looks.values()) == list(range(size))
    for game in range(8):
        waiting = {each["name"]: each["games"] for each in party.owner.room["waiting"]}
        for name, guest in party.guests.items():
            wait = guest.room["games_to_wait"]
            assert (wait, due.setdefault(name, game + wait)) == (waiting.get(name, 0), game + wait)
        players = await party.play()
        assert players == "".join(sorted(name for name in due if due[name] == game))
        due = {name: when for name, when in due.items() if name not in players}
        counts = [party.played[name] for name in party.guests]
        assert max(counts) - min(counts) <= 1
    assert (party.owner.room["owner"], party.owner.room["looks"]) == ("A", looks)


async def test_between_equals_the_longest_wait_sits_and_then_the_higher_score(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 9)
    assert [await party.play("D"), await party.play("H")] == ["ABCDE", "DFGHI"]
    assert (party.owner.room["unseated"], party.owner.room["queued"]) == ("rotated", 1)
    assert await party.play() == "ABCEH"


async def test_the_next_players_follow_the_scores_of_the_game_under_way(rig, autojump_clock):
    party = await Party.of(rig(**QUICK | {"target": 50}), 9)
    await party.deal("D")
    assert party.owner.room["up_next"] == list("FGHIA")
    await win(party.guests["D"])
    await trio.sleep(0.01)
    assert (party.owner.view["phase"], party.owner.room["up_next"]) == ("act", list("FGHID"))


async def test_nothing_changes_while_everyone_fits(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 5)
    assert [await party.play() for _ in range(3)] == ["ABCDE"] * 3
    assert (party.owner.events("took_seat"), party.owner.room.get("waiting")) == ([], None)


async def test_people_replace_bots_first_and_a_watcher_is_never_seated(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 3)
    party.table.table.add_bots(2, "easy")
    kai = await party.table.join("Kai", watch=True)
    await party.arrive("D")
    assert party.owner.room["up_next"] == [*"ABCD", "Basil"]
    await party.deal()
    assert (kai.seated, kai.room.get("games_to_wait")) == (False, None)


async def test_a_latecomer_joins_the_end_and_is_owed_nothing(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 11)
    for _ in range(5):
        await party.play()
    await party.arrive("L")
    assert party.owner.room["queue"][-1] == "L"
    party.played.clear()
    for _ in range(12):
        await party.play()
    assert 5 <= party.played.pop("L") <= max(party.played.values()) <= 6


async def test_a_sixth_who_comes_late_plays_next_and_then_takes_turns(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 5)
    for _ in range(6):
        await party.play()
    await party.arrive("F")
    assert party.guests["F"].room["games_to_wait"] == 0
    assert sum(["F" in await party.play() for _ in range(6)]) == 5


@pytest.mark.parametrize("sleeper", ["F", "B"], ids=["in the queue", "in a seat"])
async def test_someone_asleep_at_the_deal_keeps_their_place(rig, autojump_clock, sleeper):
    party = await Party.of(rig(**QUICK), 12)
    if sleeper == "F":
        await party.play()
    await party.guests[sleeper].hang_up()
    await trio.sleep(60)
    assert sleeper not in await party.play()
    party.guests[sleeper] = again = await party.table.back(party.guests[sleeper])
    await trio.sleep(1.1)
    assert (again.room["queued"], again.room["games_to_wait"]) == (1, 0)
    assert sleeper in await party.play()


async def test_someone_who_was_silent_for_a_moment_is_named_again(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 6)
    await party.deal()
    party.guests["F"].mute = True
    await trio.sleep(6)
    await win(party.guests["A"])
    assert "F" not in party.owner.room["up_next"]
    party.guests["F"].mute = False
    await trio.sleep(3)
    assert "F" in await party.play()


async def test_an_abandoned_game_was_nobodys_turn(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 7)
    await party.deal()
    await party.owner.send("abandon")
    assert await party.play() == "ABCDE"


async def test_turns_and_looks_survive_a_resume_and_a_new_name(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 12)
    await party.play("C")
    await party.play()
    look = party.owner.room["looks"]["C"]
    await party.guests["C"].send("rename", name="Cy")
    before, table = party.owner.room, party.table.resumed()
    owner, *_ = [await table.back(guest) for guest in party.guests.values()]
    await trio.sleep(1.1)
    assert (before["up_next"][:3], before["looks"]["Cy"]) == (["K", "L", "Cy"], look)
    for field in ("up_next", "waiting", "looks"):
        assert owner.room[field] == before[field]


async def test_a_thirteenth_does_not_look_like_anyone_who_is_playing(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 13)
    looks = party.owner.room["looks"]
    assert looks["M"] not in [looks[name] for name in "ABCDE"]


async def test_the_owner_clears_the_queue_and_those_in_it_may_ask_again(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 7)
    await party.play()
    assert (await party.guests["B"].refusal("clear_queue"))[1] == "not_owner"
    await party.owner.send("clear_queue")
    assert await party.owner.refusal("clear_queue") == ("illegal", "empty_queue")
    assert party.guests["F"].room["unseated"] == "cleared"
    assert sorted(party.owner.room["up_next"]) == [*"ABCDE"]
    await party.guests["G"].send("sit", on=True)
    assert party.owner.room["queue"] == ["G"]


async def test_without_rotation_the_players_keep_their_seats(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 6)
    await party.play()
    assert await party.owner.refusal("make_way") == ("illegal", "no_queue")
    await party.owner.send("configure", rotate=False)
    assert (party.owner.room["waiting"], await party.play()) == ([{"name": "F"}], "ABCDE")


@pytest.mark.parametrize(
    ("scores", "why"),
    [((9, 2, 3, 4, 5), "last"), ((9, 2, 2, 4, 5), "tied"), ((9, 2, 3, 4, 1), "lowest")],
)
async def test_making_way_says_truly_why(rig, autojump_clock, scores, why):
    party = await Party.of(rig(**QUICK | {"target": 12}, rotate=False), 7)
    await party.deal()
    referee = party.table.table.state.referee
    referee.game = replace(referee.game, scores=scores)
    await win(party.owner)
    await party.guests["E"].send("sit", on=False)
    assert (party.owner.room["last_place"], party.owner.room["last_place_why"]) == ("B", why)
    await party.owner.send("make_way")
    room = party.guests["B"].room
    assert (room["unseated"], room["made_way_why"]) == ("made_way", why)


async def test_up_next_follows_a_silence_a_drop_and_a_return_at_once(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 6)
    await party.play()
    await trio.sleep(5)
    fay, heard = party.guests["F"], party.guests["F"].pings[-1]
    fay.mute = True
    await trio.sleep_until(heard + QUIET_AFTER + 0.01)
    assert "F" not in party.owner.room["up_next"]
    await fay.send("pong", n=0)
    assert "F" in party.owner.room["up_next"]
    await fay.hang_up()
    assert "F" not in party.owner.room["up_next"]
    await party.table.back(fay)
    assert "F" in await party.deal()


async def test_a_latecomer_who_gets_a_sleepers_seat_is_still_last_in_line(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 6)
    await party.guests["B"].hang_up()
    assert (await party.table.join("G")).seated
    assert await party.deal() == "ACDEF"


@pytest.mark.parametrize("granted_by", ["A", "C"], ids=["for good", "until they return"])
async def test_whoever_loses_a_seat_in_a_takeover_keeps_their_turn(rig, autojump_clock, granted_by):
    party = await Party.of(rig(**QUICK), 7)
    await party.deal("C")
    guests, away = party.guests, "B" if granted_by == "A" else "AB"
    for name in away:
        await guests[name].hang_up()
    await guests["G"].send("ask_seat", name="B")
    await guests[granted_by].send("answer_seat", name="G", approve=True)
    for name in away:
        guests[name] = await party.table.back(guests[name])
    (displaced,) = (name for name in "BG" if not guests[name].seated)
    assert displaced == ("B" if granted_by == "A" else "G")
    await win(guests["C"])
    assert {displaced, "F"} < set(await party.deal())


async def test_someone_who_went_home_is_not_queued_by_a_takeover(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 6)
    await party.deal()
    await party.guests["B"].send("leave")
    await party.guests["F"].send("ask_seat", name="B")
    await party.owner.send("answer_seat", name="F", approve=True)
    assert (party.guests["F"].seated, party.owner.room.get("queued_away")) == (True, None)


@pytest.mark.parametrize("queues", [False, True])
async def test_being_recognised_queues_nobody_who_only_watches(rig, autojump_clock, queues):
    party = await Party.of(rig(**QUICK), 5)
    await (await party.table.join("Kai", watch=True)).hang_up()
    again = await party.table.join("Kai", watch=True)
    await again.send("sit", on=queues)
    await again.send("ask_seat", name="Kai")
    await party.owner.send("answer_seat", name="Kai 2", approve=True)
    assert (again.room["you"], again.room.get("queued", 0)) == ("Kai", queues)


async def test_a_game_played_before_being_recognised_was_a_turn(rig, autojump_clock):
    party = await Party.of(rig(**QUICK), 6)
    await party.guests["F"].hang_up()
    await party.play()
    again = party.guests["F 2"] = await party.table.queued("F")
    await party.play("F 2")
    await again.send("ask_seat", name="F")
    await party.owner.send("answer_seat", name="F 2", approve=True)
    assert party.table.table.state.people.named("F").turn.games == 1
