"""The whole state of a game, including its hidden cards."""

from collections.abc import Callable, Sequence
from operator import add
from typing import TypeVar

from msgspec import Struct

from stirfry.protocol.cards import Card, Cards, Claim
from stirfry.protocol.events import Events
from stirfry.protocol.view import Discard, Phase

T = TypeVar("T")

# Picks so many cards from the deck, as `random.Random.sample` does. Every return to the deck
# shuffles it, so drawing at random is the same game, and no order exists that could leak.
Dealer = Callable[[Cards, int], Sequence[Card]]


class Undealt(Struct, frozen=True, omit_defaults=True):
    """After a change of host, how many of the deck's cards belong to each hand or lay face down."""

    hands: tuple[int, ...]
    face_down: int
    misfits: tuple[int, ...] = ()  # Seats that brought a hand which could not be theirs.
    proofs: tuple[str, ...] = ()  # By seat: the old host's proof of the hand.

    def proof(self, seat: int) -> str:
        return self.proofs[seat] if seat < len(self.proofs) else ""


class Game(Struct, frozen=True, omit_defaults=True):
    """The journal stores this as it is: add fields with defaults, and never rename one."""

    target: int
    variants: tuple[str, ...]
    phase: Phase
    active: int
    hands: tuple[Cards, ...]
    scores: tuple[int, ...]
    bonuses: tuple[int, ...]
    deck: Cards  # Sorted, like the hands.
    out: Cards = ()  # Discarded or forfeited this turn; back in the deck at clean-up.
    discard: Cards = ()  # Face down under `claim`, while the window is open.
    claim: Claim | None = None
    used: tuple[Discard, ...] = ()
    caught: bool = False
    closer: int | None = None  # Who closed the kitchen.
    winners: tuple[int, ...] = ()
    undealt: Undealt | None = None

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        sizes = tuple(map(len, self.hands))
        return tuple(map(add, sizes, self.undealt.hands)) if self.undealt else sizes

    @property
    def deck_size(self) -> int:
        undealt = self.undealt
        return len(self.deck) - (sum(undealt.hands) + undealt.face_down if undealt else 0)


Step = tuple[Game, Events]


def put(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
