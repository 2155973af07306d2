"""The real engine as a two-player OpenSpiel game, `stir_fry_eighteen`."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

import pyspiel

from stirfry.protocol.cards import COPIES, DECK, PROTEINS, Card, without
from stirfry.protocol.messages import (
    Challenge,
    Cook,
    DiscardPair,
    DiscardProtein,
    EndTurn,
    Pass,
    PutBack,
)
from stirfry.protocol.rules import HAND, TARGET
from stirfry.protocol.scoring import dishes
from stirfry.protocol.view import Phase
from stirfry.server import engine

CARDS = list(Card)
MOVES = [
    Pass(0),
    Challenge(0),
    EndTurn(0),
    *(DiscardPair(0, pair) for pair in combinations_with_replacement(Card, 2)),
    *(DiscardProtein(0, card, claim) for card in Card for claim in PROTEINS),
    *(Cook(0, dish) for dish in dishes(COPIES)),
    *sorted(set(combinations(DECK, HAND))),  # The three cards to keep.
]
ACTIONS = {move: action for action, move in enumerate(MOVES)}
LONGEST = 2000  # The rules set no limit, but OpenSpiel needs one: a longer game is a draw.

TYPE = pyspiel.GameType(
    short_name="stir_fry_eighteen",
    long_name="Stir Fry Eighteen",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=False,
)
INFO = pyspiel.GameInfo(
    num_distinct_actions=len(MOVES),
    max_chance_outcomes=len(CARDS),
    num_players=2,
    min_utility=-1.0,
    max_utility=1.0,
    utility_sum=0.0,
    max_game_length=LONGEST,
)


class Undrawn(Exception):
    """The engine wants cards that chance has not picked yet."""


def step(game, move, dealer):
    """One move of MOVES in the engine, or with no game yet, the deal."""
    if game is None:
        return engine.deal(2, 0, TARGET, (), dealer)[0]
    if isinstance(move, Pass | Challenge):
        taster = 1 - game.active if isinstance(move, Challenge) else None
        return engine.close_window(game, taster, dealer)[0]
    if isinstance(move, tuple):
        move = PutBack(0, without(game.hands[game.active], move))
    return engine.play(game, game.active, move, dealer)[0]


@cache
def turn_actions(hand, phase, used, caught):
    if phase is Phase.PUT_BACK:
        return sorted(ACTIONS[kept] for kept in set(combinations(hand, HAND)))
    moves = [EndTurn(0), *(Cook(0, dish) for dish in dishes(hand))]
    if not caught and "pair" not in used:
        moves += [DiscardPair(0, pair) for pair in set(combinations(hand, 2))]
    if not caught and "protein" not in used:
        moves += [DiscardProtein(0, card, claim) for card in set(hand) for claim in PROTEINS]
    return sorted(ACTIONS[move] for move in moves)


class State(pyspiel.State):
    """A move that draws cards waits in `move`, while chance nodes pick them one by one."""

    def __init__(self, spiel, game=None):
        super().__init__(spiel)
        self.game, self.moves = game, 0
        self.move, self.drawn, self.deck, self.owed = None, (), (), 0
        if game is None:
            self._advance()

    def _advance(self):
        picked = list(self.drawn)

        def dealer(deck, count):
            if len(picked) < count:
                self.deck, self.owed = deck, count
                raise Undrawn
            return [picked.pop(0) for _ in range(count)]

        try:
            self.game, self.drawn = step(self.game, self.move, dealer), ()
        except Undrawn:
            return

    def current_player(self):
        if self.owed:
            return pyspiel.PlayerId.CHANCE
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return 1 - self.game.active if self.game.claim else self.game.active

    def is_terminal(self):
        return not self.owed and (self.game.phase is Phase.OVER or self.moves >= LONGEST)

    def _legal_actions(self, player):
        game = self.game
        if game.claim:
            return [ACTIONS[Pass(0)], ACTIONS[Challenge(0)]][: 1 + len(engine.tasters(game))]
        return list(turn_actions(game.hands[player], game.phase, game.used, game.caught))

    def chance_outcomes(self):
        return [(CARDS.index(card), n / len(self.deck)) for card, n in Counter(self.deck).items()]

    def _apply_action(self, action):
        if self.owed:
            self.drawn += (CARDS[action],)
            self.deck, self.owed = without(self.deck, [CARDS[action]]), self.owed - 1
        else:
            self.move, self.moves = MOVES[action], self.moves + 1
        if not self.owed:
            self._advance()

    def _action_to_string(self, player, action):
        return f"draw {CARDS[action]}" if player == pyspiel.PlayerId.CHANCE else repr(MOVES[action])

    def returns(self):
        winners = self.game.winners if self.game else ()
        return [float((seat in winners) - (1 - seat in winners)) for seat in range(2)]

    def __str__(self):
        return f"{self.game} {self.drawn}"


class Observer:
    """What a seat's view holds, and the number of moves made."""

    tensor, dict = None, {}

    def set_from(self, state, player):
        pass

    def string_from(self, state, player):
        if (game := state.game) is None:
            return "dealing"
        public = (state.moves, game.active, game.phase, game.claim, *game.used, game.caught)
        counts = (*game.scores, *game.bonuses, *map(len, game.hands), len(game.deck))
        return " ".join(map(str, (*public, *counts, *game.hands[player])))


class Game(pyspiel.Game):
    def __init__(self, params=None):
        super().__init__(TYPE, INFO, params or {})

    def new_initial_state(self):
        return State(self)

    def make_py_observer(self, iig_obs_type=None, params=None):
        return Observer()


pyspiel.register_game(TYPE, Game)
