"""The picture holds its shape, whatever is in it."""

import random
from itertools import cycle
from typing import get_args

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from stirfry.client.model.offers import moves
from stirfry.client.text import game, i18n
from stirfry.client.ui import art
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.events import Said
from stirfry.protocol.messages import TAUNTS, Challenge, Pass, TurnMove
from stirfry.protocol.view import Phase
from stirfry.server import engine
from tests.client.table.moments import reach
from tests.client.table.rig import FIVE, at_table, cards, click_card, sit_down

pytestmark = pytest.mark.anyio

HOSTILE = ["[/ [b [/] tail\\", "<img src=x> %s", "{0} {name} $gold", "十八炒麵"]
WIDE = ("十八炒麵" * 5, "🌶️" * 10, "👨‍👩‍👧‍👦" * 2, "W" * 20, "W" * 18 + " 2")


@pytest.mark.parametrize("size", [(80, 24), (115, 33), (116, 28), (116, 34), (211, 61)])
async def test_every_row_is_as_wide_as_the_terminal_and_every_band_is_on_it(sit, size):
    for moment in ("window", "watching", "log"):
        rig = await reach(sit, moment, size=size, names=WIDE)
        assert [cell_len(row.text) for row in rig.user.strips()] == [size[0]] * size[1], moment
        text = await rig.text()
        assert "M Menu" in text and "/ Chat" in text
        assert ("needed" in text and "draw 4" in text) == (moment == "window")
        assert ("lose your hand" in text) == (moment == "window")


@pytest.mark.parametrize("text", HOSTILE)
async def test_players_text_is_shown_as_typed(sit, text):
    rig = await sit(FIVE, active=1, names=("Mei", text, "Ana", "Li", "Kai"), size=(120, 40))
    rig.claim("soy", "shrimp")
    rig.tell(Said(text, text))
    await rig.user.see(f"{text} says it is", f"{text} claimed Shrimp.", f"{text}: {text}")


async def test_a_cut_name_keeps_the_number_of_a_twin(sit):
    assert "W… 2 " in await (await sit(FIVE, names=WIDE)).text()


async def test_two_long_names_that_begin_alike_can_be_told_apart(sit):
    rig = await sit(active=1, names=("Mei", "Wolfgang Hammerstein", "Wolfgang Hammersmith"))
    rig.claim("soy", "shrimp")
    rows = (await rig.text()).splitlines()
    assert "stein" in rows[3] and "smith" in rows[4] and "tein would draw" in rows[6]


async def test_a_seat_within_one_dish_shows_what_it_needs(sit):
    rows = (await (await sit(FIVE, scores=(25, 38, 17, 26, 3))).text()).splitlines()
    assert [row.split("needs ")[1][:2] for row in rows if "needs" in row] == ["12", "24"]
    assert "needs" not in await (await sit(scores=(0, 0, 0), target=20)).text()


@pytest.mark.parametrize("moment", ["dish", "window", "won"])
async def test_the_coach_is_seen_in_every_phase_and_leaves_the_stage_alone(
    sit, moment, monkeypatch
):
    rig, pictures = await reach(sit, moment), []
    for advice in ("Brief.", "First " + "and so on " * 20 + "last."):
        monkeypatch.setattr(type(rig.state), "coach", (advice, ""))
        await rig.wait(0)
        pictures.append((await rig.text()).splitlines()[6:])
    await rig.user.see("First", "last.")
    assert pictures[0] == pictures[1]


async def by_arrows(rig, target):
    if isinstance(target, Card):
        while rig.state.cursor is not target:
            await rig.press("right")
        return await rig.press("up")
    if target == "taste":
        return await rig.press("ctrl+t")
    while rig.state.chosen != target:
        await rig.press("tab")
    return await rig.press("enter")


async def by_mouse(rig, target):
    if isinstance(target, Card):
        await click_card(rig.user, target)
        return await rig.wait(0)
    if target == "taste":
        return await rig.click("TASTE")
    action = next(action for action in moves(rig.state) if action.id == target)
    await rig.click(f"{action.key} {action.label}")
    return rig.state.chosen and await rig.click("Confirm")


@pytest.mark.parametrize("use", [by_arrows, by_mouse])
@pytest.mark.slow
async def test_a_whole_game_needs_no_letter_digit_or_space(sit, use):
    chance = random.Random(2)
    rig = await sit(FIVE[:2], scores=(5, 5), target=18)
    rig.dealer = chance.sample
    answers = cycle(["pass", "taste", "pass"])
    while (view := rig.state.view).phase is not Phase.OVER:
        state, sent = rig.state, len(rig.sent)
        if state.deciding:
            await rig.wait(1.1)
            await use(rig, next(answers))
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
            await use(rig, moves(state)[0].id)
        else:
            if view.phase is Phase.PUT_BACK:
                steps = [*chance.sample(view.hand, 3), "keep"]
            elif view.hand and not view.used:
                steps = [*view.hand[-chance.choice([1, 2]) :], "discard"]
            else:
                steps = ["best", "cook"] if view.best_dish() else ["end"]
            for step in steps:
                await use(rig, step)
        if len(rig.sent) > sent and isinstance(rig.sent[-1], TurnMove):
            rig.play()
    assert rig.game.winners == (0,)
    assert {Challenge, Pass} <= set(map(type, rig.sent))


def test_every_event_has_a_sentence_for_every_reader():
    sample = {"cards": cards("soy pork"), "claim": Claim.PAIR, "winners": (0,), "why": "turn"}
    sample |= {"name": "Bo", "text": "hi", "taunt": None, "change": "away", "seat": 0}
    sample |= {"was": "Al", "seat_of": "Al", "names": ("Al",)}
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
    def shape(picture):
        return [row.cell_length for row in picture]

    for simple in (False, True):
        for large, size in ((False, [8] * 3), (True, [12] * 6)):
            assert all(shape(art.picture(card, large, simple)) == size for card in Card)
        assert shape(art.wok(False, simple)) == [22] * 5
        assert shape(art.wok(True, simple)) == [44] * 10


def luminance(colour):
    parts = [part / 255 for part in colour.get_truecolor()]
    r, g, b = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


async def words_drawn(theme):
    """Every run of letters in the main moments, with its style."""
    async with at_table(theme=theme) as user:
        runs = set()
        for moment in ("dish", "window", "caught", "menu"):
            await reach(lambda *args: sit_down(user, *args), moment)
            runs |= {(run.text, run.style) for row in user.strips() for run in row}
    return [(text, style) for text, style in runs if any(char.isalnum() for char in text)]


@pytest.mark.parametrize("theme", ["dark", "light"])
async def test_every_word_has_a_contrast_of_at_least_4_5(theme):
    for text, style in await words_drawn(theme):
        low, high = sorted(map(luminance, (style.color, style.bgcolor)))
        assert (high + 0.05) / (low + 0.05) >= 4.5, (text, style)


@pytest.mark.parametrize("theme", ["dark", "light"])
async def test_few_colours_mean_few_colours_and_no_word_vanishes(theme, monkeypatch):
    for name, value in (("COLORTERM", ""), ("TERM", "xterm"), ("FORCE_COLOR", "1")):
        monkeypatch.setenv(name, value)
    for text, style in await words_drawn(theme):
        assert style.color.number < 16 and style.bgcolor.number < 16, (text, style)
        assert style.color.number != style.bgcolor.number, (text, style)


async def test_no_colour_means_none(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    for text, style in await words_drawn("dark"):
        assert all(not colour or colour.is_default for colour in (style.color, style.bgcolor)), text
