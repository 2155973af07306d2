"""The level between `normal` and `hard`: a good player, with a good player's faults."""

from random import Random

from stirfry.protocol.cards import Claim
from stirfry.protocol.events import Events, Started, Tasted, Turn
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import Discard, View
from stirfry.server.bots.hard import Hard, Option
from stirfry.server.bots.lookahead import CLAIMS
from stirfry.server.bots.plain import disproves
from stirfry.server.bots.standing import Race

SHAKEN = 2  # Once it is caught, it does not lie for this many turns.
ENOUGH = 8  # With a dish of this many points in hand, it stops discarding and cooks.
FEAR = 0.35  # How often it expects to be tasted, whoever is at the table.
SUSPICION = {Claim.CHICKEN: 0.1, Claim.PAIR: 0.2, Claim.PORK: 0.3, Claim.SHRIMP: 0.45}
GRUDGE = 1.8  # How much more it suspects a player whose last tasted claim was a lie.


class Sharp(Hard):
    """Knows what its cards are worth as well as `hard` does, but plays safe and misjudges people.

    It settles for a fair dish, lies only when it has none, and loses its nerve when caught. It
    suspects a claim for being greedy, and a player for their last lie. It takes no notice of who
    tastes on a hunch and who does not.
    """

    def __init__(self, rng: Random | None = None) -> None:
        super().__init__(rng)
        self._shaken = 0
        self._liars: set[str] = set()

    def see(self, view: View, events: Events) -> None:
        super().see(view, events)
        for event in events:
            match event:
                case Started():
                    self._shaken = 0
                case Turn(seat=view.seat):
                    self._shaken = max(self._shaken - 1, 0)
                case Tasted(chef=view.seat, honest=False):
                    self._shaken = SHAKEN + 1
                case Tasted(honest=False):
                    self._liars.add(view.players[event.chef].name)
                case Tasted():
                    self._liars.discard(view.players[event.chef].name)

    def lie_chance(self, view: View, chef: int, claim: Claim) -> float:
        if disproves(view.hand, claim):
            return 1.0
        return SUSPICION[claim] * (GRUDGE if view.players[chef].name in self._liars else 1)

    def taste_chance(self, view: View, seat: int, claim: Claim) -> float:
        return FEAR / (len(view.players) - 1)

    def choose(self, view: View, options: list[Option], without: float) -> Option | None:
        dish = view.best_dish()
        if dish and dish_points(dish) >= ENOUGH and not view.turns_left:
            return None
        dares = not self._shaken and not dish
        return super().choose(view, [each for each in options if dares or each.true], without)

    def doubts(self, race: Race, kind: Discard) -> tuple[float, ...]:
        return (FEAR,) * len(CLAIMS[kind])
