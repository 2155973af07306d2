"""Tests advice by playing both moves on to the end, many times.

The hidden cards are dealt afresh for each pair of games. Both games of a pair get the same deal
and the same shuffles, so that the difference in wins is mostly the moves' doing. `hard` plays
every seat for a round and one turn more, while the cards that a move kept count. `quick` plays on.
"""

from collections.abc import Generator, Iterable
from functools import cache
from itertools import chain, count
from random import Random
from time import monotonic
from typing import cast

from msgspec.structs import replace

from stirfry.protocol import events as ev
from stirfry.protocol.bot import decide
from stirfry.protocol.cards import DECK, DRAWS, Cards, Claim
from stirfry.protocol.coaching import Position, Steps, as_move
from stirfry.protocol.messages import Challenge, Cook, Move, Pass
from stirfry.protocol.odds import known_out
from stirfry.protocol.review import Choice, PlayedOut
from stirfry.protocol.rules import Variant
from stirfry.protocol.scoring import dishes
from stirfry.protocol.view import Discard, Phase, View
from stirfry.server import engine
from stirfry.server.bots import quick, values
from stirfry.server.bots.hands import pack
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.lookahead import after_draw, discards, warm_up
from stirfry.server.bots.reader import Reader
from stirfry.server.bots.standing import MARGIN
from stirfry.server.bots.tracker import Tracker
from stirfry.server.coach.hidden import deal_afresh
from stirfry.server.coach.judge import Judge
from stirfry.server.coach.replay import seen_by

GAMES, SECONDS = 800, 9.0  # Whichever is reached first ends a play-out.
LONGEST = 60  # A race in which the leader needs more points than this is shortened to it.
MOST_TURNS = 300  # Nobody wins a game that lasts longer.
_FIRST = {card: DECK.index(card) for card in DECK}


def play_out(
    position: Position,
    played: Choice,
    best: Choice,
    games: int = GAMES,
    seconds: float = SECONDS,
    seed: int = 0,
    careful: int | None = None,
) -> Steps[PlayedOut]:
    """`careful` is how many turns `hard` plays, if not as many as usual."""
    began, judge, view = monotonic(), Judge(), position.view
    yield from chain(warm_up(), judge.catch_up(view, position.log))
    nearer = max(player.score for player in view.players) + LONGEST
    total = PlayedOut(target=nearer if nearer < view.target else None)
    view = replace(view, target=total.target or view.target)
    table = _Table(view, position.log, judge.reader.tracker, careful or len(view.players) + 1)
    while total.progress < 100:
        rng, wins = Random(f"{seed} {total.games}"), []
        game, shuffles = dealt(view, judge.reader, rng), rng.getrandbits(32)
        for choice in (played, best):
            wins.append((yield from table.run(game, as_move(choice), shuffles)))
        done = max(100 * (total.games + 1) / games, 100 * (monotonic() - began) / seconds)
        total = PlayedOut(
            total.games + 1,
            total.played + wins[0],
            total.best + wins[1],
            total.split + (wins[0] != wins[1]),
            min(int(done), 100),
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
        cast(tuple[Discard, ...], view.used),
        view.caught,
        (view.active + view.turns_left) % len(hands) if view.turns_left else None,
    )


def _need(game: engine.Game) -> int:
    """The points that the active player aims for, with a margin if others may yet reply."""
    need = max(game.target, *game.scores) - game.scores[game.active]
    replies = (game.active + 1) % len(game.hands) != game.closer
    return need + MARGIN * (Variant.CLOSE_THE_KITCHEN in game.variants and replies)


class _Brisk(Hard):
    """`hard`, weighing only the likeliest cards for each claim, which is twice as fast."""

    def discards(self, hand: int, kind: Discard) -> Iterable[tuple[int, Claim, bool]]:
        return _likeliest(hand, kind)


@cache
def _likeliest(hand: int, kind: Discard) -> tuple[tuple[int, Claim, bool], ...]:
    ways = sorted(discards(hand, kind), key=lambda w: -after_draw(hand - w[0], w[0], DRAWS[w[1]]))
    return tuple({way[1:]: way for way in ways}.values())


class _Table:
    """Plays on from one position, again and again. Its bots learn no habits."""

    def __init__(self, view: View, log: ev.Events, tracker: Tracker, careful: int) -> None:
        self._careful = careful
        self._view, self._log, self._tracker = replace(view, window=None), log[-20:], tracker
        self._rng = Random()
        self._hard, self._judge = _Brisk(self._rng), Judge()
        self._hard.reader = self._judge.reader
        self._known: dict[tuple[View, Cards], Move] = {}  # The chef's choices in the first turn.
        self._seed = self._turns = 0
        self._recent: list[ev.Event] = []  # They include all of this turn's events.

    def run(self, game: engine.Game, first: Move, seed: int) -> Generator[None, None, bool]:
        """Returns whether the view's seat wins, or shares the win, after playing `first`."""
        self._seed, self._turns, self._recent = seed, 0, list(self._log)
        self._judge.reader.tracker = self._tracker.copy()
        move: Move | None = first
        while game.phase is not Phase.OVER and self._turns < MOST_TURNS:
            if game.phase is Phase.TASTE:
                dealer = self._dealer(len(game.used) + 1)
                game, events = engine.close_window(game, self._taster(game, move), dealer)
            else:
                move = move or self._move(game)
                assert not isinstance(move, Challenge | Pass)
                dealer = self._dealer(0 if isinstance(move, Cook) and not game.caught else 1)
                game, events = engine.play(game, game.active, move, dealer)
            self._hear(events)
            move = None
            yield None
        return self._view.seat in game.winners

    def _taster(self, game: engine.Game, mine: Move | None) -> int | None:
        """`mine` is the seat's own answer, if that is the move under test."""
        assert game.claim is not None
        if isinstance(mine, Challenge):
            return self._view.seat
        self._shuffle(4 + len(game.used))
        keen = []
        for seat in engine.tasters(game):
            if self._turns >= self._careful:
                chance = quick.taste_chance(game.hands[seat], game.claim, len(game.hands))
                keen += [seat] * (self._rng.random() < chance)
            elif not (mine and seat == self._view.seat):
                keen += [seat] * self._hard.taste(self._sit(game, seat))
        return self._rng.choice(keen) if keen else None

    def _move(self, game: engine.Game) -> Move:
        if not self._turns:
            view = self._sit(game, game.active)
            key = view, self._judge.reader.out
            if key not in self._known:
                self._known[key] = decide(self._judge, view)
            return self._known[key]
        if self._turns < self._careful:
            self._shuffle(7)
            return decide(self._hard, self._sit(game, game.active))
        hand, last = game.hands[game.active], game.closer is not None
        mine = values.position(_need(game), Variant.BULLSEYE in game.variants)
        if game.phase is Phase.PUT_BACK:
            return quick.put_back(mine, hand)
        if not game.caught and len(game.used) < 2:
            table = game.used, min(len(game.deck), 4), len(game.hands)
            if move := quick.next_discard(mine, pack(hand), *table):
                return move
        if last and dishes(hand):
            return Cook(0, dishes(hand)[0])
        return quick.finish(mine, pack(hand), game.caught)

    def _sit(self, game: engine.Game, seat: int) -> View:
        """Give the bots this seat's view, and what it has seen of this turn's discards."""
        view, reader = engine.observe(game, (), self._view, [seat])[0].view, self._judge.reader
        reader.see(view, ())
        reader.out = known_out([seen_by(seat, event) for event in self._recent])
        return view

    def _hear(self, events: ev.Events) -> None:
        for event in events:
            if self._turns < self._careful:
                self._judge.reader.tracker.follow(event)
            self._recent.append(event)
            if isinstance(event, ev.Turn):
                self._turns += 1
                self._recent.clear()

    def _dealer(self, occasion: int) -> engine.Dealer:
        """Each occasion for a draw has its own shuffle, which is the same in both games.

        They are 0 for the cook's card, 1 for the next turn's, and 2 and 3 for the discards.
        """
        occasions = count(occasion)

        def deal(deck: Cards, wanted: int) -> Cards:
            self._shuffle(next(occasions))
            order = [self._rng.random() for _ in DECK]
            # A card keeps its place in the order, whichever others the deck has.
            places = [order[_FIRST[card] + n - deck.index(card)] for n, card in enumerate(deck)]
            return tuple(card for _, card in sorted(zip(places, deck, strict=True))[:wanted])

        return deal

    def _shuffle(self, occasion: int) -> None:
        self._rng.seed((self._seed * MOST_TURNS + self._turns) * 8 + occasion)
