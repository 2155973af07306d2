"""How the evening stands, as the host has worked it out. Clients only draw it."""

from typing import Annotated

from msgspec import Meta, Struct

from stirfry.protocol.events import Number, SomeCards

LISTED = 32  # The most people in the standings, or sharing an award.


class Standing(Struct, frozen=True, omit_defaults=True):
    """One person's or bot's line. `place`, from 1, goes by wins and then by points per game."""

    name: str
    place: Number
    wins: Number  # In this match, if one is being played; else over the evening.
    games: Number
    points: Number  # The sum of their final scores.
    bot: bool = False


class Award(Struct, frozen=True, omit_defaults=True):
    """`number` is, for each `kind`:

    `liar`: bluffs that got through. `taster`: bluffs caught. `dish`: its points, with its
    `cards` unless different dishes tie. `quick`: the milliseconds that a right taste took.
    `nose`: the right guesses of the audience's best guesser.
    """

    kind: str
    names: Annotated[tuple[str, ...], Meta(min_length=1, max_length=LISTED)]
    number: Number
    cards: SomeCards = ()


class Evening(Struct, frozen=True, omit_defaults=True):
    """The finished games so far. The standings begin with the leader."""

    standings: Annotated[tuple[Standing, ...], Meta(max_length=LISTED)] = ()
    awards: Annotated[tuple[Award, ...], Meta(max_length=LISTED)] = ()
    # The whole evening's standings, while `standings` count a match that nobody has won yet.
    overall: Annotated[tuple[Standing, ...], Meta(max_length=LISTED)] = ()

    @property
    def closing(self) -> "Evening":
        """The podium to end on: that of a match which has just been won, or else the evening's."""
        return Evening(self.overall or self.standings, self.awards)
