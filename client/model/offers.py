"""The table's rows of buttons: the presenter's actions, and those that only a terminal has."""

from collections.abc import Iterator

from msgspec.structs import replace

from stirfry.client.model.button import Button, buttons_for, own_button
from stirfry.client.model.keys import Key
from stirfry.client.model.play import Play
from stirfry.client.present.blocks import Action
from stirfry.client.present.scene import Moves
from stirfry.client.text.i18n import _
from stirfry.protocol.cards import PROTEINS, Claim
from stirfry.protocol.seats import SLOW_AFTER

_ORDER = "best", "cook", "discard", "end", "keep"


def offered(play: Play, shortcuts: bool = True) -> Iterator[Button]:
    """Every button. The `shortcuts` are the keys of a menu that is closed."""
    yield from (*answers(play), *moves(play))
    if play.question:
        return
    yield from (*tools(play), *corner(play))
    if play.panel == "menu":
        yield from menu(play)
    elif shortcuts and not play.coach:
        yield from (button for button in menu(play) if button.key.isalpha())


def find(play: Play, id: str) -> Button | None:
    return next((button for button in offered(play) if button.id == id), None) if id else None


def menu(play: Play) -> list[Button]:
    return [button for row in play.presented.menu for button in row.buttons]


def answers(play: Play) -> list[Button]:
    """The answers to the alert in the top row."""
    note, given = _("Press Enter to answer: {answer}"), (play.alert.yes, play.alert.no)
    return [
        Button(Action(id, each.label, about=note.format(answer=each.label)), key)
        for id, key, each in zip(("yes", "no"), (Key.YES, Key.NO), given, strict=True)
        if each
    ]


def moves(play: Play) -> list[Button]:
    """The row under the hand."""
    game = play.game
    if not play.view.playing:
        return [own_button("recap", Key.ENTER, _("Go on") if play.coach else _("See the recap"))]
    if game.moves:
        return _replies(play, game.moves) if play.question else _turn(play)
    if not play.table.online:
        return []
    slow = play.now - play.moved_at >= SLOW_AFTER
    found = buttons_for(replace(a, detail="") for a in game.actions if slow or not a.once_slow)
    if game.paused:
        ending = [button for button in menu(play) if button.id == "abandon"]
        return [*buttons_for(game.paused.actions), *ending, *(() if play.me else found)]
    if play.deciding:
        label = _("Locked") if play.lock else _("Pass: let it go")
        return [own_button("pass", Key.PASS, label), *([] if play.is_practice else found)]
    keys = zip(play.guesses, (Key.TASTE, Key.PASS), strict=False)
    return [*(own_button(guess.id, key, guess.label) for guess, key in keys), *found]


def tools(play: Play) -> list[Button]:
    """The end of the bottom row."""
    found = [own_button("chat", Key.CHAT, _("Chat")), own_button("log", Key.LOG, _("Log"))]
    if play.is_practice:
        return found[1:]
    if play.game.hints:
        found.append(own_button("hint", Key.HINT, _("Hint")))
    if play.me:
        found.append(own_button("hide", Key.HIDE, _("Show") if play.hidden else _("Hide")))
    return found


def corner(play: Play) -> list[Button]:
    """The end of the top row. The guided game has no menu, as it has nobody to manage."""
    found = [own_button("help", Key.HELP, _("Help")), own_button("leave", Key.LEAVE, _("Leave"))]
    return found if play.coach else [own_button("menu", Key.MENU, _("Menu")), *found]


def _turn(play: Play) -> list[Button]:
    pick = play.presented.turn.pick(play.picked)
    notes = {
        "best": _("Pick the dish that scores most."),
        "cook": pick.lines[0] if pick.points == 0 and not play.hidden else pick.advice,
        "discard": _("Call this card chicken, pork or shrimp, true or not."),
        "end": _("End your turn without cooking."),
        "keep": pick.advice,
    }
    if len(play.picked) == 2:
        notes["discard"] = play.worded(play.presented.turn.risk(Claim.PAIR, play.picked))
    actions = sorted(pick.actions, key=lambda action: _ORDER.index(action.id))
    if pick.points is not None and not play.hidden:
        label = _("Cook for {points}").format(points=pick.points)
        actions = [replace(a, label=label, detail="") if a.id == "cook" else a for a in actions]
    return buttons_for(_move(play, each, notes[each.id]) for each in actions)


def _replies(play: Play, moves: Moves) -> list[Button]:
    if play.question == "claim":
        risks = (play.presented.turn.risk(Claim(each), play.picked) for each in PROTEINS)
        claims = zip(moves.claims, risks, strict=True)
        actions = [_move(play, claim, play.worded(risk)) for claim, risk in claims]
    else:
        actions = [_move(play, moves.end, "")] if moves.end else []
    return [*buttons_for(actions), own_button("back", Key.BACK, _("Back"))]


def _move(play: Play, action: Action, note: str) -> Action:
    """The action with its note and its request. While the hand is hidden it tells nothing of it."""
    if play.hidden and action.id == "best":
        action = replace(action, why_not="")
    elif play.hidden and action.id == "cook":
        action = replace(
            action, detail="", why_not=action.why_not and _("These cards are no dish.")
        )
    elif play.hidden and action.id == "end":
        action = replace(action, opens="end")
    if action.why_not or action.opens or action.id == "best":
        return replace(action, about=note)
    return replace(action, about=note, sends=(play.presented.turn.request(action.id, play.picked),))
