"""What lies on the stage, apart from a taste test: picks, a dish, the winner, or the kitchen."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.content import Content

from stirfry.client.model.offers import discards, draws, gain
from stirfry.client.model.play import Play
from stirfry.client.model.stage import Win
from stirfry.client.net.link import Offline
from stirfry.client.text.game import by_stand_in, listed, sentence
from stirfry.client.text.i18n import _
from stirfry.client.text.names import short_name
from stirfry.client.ui import art
from stirfry.client.ui.art import NOTHING, Picture
from stirfry.client.ui.theme import Look
from stirfry.client.ui.widgets.table.card import face_up
from stirfry.client.ui.widgets.table.drawing import rows_of
from stirfry.client.ui.widgets.table.log import latest
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Cards, Claim
from stirfry.protocol.rules import HAND
from stirfry.protocol.scoring import LARGEST_DISH, card_points, dish_fault
from stirfry.protocol.view import Pause, Phase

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
    view, cards = play.view, play.picked
    if view.phase is Phase.PUT_BACK:
        text = _("{count} of 3 picked to keep.").format(count=len(cards))
        notes = [(text, "$good bold" if len(cards) == HAND else "bold")]
        return _dish(_("Cards to keep"), cards, (), notes, room)
    if fault := dish_fault(cards):
        notes = [(_(fault.text), "$muted" if len(cards) < HAND else "$bad")]
        if len(cards) == 1 and not discards(play)["protein"]:
            notes.insert(0, (_("Any one card can be discarded as a protein."), ""))
        elif len(cards) == 2 and not discards(play)["pair"]:
            notes.insert(0, (_("Any two cards can be discarded as a pair."), ""))
        return _dish(_("Your picks"), cards, (), notes, room)
    points, best = gain(play, cards), view.best_dish()
    total = points + (play.me.score if play.me else 0)
    notes = [(_("Takes you to {score}.").format(score=total), "bold")]
    if not points:
        notes = [(_("Misses the bullseye."), "$bad bold")]
    if best and gain(play, best) > points:
        notes.append((_("Your best is {points}.").format(points=gain(play, best)), "$muted"))
    elif points:
        notes.append((_("That is your best."), "$muted"))
    return _dish(_("Your dish"), cards, room.type(f"+{points}", "gold", huge=False), notes, room)


def cooked(play: Play, dish: events.Cooked, room: Scenery) -> Scene:
    name, mine = play.name(dish.seat, 12), dish.seat == play.view.seat
    title = _("You cooked") if mine else _("{name} cooked").format(name=name)
    if by_stand_in(dish, play.view.seat):
        title = _("A bot cooked for you")
    text = _("You now have {score}.") if mine else _("{name} now has {score}.")
    notes = [(text.format(name=name, score=dish.score), "bold")]
    if not dish.points:
        notes.insert(0, (_("Misses the bullseye."), "$bad bold"))
    return _dish(title, dish.cards, room.type(f"+{dish.points}", "good", huge=False), notes, room)


def won(play: Play, win: Win, room: Scenery) -> Scene:
    names = [play.name(seat, 20) for seat in range(len(play.names))]
    notes = [(sentence(events.Won(win.winners), names, play.view.seat), "$gold bold")]
    if win.dish is None:
        return Scene(_("Game over"), [room.type(_("Winner"), "gold")], notes=notes, centred=True)
    notes.append((_("A last dish of {points}.").format(points=win.dish.points), "$muted"))
    badge = room.type(_("Winner"), "gold", huge=False)
    return _dish(_("Game over"), win.dish.cards, badge, notes, room)


def outage(offline: Offline, room: Scenery) -> Scene:
    """The host is out of reach, and another computer may be about to take over."""
    wok, words = art.wok(simple=room.look.simple), [(offline.text, "$gold bold")]
    if room.large:
        return Scene(_("Waiting for the table"), [wok], notes=words, centred=True)
    return Scene(_("Waiting for the table"), [GAP, rows_of(words, room.cells - 2)], wok)


def paused(play: Play, pause: Pause, room: Scenery) -> Scene:
    view = play.view
    absent = [player for player in view.players if not player.connected]
    absent = [player for player in absent if not player.bot] or absent
    away = listed(short_name(each.name, 20 if room.large else 12, play.names) for each in absent)
    if pause.why == "owner":
        owner = play.table.owner or ""
        mine = owner == play.table.room.you
        why = _("You paused the game.") if mine else _("{name} paused the game.")
        notes = [(why.format(name=short_name(owner, 20, play.names)), "bold")]
    elif pause.why in ("resumed", "moved"):
        what = _("The game was restored.")
        if pause.why == "moved":
            moves = [event for event in play.table.log if isinstance(event, events.Moved)]
            what = play.sentence(moves[-1]) if moves else _("The table has moved.")
        waiting = _("Waiting for {names}.").format(names=away)
        notes = [(what, "bold"), (waiting, "bold")]
    else:
        notes = [(_("Waiting for {names} to come back.").format(names=away), "bold")]
    if pause.ms_left is not None:
        text = _("Play goes on in {seconds} s.").format(seconds=ceil(play.left(pause.ms_left)))
        notes.append((text, "$muted"))
    elif view.window:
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
    view = play.view
    if view.phase is Phase.PUT_BACK:
        return [
            (_("Pick the three cards to keep."), "$gold bold"),
            (_("The rest go back into the deck. Bonuses that fit together are lit."), "$muted"),
        ]
    offers = []
    if not discards(play)["pair"]:
        offers.append(_("Discard 2 as a pair: {draw}.").format(draw=draws(view, Claim.PAIR)))
    if not discards(play)["protein"]:
        text = _("Discard 1 as a protein: draw up to {count}.")
        offers.append(text.format(count=view.draws(Claim.SHRIMP)))
    words = [(f"• {offer}", "") for offer in offers]
    if view.caught:
        words.append((_("You were caught: no more discards this turn."), "$bad"))
    elif not play.has_claimed:
        words.append(("  " + _("You may lie: any cards will do."), "$flame"))
    words.append(("• " + _("Cook 3-5 different cards, with noodles."), ""))
    if (best := view.best_dish()) and not play.hidden:
        text = _("Your best dish scores {points}.").format(points=gain(play, best))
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
