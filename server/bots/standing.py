"""How the race to the target stands, as far as one seat can tell.

A player's place in the race is their "turns to go": how many more turns they need, on average, to
reach the target. As in `values`, these are counted in hundredths of a turn.
"""

from stirfry.protocol.cards import Claim
from stirfry.protocol.rules import FINE, Variant, may_taste
from stirfry.protocol.view import View
from stirfry.server.bots.tracker import Tracker, claimed_cards
from stirfry.server.bots.values import (
    HORIZON,
    TURN,
    Position,
    chance_to_win,
    position,
    turns_beyond,
)

MARGIN = 8  # How far past the target to aim, when the others will get a last turn.
SECOND_DISCARD = 0.3  # The share of a turn that an unseen hand gains from one more discard.


class Race:
    """Everyone's turns to go in one view.

    The tables in `mine` reach only to the horizon. `lag` holds each seat's turns beyond it.
    """

    def __init__(self, view: View, tracker: Tracker) -> None:
        assert view.seat is not None
        self.view, self.tracker, self.me = view, tracker, view.seat
        seats = range(len(view.players))
        self.others = [seat for seat in seats if seat != self.me]
        self.bullseye = Variant.BULLSEYE in view.variants
        self.closing = Variant.CLOSE_THE_KITCHEN in view.variants
        self.lag = [turns_beyond(self._need(seat)) for seat in seats]
        self.mine = self._position(self.me)
        self.looks_ahead = not self.bullseye or self.mine.need > 24
        self._turns = {seat: self.unseen(seat) for seat in self.others}

    def tasters(self, chef: int) -> list[int]:
        """The rivals who may taste this chef's claim."""
        players = self.view.players
        able = (seat for seat in self.others if may_taste(players[seat].cards, players[seat].score))
        return [seat for seat in able if seat != chef]

    def rivals(self, right: int | None = None, wrong: int | None = None) -> float:
        """The turns until the first rival wins, after a taste by the seat `right` or `wrong`."""
        turns = dict(self._turns)
        if right is not None:
            turns[right] = self._position(right).with_bonus(turns[right], 1)
        if wrong is not None:
            turns[wrong] = self.unseen(wrong, punished=True)
        # This is a soft minimum: the leader counts most, but several close rivals count for more.
        spans = (max(each + self.lag[seat] - TURN, 1) for seat, each in turns.items())
        return TURN + float(sum(span**-3 for span in spans) ** (-1 / 3))

    def chance(self, turns: float, rivals: float | None = None) -> float:
        """This seat's chance to win, if its own turn ends with so many turns to go."""
        return chance_to_win(turns + self.lag[self.me], rivals or self.rivals())

    def chef(self, seat: int, claim: Claim) -> tuple[float, float]:
        """The chef's turns to go after this turn: if they are caught, and if the claim stands."""
        view = self.view
        theirs, cards = self._position(seat), self.tracker.before_claim - claimed_cards(claim)
        stands: float = theirs.unseen_cooking[cards + view.draws(claim)]
        if not self.tracker.second and view.deck - view.draws(claim) >= 2:
            stands -= SECOND_DISCARD * min(stands, TURN)
        return theirs.unseen_caught[cards] + self.lag[seat], stands + self.lag[seat]

    def waiting(self, turns: float, bonus: int, chef: float) -> float:
        """This seat's chance to win during a rival's turn, if it is owed `bonus` more draws.

        `turns` and `chef` are the turns to go of this seat and of that rival.
        """
        owed = self.view.players[self.me].bonus + bonus
        turns = self.mine.with_bonus(turns, owed) + self.lag[self.me]
        chance = 1 - chance_to_win(chef, turns)
        for seat in self.others:
            if seat != self.view.active:
                chance *= chance_to_win(turns - TURN / 2, self._turns[seat] + self.lag[seat])
        return chance

    def emptied(self, seat: int) -> float:
        """The turns to go after a wrong taste, which costs the hand or else a fine."""
        need = self._position(seat).need
        turns = position(need, self.bullseye).kept[0]
        if not self.view.players[seat].cards:
            fined = min(need + FINE, HORIZON)  # A fine costs no less beyond the horizon.
            before, after = (position(n, self.bullseye).kept[0] for n in (fined - FINE, fined))
            turns += after - before
        return turns

    def unseen(self, seat: int, punished: bool = False) -> float:
        """A seat's turns to go, judged from public facts alone, perhaps after a wrong taste."""
        if self.view.turns_left:
            return TURN
        player, theirs = self.view.players[seat], self._position(seat)
        size = max(self.tracker.picked_from[seat], player.cards)
        turns = self.emptied(seat) if punished else theirs.unseen_kept[size]
        return theirs.with_bonus(turns, player.bonus)

    def has_finished(self) -> bool:
        """Whether the kitchen is closing, and this seat has had its last turn."""
        view = self.view
        ahead = (self.me - (view.active or 0)) % len(view.players)
        return bool(view.turns_left and ahead >= view.turns_left)

    def _need(self, seat: int) -> int:
        view = self.view
        goal = view.target
        if self.closing:
            best = max(player.score for n, player in enumerate(view.players) if n != seat)
            goal = max(goal if view.turns_left else goal + MARGIN, best + 1)
        return goal - view.players[seat].score

    def _position(self, seat: int) -> Position:
        return position(self._need(seat), self.bullseye)
