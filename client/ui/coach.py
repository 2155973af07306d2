"""The real table, with a coach who explains each step and names the next key to press."""

from collections import Counter

from stirfry.client.model.lesson import STEPS, TURNED_BACK, WON, Step, step_of
from stirfry.client.net.link import Notice
from stirfry.client.text.game import card_name, card_names, listed
from stirfry.client.text.i18n import _
from stirfry.client.ui.table.buttons import DIGITS, actions
from stirfry.client.ui.table.screen import TableScreen
from stirfry.client.ui.table.seats import short_name
from stirfry.client.ui.table.state import TableState
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Cards, without

DRAIN = 2.1  # Seconds for which a window's bar runs down, before it waits for the learner.
_OWN = [step for step in STEPS if not step.pause]


class CoachedTable(TableScreen):
    def redraw(self) -> None:
        state = self.state
        if state.deciding:
            state.heard_at = max(state.heard_at, state.clock() - DRAIN)
        state.coach = advice(state)
        super().redraw()

    def _hear(self, notice: Notice) -> None:
        if not (isinstance(notice, wire.Refused) and notice.code == TURNED_BACK):
            super()._hear(notice)
            return
        self.state.picked = ()
        self.state.guard.forget()  # The window is still open, and may be answered again.
        self.state.tell(_("Not this time, and no harm done. Try the move that is asked for above."))
        self.redraw()


def advice(state: TableState) -> str:
    """Why, and on a line of its own, what to press."""
    step = step_of(state.view)
    if step is None:
        return (
            _(WON)
            + "\n"
            + _("Press {key}, or click “{button}”.").format(key="Enter", button=_("Go on"))
        )
    why = _(step.advice).format(name=short_name(state.names[1], 8))
    if step.pause:
        return why
    return f"{why}\n{_OWN.index(step) + 1}/{len(_OWN)}  {_next_press(state, step)}"


def _next_press(state: TableState, step: Step) -> str:
    """One thing at a time, from wherever the learner has got to."""
    move = step.move
    if state.question and not (state.question == "claim" and _has_picked(state, move)):
        return _("To go back, press Esc or click Back.")
    if state.hidden:
        return _("Show your hand again: press V, or click Show.")
    match move:
        case wire.Challenge():
            return _("Call it a lie: press Ctrl+T, or click TASTE.")
        case wire.Pass():
            return _("Let it go: press Space, or click Pass.")
        case wire.EndTurn():
            return _choose(state, "end")
        case wire.Cook(cards=cards) if len(cards) > 3 and state.picked != cards:
            return _("Press B, or click Best dish, to pick the cards that score most.")
        case wire.Cook(cards=cards):
            return _pick(state, cards) or _choose(state, "cook")
        case wire.DiscardPair(cards=cards):
            return _pick(state, cards) or _choose(state, "discard")
        case wire.DiscardProtein(card=card, claim=claim):
            if state.question and state.chosen != claim:
                text = _("Say that it is {card}: press {key}, or click {card} below your hand.")
                return text.format(card=card_name(claim), key=DIGITS[claim])
            return _pick(state, (card,)) or _choose(state, claim if state.question else "discard")
        case wire.PutBack(cards=cards):
            return _pick(state, without(state.view.hand, cards)) or _choose(state, "keep")


def _has_picked(state: TableState, move: wire.Move) -> bool:
    return isinstance(move, wire.DiscardProtein) and state.picked == (move.card,)


def _pick(state: TableState, wanted: Cards) -> str:
    """How to get from the cards that are picked to those that are wanted, if they differ."""
    extra = list(Counter(state.picked) - Counter(wanted))
    missing = Counter(wanted) - Counter(state.picked)
    cards = extra[:1] or list(missing)
    if not cards:
        return ""
    if extra:
        text = _("Put {cards} down again: press {keys}, or click the card.")
    elif len(cards) > 1:
        text = _("Pick {cards}: press {keys}, or click them.")
    elif missing.total() > 1:
        text = _("Pick two {cards} cards: press {keys} twice, or click it twice.")
    elif cards[0] in state.picked:
        text = _("Pick the other one too: press {keys} again, or click the card.")
    else:
        text = _("Pick {cards}: press {keys}, or click the card.")
    return text.format(cards=card_names(cards), keys=listed(DIGITS[card] for card in cards))


def _choose(state: TableState, button_id: str) -> str:
    if state.chosen == button_id:
        return _("Now press Enter, or click Confirm.")
    button = next(button for button in actions(state) if button.id == button_id)
    return _("Press {key}, or click “{button}”.").format(key=button.key, button=button.label)
