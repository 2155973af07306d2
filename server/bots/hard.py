"""The strongest level: it weighs every move by its chance to win against these very rivals."""

from collections.abc import Iterable, Iterator
from operator import mul
from random import Random

from stirfry.protocol.cards import PROTEINS, Card, Cards, Claim
from stirfry.protocol.events import Events
from stirfry.protocol.messages import Cook, DiscardPair, DiscardProtein, EndTurn, TurnMove
from stirfry.protocol.rules import FINE, HAND
from stirfry.protocol.view import Discard, Phase, View
from stirfry.server.bots.habits import chance_of, log_odds
from stirfry.server.bots.hands import ALL, Memo, draws, pack, subsets, unpack
from stirfry.server.bots.lookahead import CLAIMS, discards, second_discard
from stirfry.server.bots.plain import Plain
from stirfry.server.bots.reader import Reader
from stirfry.server.bots.standing import Race
from stirfry.server.bots.values import Position, chance_to_win, menu, position

# How far each estimate of a rival is moved at random, as a standard deviation of log-odds.
MIX_LIES, MIX_TASTES = 0.5, 0.7
NOTHING: Memo[int, int] = Memo(lambda hand: 0)


class Hard(Plain):
    """Best-responds to habits that it keeps learning.

    Each decision answers a fresh random guess at those habits. That mixes its play wherever
    the choice is close, and makes it probe a rival of whom it is unsure.
    """

    def __init__(self, rng: Random | None = None) -> None:
        super().__init__(rng)
        self.reader = Reader()

    def see(self, view: View, events: Events) -> None:
        super().see(view, events)
        self.reader.see(view, events)

    def act(self, view: View) -> TurnMove:
        if self.stuck:
            return super().act(view)
        race = Race(view, self.reader)
        turns, move = self._finish(view, race.mine)
        if (turns or race.closing) and not view.caught:
            best = chance_to_win(turns, race.rivals())
            for chance, cards, claim in self._discards(view, race):
                if chance > best + 1e-9:
                    best, move = chance, _discard(view, cards, claim)
        return move

    def ponder(self, view: View) -> Iterator[object]:
        """Fill the tables that `act` will read, a move at a time, so that `act` itself is quick."""
        if view.phase is Phase.ACT and not view.caught:
            yield from self._discards(view, Race(view, self.reader))

    def keep(self, view: View) -> Cards:
        if self.stuck:
            return super().keep(view)
        worth = Race(view, self.reader).mine.kept
        return unpack(min(subsets(pack(view.hand), HAND), key=worth.__getitem__))

    def taste(self, view: View) -> bool:
        assert view.window is not None and view.active is not None
        lie = self.lie_chance(view, view.active, view.window.claim)
        race = Race(view, self.reader)
        caught, stands = race.chef(view.window.claim)
        mine = race.mine.kept[pack(view.hand)]
        wrong = position(race.mine.need + FINE * (not view.hand), race.bullseye).kept[0]
        unnoticed = 1.0  # The chance that nobody else tastes.
        for seat in race.tasters(view.active):
            unnoticed *= 1 - self.reader.taste_chance(seat, view.active, view.window.claim)
        lets_go = race.waiting(mine, 0, stands)
        lets_lie_go = unnoticed * lets_go + (1 - unnoticed) * race.waiting(mine, 0, caught)
        gain = race.waiting(mine, 1, caught) - lets_lie_go
        loss = lets_go - race.waiting(wrong, 0, stands)
        return lie * gain > (1 - lie) * loss

    def lie_chance(self, view: View, chef: int, claim: Claim) -> float:
        return self._blur(self.reader.lie_chance(chef, claim), MIX_TASTES)

    def taste_chance(self, view: View, seat: int, claim: Claim) -> float:
        assert view.seat is not None
        return self._blur(self.reader.taste_chance(seat, view.seat, claim), MIX_LIES)

    def _blur(self, chance: float, spread: float) -> float:
        return chance_of(log_odds(chance) + self.rng.gauss(0, spread)) if chance < 1 else chance

    def _finish(self, view: View, mine: Position) -> tuple[int, TurnMove]:
        """The best end to this turn, and the turns to go after it."""
        hand = pack(view.hand)
        best: tuple[int, TurnMove] = mine.kept[hand], EndTurn(view.rev)
        for points, dish in menu(frozenset(view.hand)):
            turns = mine.after_dish(points, hand - dish, not view.caught)
            if turns < best[0] or (view.turns_left and isinstance(best[1], EndTurn)):
                best = turns, Cook(view.rev, unpack(dish))
                if view.turns_left:
                    break  # There is no later turn to save cards for.
        return best

    def _discards(self, view: View, race: Race) -> Iterator[tuple[float, int, Claim]]:
        """Every discard, with its chance to win."""
        kinds = [kind for kind in CLAIMS if kind not in view.used]
        tasters = race.tasters(race.me)
        guesses = {
            claim: {seat: self.taste_chance(view, seat, claim) for seat in tasters}
            for kind in kinds
            for claim in CLAIMS[kind]
        }
        hand, pool = pack(view.hand), self._pool(view, race)
        rivals, cooking = race.rivals(), race.mine.cooking
        stands = _chances(rivals)
        for kind in kinds:
            other = next((other for other in kinds if other != kind), None)
            doubts = self._doubts(race, other) if other else ()
            risks = {claim: self._risk(race, claim, guesses[claim]) for claim in CLAIMS[kind]}
            for cards, claim, true in discards(hand, kind):
                rest, count = hand - cards, view.draws(claim)
                tasted, if_true, if_false = risks[claim]
                saved = NOTHING
                if other and view.deck - count >= 2 and race.looks_ahead:
                    gone = cards if true and kind == "protein" else 0
                    saved = second_discard(other, gone, doubts, 45 if if_true - rivals > 30 else 15)
                drawn, odds = draws(pool, count)
                ends = [cooking[hand] - saved[hand] for hand in map(rest.__add__, drawn)]
                chance = sum(map(mul, odds, map(stands.__getitem__, ends)))
                if true:
                    punished = _chances(if_true)
                    if_tasted = sum(map(mul, odds, map(punished.__getitem__, ends)))
                else:
                    if_tasted = chance_to_win(race.mine.caught[rest], if_false)
                yield chance + tasted * (if_tasted - chance), cards, claim

    def _doubts(self, race: Race, kind: Discard) -> tuple[float, ...]:
        """The chance of a taste for each later claim, rounded so that a few tables serve."""
        chance, tasters = self.reader.taste_chance, race.tasters(race.me)
        return tuple(
            round(5 * _any(chance(seat, race.me, claim, later=True) for seat in tasters)) / 5
            for claim in CLAIMS[kind]
        )

    def _risk(
        self, race: Race, claim: Claim, guesses: dict[int, float]
    ) -> tuple[float, float, float]:
        """The chance of a taste, and the rivals' turns to go after a wrong one and a right one."""
        chances = dict(guesses)
        if claim is not Claim.PAIR:
            for seat, guess in guesses.items():
                holds = self.reader.where[Card(claim)][seat]
                chances[seat] += holds * (self.reader.knows_chance(seat) - guess)
        total = sum(chances.values())
        if not total:
            return 0.0, race.rivals(), race.rivals()
        return (
            _any(chances.values()),
            sum(chance * race.rivals(wrong=seat) for seat, chance in chances.items()) / total,
            sum(chance * race.rivals(right=seat) for seat, chance in chances.items()) / total,
        )

    def _pool(self, view: View, race: Race) -> int:
        """The cards that a draw may bring: not those seen, nor proteins that rivals have."""
        cards = list(unpack(ALL - pack(view.hand)))
        held = [c for c in PROTEINS if sum(self.reader.where[c][s] for s in race.others) > 0.6]
        for card in (*self.reader.out, *held):
            if card in cards and len(cards) > view.deck:
                cards.remove(card)
        return pack(cards)


def _chances(rivals: float) -> Memo[int, float]:
    return Memo(lambda turns: chance_to_win(turns, rivals))


def _any(chances: Iterable[float]) -> float:
    nobody = 1.0
    for chance in chances:
        nobody *= 1 - chance
    return 1 - nobody


def _discard(view: View, cards: int, claim: Claim) -> TurnMove:
    if claim is Claim.PAIR:
        return DiscardPair(view.rev, unpack(cards))
    return DiscardProtein(view.rev, unpack(cards)[0], Card(claim))
