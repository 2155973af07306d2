"""Tests advice by playing both moves on to the end, many times, with `hard` in every seat.

The hidden cards are dealt afresh for each pair of games. Both games of a pair get the same deal
and the same shuffles, so that the difference in wins is mostly the moves' doing.
"""

from collections.abc import Generator, Iterable, Iterator
from copy import deepcopy
from functools import cache
from itertools import chain, count
from random import Random
from time import monotonic

from msgspec.structs import replace

from stirfry.protocol import events as ev
from stirfry.protocol.bot import decide
from stirfry.protocol.cards import DECK, DRAWS, Cards, Claim
from stirfry.protocol.coaching import Position, Steps, as_move
from stirfry.protocol.messages import Challenge, Cook, Move, Pass
from stirfry.protocol.odds import known_out
from stirfry.protocol.review import Choice, PlayedOut
from stirfry.protocol.view import Discard, Phase, View
from stirfry.server import engine
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.lookahead import after_draw, discards, warm_up
from stirfry.server.bots.plain import Plain
from stirfry.server.bots.reader import Reader
from stirfry.server.bots.standing import Race
from stirfry.server.coach.hidden import deal_afresh
from stirfry.server.coach.judge import Judge
from stirfry.server.coach.replay import seen_by

GAMES, SECONDS = 500, 9.0  # Whichever is reached first ends a play-out.
LONGEST = 60  # A race in which the leader needs more points than this is shortened to it.
MOST_TURNS = 300  # Nobody wins a game that lasts longer.


def play_out(
    position: Position,
    played: Choice,
    best: Choice,
    games: int = GAMES,
    seconds: float = SECONDS,
    seed: int = 0,
) -> Steps[PlayedOut]:
    began, judge, view = monotonic(), Judge(), position.view
    yield from chain(warm_up(), judge.catch_up(view, position.log))
    nearer = max(player.score for player in view.players) + LONGEST
    total = PlayedOut(target=nearer if nearer < view.target else None)
    view = replace(view, target=total.target or view.target)
    while total.progress < 100:
        rng, wins = Random(f"{seed} {total.games}"), []
        game, shuffles = dealt(view, judge.reader, rng), rng.getrandbits(32)
        for choice in (played, best):
            rest = _Rest(view, position.log, judge.reader, shuffles)
            wins.append((yield from rest.run(game, as_move(choice))))
        done = max((total.games + 1) / games, (monotonic() - began) / seconds)
        total = PlayedOut(
            total.games + 1,
            total.played + wins[0],
            total.best + wins[1],
            total.split + (wins[0] != wins[1]),
            min(int(100 * done), 100),
            total.target,
        )
        yield total


def dealt(view: View, reader: Reader, rng: Random) -> engine.Game:
    """A whole game that looks like this view from its seat."""
    assert view.active is not None
    hands, deck, out, discard = deal_afresh(view, reader, rng)
    return engine.Game(
        view.target,
        view.variants,
        view.phase,
        view.active,
        hands,
        tuple(player.score for player in view.players),
        tuple(player.bonus for player in view.players),
        deck,
        out,
        discard,
        view.window.claim if view.window else None,
        tuple(kind for kind in ("pair", "protein") if kind in view.used),
        view.caught,
        (view.active + view.turns_left) % len(hands) if view.turns_left else None,
    )


class _Quick(Hard):
    """`hard`, weighing only the likeliest cards for each claim, which is twice as fast."""

    def discards(self, race: Race, hand: int, kind: Discard) -> Iterable[tuple[int, Claim, bool]]:
        return (
            discards(hand, kind) if race.bullseye and race.is_near_end else _likeliest(hand, kind)
        )


@cache
def _likeliest(hand: int, kind: Discard) -> tuple[tuple[int, Claim, bool], ...]:
    ways = sorted(discards(hand, kind), key=lambda w: -after_draw(hand - w[0], w[0], DRAWS[w[1]]))
    return tuple({way[1:]: way for way in ways}.values())


class _Rest:
    """The rest of one game. Its bots share what is public, and learn no habits."""

    def __init__(self, view: View, log: ev.Events, reader: Reader, seed: int) -> None:
        self._view, self._seed, self._turns = replace(view, window=None), seed, 0
        self._recent = list(log[-20:])  # Enough to hold this turn's events.
        self._reader, self._rng = Reader(), Random()
        self._reader.tracker = deepcopy(reader.tracker)
        self._seats = [replace(view, seat=seat) for seat in range(len(view.players))]
        self._bots = [_Quick(self._rng) for _ in self._seats]
        for bot in self._bots:
            bot.reader = self._reader

    def run(self, game: engine.Game, first: Move) -> Generator[None, None, bool]:
        """Returns whether the view's seat wins, or shares the win, after playing `first`."""
        move: Move | None = first
        while game.phase is not Phase.OVER and self._turns < MOST_TURNS:
            if game.phase is Phase.TASTE:
                dealer = self._dealer(count(len(game.used) + 1, 2))
                game, events = engine.close_window(game, self._taster(game, move), dealer)
            else:
                move = move or self._ask(game, game.active)
                assert not isinstance(move, Challenge | Pass)
                dealer = self._dealer(count(not isinstance(move, Cook) or game.caught))
                game, events = engine.play(game, game.active, move, dealer)
            self._hear(events)
            move = None
            yield None
        return self._view.seat in game.winners

    def _taster(self, game: engine.Game, mine: Move | None) -> int | None:
        """`mine` is the seat's own answer, if that is the move under test."""
        if isinstance(mine, Challenge):
            return self._view.seat
        asked = (seat for seat in engine.tasters(game) if not (mine and seat == self._view.seat))
        keen = [seat for seat in asked if isinstance(self._ask(game, seat), Challenge)]
        return self._rng.choice(keen) if keen else None

    def _ask(self, game: engine.Game, seat: int) -> Move:
        view = engine.observe(game, (), self._view, [seat])[0].view
        self._reader.see(view, ())
        self._reader.out = known_out([seen_by(seat, event) for event in self._recent])
        self._shuffle(8 + 3 * seat + len(game.used))
        return decide(self._bots[seat], view)

    def _hear(self, events: ev.Events) -> None:
        for event in events:
            self._reader.tracker.follow(event)
            self._recent.append(event)
            if isinstance(event, ev.Turn):
                self._turns += 1
                self._recent.clear()
        for bot, view in zip(self._bots, self._seats, strict=True):
            Plain.see(bot, view, events)

    def _dealer(self, occasions: Iterator[int]) -> engine.Dealer:
        """Each occasion for a draw has its own shuffle, which is the same in both games.

        They are 0 for the cook's card, 1 for the next turn's, and 2 and 3 for the discards.
        """

        def deal(deck: Cards, wanted: int) -> Cards:
            self._shuffle(next(occasions))
            order = {
                (card, DECK[:n].count(card)): self._rng.random() for n, card in enumerate(DECK)
            }
            places = sorted(range(len(deck)), key=lambda n: order[deck[n], deck[:n].count(deck[n])])
            return tuple(deck[n] for n in places[:wanted])

        return deal

    def _shuffle(self, occasion: int) -> None:
        self._rng.seed((self._seed * MOST_TURNS + self._turns) * 32 + occasion)
