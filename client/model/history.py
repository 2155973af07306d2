"""The old home of protocol/history.py."""

from stirfry.protocol.history import best_dish, bluffs, has_moved, score_history

__all__ = ["best_dish", "bluffs", "has_moved", "score_history"]
