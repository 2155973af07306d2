"""Seeded games between bots, on the real engine, with no network and no pauses."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from stirfry.protocol import events
from stirfry.protocol.bot import Bot, decide
from stirfry.protocol.cards import is_true
from stirfry.protocol.messages import Challenge, Move, TurnMove
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.rules import TARGET
from stirfry.protocol.view import Phase, View
from stirfry.server import engine

Maker = Callable[[Random], Bot]
STALEMATE = 1000  # After this many turns without a point, a game counts as unfinished.


class BotFault(Exception):
    """The bot in `seat` raised (see `__cause__`) or, with `move`, answered illegally."""

    def __init__(self, seat: int, game: int, move: str | None = None) -> None:
        super().__init__(f"seat {seat} failed in game {game}")
        self.seat, self.game, self.move = seat, game, move


@dataclass
class Results:
    """Totals so far. `seats` counts points, claims, lies, caught, tastes and catches."""

    seats: list[Counter[str]]
    games: int = 0
    unfinished: int = 0
    turns: int = 0
    shares: list[list[float]] = field(default_factory=list)  # Each seat's share of each win.

    def win_rate(self, seat: int, series: int = 1) -> tuple[float, float, float]:
        """The rate and its 95% Wilson interval. A shared win counts as its fraction.

        Games of one series are not independent, as bots learn. If series differ more than
        chance explains, the interval is that of a correspondingly smaller sample.
        """
        wins = [game[seat] for game in self.shares]
        size: float = len(wins)
        rate = sum(wins) / size
        runs = [wins[start : start + series] for start in range(0, len(wins), series)]
        if len(runs) > 1 and 0 < rate < 1:
            scatter = sum((sum(run) - rate * len(run)) ** 2 for run in runs)
            size /= max(1, scatter / (size * rate * (1 - rate)))
        z2 = 1.96**2
        middle = (rate * size + z2 / 2) / (size + z2)
        half = sqrt(z2 * (rate * (1 - rate) * size + z2 / 4)) / (size + z2)
        return rate, max(0.0, middle - half), min(1.0, middle + half)


def simulate(
    makers: Sequence[Maker],
    games: int,
    seed: int,
    series: int = 20,
    target: int = TARGET,
    variants: Sequence[str] = (),
) -> Iterator[Results]:
    """Yield the totals after each game. Raises BotFault.

    Each game the next seat starts. The bots are made anew every `series` games.
    """
    results = Results([Counter() for _ in makers])
    bots: list[Bot] = []
    for number in range(games):
        if number % series == 0:
            bots = []
            for seat, make in enumerate(makers):
                try:
                    bots.append(make(Random(f"bot {seed} {number} {seat}")))
                except (Exception, SystemExit) as error:
                    raise BotFault(seat, number + 1) from error
        match = Match(bots, Random(f"cards {seed} {number}"), results)
        match.run(engine.deal(len(bots), number % len(bots), target, variants, match.rng.sample))
        yield results


class Match:
    """One game. Of several bots that challenge, a random one wins the race."""

    def __init__(self, bots: Sequence[Bot], rng: Random, results: Results) -> None:
        self.bots, self.rng, self.results = bots, rng, results
        self.table = engine.plain_view([f"Bot {seat + 1}" for seat in range(len(bots))])
        self.idle_turns = 0

    def run(self, step: engine.Step) -> None:
        game, views = step[0], self._publish(step)
        while game.phase is not Phase.OVER and self.idle_turns < STALEMATE:
            if game.phase is Phase.TASTE:
                keen = [
                    s for s in engine.tasters(game) if isinstance(self._ask(views[s]), Challenge)
                ]
                taster = self.rng.choice(keen) if keen else None
                step = engine.close_window(game, taster, self.rng.sample)
            else:
                step = self._play(game, self._ask(views[game.active]))
            game, views = step[0], self._publish(step)
        results = self.results
        results.games += 1
        results.unfinished += not game.winners
        share = 1 / max(len(game.winners), 1)
        results.shares.append([share if seat in game.winners else 0 for seat in range(len(views))])
        for counts, score in zip(results.seats, game.scores, strict=True):
            counts["points"] += score

    def _ask(self, view: View) -> Move:
        assert view.seat is not None
        try:
            return decide(self.bots[view.seat], view)
        except (Exception, SystemExit) as error:
            raise BotFault(view.seat, self.results.games + 1) from error

    def _play(self, game: engine.Game, move: object) -> engine.Step:
        number = self.results.games + 1
        if not isinstance(move, TurnMove):
            raise BotFault(game.active, number, repr(move))
        try:
            return engine.play(game, game.active, checked(move), self.rng.sample)
        except (Refusal, ValidationError, TypeError) as error:
            raise BotFault(game.active, number, repr(move)) from error

    def _publish(self, step: engine.Step) -> list[View]:
        game, happened = step
        self._count(happened)
        self.table = replace(self.table, rev=self.table.rev + 1)
        updates = engine.observe(game, happened, self.table, range(len(self.bots)))
        for seat, update in enumerate(updates):
            try:
                self.bots[seat].see(update.view, update.events)
            except (Exception, SystemExit) as error:
                raise BotFault(seat, self.results.games + 1) from error
        return [update.view for update in updates]

    def _count(self, happened: events.Events) -> None:
        seats = self.results.seats
        for event in happened:
            if isinstance(event, events.Turn):
                self.results.turns += 1
                self.idle_turns += 1
            elif isinstance(event, events.Cooked) and event.points:
                self.idle_turns = 0
            elif isinstance(event, events.Discarded):
                seats[event.seat]["claims"] += 1
                seats[event.seat]["lies"] += not is_true(event.claim, event.cards or ())
            elif isinstance(event, events.Tasted):
                seats[event.seat]["tastes"] += 1
                seats[event.seat]["catches"] += not event.honest
                seats[event.chef]["caught"] += not event.honest


def checked(move: TurnMove) -> TurnMove:
    """The move as a host would read it off the wire, where "soy" is as good as Card.SOY."""
    return convert(to_builtins(move), type(move))
