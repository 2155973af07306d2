"""What just happened: ids and numbers, never sentences.

Where an event has `stand_in`, it says that a bot made this move for the seat's person.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from stirfry.protocol.cards import DECK, Card, Claim
from stirfry.protocol.rules import MAX_PLAYERS

# The bounds are checked on arrival, so that a broken host cannot break a screen.
SeatNo = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Count = Annotated[int, Meta(ge=0, le=len(DECK))]
Number = Annotated[int, Meta(ge=0, le=2**31)]
SomeCards = Annotated[tuple[Card, ...], Meta(max_length=len(DECK))]
SeatNos = Annotated[tuple[SeatNo, ...], Meta(max_length=MAX_PLAYERS)]
Names = Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]


class Tagged(Struct, frozen=True, omit_defaults=True):
    """A map on the wire that names itself in its `type` field."""


class Secret(Tagged, frozen=True):
    """An event whose `cards` only `seat` may see. Everyone else gets None there."""

    seat: SeatNo


class Started(Tagged, frozen=True, tag="started"):
    """A game begins; `seat` goes first. The deal follows."""

    seat: SeatNo


class Turn(Tagged, frozen=True, tag="turn"):
    """`seat`'s turn begins, with `bonus` extra draws for bluffs caught."""

    seat: SeatNo
    bonus: Count = 0


class Drew(Secret, frozen=True, tag="drew"):
    """`short` is how many more the deck would have owed."""

    why: Literal["deal", "turn", "discard", "cook"]
    count: Count
    short: Count = 0
    cards: SomeCards | None = None


class Discarded(Secret, frozen=True, tag="discarded"):
    claim: Claim
    cards: SomeCards | None = None
    stand_in: bool = False


class Untasted(Tagged, frozen=True, tag="untasted"):
    """Nobody challenged `seat`'s claim."""

    seat: SeatNo
    claim: Claim
    unanswered: SeatNos = ()  # People who could taste, and gave no answer of their own.


class Tasted(Tagged, frozen=True, tag="tasted"):
    """`seat` challenged `chef`'s claim, and the cards are face up."""

    seat: SeatNo
    chef: SeatNo
    claim: Claim
    cards: Annotated[tuple[Card, ...], Meta(min_length=1, max_length=2)]
    honest: bool
    ms: Number | None = None  # How long a person took to react; None for a bot.
    stand_in: bool = False
    unanswered: SeatNos = ()  # People who could taste, and gave no answer of their own.


class Forfeited(Secret, frozen=True, tag="forfeited"):
    """A wrong taste cost `seat` its hand."""

    count: Count
    cards: SomeCards | None = None


class Fined(Tagged, frozen=True, tag="fined"):
    """A wrong taste cost `seat` points, as it held no card."""

    seat: SeatNo
    points: Number


class Cooked(Tagged, frozen=True, tag="cooked"):
    """`points` were added, making `score`. They are 0 for a miss in bullseye."""

    seat: SeatNo
    cards: Annotated[tuple[Card, ...], Meta(min_length=3, max_length=5)]
    points: Number
    score: Number
    stand_in: bool = False


class Ended(Tagged, frozen=True, tag="ended"):
    """A turn without a dish; `forced` if `seat` was caught with too few cards to cook."""

    seat: SeatNo
    forced: bool = False
    stand_in: bool = False


class Returned(Secret, frozen=True, tag="returned"):
    """`seat` put back its cards over three."""

    count: Count
    cards: SomeCards | None = None
    stand_in: bool = False


class LastRound(Tagged, frozen=True, tag="last_round"):
    """`seat` closed the kitchen: everyone else has one more turn."""

    seat: SeatNo


class Won(Tagged, frozen=True, tag="won"):
    winners: Annotated[tuple[SeatNo, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]


class Late(Tagged, frozen=True, tag="late"):
    """`seat` challenged too, `ms` slower than `winner`, and loses nothing."""

    seat: SeatNo
    winner: SeatNo
    ms: Number


class TimedOut(Tagged, frozen=True, tag="timed_out"):
    """The host plays the next step safely for an absent or idle `seat`."""

    seat: SeatNo


class Abandoned(Tagged, frozen=True, tag="abandoned"):
    """The owner ended the game early."""


class Moved(Tagged, frozen=True, tag="moved"):
    """The table goes on at `name`'s computer."""

    name: str
    handed_by: str | None = None  # The last host, if they handed the table over on purpose.
    whole: bool = False  # It came with its whole save. Otherwise earlier hidden cards are lost.


class TakenBack(Tagged, frozen=True, tag="taken_back"):
    """A change of host undid `seat`'s open claim. The cards and the discard are theirs again."""

    seat: SeatNo
    claim: Claim


class Redealt(Secret, frozen=True, tag="redealt"):
    """A change of host gave `seat` a new hand. With `misfit`, the one it brought was refused."""

    count: Count
    misfit: bool = False
    cards: SomeCards | None = None


class Reshuffled(Tagged, frozen=True, tag="reshuffled"):
    """The cards that lay face down this turn were dealt again after a change of host."""

    count: Count


# Never add to these: a released client refuses the whole update. Add a type of event instead.
Change = Literal["joined", "left", "away", "back", "kicked", "stand_in", "declined"]


class Presence(Tagged, frozen=True, tag="presence"):
    """A player came or went. `declined`: the owner refused this watcher a vacant seat."""

    name: str
    change: Change
    why: str | None = None  # Narrows it: `sat_down`, `missed_deal` or `idle`.


class Said(Tagged, frozen=True, tag="said"):
    """A line of chat. A `taunt` is an id, for each reader to show in their own language."""

    name: str
    text: str
    taunt: str | None = None


class Renamed(Tagged, frozen=True, tag="renamed"):
    name: str
    was: str


class TookSeat(Tagged, frozen=True, tag="took_seat"):
    """`name` has the seat of `seat_of`, with the hand and the score if a game is on."""

    name: str
    seat_of: str


class StoodUp(Tagged, frozen=True, tag="stood_up"):
    """A player has left their seat to watch."""

    name: str


class Nudged(Tagged, frozen=True, tag="nudged"):
    """`name` reminds `names` that the table is waiting for them."""

    name: str
    names: Names


class MatchWon(Tagged, frozen=True, tag="match_won"):
    """Follows the `won` that decides a match."""

    names: Names


class Guessed(Tagged, frozen=True, tag="guessed"):
    """Follows a `tasted` on which the audience had guessed: how many were right, and wrong."""

    right: Number
    wrong: Number
    honest: bool


# These go by name and not by seat. They belong to no game, so no log or record holds them.
Talk = Presence | Said | Renamed | TookSeat | StoodUp | Nudged | MatchWon | Guessed
Event = (
    Started
    | Turn
    | Drew
    | Discarded
    | Untasted
    | Tasted
    | Forfeited
    | Fined
    | Cooked
    | Ended
    | Returned
    | LastRound
    | Won
    | Late
    | TimedOut
    | Abandoned
    | Moved
    | TakenBack
    | Redealt
    | Reshuffled
    | Talk
)
Events = tuple[Event, ...]
