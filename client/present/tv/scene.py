"""All that the big screen shows, in finished sentences."""

from typing import Literal

from stirfry.client.present.blocks import Awards, Invitation, Line, Name, Part, Place, Podium
from stirfry.client.present.scene import Claimed, Seat, Successor
from stirfry.protocol.cards import Cards

Mood = Literal["calm", "wary", "sly", "glad", "shocked", "asleep"]
Kind = Literal[
    "turn", "claim", "pause",  # What a game is waiting for.
    "untasted", "honest", "lie", "dish", "win", "rest",  # Its moments.
    "bluff", "no_bluffs", "turning_point",  # Its parade.
    "lobby", "standings", "podium",
]  # fmt: skip


class Face(Part, frozen=True):
    """Someone's bun, with a few words to go beside it."""

    name: Name
    colour: int | None
    mood: Mood
    tag: Line = ""
    bot: bool = False
    hat: bool = False


class Chair(Part, frozen=True):
    seat: Seat
    face: Face
    level: str = ""  # A bot's.


class Slide(Part, frozen=True):
    """What the middle of the screen shows. One with an `id` lingers as a `Moment` does."""

    kind: Kind
    heading: str = ""
    lead: str = ""  # A line above the heading, or a note beside it.
    lines: tuple[Line, ...] = ()
    id: int = 0
    hold_ms: int = 0
    most_ms: int = 0  # How long a moment stays if nothing follows it.
    figure: str = ""
    cards: Cards = ()
    face_down: int = 0
    colour: int | None = None
    faces: tuple[Face, ...] = ()  # At the counter, in place of the usual ones.
    whole: bool = False  # It needs the room that the seats take.
    claimed: Claimed | None = None
    people: tuple[Face, ...] = ()  # The faces of those in `places` or on the `podium`.
    places: tuple[Place, ...] = ()
    podium: Podium | None = None
    awards: Awards | None = None


class Column(Part, frozen=True):
    """A list of people on the board beside the stage."""

    id: str
    heading: str
    faces: tuple[Face, ...]
    more: str = ""


class Screen(Part, frozen=True):
    notes: str  # What the game is played to, and how it stands.
    chairs: tuple[Chair, ...]
    slides: tuple[Slide, ...]  # They take turns, whenever no moment and no parade is on.
    playing: bool = False
    dealt: bool = False  # The seats have scores, of this game or of the one that has just ended.
    moments: tuple[Slide, ...] = ()
    parade: tuple[Slide, ...] = ()  # Shown once, after the win.
    free: tuple[str, ...] = ()  # The sign of each empty seat.
    board: tuple[Column, ...] = ()
    invitation: Invitation | None = None
    heirs: tuple[Successor, ...] = ()
