"""What this player is offered right now, what each offer would send, and why it cannot."""

from typing import NamedTuple

from stirfry.client.model.picks import DIGITS
from stirfry.client.model.play import Play
from stirfry.client.text.game import card_name
from stirfry.client.text.i18n import _
from stirfry.client.text.names import short_name
from stirfry.protocol import messages
from stirfry.protocol.cards import DRAWS, PROTEINS, Card, Cards, Claim, is_true, without
from stirfry.protocol.refusals import Reason
from stirfry.protocol.rules import HAND, Variant, scored
from stirfry.protocol.scoring import dish_fault, dish_points
from stirfry.protocol.view import Phase, View


class Action(NamedTuple):
    id: str
    key: str
    label: str
    note: str = ""  # What pressing it would do, or why that is not possible.
    request: messages.Request | None = None
    possible: bool = True
    at_once: bool = False  # Its key presses it; any other only chooses it, for Enter to press.


def offered(play: Play) -> list[Action]:
    """Every action that a key can choose."""
    return moves(play) if play.question else [*moves(play), *tools(play), *corner(play)]


def find(play: Play, id: str) -> Action | None:
    return next((action for action in offered(play) if action.id == id), None)


def moves(play: Play) -> list[Action]:
    """The row under the hand."""
    view, me = play.view, play.me
    if play.question:
        return _answers(play)
    if not view.playing:
        label = _("Go on") if play.coach else _("See the recap")
        return [Action("recap", "Enter", label, at_once=True)]
    if me is None:
        return _spectator(play)
    if view.pause:
        return _paused(play)
    if play.my_move:
        return [_keep(play)] if view.phase is Phase.PUT_BACK else _turn(play)
    if play.my_turn:
        return []
    if me.passing:
        label, note = _("Stop passing"), _("You will be asked about each claim again.")
    else:
        label, note = _("Pass until my turn"), _("Every claim goes by you. The others see that.")
    doze = Action("doze", "Z", label, note, messages.AutoPass(not me.passing))
    if play.deciding:
        label = _("Locked") if play.lock else _("Pass: let it go")
        return [Action("pass", _("Space"), label, at_once=True), doze]
    return [doze]


def tools(play: Play) -> list[Action]:
    """The end of the bottom row."""
    found = [Action("chat", "/", _("Chat")), Action("log", "L", _("Log"))]
    if play.me and play.table.room.settings.hints:
        found.append(Action("hint", "H", _("Hint")))
    if play.me:
        found.append(Action("hide", "V", _("Show") if play.hidden else _("Hide")))
    return [action._replace(at_once=True) for action in found]


def corner(play: Play) -> list[Action]:
    """The end of the top row."""
    found = [
        Action("help", "?", _("Help"), at_once=True),
        Action("leave", "Ctrl+Q", _("Leave"), at_once=True),
    ]
    if play.table.owns and play.view.playing and play.table.online and not play.view.pause:
        note = _("Pause the game for everyone. You can then end it early.")
        found.insert(0, Action("pause", "P", _("Pause"), note, messages.PauseGame()))
    return found


def gain(play: Play, dish: Cards) -> int:
    """What this dish would add to the player's score."""
    view = play.view
    return scored(dish_points(dish), play.me.score if play.me else 0, view.target, view.variants)


def draws(view: View, claim: Claim) -> str:
    if view.draws(claim) < DRAWS[claim]:
        return _("draw {count} of {owed}").format(count=view.draws(claim), owed=DRAWS[claim])
    return _("draw {count}").format(count=DRAWS[claim])


def _turn(play: Play) -> list[Action]:
    best = play.view.best_dish()
    no_dish = _("No dish yet: it takes noodles and two other ingredients.")
    if Variant.BULLSEYE in play.view.variants and not best:
        no_dish = _("No dish in your hand would score.")
    pick_best = Action("best", "B", _("Best dish"), no_dish, possible=False, at_once=True)
    if best or play.hidden:
        pick_best = pick_best._replace(note=_("Pick the dish that scores most."), possible=True)
    end = Action("end", "E", _("End turn"), _("End your turn without cooking."))
    if not best:
        end = end._replace(request=messages.EndTurn(play.view.rev))
    return [pick_best, _cook(play), _discard(play), end]


def _cook(play: Play) -> Action:
    view, dish = play.view, play.picked
    if fault := dish_fault(dish):
        return Action("cook", "C", _("Cook"), _(fault.text), possible=False)
    points = gain(play, dish)
    unused = set() if view.caught else {"pair", "protein"} - set(view.used)
    if not points:
        note = _("This misses the bullseye and scores nothing. Cook it anyway?")
    elif len(unused) == 2:
        note = _("Cooking ends your turn, with both discards unused.")
    elif unused == {"pair"}:
        note = _("Cooking ends your turn, with your pair discard unused.")
    elif unused:
        note = _("Cooking ends your turn, with your protein discard unused.")
    else:
        note = _("Cooking ends your turn.")
    label = _("Cook") if play.hidden else _("Cook for {points}").format(points=points)
    return Action("cook", "C", label, note, messages.Cook(view.rev, dish))


def _discard(play: Play) -> Action:
    view, cards = play.view, play.picked
    if view.caught:
        why = _(Reason.CAUGHT.text)
    elif len(view.used) == 2:
        why = _("You have used both discards this turn.")
    elif len(cards) == 1 and "protein" in view.used:
        why = _(Reason.PROTEIN_USED.text)
    elif len(cards) == 2 and "pair" in view.used:
        why = _(Reason.PAIR_USED.text)
    elif len(cards) == 1:
        note = _("Call this card chicken, pork or shrimp, true or not.")
        return Action("discard", "D", _("Discard as a protein"), note)
    elif len(cards) == 2:
        label = _("Discard pair, {draw}").format(draw=draws(view, Claim.PAIR))
        request = messages.DiscardPair(view.rev, cards)
        return Action("discard", "D", label, _risk(play, Claim.PAIR), request)
    else:
        why = _("Pick any two cards for a pair, or any one for a protein.")
    return Action("discard", "D", _("Discard"), why, possible=False)


def _risk(play: Play, claim: Claim) -> str:
    if play.hidden:
        return _("If a lie is caught, you draw no more this turn.")
    if is_true(claim, play.picked):
        return _("True. Whoever tastes it pays for the doubt.")
    return _("Not true. If caught, you draw no more this turn.")


def _keep(play: Play) -> Action:
    view = play.view
    if len(play.picked) != HAND:
        label = _("Keep three: {count} picked").format(count=len(play.picked))
        return Action("keep", "K", label, _(Reason.KEEP_THREE.text), possible=False)
    request = messages.PutBack(view.rev, without(view.hand, play.picked))
    return Action("keep", "K", _("Keep these three"), _("The rest go back into the deck."), request)


def _paused(play: Play) -> list[Action]:
    found = []
    if play.table.owns or (play.view.pause and play.view.pause.why != "owner"):
        found.append(Action("go_on", "G", _("Go on"), _("Play goes on now."), messages.GoOn()))
    if play.table.owns:
        found.append(
            Action("abandon", "X", _("End the game"), _("End it with no winner."), at_once=True)
        )
    return found


def _spectator(play: Play) -> list[Action]:
    room = play.table.room
    queued = room.you in room.queue
    label = _("Just watch") if queued else _("Play next game")
    note = _("Give up your place.") if queued else _("You get a free seat when this game ends.")
    found = [Action("sit", "S", label, note, messages.Sit(not queued))]
    away = [(seat, p.name) for seat, p in enumerate(play.view.players, 1) if not p.connected]
    for seat, name in away:
        label = _("Ask for {name}'s seat").format(name=short_name(name, 8))
        note = _("Ask the owner to let you play in place of {name}.").format(name=name)
        label = label if len(away) <= 2 else short_name(name, 6)
        found.append(Action(f"ask{seat}", str(seat), label, note, messages.AskSeat(name)))
    return found


def _answers(play: Play) -> list[Action]:
    view = play.view
    back = Action("back", "Esc", _("Back"), at_once=True)
    if play.question == "claim":
        return [*(_claim(play, protein) for protein in PROTEINS), back]
    return [Action("end_anyway", "E", _("End anyway"), "", messages.EndTurn(view.rev)), back]


def _claim(play: Play, protein: Card) -> Action:
    view, claim = play.view, Claim(protein)
    request = messages.DiscardProtein(view.rev, play.picked[0], protein)
    label = _("{claim}, {draw}").format(claim=card_name(protein), draw=draws(view, claim))
    return Action(protein.value, DIGITS[protein], label, _risk(play, claim), request)
