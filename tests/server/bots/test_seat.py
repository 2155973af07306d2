"""Bots in their seats, on the mock clock: alone, and then at a real table."""

import warnings
from functools import partial
from statistics import median

import pytest
import trio
from msgspec.structs import replace

from stirfry.protocol import events
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.messages import Challenge, EndTurn, Pass, PutBack, Refused, Update
from stirfry.protocol.pacing import GUARD, PACES, READING
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.talk import LINES
from stirfry.protocol.view import Pause, Phase, Player, Room, Settings, View, Window
from stirfry.server.bots.levels import LEVELS
from stirfry.server.bots.seat import BotSeat
from stirfry.server.store.journal import Journal
from tests.server.bots.person import play_briskly
from tests.server.rig import discard, end_turn

pytestmark = [pytest.mark.trio, pytest.mark.filterwarnings("error:A bot failed")]


def view(hand="soy ginger onion", window_ms=None, **changes):
    hand = tuple(map(Card, hand.split()))
    players = tuple(Player(name, 0, 3, 0, True) for name in ("Bot", "Ana", "Bo"))
    mine = View(1, Phase.ACT, hand, players, 9, (), False, 50, (), (), 0, 1, 0)
    if window_ms:
        window = Window(Claim.PORK, window_ms, (0, 2))
        mine = replace(mine, phase=Phase.TASTE, active=1, window=window)
    return replace(mine, **changes)


class Seat:
    def __init__(
        self, nursery, level="normal", delay=None, seed=1, pace="steady", big_screen=False
    ):
        self.answers, self.since = [], trio.current_time()
        self.bot = BotSeat(level, self.answered, nursery, delay, seed)
        room = Room(Settings(pace=pace), big_screen=big_screen)
        self.bot.send(Update(view(phase=Phase.LOBBY), (), room))

    def answered(self, move):
        self.answers.append((round(trio.current_time() - self.since, 6), move))

    async def hear(self, view, *happened, wait=10):
        before, self.since = len(self.answers), trio.current_time()
        self.bot.send(Update(view, happened))
        assert len(self.answers) == before  # Never from within `send`.
        await trio.sleep(wait)
        return self.answers[before:]


@pytest.mark.parametrize("level", ["normal", "sharp", "hard"])
async def test_a_pause_says_nothing_of_the_cards_or_the_answer(nursery, autojump_clock, level):
    kinds, pauses = set(), set()
    for rev in range(8):
        for window_ms in (None, 6000):
            answers = []
            for hand in ("soy ginger onion", "noodles noodles pork", "noodles ginger shrimp"):
                seen = view(hand, window_ms, rev=rev)
                answers += await Seat(nursery, level).hear(seen, events.Drew(1, "deal", 3))
            assert len(answers) == 3
            assert len({pause for pause, _ in answers}) == 1
            kinds |= {type(move) for _, move in answers}
            pauses.add(answers[0][0])
    assert {Challenge, Pass} < kinds
    assert len(pauses) == 16


@pytest.mark.parametrize("pace", PACES)
@pytest.mark.parametrize(("window_ms", "earliest"), [(6000, 2), (2000, 1), (500, GUARD)])
async def test_people_get_the_first_chance_in_any_window(
    nursery, autojump_clock, window_ms, earliest, pace
):
    seat = Seat(nursery, pace=pace)
    for rev in range(30):
        ((pause, _),) = await seat.hear(view("pork", window_ms, rev=rev))
        assert earliest < pause < 0.9 * window_ms / 1000


async def test_a_bot_waits_for_a_verdict_to_be_read_unless_its_time_is_short(
    nursery, autojump_clock
):
    verdict = events.Tasted(1, 0, Claim.PORK, (Card.SOY,), False)
    ((pause, _),) = await Seat(nursery).hear(view(), verdict)
    ((hurried, _),) = await Seat(nursery).hear(view(turn_ms=1000), verdict)
    ((instant, _),) = await Seat(nursery, delay=0).hear(view(), verdict)
    assert instant == 0 < hurried < 1 < READING[events.Tasted] <= pause


async def test_the_pace_sets_how_long_a_dish_is_left_to_be_read(nursery, autojump_clock):
    dish = events.Cooked(2, (Card.NOODLES, Card.SOY, Card.ONION), 6, 6)
    slow, steady, quick = [(await Seat(nursery, pace=p).hear(view(), dish))[0][0] for p in PACES]
    assert slow == pytest.approx(2 * steady) == pytest.approx(4 * quick, abs=1e-4)


@pytest.mark.parametrize("pace", PACES)
async def test_a_big_screen_has_time_for_a_claim_and_for_its_outcome(nursery, autojump_clock, pace):
    claim, outcome = events.Discarded(1, Claim.PORK), events.Untasted(0, Claim.PORK)
    only_bots = view(window_ms=6000)
    only_bots = replace(only_bots, window=Window(Claim.PORK, 6000, (0,), (2,)))
    for seen, happened in ((only_bots, [claim]), (view(), [outcome]), (view(), [claim, outcome])):
        ((pause, _),) = await Seat(nursery, pace=pace, big_screen=True).hear(seen, *happened)
        ((unwatched, _),) = await Seat(nursery, pace=pace).hear(seen, *happened)
        ((instant, _),) = await Seat(nursery, delay=0, big_screen=True).hear(seen, *happened)
        assert instant == 0 < unwatched < 2 * len(happened) < pause


async def test_a_given_delay_is_the_typical_pause_before_a_move(nursery, autojump_clock):
    ((pause, _),) = await Seat(nursery, delay=4).hear(view())
    assert 3 <= pause <= 5


async def test_cards_are_put_back_without_a_pause(nursery, autojump_clock):
    dish = events.Cooked(0, (Card.NOODLES, Card.SOY, Card.ONION), 6, 6)
    seen = view("soy soy ginger onion", phase=Phase.PUT_BACK)
    ((pause, move),) = await Seat(nursery).hear(seen, dish)
    assert isinstance(move, PutBack)
    assert pause <= 0.1


@pytest.mark.parametrize(("passes_after", "due_at"), [(0.4, READING[events.Discarded]), (1.5, 1.5)])
async def test_once_people_have_passed_a_taste_and_a_pass_come_equally_soon(
    nursery, autojump_clock, passes_after, due_at
):
    answers = []
    for hand in ("pork", "noodles ginger shrimp"):
        seat, seen = Seat(nursery), view(hand, 6000)
        await seat.hear(seen, events.Discarded(1, Claim.PORK), wait=passes_after)
        answers += await seat.hear(replace(seen, window=Window(Claim.PORK, 4000, (0,), (2,))))
    (pause, taste), (same_pause, passing) = answers
    assert (taste, passing) == (Challenge(1), Pass(1))
    assert pause == same_pause
    assert due_at < passes_after + pause <= due_at + 0.1


async def test_updates_of_one_rev_neither_repeat_nor_put_off_the_answer(nursery, autojump_clock):
    (alone,) = await Seat(nursery).hear(view())
    seat = Seat(nursery)
    for _ in range(20):
        seat.bot.send(Update(view(), (events.Said("Ana", "hurry up"),)))
        await trio.sleep(0.25)
    assert seat.answers == [alone]


async def test_a_paused_window_is_answered_only_after_it_reopens(nursery, autojump_clock):
    seat, window = Seat(nursery), view("pork", 6000)
    assert await seat.hear(window, wait=1) == []
    assert await seat.hear(replace(window, pause=Pause("owner"))) == []
    ((pause, move),) = await seat.hear(window)
    assert move == Challenge(1)
    assert pause > 2


async def test_nothing_is_sent_once_overtaken_or_closed(nursery, autojump_clock):
    seat = Seat(nursery)
    await seat.hear(view("pork", 6000), wait=1)
    await seat.hear(view(rev=2, active=1))
    await seat.hear(view(rev=3), wait=0.5)
    seat.bot.close()
    await seat.hear(view(rev=4))
    assert seat.answers == []


async def test_an_illegal_move_is_followed_once_by_the_simplest(nursery, autojump_clock):
    seat = Seat(nursery)
    await seat.hear(view("soy soy onion"))
    for reason in (Reason.STALE, Reason.NOT_IN_HAND, Reason.NOT_IN_HAND):
        seat.bot.send(Refused.of(Refusal(reason)))
        await trio.sleep(10)
    assert [move for _, move in seat.answers][1:] == [EndTurn(1)]


@pytest.mark.parametrize("method", ["see", "act"])
async def test_a_bots_fault_spares_the_table(nursery, autojump_clock, monkeypatch, method):
    monkeypatch.setattr(LEVELS["normal"], method, lambda *_: {}["shrimp"])
    with pytest.warns(UserWarning, match=r"failed \(KeyError\);"):
        ((_, move),) = await Seat(nursery).hear(view())
    assert move == EndTurn(1)


async def test_a_bot_added_after_a_game_of_more_seats_is_not_put_out_by_its_log(nursery):
    log = (events.Tasted(4, 3, Claim.PORK, (Card.SOY,), False),)
    with warnings.catch_warnings(record=True) as faults:
        Seat(nursery, "hard").bot.send(Update(view(phase=Phase.OVER), (), log=log))
    assert faults == []


@pytest.fixture
def hire(nursery):
    return lambda delay=None: partial(BotSeat, nursery=nursery, delay=delay, seed=1)


async def with_bots(table, *levels):
    ana = await table.join("Ana")
    for level in levels:
        await ana.send("add_bot", level=level)
    await ana.send("configure", first="Ana")
    await ana.send("start")
    return ana


async def test_bots_play_a_game_and_a_reseated_rematch_inside_short_times(
    rig, hire, autojump_clock
):
    ana = await with_bots(rig(hire=hire(), target=20, window=1, turn_time=2), *LEVELS)
    await play_briskly(ana)
    await ana.send("move_seat", name="Ana", to=2)
    await ana.send("start")
    await play_briskly(ana)
    assert len(ana.events("won")) == 2
    assert ana.events("timed_out") == []


async def test_a_stand_in_plays_an_absent_seat_until_its_player_returns(rig, hire, autojump_clock):
    table = rig(hire=hire(), target=300)
    ana, bo, cy = await table.game("Ana", "Bo", "Cy")
    await ana.hang_up()
    await trio.sleep(45)
    assert bo.column("bot")[0] in LEVELS
    assert bo.view["active"] == 1
    assert bo.events("timed_out") == []

    back = await table.join("Ana", token=ana.token)
    await end_turn(bo)
    await end_turn(cy)
    rev = back.view["rev"]
    await trio.sleep(60)
    assert (back.view["active"], back.view["rev"], back.column("bot")[0]) == (0, rev, None)


async def test_bots_answer_the_open_window_and_play_on_after_a_resume(
    rig, hire, autojump_clock, tmp_path
):
    book = Journal(tmp_path / "table.journal")
    first = rig(save=book.append, target=25)  # Its bots are puppets, which never answer.
    ana = await with_bots(first, "hard", "normal")
    await discard(ana)
    book.close(keep=True)

    book, saved = Journal.resume(tmp_path / "table.journal")
    back = await rig(saved=saved, save=book.append, hire=hire()).join("Ana", token=ana.token)
    assert back.view["phase"] == "taste"
    await trio.sleep(2)
    assert back.view["phase"] != "taste"
    await play_briskly(back)
    book.close(keep=True)
    assert back.view["winners"] in ([1], [2])


async def test_a_seeded_table_repeats_its_bots_choices_with_pauses_or_without(
    rig, hire, autojump_clock
):
    games = []
    for delay in (None, 0):
        ana = await with_bots(rig(hire=hire(delay), target=30), "hard")
        await play_briskly(ana)
        games.append([ana.events(kind) for kind in ("discarded", "cooked")])
    assert games[0] == games[1]
    assert all(games[0])


async def test_a_seed_settles_races_between_bots_that_never_pause(rig, hire, autojump_clock):
    tastes = []
    for _ in range(3):
        ana = await with_bots(rig(hire=hire(0), target=40), "normal", "normal", "hard", "hard")
        await play_briskly(ana)
        tastes.append(ana.events("tasted"))
    assert len(tastes[0]) > 2
    assert tastes == [tastes[0]] * 3


async def test_four_bots_keep_a_person_waiting_little_and_say_a_few_lines(
    rig, hire, autojump_clock
):
    ana = await with_bots(rig(hire=hire()), *["normal"] * 4)
    assert median(await play_briskly(ana, GUARD)) <= 12
    said = ana.events("said")
    assert 1 <= len(said) <= 4
    for line in said:
        assert line["text"] == LINES[line["taunt"]]
        assert line["taunt"].startswith(line["name"].lower())

    await ana.send("configure", talk=False)
    await ana.send("start")
    await play_briskly(ana)
    assert ana.events("said") == said
