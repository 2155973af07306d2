"""The reader's own move: what each pick of cards could do, and the request that does it."""

from functools import lru_cache
from itertools import product

from msgspec.structs import replace

from stirfry.client.present.blocks import Action, Actions, Line, Private
from stirfry.client.present.scene import Moves, Pick
from stirfry.client.present.situation import Situation
from stirfry.client.text.game import claim_name
from stirfry.client.text.i18n import N_, _
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import DRAWS, PROTEINS, Card, Cards, Claim, in_order, is_true, without
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.rules import HAND, scored
from stirfry.protocol.scoring import dish_fault, dish_points, dishes
from stirfry.protocol.view import Phase, View

# Both are keyed by whether a pair, and whether a protein, can still be discarded.
TO_PICK = {
    (False, False): N_("Tap 3 to 5 cards to cook, or end the turn."),
    (True, False): N_("Tap 2 cards to discard and draw, or 3 to 5 to cook."),
    (False, True): N_("Tap 1 card to discard and draw, or 3 to 5 to cook."),
    (True, True): N_("Tap 1 or 2 cards to discard and draw, or 3 to 5 to cook."),
}
UNUSED = {
    (False, False): N_("Cooking ends your turn."),
    (True, False): N_("Cooking ends your turn, with your pair discard unused."),
    (False, True): N_("Cooking ends your turn, with your protein discard unused."),
    (True, True): N_("Cooking ends your turn, with both discards unused."),
}
RISK = N_("If a lie is caught, you draw no more this turn.")
UNTRUE = N_("Not true. If caught, you draw no more this turn.")


def why_no_move(now: Situation) -> str:
    keeping = now.view.phase is Phase.PUT_BACK
    return now.why_not(wire.PutBack(0, ()) if keeping else wire.EndTurn(0))


def gain(view: View, dish: Cards) -> int:
    """What this dish would add to the reader's score."""
    return scored(dish_points(dish), view.me.score if view.me else 0, view.target, view.variants)


def draws(view: View, claim: Claim) -> str:
    text = _("draw {count} of {owed}") if view.draws(claim) < DRAWS[claim] else _("draw {count}")
    return text.format(count=view.draws(claim), owed=DRAWS[claim])


class Turn:
    """A move that is the reader's to make. Its actions send what `request` makes of the picks."""

    def __init__(self, now: Situation) -> None:
        self.view = view = now.view
        self.best = view.best_dish() or ()
        self.no_pair = now.why_not(wire.DiscardPair(0, ()))
        self.no_protein = now.why_not(wire.DiscardProtein(0, Card.SOY, Card.PORK))

    def pick(self, cards: Cards) -> Pick:
        """`cards` are in order. An action that `opens` leads on to `claims`, or to `ending`."""
        if self.view.phase is Phase.PUT_BACK:
            keep = (self._keep(cards),)
            return Pick(keep, _("The rest go back into the deck."), (_("Cards to keep"),))
        fault, left = dish_fault(cards), (not self.no_pair, not self.no_protein)
        discard = self._discard(cards)
        end = Action("end", _("End turn"), opens="end" if self.best else "")
        actions = discard, self._best(), self._cook(cards, fault), end
        if fault:
            return Pick(actions, _(TO_PICK[left]), self._no_dish(cards, fault, discard.why_not))
        return Pick(actions, _(UNUSED[left]), self._dish(cards), gain(self.view, cards))

    def claims(self) -> Actions:
        """What one picked card can be called."""
        claims = map(Claim, PROTEINS)
        return tuple(
            Action(f"claim-{c}", claim_name(c), detail=draws(self.view, c)) for c in claims
        )

    def ending(self) -> Line:
        """A hidden hand is always asked, so that the question does not show that it has a dish."""
        hidden = _("End your turn without cooking.")
        if not self.best:
            return hidden
        text = _("You could cook for {points}. End your turn anyway?")
        return Private(text.format(points=gain(self.view, self.best)), hidden)

    def risk(self, claim: Claim, cards: Cards) -> Private:
        """What may come of making this claim with these cards."""
        true = _("True. Whoever tastes it pays for the doubt.")
        return Private(true if is_true(claim, cards) else _(UNTRUE), _(RISK))

    def request(self, action: str, cards: Cards) -> wire.TurnMove:
        """The move that this action makes with these cards of the hand. Raises Refusal."""
        rev = self.view.rev
        match action.split("-"):
            case ["cook"]:
                return wire.Cook(rev, cards)
            case ["discard"]:
                return wire.DiscardPair(rev, cards)
            case ["claim", protein] if protein in PROTEINS and len(cards) == 1:
                return wire.DiscardProtein(rev, cards[0], Card(protein))
            case ["keep"]:
                return wire.PutBack(rev, without(self.view.hand, cards))
            case ["end", *_anyway]:
                return wire.EndTurn(rev)
        raise Refusal(Reason.UNKNOWN)

    def _keep(self, cards: Cards) -> Action:
        keep = Action("keep", _("Keep these three"), detail=f"{len(cards)}/{HAND}", main=True)
        return keep if len(cards) == HAND else replace(keep, why_not=_(Reason.KEEP_THREE.text))

    def _discard(self, cards: Cards) -> Action:
        view, label = self.view, _("Call a pair") if len(cards) == 2 else _("Discard")
        if self.no_pair and self.no_protein:
            why_not = self.no_pair if view.caught else _("You have used both discards this turn.")
        elif len(cards) in (1, 2):
            why_not = self.no_pair if len(cards) == 2 else self.no_protein
        else:
            why_not = _("Pick any two cards for a pair, or any one for a protein.")
        if why_not:
            return Action("discard", label, why_not=why_not, main=True)
        if len(cards) == 1:
            return Action("discard", label, opens="claim", main=True)
        return Action("discard", label, detail=draws(view, Claim.PAIR), main=True)

    def _best(self) -> Action:
        why_not = _("No dish yet: it takes noodles and two other ingredients.")
        if dishes(self.view.hand):
            why_not = "" if self.best else _("No dish in your hand would score.")
        return Action("best", _("Best dish"), picks=self.best, why_not=why_not)

    def _cook(self, cards: Cards, fault: Reason | None) -> Action:
        if fault:
            why_not = _(fault.text) if cards else _("Cook 3-5 different cards, with noodles.")
            return Action("cook", _("Cook"), why_not=why_not, main=True)
        return Action("cook", _("Cook"), detail=f"+{gain(self.view, cards)}", main=True)

    def _dish(self, cards: Cards) -> tuple[str, ...]:
        points, best = gain(self.view, cards), gain(self.view, self.best)
        total = points + (self.view.me.score if self.view.me else 0)
        first = _("Takes you to {score}.") if points else _("Misses the bullseye.")
        better = (_("Your best is {points}.").format(points=best),) if best > points else ()
        return first.format(score=total), *better

    def _no_dish(self, cards: Cards, fault: Reason, no_discard: str) -> tuple[str, ...]:
        if not cards:
            return ()
        if len(cards) > 2:
            return (_(fault.text),)
        if no_discard:
            return no_discard, _(fault.text)
        if len(cards) == 1:
            return _("Any one card can be discarded as a protein."), _(
                "You may lie: any cards will do."
            )
        untrue = () if is_true(Claim.PAIR, cards) else (_(UNTRUE),)
        return _("Any two cards can be discarded as a pair."), *untrue


def moves(now: Situation) -> Moves | None:
    if why_no_move(now):
        return None
    turn, keeping = Turn(now), now.view.phase is Phase.PUT_BACK
    index, samples = _kinds_of_pick(now.view.hand, keeping)
    picks = tuple(map(turn.pick, samples))
    if keeping:
        return Moves(picks, index)
    claiming = _("What do you say it is? It need not be true."), _(RISK)
    end = Action("end-anyway", _("End anyway"))
    return Moves(picks, index, turn.claims(), claiming, turn.ending(), end)


@lru_cache(256)
def _kinds_of_pick(hand: Cards, keeping: bool) -> tuple[str, tuple[Cards, ...]]:
    """`Moves.index`, and one sample of each set of picks that read alike."""
    copies = ([(card,) * n for n in range(hand.count(card) + 1)] for card in in_order(set(hand)))
    samples: dict[object, tuple[int, Cards]] = {}
    index = []
    for parts in product(*copies):
        cards: Cards = sum(parts, ())
        kind: object = len(cards)
        if not keeping:
            kind = min(len(cards), 3), dish_fault(cards) or dish_points(cards)
        index.append(chr(samples.setdefault(kind, (len(samples), cards))[0]))
    return "".join(index), tuple(cards for _place, cards in samples.values())
