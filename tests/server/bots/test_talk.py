"""What the bots say, and when."""

from collections import Counter
from random import Random

import pytest
import trio
from msgspec.structs import replace
from rich.cells import cell_len

from stirfry.protocol import events
from stirfry.protocol.bot import Bot
from stirfry.protocol.cards import DECK, Card, Claim
from stirfry.protocol.messages import TAUNTS, Chat, Update
from stirfry.protocol.rules import MAX_PLAYERS
from stirfry.protocol.talk import BOT_NAMES, LINES, Occasion, lines_for
from stirfry.protocol.view import Phase, Player, View
from stirfry.server.bots.plain import Normal
from stirfry.server.bots.seat import BotSeat
from stirfry.server.bots.talker import Talker
from stirfry.server.simulate import simulate
from tests import catalogue

DISH = (Card.NOODLES, Card.SOY, Card.GINGER, Card.SHRIMP)


def table(*scores, phase=Phase.ACT):
    names = ("Basil", "Ana", "Bo")
    players = tuple(Player(*seat, 3, 0, True) for seat in zip(names, scores, strict=True))
    return View(1, phase, (), players, 9, (), False, 50, (), (), 0, 1, 1)


def tasted(taster, chef, honest):
    return events.Tasted(taster, chef, Claim.PORK, (Card.PORK if honest else Card.SOY,), honest)


def test_every_character_has_short_lines_for_every_occasion_in_both_languages():
    assert len(BOT_NAMES) == MAX_PLAYERS
    assert all(len(lines_for(name, each)) >= 2 for name in BOT_NAMES for each in Occasion)
    assert len(set(LINES.values())) == len(LINES)
    assert not LINES.keys() & TAUNTS.keys()
    chinese = catalogue.stored()
    for line in LINES.values():
        assert len(line) <= 30
        assert 0 < cell_len(chinese[line].string) <= 30


@pytest.mark.parametrize(
    ("view", "event", "occasion"),
    [
        (table(0, 0, 0), tasted(1, 0, honest=False), Occasion.CAUGHT),
        (table(0, 0, 0), tasted(0, 1, honest=False), Occasion.CATCHES),
        (table(0, 0, 0), tasted(1, 0, honest=True), Occasion.DOUBTED),
        (table(0, 0, 0), tasted(0, 1, honest=True), Occasion.BURNT),
        (table(0, 0, 0), tasted(2, 1, honest=False), None),
        (table(40, 9, 0), events.Cooked(0, DISH, 17, 40), Occasion.AHEAD),
        (table(9, 40, 0), events.Cooked(1, DISH, 17, 40), Occasion.BEHIND),
        (table(40, 45, 0), events.Cooked(0, DISH, 17, 40), None),
        (table(17, 0, 0), events.Cooked(0, DISH, 17, 17), None),
        (table(57, 0, 0, phase=Phase.OVER), events.Cooked(0, DISH, 17, 57), None),
    ],
)
def test_a_line_fits_its_occasion_and_is_not_always_said(view, event, occasion):
    said = {Talker().hear(view, (event,), Random(seed)) for seed in range(40)}
    assert said == {None, *lines_for("Basil", occasion)}


class Diarist(Normal):
    def __init__(self, rng, updates):
        super().__init__(rng)
        self.updates = updates

    def see(self, view, happened):
        super().see(view, happened)
        named = [replace(p, name=name) for p, name in zip(view.players, BOT_NAMES, strict=False)]
        self.updates.append(Update(replace(view, players=tuple(named)), happened))


def with_other_secrets(update, rng):
    def redealt(cards):
        return tuple(rng.sample(DECK, len(cards)))

    happened = tuple(
        replace(e, cards=redealt(e.cards)) if isinstance(e, events.Secret) and e.cards else e
        for e in update.events
    )
    return Update(replace(update.view, hand=redealt(update.view.hand)), happened)


@pytest.mark.trio
async def test_what_is_said_and_when_depends_on_no_hidden_card(nursery, autojump_clock):
    updates, rng = [], Random(1)
    for _ in simulate([lambda rng: Diarist(rng, updates), Normal, Bot], 12, seed=1):
        pass

    async def talk(level, updates, seed):
        said, start = [], trio.current_time()

        def answer(request):
            if isinstance(request, Chat):
                said.append((round(trio.current_time() - start, 6), request.taunt))

        seat = BotSeat(level, answer, nursery, None, seed)
        for update in updates:
            seat.send(update)
            await trio.sleep(5)
        seat.close()
        return said

    real = await talk("normal", updates, seed=1)
    assert len(real) > 5
    assert await talk("easy", [with_other_secrets(u, rng) for u in updates], seed=1) == real
    assert await talk("normal", updates, seed=2) != real


def test_the_bots_together_say_a_few_lines_a_game_and_none_twice():
    talker, said = Talker(), Counter()
    for game in range(2):
        talker.hear(table(0, 0, 0), (events.Started(0),), Random())
        for line in [*LINES, *LINES]:
            if talker.may_say(line):
                said[game, line] += 1
                talker.hear(table(0, 0, 0), (events.Said("Clove", LINES[line], line),), Random())
    assert list(said.values()) == [1] * 8
