"""The rules, as pure functions: (state, move, dealer) -> (state, events)."""

from stirfry.server.engine.observe import observe, plain_view
from stirfry.server.engine.play import close_window, deal, play, safe_move, tasters
from stirfry.server.engine.state import Dealer, Game, Step

__all__ = [
    "Dealer",
    "Game",
    "Step",
    "close_window",
    "deal",
    "observe",
    "plain_view",
    "play",
    "safe_move",
    "tasters",
]
