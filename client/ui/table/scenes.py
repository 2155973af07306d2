"""The stage: the one thing that everybody should be looking at."""

from math import ceil

from stirfry.client.text.game import listed, sentence
from stirfry.client.text.i18n import _
from stirfry.client.ui import art
from stirfry.client.ui.ink import Block, Line, beside, block, say, width, wrap
from stirfry.client.ui.table import tasting
from stirfry.client.ui.table.buttons import draws, gain
from stirfry.client.ui.table.cards import face_up
from stirfry.client.ui.table.history import happened
from stirfry.client.ui.table.layout import Layout, Look
from stirfry.client.ui.table.seats import short_name
from stirfry.client.ui.table.stage import Reveal, Win
from stirfry.client.ui.table.state import TableState
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Cards, Claim
from stirfry.protocol.rules import HAND
from stirfry.protocol.scoring import LARGEST_DISH, card_points, dish_fault
from stirfry.protocol.view import Pause, Phase

Words = list[tuple[str, str]]  # Sentences, each with its ink.


def scene(state: TableState, layout: Layout, look: Look) -> tuple[str, Block]:
    """A title, and the stage's rows."""
    view, held = state.view, state.stage.scene
    if view.pause:
        return _("Paused"), _paused(state, view.pause, layout, look)
    if view.window:
        title = tasting.window_title(state, view.window)
        return title, tasting.open_window(state, view.window, layout, look)
    if state.picked and not state.hidden:
        return _picks(state, layout, look)
    match held:
        case Reveal():
            title = _("Taste test: the truth") if held.tasted.honest else _("Taste test: a lie")
            return title, tasting.verdict(state, held, layout, look)
        case events.Cooked():
            return _cooked(state, held, layout, look)
        case Win():
            return _("Game over"), _won(state, held, layout, look)
    return _("The kitchen"), _kitchen(state, layout, look)


def _lines(words: Words, cells: int) -> list[Line]:
    return [line for text, ink in words for line in wrap(text, cells, ink)]


def _dish(cards: Cards, headline: Block, words: Words, layout: Layout, look: Look) -> Block:
    """Cards in a row, each over its worth beside the others, and what to say of them."""
    large = layout.large_stage
    faces = [
        face_up(card, large, look.simple, _worth(card, cards)) for card in cards[:LARGEST_DISH]
    ]
    if large:
        row = block(beside(*faces), layout.main, 8, "centre")
        cells = width(headline[0]) + 2 if headline else 0
        lines = _lines(words, layout.main - cells - 6)
        text = block(lines, max(map(width, lines)), 3, "left" if headline else "centre", True)
        return row + block(beside(block(headline, cells, 3), text), layout.main, 3, "centre")
    cells = layout.main - 10 * len(faces) - 4
    text = block([*headline, *_lines(words, cells)], cells + 1, 5, middle=True)
    return beside(block([], 1, 5), *faces, block([], 2, 5), text)


def _worth(card: Card, dish: Cards) -> Line:
    points, partners = card_points(card, dish)
    return say(f" {points} ", "gold bold reverse" if partners else "bold")


def _picks(state: TableState, layout: Layout, look: Look) -> tuple[str, Block]:
    view, cards = state.view, state.picked
    if view.phase is Phase.PUT_BACK:
        text = _("{count} of 3 picked to keep.").format(count=len(cards))
        words = [(text, "good bold" if len(cards) == HAND else "bold")]
        return _("Cards to keep"), _dish(cards, (), words, layout, look)
    if fault := dish_fault(cards):
        words = [(_(fault.text), "muted" if len(cards) < HAND else "bad")]
        if len(cards) == 1 and not view.caught and "protein" not in view.used:
            words.insert(0, (_("Any one card can be discarded as a protein."), "text"))
        elif len(cards) == 2 and not view.caught and "pair" not in view.used:
            words.insert(0, (_("Any two cards can be discarded as a pair."), "text"))
        return _("Your picks"), _dish(cards, (), words, layout, look)
    points, best = gain(state, cards), view.best_dish()
    total = points + (state.me.score if state.me else 0)
    words = [(_("Takes you to {score}.").format(score=total), "bold")]
    if not points:
        words = [(_("Misses the bullseye."), "bad bold")]
    if best and gain(state, best) > points:
        words.append((_("Your best is {points}.").format(points=gain(state, best)), "muted"))
    elif points:
        words.append((_("That is your best."), "muted"))
    headline = art.large_type(f"+{points}", "gold", simple=look.simple)
    return _("Your dish"), _dish(cards, headline, words, layout, look)


def _cooked(
    state: TableState, dish: events.Cooked, layout: Layout, look: Look
) -> tuple[str, Block]:
    name, mine = short_name(state.names[dish.seat], 12), dish.seat == state.view.seat
    title = _("You cooked") if mine else _("{name} cooked").format(name=name)
    text = _("You now have {score}.") if mine else _("{name} now has {score}.")
    words = [(text.format(name=name, score=dish.score), "bold")]
    if not dish.points:
        words.insert(0, (_("Misses the bullseye."), "bad bold"))
    headline = art.large_type(f"+{dish.points}", "good", simple=look.simple)
    return title, _dish(dish.cards, headline, words, layout, look)


def _won(state: TableState, win: Win, layout: Layout, look: Look) -> Block:
    headline = art.large_type(_("Winner"), "gold", simple=look.simple)
    words = [(sentence(events.Won(win.winners), state.names, state.view.seat), "gold bold")]
    if win.dish is None:
        return _centred([*headline, *_lines(words, layout.main - 4)], layout)
    words.append((_("A last dish of {points}.").format(points=win.dish.points), "muted"))
    return _dish(win.dish.cards, headline, words, layout, look)


def _centred(lines: list[Line], layout: Layout) -> Block:
    return block(lines, layout.main, layout.stage_rows, "centre", middle=True)


def _paused(state: TableState, pause: Pause, layout: Layout, look: Look) -> Block:
    view = state.view
    away = listed(short_name(p.name, 12) for p in view.players if not p.connected)
    if pause.why == "owner":
        owner = "" if view.owner is None else state.names[view.owner]
        why = _("You paused the game.") if state.owner else _("{name} paused the game.")
        why = why.format(name=owner)
    elif pause.why == "resumed":
        why = _("The game was restored. Waiting for {names}.").format(names=away)
    else:
        why = _("Waiting for {names} to come back.").format(names=away)
    words = [(why, "bold")]
    if pause.ms_left is not None:
        text = _("Play goes on in {seconds} s.").format(seconds=ceil(state.left(pause.ms_left)))
        words.append((text, "muted"))
    elif view.window:
        words.append((_("The taste test will start again in full."), "muted"))
    headline = art.large_type(_("Paused"), "muted", layout.large_stage, look.simple)
    return _centred([*headline, *[()] * layout.large_stage, *_lines(words, layout.main)], layout)


def _kitchen(state: TableState, layout: Layout, look: Look) -> Block:
    """Between events: what this player can do, or else the wok; and the history if it is not
    in the side column."""
    rows, cells = layout.stage_rows, layout.main
    guided = state.my_move and not state.coach  # One voice at a time.
    wok = art.wok(layout.large_stage and not guided, look.simple)
    picture = block(wok, width(wok[0]) + 4, rows, "centre", middle=True)
    if not guided and layout.side:
        return _centred(list(wok), layout)
    if not guided:
        return beside(picture, happened(state, cells - width(picture[0]), rows))
    if layout.side:
        cells -= width(picture[0])
        headline = art.large_type(_("Your turn"), "flame", simple=look.simple)
        lines = [*headline, ()] if layout.large_stage else []
        return beside(picture, block(lines + _guide(state, cells), cells, rows, middle=True))
    return beside(
        block([], 1, rows),
        block(_guide(state, 45), 46, rows, middle=True),
        block([say("│", "line")] * rows, 2, rows),
        happened(state, cells - 49, rows),
    )


def _guide(state: TableState, cells: int) -> list[Line]:
    view = state.view
    if view.phase is Phase.PUT_BACK:
        words = [
            (_("Pick the three cards to keep."), "gold bold"),
            (_("The rest go back into the deck. Bonuses that fit together are lit."), "muted"),
        ]
        return _lines(words, cells)
    pair = _("Discard 2 as a pair: {draw}.").format(draw=draws(view, Claim.PAIR))
    protein = _("Discard 1 as a protein: draw up to {count}.")
    cook = _("Cook 3-5 different cards, with noodles.")
    offers = [
        (pair, not view.caught and "pair" not in view.used),
        (
            protein.format(count=view.draws(Claim.SHRIMP)),
            not view.caught and "protein" not in view.used,
        ),
        (cook, True),
    ]
    words = [(f"• {text}", "text") for text, possible in offers if possible]
    if view.caught:
        words.insert(0, (_("You were caught: no more discards this turn."), "bad"))
    elif not state.has_claimed:
        words.insert(len(words) - 1, ("  " + _("You may lie: any cards will do."), "flame"))
    if (best := view.best_dish()) and not state.hidden:
        text = _("Your best dish scores {points}.").format(points=gain(state, best))
        words.append((f"  {text}", "gold bold"))
    return _lines(words, cells)
