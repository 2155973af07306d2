"""What must hold of a game whatever goes wrong, checked from outside the table."""

from collections import defaultdict

from stirfry.protocol import events as happened
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import DECK, in_order
from stirfry.protocol.view import Phase

_CAUSES = {
    happened.Discarded: (wire.DiscardPair, wire.DiscardProtein),
    happened.Cooked: wire.Cook,
    happened.Ended: wire.EndTurn,
    happened.Returned: wire.PutBack,
    happened.Tasted: wire.Challenge,
}


def assert_shows(view, game):
    """The view is this game, as its seat should see it."""
    assert view.hand == (() if view.seat is None else game.hands[view.seat])
    assert (view.phase, view.deck, view.winners) == (game.phase, len(game.deck), game.winners)
    assert view.phase is Phase.OVER or view.active == game.active
    assert [(p.score, p.cards, p.bonus) for p in view.players] == list(
        zip(game.scores, map(len, game.hands), game.bonuses, strict=True)
    )


def assert_all_cards(game):
    assert in_order(sum(game.hands, game.deck + game.out + game.discard)) == DECK


class Ledger:
    def __init__(self):
        self.rev, self.game, self.history = 0, None, []
        self.moves = 0
        self._games = {}  # By rev: all that reached the disk whole.
        self._decided = defaultdict(list)  # By rev.

    def decided(self, move):
        if isinstance(move, wire.Move):
            self._decided[move.rev].append(move)

    def stored(self, entry):
        """A move acts only on the rev that it was made for, and so at most once."""
        if entry.game is None:
            return
        assert_all_cards(entry.game)
        assert self._games.setdefault(entry.rev, entry.game) == entry.game, "a rev was reused"
        if entry.events and (causes := _CAUSES.get(type(event := entry.events[0]))):
            made = [move for move in self._decided.pop(self.rev, ()) if isinstance(move, causes)]
            assert any(_explains(move, event) for move in made), f"nobody asked for {event}"
            self.moves += 1
        assert entry.rev >= self.rev
        self.rev, self.game = entry.rev, entry.game
        self.history += entry.events

    def resumed(self, saved):
        assert (saved.game, list(saved.history)) == (self.game, self.history), "a move was lost"
        assert saved.rev > self.rev
        self.rev = saved.rev
        self._games[saved.rev] = saved.game

    def told(self, view):
        if view.phase is not Phase.LOBBY:
            assert view.rev in self._games, "a client heard of a move that was not saved"
            assert_shows(view, self._games[view.rev])


def _explains(move, event):
    if isinstance(move, wire.EndTurn | wire.Challenge):
        return True
    cards = (move.card,) if isinstance(move, wire.DiscardProtein) else move.cards
    return in_order(cards) == in_order(event.cards)
