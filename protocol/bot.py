"""What a bot is: something that answers a view. Bot authors get it from `stirfry.client.bot`."""

from random import Random

from stirfry.protocol.cards import Cards, without
from stirfry.protocol.events import Events
from stirfry.protocol.messages import Challenge, Cook, EndTurn, Move, Pass, PutBack, TurnMove
from stirfry.protocol.rules import HAND
from stirfry.protocol.scoring import by_worth
from stirfry.protocol.view import Phase, View


class Bot:
    """Cooks its best dish and never discards or tastes. Override any of the four methods.

    One instance plays all the games at one table. Take every chance from `self.rng`, and
    seeded runs repeat.
    """

    def __init__(self, rng: Random | None = None) -> None:
        self.rng = rng or Random()

    def see(self, view: View, events: Events) -> None:
        """Hear what has happened, in order. `view` is the table after the last of `events`."""

    def act(self, view: View) -> TurnMove:
        """Discard, cook or end the turn. Called again after each discard."""
        dish = view.best_dish()
        return Cook(view.rev, dish) if dish else EndTurn(view.rev)

    def keep(self, view: View) -> Cards:
        """The three cards to keep of a larger hand."""
        return by_worth(view.hand)[:HAND]

    def taste(self, view: View) -> bool:
        """Whether to challenge the claim in `view.window`."""
        return False


def is_due(view: View) -> bool:
    """Whether the table is waiting for this seat."""
    if view.seat is None or view.pause or not view.playing:
        return False
    return view.seat in view.window.waiting if view.window else view.seat == view.active


def decide(bot: Bot, view: View) -> Move:
    """The bot's answer to a view in which it is due."""
    if view.phase is Phase.TASTE:
        return Challenge(view.rev) if bot.taste(view) else Pass(view.rev)
    if view.phase is Phase.ACT:
        return bot.act(view)
    kept = tuple(bot.keep(view))
    try:
        return PutBack(view.rev, without(view.hand, kept))
    except ValueError:
        raise ValueError("keep() must return cards from view.hand") from None
