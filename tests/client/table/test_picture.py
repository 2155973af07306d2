"""The picture holds its shape, whatever is in it."""

import random
from itertools import cycle
from typing import get_args

import pytest
from msgspec.structs import replace
from rich.color import Color

from stirfry.client.text import game, i18n
from stirfry.client.ui import art, ink, theme
from stirfry.client.ui.table.buttons import DIGITS, actions
from stirfry.client.ui.table.layout import Look
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.events import Said
from stirfry.protocol.messages import TAUNTS, Challenge, Pass, TurnMove
from stirfry.protocol.view import Phase
from stirfry.server import engine
from tests.client.table.moments import MOMENTS, reach
from tests.client.table.rig import FIVE, Rig, cards

SIZES = [(80, 24), (81, 25), (115, 33), (116, 28), (120, 30), (120, 40), (211, 61)]
HOSTILE = ["[/", "[b", "[/]", "tail\\", "<img src=x>", "{0}", "%s", "{name}", "十八炒麵"]
WIDE = ("十八炒麵" * 5, "🌶️" * 10, "👨‍👩‍👧‍👦" * 2, "W" * 20, "W" * 18 + " 2")


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("size", SIZES)
def test_every_row_is_exactly_as_wide_as_the_terminal(language, size):
    i18n.set_language(language)
    for moment in MOMENTS:
        for simple in (False, True):
            rig = reach(moment, size=size, names=WIDE, look=Look(simple, motion=not simple))
            assert [ink.width(row) for row in rig.draw()] == [size[0]] * size[1], moment


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("moment", MOMENTS)
def test_nothing_is_cut_short_in_the_smallest_terminal(language, moment):
    i18n.set_language(language)
    assert "…" not in reach(moment).text.replace("連線…", "").replace("ing…", "")


@pytest.mark.parametrize("text", HOSTILE)
def test_players_text_is_shown_as_typed(text):
    rig = Rig(FIVE, active=1, names=("Mei", text, "Ana", "Li", "Kai"), size=(120, 40))
    rig.claim("soy", "shrimp")
    rig.tell(Said(text, text))
    for words in (f"{text} says it is", f"{text} claimed Shrimp.", f"{text}: {text}"):
        assert words in rig.text


def test_a_cut_name_keeps_the_number_of_a_twin():
    assert "W… 2 " in Rig(FIVE, names=WIDE).text


def test_a_seat_within_one_dish_shows_what_it_needs():
    text = Rig(FIVE, scores=(25, 38, 17, 26, 3)).text
    assert [row.split("needs ")[1][:2] for row in text.splitlines() if "needs" in row] == [
        "12",
        "24",
    ]


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_coach_is_seen_in_every_phase_and_leaves_the_stage_alone(moment):
    rig = reach(moment)
    rig.state.panel, rig.state.hinting = "", False
    rig.state.coach = "Brief."
    below = rig.draw()[rig.layout.title :]
    rig.state.coach = "First " + "and so on " * 20 + "last."
    assert "First" in rig.text
    assert "last." in rig.text
    assert rig.draw()[rig.layout.title :] == below


def by_arrows(rig, target):
    if target in DIGITS.values():
        while DIGITS.get(rig.state.cursor) != target:
            rig.press("right")
        return rig.press("up")
    if target == "taste":
        return rig.press("ctrl+t")
    while rig.state.chosen != target:
        rig.press("tab")
    return rig.press("enter")


def by_mouse(rig, target):
    for tap in (target, "enter"):
        if any(span.tap == tap for row in rig.draw() for span in row):
            rig.controls.click(tap)


@pytest.mark.parametrize("use", [by_arrows, by_mouse])
@pytest.mark.parametrize("seats", [2, 5])
def test_a_whole_game_needs_no_letter_digit_or_space(use, seats):
    chance = random.Random(seats)
    rig = Rig(FIVE[:seats], scores=(5,) * seats, target=60)
    rig.dealer = chance.sample
    answers = cycle(["taste", "pass", "pass"])
    for _ in range(2000):
        rig.wait(1.1)
        state, view, sent = rig.state, rig.state.view, len(rig.sent)
        if view.phase is Phase.OVER:
            break
        if state.deciding:
            use(rig, next(answers))
            rig.close(0 if isinstance(rig.sent[sent], Challenge) else None)
        elif view.window:
            rig.close()
        elif not state.my_move:
            hand = rig.game.hands[view.active]
            if hand and not view.used and view.phase is Phase.ACT:
                rig.claim(hand[0], "pork")
            else:
                rig.play(engine.safe_move(rig.game))
        elif state.question:
            use(rig, actions(state)[0].id)
        else:
            if view.phase is Phase.PUT_BACK:
                steps = [*(DIGITS[card] for card in chance.sample(view.hand, 3)), "keep"]
            elif view.hand and not view.used:
                down = view.hand[: chance.choice([1, 2])]
                steps = [*(DIGITS[card] for card in down), "discard"]
            else:
                steps = ["best", "cook"] if view.best_dish() and chance.random() < 0.8 else ["end"]
            for step in steps:
                if len(rig.sent) == sent:
                    use(rig, step)
        if len(rig.sent) > sent and isinstance(rig.sent[-1], TurnMove):
            rig.play()
    assert rig.game.winners == (0,)
    assert {Challenge, Pass} <= set(map(type, rig.sent))


def test_every_event_has_a_sentence_for_every_reader():
    sample = {"cards": cards("soy pork"), "claim": Claim.PAIR, "winners": (0,), "why": "turn"}
    sample |= {"name": "Bo", "text": "hi", "taunt": None, "change": "away", "seat": 0}
    for language in i18n.LANGUAGES:
        i18n.set_language(language)
        for kind in get_args(events.Event):
            for figure in (0, 1):
                event = kind(*(sample.get(field, figure) for field in kind.__struct_fields__))
                for reader in (0, 1, None):
                    said = game.sentence(event, ("Bo", "Ana"), reader)
                    assert said and "{" not in said
                if isinstance(event, events.Secret):
                    said = game.sentence(replace(event, cards=None), ("Bo", "Ana"), 1)
                    assert game.card_name(Card.PORK) not in said


def test_a_taunt_is_read_in_the_readers_language_and_an_unknown_one_as_sent():
    i18n.set_language("zh-TW")
    assert game.talk_line(Said("Bo", "as sent", "liar")) == "Bo：" + i18n._(TAUNTS["liar"])
    assert "Brand new" in game.talk_line(Said("Bo", "Brand new", "novel"))


def test_every_picture_has_its_size_in_both_forms():
    for simple in (False, True):
        for large, shape in ((False, [8] * 3), (True, [12] * 6)):
            for card in Card:
                assert list(map(ink.width, art.picture(card, large, simple))) == shape
        assert list(map(ink.width, art.wok(False, simple))) == [22] * 5
        assert list(map(ink.width, art.wok(True, simple))) == [44] * 10


def luminance(colour):
    parts = [part / 255 for part in Color.parse(colour).get_truecolor()]
    r, g, b = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


@pytest.mark.parametrize("dark", [True, False])
def test_every_word_has_a_contrast_of_at_least_4_5(dark):
    for moment in MOMENTS:
        for row in reach(moment).draw():
            for span in row:
                if any(char.isalnum() for char in span.text):
                    style = theme.style(span.ink, dark)
                    low, high = sorted(luminance(c.name) for c in (style.color, style.bgcolor))
                    assert (high + 0.05) / (low + 0.05) >= 4.5, span


@pytest.mark.parametrize("dark", [True, False])
def test_few_colours_mean_few_colours_and_no_word_vanishes(dark):
    for moment in MOMENTS:
        for row in reach(moment, look=Look(simple=True, motion=False)).draw():
            for span in row:
                none, few = (theme.style(span.ink, dark, depth) for depth in ("none", "16"))
                assert none.color is none.bgcolor is None
                assert few.color.number < 16 and few.bgcolor.number < 16
                assert few.color != few.bgcolor or not span.text.strip(), span
