"""The coach's review of one player's game, as ids and numbers.

Every sentence is a `Line`, so a screen only has to fill in a template and draw it. Chances, costs
and luck are all in percentage points of the chance to win.
"""

from typing import Annotated

from msgspec import Meta, Struct

from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.events import Number, SeatNo, SomeCards

MOST_MISTAKES = 3

Percent = Annotated[float, Meta(ge=0, le=100)]


class Line(Struct, frozen=True, omit_defaults=True):
    """One sentence. `kind` names its template, and a reader skips a kind that it does not know."""

    kind: str
    cards: SomeCards = ()
    claim: Claim | None = None
    seat: SeatNo | None = None  # The player whom the sentence names.
    turn: Number = 0  # Counts every player's turns from 1, as a replay does.
    number: Number = 0
    other: Number = 0  # A second number, with which the sentence compares the first.


Lines = Annotated[tuple[Line, ...], Meta(max_length=8)]


class Choice(Struct, frozen=True, omit_defaults=True):
    """A move, with the fields of its wire message but no `rev`."""

    type: str
    cards: SomeCards = ()
    card: Card | None = None
    claim: Card | None = None


class Decision(Struct, frozen=True):
    """`event` is the index, in the record's events, of the event that shows what was played."""

    event: Number
    cost: Percent
    mistake: bool
    played: Choice
    best: Choice


class Mistake(Struct, frozen=True):
    """One of the costliest decisions, explained."""

    event: Number
    hand: SomeCards  # What the player held when they decided.
    heading: Line  # Says when it was, and what it cost.
    lines: Lines  # Say what was played, what was better, and why.


class Chance(Struct, frozen=True):
    """The player's chance to win just after the event with this index."""

    event: Number
    percent: Percent


class Review(Struct, frozen=True):
    seat: SeatNo
    cost: Percent  # Of all the decisions together.
    luck: Annotated[float, Meta(ge=-100, le=100)]
    chances: tuple[Chance, ...]  # In the order of the game.
    decisions: tuple[Decision, ...]  # Only those that were the player's own.
    mistakes: Annotated[tuple[Mistake, ...], Meta(max_length=MOST_MISTAKES)]  # Costliest first.
    headline: Line
    balance: Line  # Weighs the player's play against their luck.
    caveats: Lines  # What the record did not allow the coach to judge.

    @property
    def cost_per_decision(self) -> float:
        return sum(each.cost for each in self.decisions) / max(len(self.decisions), 1)


# The mean cost of a decision for each level, as `python -m bench.bots.coach ladder` measures it.
LEVEL_COSTS = {"easy": 4.7, "normal": 3.4, "sharp": 2.6, "hard": 0.0}
