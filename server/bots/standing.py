"""How the race to the target stands, as far as one seat can tell."""

from stirfry.protocol.cards import Claim
from stirfry.protocol.rules import FINE, Variant, may_taste
from stirfry.protocol.view import View
from stirfry.server.bots.tally import Tally, claimed_cards
from stirfry.server.bots.values import HORIZON, TURN, Position, chance_to_win, position

MARGIN = 8  # Points beyond the target that it aims for, when the others get a last turn.
SECOND_DISCARD = 0.3  # The share of a turn that an unseen hand gains from one more discard.


class Race:
    """Everyone's turns to go in one view."""

    def __init__(self, view: View, tally: Tally) -> None:
        assert view.seat is not None
        self.view, self.tally, self.me = view, tally, view.seat
        self.others = [seat for seat in range(len(view.players)) if seat != self.me]
        self.bullseye = Variant.BULLSEYE in view.variants
        self.closing = Variant.CLOSE_THE_KITCHEN in view.variants
        self.mine = self._position(self.me)
        self.looks_ahead = not self.bullseye or self.mine.need > 24
        self._turns = {seat: self._rival(seat) for seat in self.others}

    def tasters(self, chef: int) -> list[int]:
        players = self.view.players
        able = (seat for seat in self.others if may_taste(players[seat].cards, players[seat].score))
        return [seat for seat in able if seat != chef]

    def rivals(self, right: int | None = None, wrong: int | None = None) -> float:
        """Turns until the first rival wins, if one of them first tastes rightly or wrongly."""
        turns = dict(self._turns)
        if right is not None:
            turns[right] = self._position(right).with_bonus(turns[right], 1)
        if wrong is not None:
            turns[wrong] = self._rival(wrong, punished=True)
        # A soft minimum: the leader counts most, and several close rivals more than one.
        return TURN + float(sum(max(each - TURN, 1) ** -3 for each in turns.values()) ** (-1 / 3))

    def chef(self, seat: int, claim: Claim) -> tuple[float, float]:
        """The chef's turns to go after this one: if caught, and if the claim stands."""
        view = self.view
        theirs, cards = self._position(seat), self.tally.before_claim - claimed_cards(claim)
        stands: float = theirs.unseen_cooking[cards + view.draws(claim)]
        if not self.tally.second and view.deck - view.draws(claim) >= 2:
            stands -= SECOND_DISCARD * min(stands, TURN)
        return theirs.unseen_caught[cards], stands

    def waiting(self, turns: float, bonus: int, chef: float) -> float:
        """My chance to win in another's turn, with `bonus` more draws, by our turns to go."""
        turns = self.mine.with_bonus(turns, self.view.players[self.me].bonus + bonus)
        chance = 1 - chance_to_win(chef, turns)
        for seat in self.others:
            if seat != self.view.active:
                chance *= chance_to_win(turns - TURN / 2, self._turns[seat])
        return chance

    def emptied(self, seat: int) -> float:
        """Turns to go after a wrong taste, which costs the hand or else a fine."""
        need = self._position(seat).need
        turns = position(need, self.bullseye).kept[0]
        if not self.view.players[seat].cards:
            fined = min(need + FINE, HORIZON)  # A fine costs no less beyond the horizon.
            before, after = (position(n, self.bullseye).kept[0] for n in (fined - FINE, fined))
            turns += after - before
        return turns

    def has_finished(self) -> bool:
        """Whether the kitchen is closing, and this seat has had its last turn."""
        view = self.view
        ahead = (self.me - (view.active or 0)) % len(view.players)
        return bool(view.turns_left and ahead >= view.turns_left)

    def _position(self, seat: int) -> Position:
        view = self.view
        goal = view.target
        if self.closing:
            best = max(player.score for n, player in enumerate(view.players) if n != seat)
            goal = max(goal + MARGIN * (not view.turns_left), best + 1)
        return position(goal - view.players[seat].score, self.bullseye)

    def _rival(self, seat: int, punished: bool = False) -> float:
        if self.view.turns_left:
            return TURN
        player, theirs = self.view.players[seat], self._position(seat)
        size = max(self.tally.picked_from[seat], player.cards)
        turns = self.emptied(seat) if punished else theirs.unseen_kept[size]
        return theirs.with_bonus(turns, player.bonus)
