"""How the race to the target stands, as far as one seat can tell.

A player's place in the race is their "turns to go": how many more turns they need, on average, to
reach the target. As in `values`, these are counted in hundredths of a turn.
"""

from bisect import bisect_left
from functools import lru_cache
from math import ceil, exp, prod

from stirfry.protocol.cards import Claim
from stirfry.protocol.rules import BEST_DISH, FINE, HAND, Variant, may_taste
from stirfry.protocol.view import Discard, View
from stirfry.server.bots.endgame import last_discard
from stirfry.server.bots.hands import Memo
from stirfry.server.bots.lookahead import second_discard
from stirfry.server.bots.tracker import Tracker, claimed_cards
from stirfry.server.bots.values import (
    HORIZON,
    TURN,
    Position,
    chance_to_win,
    chances,
    ending,
    position,
    turns_beyond,
)

MARGIN = 8  # How far past the target to aim, when the others will get a last turn.
SECOND_DISCARD = 0.3  # The share of a turn that an unseen hand gains from one more discard.
# The weights of `last_turn_terms`.
LAST_TURN = (0.78, -2.59, -0.48, 0.07, 1.09, -0.25, 0.36, -0.51)
_LOSING: Memo[int, float] = Memo(lambda turns: 1 - max(turns, 0) / TURN)


class Race:
    """Everyone's turns to go in one view.

    The tables in `mine` reach only to the horizon. `lag` holds each seat's turns beyond it.
    In a seat's last turn of close-the-kitchen, they hold its percent chance to lose instead.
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
        self._turns = {seat: self.unseen(seat) for seat in self.others}
        self.is_last_turn = bool(view.turns_left) and view.active == self.me
        self.short = view.target - view.players[self.me].score
        self.is_near_end = self.is_last_turn or self.short <= BEST_DISH
        if self.closing and self.is_near_end and view.active == self.me:
            self.mine = ending(self.mine.need, tuple(map(self._end, range(BEST_DISH + 1))))

    def holds_up(self, points: int) -> float:
        """The chance that nobody beats this seat, if its last turn scores so many points."""
        view, seats = self.view, len(self.view.players)
        score = view.players[self.me].score + points
        if score < max(player.score for player in view.players):
            return 0.0
        to_play = ((self.me + ahead) % seats for ahead in range(1, view.turns_left or seats))
        return prod(1 - self.reaches(seat, score + 1) for seat in to_play)

    def reaches(self, seat: int, score: int) -> float:
        """The chance that a rival has this score or more after their next turn."""
        player = self.view.players[seat]
        spare = max(self.tracker.picked_from[seat] - HAND, 0) if player.cards >= HAND else 0
        cards = min(player.cards, HAND) + player.bonus
        cards -= Variant.EMPTY_PANTRY in self.view.variants and player.cards > 0
        return one_turn(score - player.score, cards, spare, len(self.view.players))

    def second_discard(
        self, kind: Discard, gone: int, doubts: tuple[float, ...], prize: int, deck: int
    ) -> Memo[int, int]:
        """For each hand, the turns that this turn's other discard saves."""
        if self.is_near_end:
            return last_discard(self.mine, kind, gone, doubts, min(deck, 4))
        return second_discard(kind, gone, doubts, prize)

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
        return self.chances(rivals or self.rivals())[round(turns)]

    def chances(self, rivals: float) -> Memo[int, float]:
        """`chance` as a table."""
        return _LOSING if self.is_last_turn else chances(round(rivals), self.lag[self.me])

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

    def _end(self, points: int) -> int | None:
        """The worth of a dish in close-the-kitchen, or None if this seat would play on after it."""
        if self.is_last_turn:
            return ceil(TURN * (1 - self.holds_up(points)))
        if points < self.short:
            return None
        table, chance = self.chances(self.rivals()), self.holds_up(points)
        return bisect_left(range(10 * TURN), -chance, key=lambda turns: -table[turns])

    def _need(self, seat: int) -> int:
        view = self.view
        goal = view.target
        if self.closing:
            best = max(player.score for n, player in enumerate(view.players) if n != seat)
            goal = best if view.turns_left else goal + MARGIN  # Players who tie all win.
        return goal - view.players[seat].score

    def _position(self, seat: int) -> Position:
        return position(self._need(seat), self.bullseye)


@lru_cache(maxsize=1024)
def one_turn(points: int, cards: int, spare: int, seats: int) -> float:
    """The chance that a player who needs so many points cooks them in one turn.

    They begin with `cards` cards, and put back `spare` more when they chose those. The curve is
    fitted to last turns that `hard` played, by `bench/bots/last_turn.py`.
    """
    if not 0 < points <= BEST_DISH:
        return float(points <= 0)
    terms = last_turn_terms(points, cards, spare, seats)
    return 1 / (1 + exp(-sum(w * term for w, term in zip(LAST_TURN, terms, strict=True))))


def last_turn_terms(points: int, cards: int, spare: int, seats: int) -> tuple[float, ...]:
    need, few = max(points, 4) / 10, max(HAND - cards, 0)
    return 1, need, need**2, need**3, cards, few**2, min(spare, 4), (seats - 2) ** 2 / 9
