"""The strongest level. It weighs every move by its chance to win, and the coach reuses it."""

from collections.abc import Iterable, Iterator
from operator import mul
from random import Random
from typing import NamedTuple

from stirfry.protocol.cards import PROTEINS, Card, Cards, Claim
from stirfry.protocol.events import Events
from stirfry.protocol.messages import Cook, DiscardPair, DiscardProtein, EndTurn, TurnMove
from stirfry.protocol.rules import HAND
from stirfry.protocol.view import Discard, Phase, View
from stirfry.server.bots.habits import chance_of, log_odds
from stirfry.server.bots.hands import ALL, Memo, draws, pack, subsets, unpack
from stirfry.server.bots.lookahead import CLAIMS, discards
from stirfry.server.bots.plain import Plain
from stirfry.server.bots.reader import Reader
from stirfry.server.bots.standing import Race
from stirfry.server.bots.values import Position, menu

# How far each estimate of a rival is moved at random, as a standard deviation of log-odds.
MIX_LIES, MIX_TASTES = 0.5, 0.4
NOTHING: Memo[int, int] = Memo(lambda hand: 0)


class Option(NamedTuple):
    """A discard. `risk` is the chance that it is tasted; the last two are chances to win."""

    cards: int
    claim: Claim
    true: bool
    risk: float
    untasted: float
    tasted: float

    @property
    def chance(self) -> float:
        return self.untasted + self.risk * (self.tasted - self.untasted)


class Hard(Plain):
    """Plays the best move, given how often `Reader` thinks that its rivals lie and taste.

    Those estimates are blurred at random for each decision. So wherever a choice is close, its
    play is mixed and cannot be predicted.
    """

    def __init__(self, rng: Random | None = None) -> None:
        super().__init__(rng)
        self.reader = Reader()

    def see(self, view: View, events: Events) -> None:
        super().see(view, events)
        self.reader.see(view, events)

    def act(self, view: View) -> TurnMove:
        if self.stuck and not view.turns_left:
            return super().act(view)
        race = Race(view, self.reader.tracker)
        turns, finish = self._finish(view, race.mine)
        if view.caught or not turns:
            return finish
        options = list(self.options(view, race))
        best = self.choose(view, options, race.chance(turns))
        return discard(view.rev, unpack(best.cards), best.claim) if best else finish

    def choose(self, view: View, options: list[Option], without: float) -> Option | None:
        """The best discard, or None if the chance to win `without` one is at least as good."""
        best = max(options, key=lambda option: option.chance, default=None)
        return best if best and best.chance > without + 1e-9 else None

    def ponder(self, view: View) -> Iterator[object]:
        """Fill the tables that `act` will read, in short steps, so that `act` itself is quick."""
        if view.phase is Phase.ACT and not view.caught:
            yield from self.options(view, Race(view, self.reader.tracker))

    def keep(self, view: View) -> Cards:
        if self.stuck:
            return super().keep(view)
        worth = Race(view, self.reader.tracker).mine.kept
        return unpack(min(subsets(pack(view.hand), HAND), key=worth.__getitem__))

    def taste(self, view: View) -> bool:
        assert view.window is not None and view.active is not None
        lie = self.lie_chance(view, view.active, view.window.claim)
        gain, loss = self.stakes(view, view.active, view.window.claim)
        return lie * gain > (1 - lie) * loss

    def stakes(self, view: View, chef: int, claim: Claim) -> tuple[float, float]:
        """The chance to win that a taste gains if the claim is false, and loses if it is true."""
        race = Race(view, self.reader.tracker)
        if race.has_finished():  # With no turn left, only the lead matters and cards do not.
            leads = view.players[race.me].score == max(player.score for player in view.players)
            return leads, not view.hand
        (right, wrong), (fooled, trusting) = self.outcomes(view, race, chef, claim)
        return right - fooled, trusting - wrong

    def outcomes(
        self, view: View, race: Race, chef: int, claim: Claim
    ) -> tuple[tuple[float, float], tuple[float, float]]:
        """The chances to win after a taste and after a pass, each for a lie and for the truth."""
        caught, stands = race.chef(chef, claim)
        mine, wrong = race.mine.kept[pack(view.hand)], race.emptied(race.me)
        noticed = _any(self.reader.taste_chance(seat, chef, claim) for seat in race.tasters(chef))
        lets_go = race.waiting(mine, 0, stands)
        lets_lie_go = (1 - noticed) * lets_go + noticed * race.waiting(mine, 0, caught)
        tastes = race.waiting(mine, 1, caught), race.waiting(wrong, 0, stands)
        return tastes, (lets_lie_go, lets_go)

    def lie_chance(self, view: View, chef: int, claim: Claim) -> float:
        return self.blur(self.reader.lie_chance(chef, claim), MIX_TASTES)

    def taste_chance(self, view: View, seat: int, claim: Claim) -> float:
        assert view.seat is not None
        return self.blur(self.reader.taste_chance(seat, view.seat, claim), MIX_LIES)

    def blur(self, chance: float, spread: float) -> float:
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

    def options(self, view: View, race: Race) -> Iterator[Option]:
        """Every discard that this turn still allows."""
        kinds = [kind for kind in CLAIMS if kind not in view.used]
        hand, pool = pack(view.hand), self.pool(view, race)
        rivals, cooking = race.rivals(), race.mine.cooking
        for kind in kinds:
            other = next((other for other in kinds if other != kind), None)
            doubts = self.doubts(race, other) if other else ()
            risks = {claim: self._risk(view, race, claim) for claim in CLAIMS[kind]}
            for cards, claim, true in self.discards(hand, kind):
                rest, count = hand - cards, view.draws(claim)
                risk, if_true, if_false = risks[claim]
                saved = NOTHING
                if other and view.deck - count >= 2:
                    gone = cards if true and kind == "protein" else 0
                    prize = 45 if if_true - rivals > 30 else 15
                    saved = race.second_discard(other, gone, doubts, prize, view.deck - count)
                drawn, odds = draws(pool, count)
                ends = [cooking[hand] - saved[hand] for hand in map(rest.__add__, drawn)]
                if true:
                    tasted = _mean_chance(race, ends, odds, if_true)
                else:
                    tasted = race.chance(race.mine.caught[rest], if_false)
                untasted = _mean_chance(race, ends, odds, rivals)
                yield Option(cards, claim, true, risk, untasted, tasted)

    def discards(self, hand: int, kind: Discard) -> Iterable[tuple[int, Claim, bool]]:
        """The discards of this kind that are worth weighing."""
        return discards(hand, kind)

    def doubts(self, race: Race, kind: Discard) -> tuple[float, ...]:
        """The chance of a taste for each second claim. Rounding it keeps the tables few."""
        chance, tasters = self.reader.taste_chance, race.tasters(race.me)
        return tuple(
            round(5 * _any(chance(seat, race.me, claim, later=True) for seat in tasters)) / 5
            for claim in CLAIMS[kind]
        )

    def _risk(self, view: View, race: Race, claim: Claim) -> tuple[float, float, float]:
        """The chance of a taste, and the rivals' turns to go after a wrong one and a right one."""
        risks = {}
        for seat in race.tasters(race.me):
            guess, holds = self.taste_chance(view, seat, claim), self.reader.holds(seat, claim)
            risks[seat] = guess + holds * (self.reader.knows_chance(seat) - guess)
        total = sum(risks.values())
        if not total:
            return 0.0, race.rivals(), race.rivals()
        return (
            _any(risks.values()),
            sum(risk * race.rivals(wrong=seat) for seat, risk in risks.items()) / total,
            sum(risk * race.rivals(right=seat) for seat, risk in risks.items()) / total,
        )

    def pool(self, view: View, race: Race) -> int:
        """The cards that a draw may bring. Proteins that rivals probably hold are left out."""
        cards, holds = list(unpack(ALL - pack(view.hand))), self.reader.holds
        held = [c for c in PROTEINS if sum(holds(seat, Claim(c)) for seat in race.others) > 0.6]
        for card in (*self.reader.out, *held):
            if card in cards and len(cards) > view.deck:
                cards.remove(card)
        return pack(cards)


def discard(rev: int, cards: Cards, claim: Claim) -> DiscardPair | DiscardProtein:
    """The move that discards these cards under this claim."""
    if claim is Claim.PAIR:
        return DiscardPair(rev, cards)
    return DiscardProtein(rev, cards[0], Card(claim))


def _mean_chance(race: Race, turns: list[int], odds: Iterable[float], rivals: float) -> float:
    table = race.chances(rivals)
    return float(sum(map(mul, odds, map(table.__getitem__, turns))))


def _any(chances: Iterable[float]) -> float:
    nobody = 1.0
    for chance in chances:
        nobody *= 1 - chance
    return 1 - nobody
