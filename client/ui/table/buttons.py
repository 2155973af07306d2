"""What this player is offered right now, what each offer would send, and why it cannot."""

from typing import NamedTuple

from stirfry.client.text.game import card_name
from stirfry.client.text.i18n import _
from stirfry.client.ui.ink import cut
from stirfry.client.ui.table.state import TableState
from stirfry.protocol import messages
from stirfry.protocol.cards import DRAWS, PROTEINS, Card, Cards, Claim, is_true, without
from stirfry.protocol.refusals import Reason
from stirfry.protocol.rules import HAND, Variant, scored
from stirfry.protocol.scoring import dish_fault, dish_points
from stirfry.protocol.view import Phase, View

DIGITS = {card: str(place) for place, card in enumerate(Card, start=1)}


class Button(NamedTuple):
    id: str
    key: str
    label: str
    note: str = ""  # What pressing it would do, or why that is not possible.
    request: messages.Request | None = None
    possible: bool = True
    at_once: bool = False  # Its key presses it; any other only chooses it, for Enter to press.


def offered(state: TableState) -> list[Button]:
    """Every button, in the order of Tab."""
    if state.question:
        return actions(state)
    return [*actions(state), *seat_request(state), *tools(state), *corner(state)]


def actions(state: TableState) -> list[Button]:
    """The row under the hand."""
    view, me = state.view, state.me
    if state.question:
        return _answers(state)
    if not view.playing:
        label = _("Go on") if state.coach else _("See the recap")
        return [Button("recap", "Enter", label, at_once=True)]
    if me is None:
        return _spectator(state)
    if view.pause:
        return _paused(state)
    if state.my_move:
        return [_keep(state)] if view.phase is Phase.PUT_BACK else _turn(state)
    if state.my_turn:
        return []
    if me.passing:
        label, note = _("Stop passing"), _("You will be asked about each claim again.")
    else:
        label, note = _("Pass until my turn"), _("Every claim goes by you. The others see that.")
    doze = Button("doze", "Z", label, note, messages.AutoPass(not me.passing))
    if state.deciding:
        return [Button("pass", _("Space"), _("Pass: let it go"), at_once=True), doze]
    return [doze]


def tools(state: TableState) -> list[Button]:
    """The end of the bottom row."""
    found = [Button("chat", "/", _("Chat")), Button("log", "L", _("Log"))]
    if state.me and state.sitting.room.settings.hints:
        found.append(Button("hint", "H", _("Hint")))
    if state.me:
        found.append(Button("hide", "V", _("Show") if state.hidden else _("Hide")))
    return [button._replace(at_once=True) for button in found]


def corner(state: TableState) -> list[Button]:
    """The end of the top row."""
    found = [
        Button("help", "?", _("Help"), at_once=True),
        Button("leave", "Ctrl+Q", _("Leave"), at_once=True),
    ]
    if state.owner and state.view.playing and state.sitting.online and not state.view.pause:
        note = _("Pause the game for everyone. You can then end it early.")
        found.insert(0, Button("pause", "P", _("Pause"), note, messages.PauseGame()))
    return found


def seat_request(state: TableState) -> list[Button]:
    if not state.owner or not state.sitting.room.requests:
        return []
    asked = state.sitting.room.requests[0]
    yes = _("{name} takes over the hand and score of {owner}.")
    no = _("{name} keeps watching.").format(name=asked.name)
    yes = yes.format(name=asked.name, owner=asked.seat_of)
    return [
        Button("approve", "Y", _("Yes"), yes, messages.AnswerSeat(asked.name, approve=True)),
        Button("decline", "N", _("No"), no, messages.AnswerSeat(asked.name, approve=False)),
    ]


def gain(state: TableState, dish: Cards) -> int:
    """What this dish would add to the player's score."""
    view = state.view
    return scored(dish_points(dish), state.me.score if state.me else 0, view.target, view.variants)


def draws(view: View, claim: Claim) -> str:
    if view.draws(claim) < DRAWS[claim]:
        return _("draw {count} of {owed}").format(count=view.draws(claim), owed=DRAWS[claim])
    return _("draw {count}").format(count=DRAWS[claim])


def _turn(state: TableState) -> list[Button]:
    best = state.view.best_dish()
    no_dish = _("No dish yet: it takes noodles and two other ingredients.")
    if Variant.BULLSEYE in state.view.variants and not best:
        no_dish = _("No dish in your hand would score.")
    pick_best = Button("best", "B", _("Best dish"), no_dish, possible=False, at_once=True)
    if best or state.hidden:
        pick_best = pick_best._replace(note=_("Pick the dish that scores most."), possible=True)
    end = Button("end", "E", _("End turn"), _("End your turn without cooking."))
    if not best:
        end = end._replace(request=messages.EndTurn(state.view.rev))
    return [pick_best, _cook(state), _discard(state), end]


def _cook(state: TableState) -> Button:
    view, dish = state.view, state.picked
    if fault := dish_fault(dish):
        return Button("cook", "C", _("Cook"), _(fault.text), possible=False)
    points = gain(state, dish)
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
    label = _("Cook") if state.hidden else _("Cook for {points}").format(points=points)
    return Button("cook", "C", label, note, messages.Cook(view.rev, dish))


def _discard(state: TableState) -> Button:
    view, cards = state.view, state.picked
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
        return Button("discard", "D", _("Discard as a protein"), note)
    elif len(cards) == 2:
        label = _("Discard pair, {draw}").format(draw=draws(view, Claim.PAIR))
        request = messages.DiscardPair(view.rev, cards)
        return Button("discard", "D", label, _risk(state, Claim.PAIR), request)
    else:
        why = _("Pick any two cards for a pair, or any one for a protein.")
    return Button("discard", "D", _("Discard"), why, possible=False)


def _risk(state: TableState, claim: Claim) -> str:
    if state.hidden:
        return _("If a lie is caught, you draw no more this turn.")
    if is_true(claim, state.picked):
        return _("True. Whoever tastes it pays for the doubt.")
    return _("Not true. If caught, you draw no more this turn.")


def _keep(state: TableState) -> Button:
    view = state.view
    if len(state.picked) != HAND:
        label = _("Keep three: {count} picked").format(count=len(state.picked))
        return Button("keep", "K", label, _(Reason.KEEP_THREE.text), possible=False)
    request = messages.PutBack(view.rev, without(view.hand, state.picked))
    return Button("keep", "K", _("Keep these three"), _("The rest go back into the deck."), request)


def _paused(state: TableState) -> list[Button]:
    found = []
    if state.owner or (state.view.pause and state.view.pause.why != "owner"):
        found.append(Button("go_on", "G", _("Go on"), _("Play goes on now."), messages.GoOn()))
    if state.owner:
        found.append(Button("abandon", "X", _("End the game"), _("End it with no winner.")))
    return found


def _spectator(state: TableState) -> list[Button]:
    room = state.sitting.room
    queued = room.you in room.queue
    label = _("Just watch") if queued else _("Play next game")
    note = _("Give up your place.") if queued else _("You get a free seat when this game ends.")
    found = [Button("sit", "S", label, note, messages.Sit(not queued))]
    away = [(seat, p.name) for seat, p in enumerate(state.view.players, 1) if not p.connected]
    for seat, name in away:
        label = _("Ask for {name}'s seat").format(name=cut(name, 8))
        note = _("Ask the owner to let you play in place of {name}.").format(name=name)
        label = label if len(away) <= 2 else cut(name, 6)
        found.append(Button(f"ask{seat}", str(seat), label, note, messages.AskSeat(name)))
    return found


def _answers(state: TableState) -> list[Button]:
    view = state.view
    back = Button("back", "Esc", _("Back"), at_once=True)
    if state.question == "claim":
        return [*(_claim(state, protein) for protein in PROTEINS), back]
    if state.question == "end":
        return [Button("end_anyway", "E", _("End anyway"), "", messages.EndTurn(view.rev)), back]
    if state.question == "abandon":
        return [Button("abandon_now", "Y", _("End the game"), "", messages.Abandon()), back]
    if state.hosts_others:
        return [
            Button("close", "C", _("Close the table for all"), at_once=True),
            Button("quit", "Y", _("Leave it running"), at_once=True),
            back,
        ]
    leave = "close" if state.sitting.hosting else "quit"
    return [Button(leave, "Y", _("Leave"), at_once=True), back]


def _claim(state: TableState, protein: Card) -> Button:
    view, claim = state.view, Claim(protein)
    request = messages.DiscardProtein(view.rev, state.picked[0], protein)
    label = _("{claim}, {draw}").format(claim=card_name(protein), draw=draws(view, claim))
    return Button(protein.value, DIGITS[protein], label, _risk(state, claim), request)
