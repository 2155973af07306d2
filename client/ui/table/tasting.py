"""The stage during a taste test: the open window, and then the verdict."""

from collections.abc import Sequence
from math import ceil

from stirfry.client.text.game import card_name, card_names, claim_name, seconds, sentence
from stirfry.client.text.i18n import _, ngettext
from stirfry.client.ui import art
from stirfry.client.ui.ink import (
    DOUBLE,
    Block,
    Line,
    beside,
    block,
    box,
    on,
    say,
    width,
    wrap,
)
from stirfry.client.ui.table.cards import face_down, face_up
from stirfry.client.ui.table.history import discreet
from stirfry.client.ui.table.layout import Layout, Look
from stirfry.client.ui.table.seats import bar, short_name
from stirfry.client.ui.table.stage import Reveal
from stirfry.client.ui.table.state import FLIP, TableState
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.refusals import Reason
from stirfry.protocol.rules import FINE, may_taste
from stirfry.protocol.view import Window


def window_title(state: TableState, window: Window) -> str:
    view = state.view
    text = _("Taste test: you would draw {count}")
    if not state.my_turn:
        text = _("Taste test: {name} would draw {count}")
    name = short_name(state.names[view.active or 0], 10)
    return text.format(name=name, count=view.draws(window.claim))


def open_window(state: TableState, window: Window, layout: Layout, look: Look) -> Block:
    view, large = state.view, layout.large_stage
    pair = window.claim is Claim.PAIR
    cards = [face_down(large, look.simple)] * (1 + pair)
    chef = short_name(state.names[view.active or 0], _room(cards, layout) - 11)
    says = _("You say it is") if state.my_turn else _("{name} says it is").format(name=chef)
    word = _("Pair") if pair else card_name(Card(window.claim))
    claim = art.large_type(word, "gold" if pair else window.claim.value, large, look.simple)
    if not (pair or word.isascii() or look.simple):  # What has no large type gets its picture.
        portrait = art.picture(Card(window.claim), large=False)
        claim = beside(claim, block([], 2, len(claim)), block(portrait, 8, len(claim), middle=True))

    left = state.left(window.ms_left)
    share = left / max(state.sitting.room.settings.window, window.ms_left / 1000, 0.001)
    count = f" {_('{seconds} s').format(seconds=ceil(left)):>4}"
    cells = max(width(claim[0]), 20) if not large else _room(cards, layout) - 2
    timer = bar(share, cells - width(say(count)), "gold" if share > 0.3 else "bad")
    story = [say(says, "bold"), *[()] * large, *claim, timer + say(count, "bold")]

    button, costs = _offer(state, window, layout.taste.width)
    if large:
        below = beside(
            block([], 2, 3), button, block([], 2, 3), block(costs, layout.main - 38, 3, middle=True)
        )
        return _tableau(cards, story, layout) + below
    return beside(_tableau(cards, story, layout), block([*button, *costs], 37, 5))


def _offer(state: TableState, window: Window, cells: int) -> tuple[Block, list[Line]]:
    """The Taste button, or why there is none; and what is at stake."""
    view, me = state.view, state.me
    if me and state.deciding:
        label = say("Ctrl+T  ", "ground") + say(_("TASTE: it's a lie!"), "ground bold")
        inside = tuple(on(row, "flame") for row in block([label], cells - 2, 1, "centre"))
        button = tuple(on(row, "ground", "taste") for row in box(inside, "flame bold", DOUBLE))
        loss = ngettext(
            "Wrong: you lose your card.", "Wrong: you lose your {count} cards.", me.cards
        )
        if not me.cards:
            loss = _("Wrong: you lose {points} points.")
        return button, [
            say(_("Right: you draw +1, and they don't."), "good"),
            say(loss.format(count=me.cards, points=FINE), "bad"),
        ]
    if me is None:
        why = _("Will anybody taste it?")
    elif state.my_turn:
        why = _("Keep a straight face.")
    elif not may_taste(me.cards, me.score):
        why = _(Reason.CANNOT_TASTE.text)
    elif state.answered and view.seat in window.waiting:
        why = _("Your answer is on its way.")
    else:
        why = _("You let this one go.")
    text = wrap(why, cells - 2, "muted")
    if len(text) > 1:
        return block(text, cells, 3, "centre", middle=True), []
    return box(block(text, cells - 2, 1, "centre"), "line"), []


def verdict(state: TableState, reveal: Reveal, layout: Layout, look: Look) -> Block:
    tasted, large = reveal.tasted, layout.large_stage
    turned = (state.now - state.stage.since) / FLIP if look.motion else 1
    cards = [
        face_up(card, large, look.simple)
        if turned >= 0.8
        else face_down(large, look.simple, round(turned / 0.8, 1))
        for card in tasted.cards
    ]
    if tasted.honest:
        truth = _("It really was {claim}.").format(claim=claim_name(tasted.claim))
    elif tasted.claim is Claim.PAIR:
        truth = _("That is no pair.")
    else:
        truth = _("Not {claim}. It was {cards}.")
        truth = truth.format(claim=claim_name(tasted.claim), cards=card_names(tasted.cards))
    word, ink = (_("Honest"), "good") if tasted.honest else (_("Caught"), "bad")
    headline = art.large_type(word, ink, large and len(cards) == 1, look.simple)
    story = [say(truth, "bold"), *[()] * large, *headline, say(_race(state, reveal), "muted")]
    costs = _costs(state, reveal)
    if large:
        lines = [line for cost in costs for line in wrap(cost, layout.main - 4)]
        return _tableau(cards, story, layout) + beside(
            block([], 2, 3), block(lines, layout.main - 2, 3)
        )
    lines = [line for cost in costs for line in wrap(cost, 28)]
    return beside(_tableau(cards, story, layout, 29), block(lines, 29, 5, middle=True))


def _race(state: TableState, reveal: Reveal) -> str:
    name = short_name(state.names[reveal.tasted.seat], 8)
    mine = reveal.tasted.seat == state.view.seat
    if not reveal.late:
        return _("You tasted it.") if mine else _("{name} tasted it.").format(name=name)
    margin = seconds(min(late.ms for late in reveal.late))
    text = _("You were first by {seconds} s.") if mine else _("{name} was first by {seconds} s.")
    return text.format(name=name, seconds=margin)


def _costs(state: TableState, reveal: Reveal) -> list[str]:
    tasted, you = reveal.tasted, state.view.seat
    names = [short_name(name, 12) for name in state.names]
    if tasted.honest:
        return [
            sentence(discreet(state, event), names, you)
            for event in reveal.results
            if isinstance(event, events.Forfeited | events.Fined | events.Drew)
        ]
    over = any(isinstance(event, events.Ended) for event in reveal.results)
    bonus = _("You draw +1 next turn.") if tasted.seat == you else _("{name} draws +1 next turn.")
    if tasted.chef == you:
        cost = _("Your turn is over.") if over else _("You draw no more, but may still cook.")
    else:
        cost = (
            _("{name}'s turn is over.") if over else _("{name} draws no more, but may still cook.")
        )
    return [bonus.format(name=names[tasted.seat]), cost.format(name=names[tasted.chef])]


def _room(cards: Sequence[Block], layout: Layout, aside: int = 37) -> int:
    """The cells left for words beside the cards."""
    margins = 4 if layout.large_stage else 2 + aside
    return layout.main - margins - sum(width(card[0]) for card in cards)


def _tableau(cards: Sequence[Block], story: list[Line], layout: Layout, aside: int = 37) -> Block:
    rows = len(cards[0])
    margin = block([], 2 if layout.large_stage else 1, rows)
    words = block(story, _room(cards, layout, aside), rows, middle=True)
    return beside(margin, *cards, margin, words)
