"""What lies on the stage, apart from a taste test: picks, a dish, the winner, or the kitchen."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from stirfry.client.model.play import Play
from stirfry.client.net.link import Offline
from stirfry.client.present.moves import draws, gain
from stirfry.client.present.scene import Moment, Paused
from stirfry.client.text.i18n import _
from stirfry.client.ui import art
from stirfry.client.ui.art import NOTHING, Picture
from stirfry.client.ui.theme import Look
from stirfry.client.ui.widgets.table.card import face_up
from stirfry.client.ui.widgets.table.drawing import rows_of
from stirfry.client.ui.widgets.table.log import latest
from stirfry.protocol.cards import Card, Cards, Claim
from stirfry.protocol.rules import HAND
from stirfry.protocol.scoring import LARGEST_DISH, card_points
from stirfry.protocol.view import Phase

GAP = [Content(" ")]


class Scenery(NamedTuple):
    """The space that a scene is drawn in."""

    cells: int  # The width of the tableau.
    rows: int  # Its height: 5 with the aside beside it, or 8 and more with the aside beneath.
    look: Look

    @property
    def large(self) -> bool:
        return self.rows >= 8

    def type(self, text: str, colour: str, huge: bool = True) -> Picture:
        return art.large_type(text, colour, huge and self.large, self.look.simple)


class Scene(NamedTuple):
    title: str
    tableau: Sequence[Picture]  # From left to right.
    badge: Picture = ()  # The aside's picture, which is three rows high.
    notes: Sequence[tuple[str, str]] = ()  # The aside's sentences, each with its style.
    centred: bool = False


def picks(play: Play, room: Scenery) -> Scene:
    cards, pick = play.picked, play.presented.turn.pick(play.picked)
    if play.view.phase is Phase.PUT_BACK:
        text = _("{count} of 3 picked to keep.").format(count=len(cards))
        notes = [(text, "$good bold" if len(cards) == HAND else "bold")]
        return _dish(pick.lines[0], cards, (), notes, room)
    first = "bold" if pick.points else "" if len(cards) < HAND else "$bad"
    notes = [(line, "$muted" if n else first) for n, line in enumerate(pick.lines)]
    if pick.points is None:
        return _dish(_("Your picks"), cards, (), notes, room)
    badge = room.type(f"+{pick.points}", "gold", huge=False)
    return _dish(_("Your dish"), cards, badge, notes, room)


def cooked(dish: Moment, room: Scenery) -> Scene:
    badge = room.type(dish.figure, "good", huge=False)
    return _dish(dish.heading, dish.cards, badge, [(dish.text, "bold")], room)


def won(win: Moment, room: Scenery) -> Scene:
    notes = [(win.text, "$gold bold")]
    if not win.cards:
        return Scene(_("Game over"), [room.type(_("Winner"), "gold")], notes=notes, centred=True)
    notes.append((f"{win.heading} {win.figure}", "$muted"))
    return _dish(_("Game over"), win.cards, room.type(_("Winner"), "gold", huge=False), notes, room)


def outage(offline: Offline, room: Scenery) -> Scene:
    """The host is out of reach, and another computer may be about to take over."""
    wok, words = art.wok(simple=room.look.simple), [(offline.text, "$gold bold")]
    if room.large:
        return Scene(_("Waiting for the table"), [wok], notes=words, centred=True)
    return Scene(_("Waiting for the table"), [GAP, rows_of(words, room.cells - 2)], wok)


def paused(play: Play, pause: Paused, room: Scenery) -> Scene:
    notes = [(play.worded(line), "$muted" if n else "bold") for n, line in enumerate(pause.lines)]
    if play.view.window and len(notes) == 1:
        notes.append((_("The taste test will start again in full."), "$muted"))
    return Scene(_("Paused"), [room.type(_("Paused"), "muted")], notes=notes, centred=True)


def kitchen(play: Play, room: Scenery) -> Scene:
    """The stage between events: the wok, and what this player can do or what has happened."""
    title, wok, news = _("The kitchen"), art.wok(simple=room.look.simple), latest(play, 5)
    if play.my_move and not play.coach:  # The coach gives its own instructions.
        if not room.large:
            guide = rows_of(_guide(play), room.cells - 2)
            return Scene(title, [GAP, guide], () if news else wok, news)
        headline = [*room.type(_("Your turn"), "flame", huge=False)]
        if room.rows > 8:
            headline.append(NOTHING)
        guide = [*headline, *rows_of(_guide(play), room.cells - 28)]
        return Scene(title, [wok, GAP, GAP, guide], notes=news[-1:], centred=True)
    if room.large:
        wok = art.wok(room.rows >= 10, room.look.simple)
        return Scene(title, [wok], notes=news[-2:], centred=True)
    return Scene(title, [GAP, rows_of(news, room.cells - 2)[-5:]], wok)


def _guide(play: Play) -> list[tuple[str, str]]:
    view, turn = play.view, play.presented.turn
    if view.phase is Phase.PUT_BACK:
        return [
            (play.game.prompt.line, "$gold bold"),
            (_("The rest go back into the deck. Bonuses that fit together are lit."), "$muted"),
        ]
    offers = []
    if not turn.no_pair:
        offers.append(_("Discard 2 as a pair: {draw}.").format(draw=draws(view, Claim.PAIR)))
    if not turn.no_protein:
        text = _("Discard 1 as a protein: draw up to {count}.")
        offers.append(text.format(count=view.draws(Claim.SHRIMP)))
    words = [(f"• {offer}", "") for offer in offers]
    if view.caught:
        words.append((_("You were caught: no more discards this turn."), "$bad"))
    elif not play.has_claimed:
        words.append(("  " + _("You may lie: any cards will do."), "$flame"))
    words.append(("• " + _("Cook 3-5 different cards, with noodles."), ""))
    if (best := view.best_dish()) and not play.hidden:
        text = _("Your best dish scores {points}.").format(points=gain(view, best))
        words.append((f"  {text}", "$gold bold"))
    return words


def _dish(
    title: str, cards: Cards, badge: Picture, notes: list[tuple[str, str]], room: Scenery
) -> Scene:
    """Cards in a row. Each shows what it is worth in this dish."""

    def face(card: Card) -> Picture:
        points, partners = card_points(card, cards)
        worth = f" {points} ", "$gold bold reverse" if partners else "bold"
        return face_up(card, room.large, room.look.simple, worth)

    return Scene(title, [face(card) for card in cards[:LARGEST_DISH]], badge, notes, centred=True)
