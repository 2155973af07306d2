"""The guided game's coach, who explains each step and names the next key to press."""

from collections import Counter

from stirfry.client.model.offers import moves
from stirfry.client.model.picks import DIGITS
from stirfry.client.model.play import Play
from stirfry.client.net.link import Notice
from stirfry.client.present.lesson import STEPS, TURNED_BACK, WON, Step, step_of
from stirfry.client.text.game import card_name, card_names, listed
from stirfry.client.text.i18n import _
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Cards, without

DRAIN = 2.1  # The claim's clock runs for this many seconds, and then waits for the learner.
_OWN = [step for step in STEPS if not step.pause]


class CoachedPlay(Play):
    @property
    def coach(self) -> tuple[str, str]:
        step = step_of(self.view)
        if step is None:
            press = _("Press {key}, or click “{button}”.")
            return _(WON), press.format(key="Enter", button=_("Go on"))
        why = _(step.advice).format(name=self.name(1, 8))
        if step.pause:
            return why, ""
        return why, f"{_OWN.index(step) + 1}/{len(_OWN)}  {_next_press(self, step)}"

    def tick(self) -> None:
        super().tick()
        if self.deciding:
            self.heard_at = max(self.heard_at, self.now - DRAIN)

    def hear(self, notice: Notice) -> None:
        super().hear(notice)
        if isinstance(notice, wire.Refused) and notice.code == TURNED_BACK:
            self.picked = ()
            self.guard.forget()  # The window is still open, and may be answered again.
            self.tell(_("Not this time, and no harm done. Try the move that is asked for above."))


def _next_press(play: Play, step: Step) -> str:
    """The one thing to press next, whatever the learner has pressed so far."""
    move = step.move
    if play.panel or (play.question and not (play.question == "claim" and _has_picked(play, move))):
        return _("To go back, press Esc or click Back.")
    if play.hidden:
        return _("Show your hand again: press V, or click Show.")
    match move:
        case wire.Challenge():
            return _("Call it a lie: press Ctrl+T, or click TASTE.")
        case wire.Pass():
            return _("Let it go: press Space, or click Pass.")
        case wire.EndTurn():
            return _choose(play, "end")
        case wire.Cook(cards=cards) if len(cards) > 3 and play.picked != cards:
            return _("Press B, or click Best dish, to pick the cards that score most.")
        case wire.Cook(cards=cards):
            return _pick(play, cards) or _choose(play, "cook")
        case wire.DiscardPair(cards=cards):
            return _pick(play, cards) or _choose(play, "discard")
        case wire.DiscardProtein(card=card, claim=claim):
            if play.question and play.chosen != f"claim-{claim}":
                text = _("Say that it is {card}: press {key}, or click {card} below your hand.")
                return text.format(card=card_name(claim), key=DIGITS[claim])
            return _pick(play, (card,)) or _choose(
                play, f"claim-{claim}" if play.question else "discard"
            )
        case wire.PutBack(cards=cards):
            return _pick(play, without(play.view.hand, cards)) or _choose(play, "keep")


def _has_picked(play: Play, move: wire.Move) -> bool:
    return isinstance(move, wire.DiscardProtein) and play.picked == (move.card,)


def _pick(play: Play, wanted: Cards) -> str:
    """How to get from the cards that are picked to those that are wanted, if they differ."""
    extra = list(Counter(play.picked) - Counter(wanted))
    missing = Counter(wanted) - Counter(play.picked)
    cards = extra[:1] or list(missing)
    if not cards:
        return ""
    if extra:
        text = _("Put {cards} down again: press {keys}, or click the card.")
    elif len(cards) > 1:
        text = _("Pick {cards}: press {keys}, or click them.")
    elif missing.total() > 1:
        text = _("Pick two {cards} cards: press {keys} twice, or click it twice.")
    elif cards[0] in play.picked:
        text = _("Pick the other one too: press {keys} again, or click the card.")
    else:
        text = _("Pick {cards}: press {keys}, or click the card.")
    return text.format(cards=card_names(cards), keys=listed(DIGITS[card] for card in cards))


def _choose(play: Play, action_id: str) -> str:
    if play.chosen == action_id:
        return _("Now press Enter, or click Confirm.")
    action = next(action for action in moves(play) if action.id == action_id)
    return _("Press {key}, or click “{button}”.").format(key=action.key, button=action.label)
