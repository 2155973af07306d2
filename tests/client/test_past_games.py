"""The screens about finished games: the recap, the review, the replay and "Your games"."""

from datetime import datetime
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from stirfry.client.cli.review import coaching
from stirfry.client.store import records, settings
from stirfry.client.store.settings import Preferences
from stirfry.client.text import i18n
from stirfry.client.text.review import sentence
from stirfry.client.ui.app import StirFry
from stirfry.client.ui.guest_app import GuestApp
from stirfry.client.ui.screens.games import BATCH
from stirfry.client.ui.screens.recap import RecapScreen
from stirfry.client.ui.screens.replay import ReplayScreen
from stirfry.client.ui.widgets import chart
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.coaching import finish
from stirfry.protocol.messages import AskReview
from stirfry.protocol.review import Chance, Choice, Decision, Line, Mistake, Rated, Review
from stirfry.protocol.view import Phase, Player, View
from tests.client.rig import Evening, finished_game, running

pytestmark = pytest.mark.anyio

GAME = finished_game()
PASSED, LIED, COOKED = (
    max(at for at, event in enumerate(GAME.events) if isinstance(event, kind))
    for kind in (events.Untasted, events.Discarded, events.Cooked)
)
SOME_MOVE = Choice("pass")
PLAYERS = tuple(Player(name, 9, 0, 0, True) for name in GAME.names)
VIEW = View(0, Phase.ACT, (), PLAYERS, 18, (), False, 50, (), (), 0)
SIDES = Rated(Choice("end_turn"), 44, mistake=True), Rated(Choice("cook", tuple(Card)[:3]), 55)
REVIEW = Review(
    seat=0,
    won=True,
    start=50,
    luck=12,
    chances=(Chance(3, 50), Chance(PASSED, 30), Chance(LIED, 55), Chance(COOKED + 1, 100)),
    decisions=tuple(
        Decision(event, cost, True, SOME_MOVE, SOME_MOVE, 55, 1)
        for event, cost in ((PASSED, 6), (LIED, 11), (COOKED, 4))
    ),
    mistakes=(
        Mistake(
            LIED,
            (Card.NOODLES, Card.NOODLES, Card.GINGER, Card.SHRIMP),
            Line("your_turn", turn=2),
            (Line("needed", number=4), Line("wins_sure", move=SIDES[1].move)),
            VIEW,
            *SIDES,
        ),
        Mistake(
            PASSED,
            tuple(Card)[:7],
            Line("their_turn", seat=1, turn=1),
            (Line("often_lie", claim=Claim.CHICKEN, number=7), Line("from_a_later_release")),
            VIEW,
            *SIDES,
        ),
    ),
    caveats=(Line("not_own"),),
).summed()
STUB = SimpleNamespace(review=lambda record: iter([REVIEW]), position=coaching().position)


def said(line):
    """Return the start of the coach's sentence, which is too short to be wrapped."""
    return sentence(line, GAME.names)[:14]


def showing(screen, record, size=(80, 24), coach=lambda: STUB):
    return running(
        StirFry(Preferences(), lambda app: app.show(screen(app.table, record)), coach), size
    )


def menu(name="Mei"):
    app = GuestApp(Preferences(name), lambda app: app.open_menu(False), coaching=lambda: STUB)
    return running(app)


def store(count, names=("Mei", "Basil"), **changes):
    for _ in range(count):
        records.store(replace(GAME, game=str(len(records.paths())), names=names, **changes))


@pytest.mark.parametrize("language", ["en", pytest.param("zh-TW", marks=pytest.mark.slow)])
async def test_each_screen_cell_for_cell(language, snapshot, monkeypatch):
    async def shot(name, *texts):
        await mei.on(name)
        await mei.see(*texts)
        await mei.pilot.pause()
        assert mei.text == snapshot(name=name)

    monkeypatch.setitem(globals(), "GAME", replace(GAME, ended=datetime(2020, 2, 3).timestamp()))
    monkeypatch.setattr(chart, "LEVEL_COSTS", {"easy": 8, "normal": 6, "sharp": 5.9, "hard": 0.2})
    i18n.set_language(language)
    store(2, bots=(None, "easy"))
    store(1, ("Mei", "Wolfgang Hammerstein"))
    store(1, ("Mei", "Wolfgang Hammersmith"))
    async with menu() as mei:
        await shot("Menu", "G ")
        await mei.press("g")
        await mei.on("Games")
        await mei.until(lambda: mei.app.screen.query_one(chart.CostChart).costs == (7,) * 4)
        await shot("Games")
        await mei.press("enter")
        await shot("Review", "100%")
        await mei.press("f")
        await shot("Replay", "✗")
        mei.app.show(RecapScreen(mei.app.table, GAME))
        await shot("Recap", said(REVIEW.headline))


async def test_the_recap_is_reviewed_on_this_computer_so_that_any_host_will_do():
    evening = Evening()
    link = evening.link("Mei")
    evening.join("Bo")
    async with running(StirFry(Preferences(), lambda app: app.connect(link), coaching)) as mei:
        await mei.finish(evening)
        review = finish(coaching().review(mei.app.table.record))
        await mei.see(said(review.headline))
        await mei.press("t")
        await mei.see("Your chance to win", said(review.balance))
        evening.deal()
        await mei.at_table()
    assert AskReview() not in link.sent


async def test_a_review_leads_through_its_mistakes_and_into_the_replay():
    async with showing(RecapScreen, GAME) as mei:
        await mei.click("T Review")
        await mei.see("1. Your 2nd turn", "2. Bo's 1st turn", "are left out", "You won")
        await mei.press("j", "2")
        await mei.see("×2", "44% to win", "55% to win", said(REVIEW.mistakes[0].lines[1]))
        await mei.press("j", "2")
        await mei.see("2. Bo's 1st turn", "Mushroom", "a lie about 7 times")
        await mei.press("f")
        await mei.see("✗ Turn 1: -6%", "Such a claim is a lie")
        await mei.press("j")
        await mei.see("✗ Turn 2: -11%")
        await mei.press("j")  # A mistake beyond the explained ones is marked too.
        await mei.see("✗ Turn 2: -4%", "✗ Mei claimed Pork")
        await mei.press("j")
        await mei.see("✗ Turn 1: -6%")  # After the last comes the first again.


async def test_a_watcher_has_no_review_and_a_change_of_host_explains_the_secrets():
    secret = finished_game(reveal=False)
    record = replace(secret, seat=None, events=(*secret.events, events.Moved("Bo")))
    async with showing(RecapScreen, record, coach=coaching) as ana:
        await ana.see("mystery")
        assert "Review" not in ana.text
        await ana.press("f", "right")
        await ana.see("Bo drew 1.", "only the cards that you saw")
        assert "Mistake" not in ana.text


async def test_the_replay_steps_by_key_and_by_mouse_and_its_history_runs_downwards():
    async with showing(ReplayScreen, GAME, coach=None) as mei:
        await mei.click("Step →")
        await mei.see("Bo drew Noodles.")
        await mei.press("down", "exclamation_mark")
        await mei.see("A bluff! Mei claimed Pork, discarding Noodles.")
        assert mei.text.index("Bo cooked") < mei.text.index("Mei's turn") < mei.text.index("A bl")
        await mei.press("end", "right")
        await mei.see("Mei wins!")
        await mei.press("home", "left")
        await mei.see("Turn 1 of 2", " 1/")
        await mei.press("escape")
        await mei.ended()


async def test_five_hands_are_pictures_if_they_fit_and_a_short_record_ends_in_its_result():
    five = {"names": (*GAME.names, "C", "D", "E"), "scores": (12, 4, 0, 0, 0)}
    record = replace(GAME, events=GAME.events[:6], **five)
    async with showing(ReplayScreen, record, (120, 40), coach=None) as mei:
        await mei.see("History", "Close", "╰Noodles─╯", "too long to keep whole")
        await mei.pilot.resize_terminal(116, 24)
        await mei.until(lambda: "╰Noodles─╯" not in mei.text)
        await mei.press("end")
        await mei.see("Mei wins!", "12", "History", "Close")


async def test_the_menu_remembers_the_bots_and_deals_at_once():
    async with menu() as mei:
        await mei.on("Menu")
        await mei.press("down", "right")
        await mei.see("sharp")
        await mei.press("down", "left")
        await mei.see("‹   1")
        await mei.press("up", "up", "enter")
        await mei.ended()
    line = " ".join(mei.app.return_value)
    assert line == "host --new --solo --bots 1 --players 2 --bind 127.0.0.1 --bot-level sharp"
    assert (settings.load().bot_level, settings.load().bots) == ("sharp", 1)


async def test_your_games_count_each_player_and_rung_and_list_every_game():
    store(1, ("Al", "[b]Cy"))
    store(1, ("MEI", "Pepper"), bots=())  # It names no level.
    store(1, bots=(None, "hard"), winners=(1,))
    store(BATCH, bots=(None, "easy"))
    store(1, seat=None)
    (records.paths()[0].parent / "junk.json").write_text("junk")
    async with menu("mei") as mei:
        await mei.on("Menu")
        await mei.press("g")
        await mei.see(f"Games: {BATCH + 3}", f"{BATCH}–0", " 0–1", "7.0 on average")
        assert mei.text.count(" 0–0") == 2
        await mei.press("t")
        await mei.see("You only watched")
        await mei.press("end")
        await mei.until(lambda: mei.app.screen.query_one("#games").option_count > BATCH)
        await mei.press("end", "f")
        await mei.see("Pepper's turn")
        await mei.press("g")
        await mei.on("Games")
        assert len(mei.app.screen_stack) == 3
        await mei.click("›")
        await mei.see("★ Al 12  [b]Cy 4", "Games: 2")
