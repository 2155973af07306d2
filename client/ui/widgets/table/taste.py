"""The stage during a taste test: the open claim, the Taste button, and then the verdict."""

from math import ceil

from textual.content import Content

from stirfry.client.model.guard import LOCK
from stirfry.client.model.play import FLIP, Play
from stirfry.client.model.stage import Reveal
from stirfry.client.text.game import (
    STAND_IN,
    by_stand_in,
    card_name,
    card_names,
    claim_name,
    seconds,
    sentence,
)
from stirfry.client.text.i18n import _, ngettext
from stirfry.client.ui import art
from stirfry.client.ui.art import DOUBLE, NOTHING, Picture, bar, fit, framed
from stirfry.client.ui.widgets.table.card import face_down, face_up
from stirfry.client.ui.widgets.table.scenes import GAP, Scene, Scenery
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.refusals import Reason
from stirfry.protocol.rules import FINE
from stirfry.protocol.seats import honesty, status
from stirfry.protocol.view import Window

BUTTON = 27  # Cells inside the Taste button's border.


def claim(play: Play, window: Window, room: Scenery) -> Scene:
    view, pair = play.view, window.claim is Claim.PAIR
    cards = [face_down(room.large, room.look.simple)] * (2 if pair else 1)
    cells = room.cells - len(cards) * (14 if room.large else 10) - 4
    chef, by_bot = view.active or 0, play.me and play.me.is_played_by_host and play.my_turn
    title, says = _("Taste test: {name} would draw {count}"), _("{name} says it is")
    if play.my_turn and not by_bot:
        title, says = _("Taste test: you would draw {count}"), _("You say it is")
    says = says.format(name=_(STAND_IN) if by_bot else play.name(chef, cells - 11))
    title = title.format(name=play.name(chef, 10), count=view.draws(window.claim))
    caught, tasted = honesty(play.table.log, chef)
    record = _("caught {caught} of {tasted}").format(caught=caught, tasted=tasted) if tasted else ""
    word = _("Pair") if pair else card_name(Card(window.claim))
    headline = room.type(word, "gold" if pair else window.claim.value)
    portrait: Picture = ()
    if not (pair or word.isascii() or room.look.simple):  # Large type has no Chinese.
        portrait = art.picture(Card(window.claim), room.large)
    timer = _timer(play, window, max(headline[0].cell_length, 22))
    story = [Content.styled(says, "bold"), *headline, timer]
    if room.large:
        story.insert(0, Content.styled(record, "$bad" if caught else "$muted"))
    elif record:
        title += f" · {record}"
    tableau = [GAP, *cards, GAP, story, GAP, portrait]
    return Scene(title, tableau, *_offer(play, window), centred=room.large)


def _timer(play: Play, window: Window, cells: int) -> Content:
    left = play.left(window.ms_left)
    share = left / max(play.table.room.settings.window, window.ms_left / 1000, 0.001)
    count = Content.styled(" " + _("{seconds} s").format(seconds=ceil(left)).rjust(4), "bold")
    return bar(share, cells - count.cell_length, "$gold" if share > 0.3 else "$bad") + count


def _offer(play: Play, window: Window) -> tuple[Picture, list[tuple[str, str]]]:
    """The Taste button and what is at stake, or why there is none."""
    me = play.me
    if me and play.deciding:
        loss = ngettext(
            "Wrong: you lose your card.", "Wrong: you lose your {count} cards.", me.cards
        )
        loss = loss if me.cards else _("Wrong: you lose {points} points.")
        stakes = [
            (_("Right: you draw +1 next turn."), "$good"),
            (loss.format(count=me.cards, points=FINE), "$bad"),
        ]
        return _button(play), stakes
    if me is None:
        why = _("Will anybody taste it?")
    elif play.my_turn:
        why = _("Keep a straight face.")
    elif status(play.view, play.view.seat or 0) == "cannot_taste":
        return (), [(_(Reason.CANNOT_TASTE.text), "$muted")]
    elif play.answered and play.view.seat in window.waiting:
        why = _("Your answer is on its way.")
    else:
        why = _("You let this one go.")
    return framed([fit(Content.styled(why, "$muted"), BUTTON, "center")], "$line"), []


def _button(play: Play) -> Picture:
    if play.lock:
        label = fit(Content.styled(_("LOCKED: too early"), "$bad bold"), BUTTON, "center")
        return framed([label], "$bad", bottom=bar(play.lock / LOCK, BUTTON, "$bad"))
    label = Content.assemble("Ctrl+T ", (_("TASTE: it's a lie!"), "bold"))
    return framed([fit(label, BUTTON, "center").stylize("$flame reverse")], "$flame bold", DOUBLE)


def verdict(play: Play, reveal: Reveal, room: Scenery) -> Scene:
    tasted, large, simple = reveal.tasted, room.large, room.look.simple
    turned = (play.now - play.stage.since) / FLIP / 0.8 if room.look.motion else 1
    cards = [
        face_up(card, large, simple) if turned >= 1 else face_down(large, simple, round(turned, 1))
        for card in tasted.cards
    ]
    title, word, colour = _("Taste test: a lie"), _("Caught"), "bad"
    if tasted.honest:
        title, word, colour = _("Taste test: the truth"), _("Honest"), "good"
        truth = _("It really was {claim}.")
    elif tasted.claim is Claim.PAIR:
        truth = _("That is no pair.")
    else:
        truth = _("Not {claim}. It was {cards}.")
    truth = truth.format(claim=claim_name(tasted.claim), cards=card_names(tasted.cards))
    headline = room.type(word, colour, huge=len(cards) == 1)
    race = Content.styled(_race(play, reveal, 20 if large else 8), "$muted")
    story = [Content.styled(truth, "bold"), *headline, race]
    if large:
        story.insert(1, NOTHING)
    notes = [(cost, "") for cost in _costs(play, reveal)]
    return Scene(title, [GAP, *cards, GAP, story], notes=notes, centred=large)


def _race(play: Play, reveal: Reveal, name_cells: int) -> str:
    by_bot = by_stand_in(reveal.tasted, play.view.seat)
    name = _(STAND_IN) if by_bot else play.name(reveal.tasted.seat, name_cells)
    mine = reveal.tasted.seat == play.view.seat and not by_bot
    if not reveal.late:
        return _("You tasted it.") if mine else _("{name} tasted it.").format(name=name)
    margin = seconds(min(late.ms for late in reveal.late))
    text = _("You were first by {seconds} s.") if mine else _("{name} was first by {seconds} s.")
    return text.format(name=name, seconds=margin)


def _costs(play: Play, reveal: Reveal) -> list[str]:
    tasted, you = reveal.tasted, play.view.seat
    names = [play.name(seat, 12) for seat in range(len(play.names))]
    if tasted.honest:
        return [
            sentence(play.discreet(event), names, you)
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
