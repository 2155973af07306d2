"""What this player is offered right now, what each offer would send, and why it cannot."""

from collections.abc import Iterator

from stirfry.client.model import seating
from stirfry.client.model.action import Action
from stirfry.client.model.keys import Key
from stirfry.client.model.picks import DIGITS
from stirfry.client.model.play import Play
from stirfry.client.present.moves import UNUSED
from stirfry.client.text.game import card_name
from stirfry.client.text.i18n import _
from stirfry.protocol import messages
from stirfry.protocol.cards import DRAWS, PROTEINS, Card, Cards, Claim, is_true, without
from stirfry.protocol.refusals import Reason
from stirfry.protocol.rules import HAND, Variant, scored
from stirfry.protocol.scoring import dish_fault, dish_points
from stirfry.protocol.view import Discard, Phase, View


def offered(play: Play, shortcuts: bool = True) -> Iterator[Action]:
    """Every action that has a button. The `shortcuts` are the keys of a menu that is closed."""
    yield from (*answers(play), *moves(play))
    if play.question:
        return
    yield from (*tools(play), *corner(play))
    if play.panel == "menu":
        yield from seating.menu_actions(play)
    elif shortcuts and not play.coach:
        yield from (action for action in seating.menu_actions(play) if action.key.isalpha())


def find(play: Play, id: str) -> Action | None:
    return next((action for action in offered(play) if action.id == id), None) if id else None


def answers(play: Play) -> list[Action]:
    """The answers to the alert in the top row."""
    found = [Action("yes", Key.YES, play.alert.yes), Action("no", Key.NO, play.alert.no)]
    note = _("Press Enter to answer: {answer}")
    return [each._replace(note=note.format(answer=each.label)) for each in found if each.label]


def moves(play: Play) -> list[Action]:
    """The row under the hand."""
    view, me = play.view, play.me
    if play.question:
        return _replies(play)
    if not view.playing:
        label = _("Go on") if play.coach else _("See the recap")
        return [Action("recap", Key.ENTER, label)]
    if view.pause:
        return _paused(play)
    if me is None:
        rescue = seating.end_game(play) if play.is_rescuer else seating.while_waiting(play)
        return [*seating.for_watcher(play), *rescue]
    if play.my_move:
        return [_keep(play)] if view.phase is Phase.PUT_BACK else _turn(play)
    if not play.table.online:
        return []
    if me.idle:
        return [seating.come_back()]
    if play.my_turn:
        return seating.while_waiting(play)
    if me.passing:
        label, note = _("Stop passing"), _("You will be asked about each claim again.")
    else:
        label, note = _("Pass until my turn"), _("Every claim goes by you. The others see that.")
    doze = Action("doze", Key.AUTO_PASS, label, note, messages.AutoPass(not me.passing))
    if play.deciding:
        label = _("Locked") if play.lock else _("Pass: let it go")
        return [Action("pass", Key.PASS, label), doze]
    return [doze, *seating.while_waiting(play)]


def tools(play: Play) -> list[Action]:
    """The end of the bottom row."""
    found = [Action("chat", Key.CHAT, _("Chat")), Action("log", Key.LOG, _("Log"))]
    if play.table.may(messages.AskHint()):
        found.append(Action("hint", Key.HINT, _("Hint")))
    if play.me:
        found.append(Action("hide", Key.HIDE, _("Show") if play.hidden else _("Hide")))
    return found


def corner(play: Play) -> list[Action]:
    """The end of the top row. The guided game has no menu, as it has nobody to manage."""
    found = [Action("help", Key.HELP, _("Help")), Action("leave", Key.LEAVE, _("Leave"))]
    return found if play.coach else [Action("menu", Key.MENU, _("Menu")), *found]


def gain(play: Play, dish: Cards) -> int:
    """What this dish would add to the player's score."""
    view = play.view
    return scored(dish_points(dish), play.me.score if play.me else 0, view.target, view.variants)


def draws(view: View, claim: Claim) -> str:
    if view.draws(claim) < DRAWS[claim]:
        return _("draw {count} of {owed}").format(count=view.draws(claim), owed=DRAWS[claim])
    return _("draw {count}").format(count=DRAWS[claim])


def discards(play: Play) -> dict[Discard, Reason | None]:
    """Why each kind of discard is not possible now, whichever cards it names."""
    return {
        "pair": play.why_not(messages.DiscardPair(0, ())),
        "protein": play.why_not(messages.DiscardProtein(0, Card.SOY, Card.PORK)),
    }


def _turn(play: Play) -> list[Action]:
    best = play.view.best_dish()
    no_dish = _("No dish yet: it takes noodles and two other ingredients.")
    if Variant.BULLSEYE in play.view.variants and not best:
        no_dish = _("No dish in your hand would score.")
    pick_best = Action("best", Key.BEST, _("Best dish"), no_dish, possible=False)
    if best or play.hidden:
        pick_best = pick_best._replace(note=_("Pick the dish that scores most."), possible=True)
    end = Action("end", Key.END_TURN, _("End turn"), _("End your turn without cooking."))
    if not best:
        end = end._replace(request=messages.EndTurn(play.view.rev))
    return [pick_best, _cook(play), _discard(play), end]


def _cook(play: Play) -> Action:
    view, dish = play.view, play.picked
    if fault := dish_fault(dish):
        return Action("cook", Key.COOK, _("Cook"), _(fault.text), possible=False)
    points = gain(play, dish)
    unused = [kind for kind, why_not in discards(play).items() if not why_not]
    if not points:
        note = _("This misses the bullseye and scores nothing. Cook it anyway?")
    else:
        note = _(UNUSED["pair" in unused, "protein" in unused])
    label = _("Cook") if play.hidden else _("Cook for {points}").format(points=points)
    return Action("cook", Key.COOK, label, note, messages.Cook(view.rev, dish))


def _discard(play: Play) -> Action:
    view, cards, why_not = play.view, play.picked, discards(play)
    action = Action("discard", Key.DISCARD, _("Discard"), possible=False)
    if all(why_not.values()):
        why = _(Reason.CAUGHT.text) if view.caught else _("You have used both discards this turn.")
        return action._replace(note=why)
    if len(cards) not in (1, 2):
        return action._replace(note=_("Pick any two cards for a pair, or any one for a protein."))
    if reason := why_not["pair" if len(cards) == 2 else "protein"]:
        return action._replace(note=_(reason.text))
    if len(cards) == 1:
        note = _("Call this card chicken, pork or shrimp, true or not.")
        return Action("discard", Key.DISCARD, _("Discard as a protein"), note)
    label = _("Discard pair, {draw}").format(draw=draws(view, Claim.PAIR))
    request = messages.DiscardPair(view.rev, cards)
    return Action("discard", Key.DISCARD, label, _risk(play, Claim.PAIR), request)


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
        return Action("keep", Key.KEEP, label, _(Reason.KEEP_THREE.text), possible=False)
    request = messages.PutBack(view.rev, without(view.hand, play.picked))
    return Action(
        "keep", Key.KEEP, _("Keep these three"), _("The rest go back into the deck."), request
    )


def _paused(play: Play) -> list[Action]:
    found = [*seating.pause(play), *seating.end_game(play)]
    if play.me is None:
        queue, *seats = seating.for_watcher(play)
        found += seats if found else [queue, *seats]
    return found


def _replies(play: Play) -> list[Action]:
    view = play.view
    back = Action("back", Key.BACK, _("Back"))
    if play.question == "claim":
        return [*(_claim(play, protein) for protein in PROTEINS), back]
    return [
        Action("end_anyway", Key.END_TURN, _("End anyway"), "", messages.EndTurn(view.rev)),
        back,
    ]


def _claim(play: Play, protein: Card) -> Action:
    view, claim = play.view, Claim(protein)
    request = messages.DiscardProtein(view.rev, play.picked[0], protein)
    label = _("{claim}, {draw}").format(claim=card_name(protein), draw=draws(view, claim))
    return Action(protein.value, DIGITS[protein], label, _risk(play, claim), request)
