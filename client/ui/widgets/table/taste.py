"""The stage during a taste test: the open claim, the Taste button, and then the verdict."""

from math import ceil

from rich.cells import cell_len
from textual.content import Content

from stirfry.client.model.guard import LOCK
from stirfry.client.model.keys import Key
from stirfry.client.model.play import FLIP, Play
from stirfry.client.present.blocks import Actions
from stirfry.client.present.scene import Claimed, Moment
from stirfry.client.present.stage import truth_and_race
from stirfry.client.text.i18n import _
from stirfry.client.ui import art
from stirfry.client.ui.art import DOUBLE, NOTHING, Picture, bar, fit, framed
from stirfry.client.ui.widgets.table.buttons import clickable
from stirfry.client.ui.widgets.table.card import face_down, face_up
from stirfry.client.ui.widgets.table.scenes import GAP, Scene, Scenery
from stirfry.protocol.cards import Card, Claim

BUTTON = 27  # Cells inside the Taste button's border.


def claim(play: Play, claimed: Claimed, room: Scenery) -> Scene:
    pair = claimed.claim is Claim.PAIR
    cards = [face_down(room.large, room.look.simple)] * claimed.cards
    title = _("Taste test: {name} would draw {count}")
    if play.game.my_turn:
        title = _("Taste test: you would draw {count}")
    chef = play.name(play.view.active or 0, 10)
    title = title.format(name=chef, count=play.view.draws(claimed.claim))
    word = _("Pair") if pair else claimed.word
    headline = room.type(word, "gold" if pair else claimed.claim.value)
    portrait: Picture = ()
    if not (pair or word.isascii() or room.look.simple):  # Large type has no Chinese.
        portrait = art.picture(Card(claimed.claim), room.large)
    timer = _timer(play, claimed, max(headline[0].cell_length, 22))
    story = [Content.styled(claimed.says, "bold"), *headline, timer]
    if room.large:
        story.insert(0, Content.styled(claimed.record, "$muted"))
    elif claimed.record:
        title += f" · {claimed.record}"
    tableau = [GAP, *cards, GAP, story, GAP, portrait]
    return Scene(title, tableau, *_offer(play, claimed, room), centred=room.large)


def _timer(play: Play, claimed: Claimed, cells: int) -> Content:
    if play.is_practice:
        return NOTHING
    left = play.left(claimed.ms_left)
    share = 1000 * left / claimed.ms_whole
    count = Content.styled(" " + _("{seconds} s").format(seconds=ceil(left)).rjust(4), "bold")
    return bar(share, cells - count.cell_length, "$gold" if share > 0.3 else "$bad") + count


def _offer(play: Play, claimed: Claimed, room: Scenery) -> tuple[Picture, list[tuple[str, str]]]:
    """The Taste button and what is at stake, or why there is none."""
    if play.deciding:
        return _button(play), list(zip(claimed.stakes, ("$good", "$bad"), strict=True))
    if play.guesses and play.lock:
        return _button(play), []
    if play.guesses:
        return _guess_buttons(play.guesses, 24 if room.large else 12), []
    why = claimed.why_not if play.me else play.game.guessed
    why = why or _("Your answer is on its way.")
    if cell_len(why) > BUTTON:
        return (), [(why, "$muted")]
    return framed([fit(Content.styled(why, "$muted"), BUTTON, "center")], "$line"), []


def _button(play: Play) -> Picture:
    if play.lock:
        label = fit(Content.styled(_("LOCKED: too early"), "$bad bold"), BUTTON, "center")
        return framed([label], "$bad", bottom=bar(play.lock / LOCK, BUTTON, "$bad"))
    label = Content.assemble("Ctrl+T ", (_("TASTE: it's a lie!"), "bold"))
    return framed([fit(label, BUTTON, "center").stylize("$flame reverse")], "$flame bold", DOUBLE)


def _guess_buttons(guesses: Actions, cells: int) -> Picture:
    faces = []
    for guess, key, ink in zip(guesses, (Key.TASTE, Key.PASS), ("$flame", "$good"), strict=True):
        label = fit(Content.styled(guess.label, "bold"), cells, "center").stylize(f"{ink} reverse")
        face = framed([label], f"{ink} bold", DOUBLE, Content.styled(f" {key.label} ", "bold"))
        faces.append([clickable(row, guess.id) for row in face])
    return [Content(" ").join(rows) for rows in zip(*faces, strict=True)]


def verdict(play: Play, moment: Moment, room: Scenery) -> Scene:
    now, large, simple = play.situation, room.large, room.look.simple
    turned = (play.now - play.stage.since) / FLIP / 0.8 if room.look.motion else 1
    cards = [
        face_up(card, large, simple) if turned >= 1 else face_down(large, simple, round(turned, 1))
        for card in moment.cards
    ]
    title, word, colour = _("Taste test: a lie"), _("Caught"), "bad"
    if moment.kind == "honest":
        title, word, colour = _("Taste test: the truth"), moment.heading, "good"
    headline = room.type(word, colour, huge=len(cards) == 1)
    truth, race = truth_and_race(now, moment.id)
    story = [Content.styled(truth, "bold"), *headline, Content.styled(race, "$muted")]
    if large:
        story.insert(1, NOTHING)
    notes = [(play.worded(line), "") for line in moment.lines]
    return Scene(title, [GAP, *cards, GAP, story], notes=notes, centred=large)
