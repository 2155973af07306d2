"""The pieces that scenes are made of: text, actions, and the blocks of a page that scrolls.

`client/web/page/blocks.js` draws each kind of block, so anything that is made of them reaches the
phone with no new script. A page does not get a field that has its default value.
"""

from collections.abc import Iterator
from typing import Literal, TypeVar

from msgspec import Struct

from stirfry.protocol.cards import Card, Cards
from stirfry.protocol.events import Tagged
from stirfry.protocol.page import PageRequest

# A name that stands alone: the start, which may be cut to fit, and an ending that must stay.
Name = tuple[str, str]


class Part(Struct, frozen=True, omit_defaults=True):
    pass


class Private(Tagged, frozen=True, tag="private"):
    """A sentence that names the reader's cards, and another for while their hand is hidden."""

    text: str
    discreet: str


class Timed(Tagged, frozen=True, tag="timed"):
    """A sentence around a number of seconds, which the screen keeps up to date.

    It counts down from `ms`. Without that, it counts up from the last move, once that is slow.
    """

    before: str
    after: str
    ms: int | None = None

    @classmethod
    def of(cls, template: str, ms: int | None, **fields: object) -> "Timed":
        before, after = template.split("{seconds}")
        return cls(before.format_map(fields), after.format_map(fields), ms)

    def at(self, seconds: int) -> str:
        return f"{self.before}{seconds}{self.after}"


Line = str | Private | Timed


class Question(Part, frozen=True):
    text: str
    answers: "tuple[Action, ...]"  # A screen adds the answer that backs out.


class Action(Part, frozen=True):
    """Something to press. It `sends` requests, `opens` a panel, or `asks` before it does either."""

    id: str
    label: str
    sends: tuple[PageRequest, ...] = ()
    opens: str = ""
    asks: Question | None = None
    picks: Cards = ()  # Or it picks these cards from the hand.
    why_not: str = ""  # If it cannot be done now. It keeps its place, and says this when pressed.
    detail: str = ""  # A few words under the label.
    about: str = ""  # A sentence on what it does, for a screen that has room.
    on: bool | None = None  # Set for a button that stays down.
    icon: str = ""  # A picture that may take the label's place.
    main: bool = False
    closes: bool = False  # The panel that it is in has then done its work.
    repeats: bool = False  # It is made for quick taps, so the second of two is not dropped.
    once_slow: bool = False  # It appears when the awaited player has been slow.


Actions = tuple[Action, ...]


class Text(Tagged, frozen=True, tag="text"):
    text: str
    tone: Literal["", "quiet", "strong", "title", "heading", "problem", "address", "told"] = ""


class Hero(Tagged, frozen=True, tag="hero"):
    """A page's large title."""

    text: str
    winner: bool = False


class Spread(Tagged, frozen=True, tag="spread"):
    """Cards side by side. A `dish` shows what each is worth in it."""

    cards: Cards = ()
    dish: bool = False
    face_down: int = 0
    caption: str = ""  # It stands beside them.


class Holding(Part, frozen=True):
    name: Name
    colour: int
    score: int
    cards: Cards = ()
    face_down: int = 0
    active: bool = False


class Hands(Tagged, frozen=True, tag="hands"):
    """Every seat of a replay."""

    hands: tuple[Holding, ...]


class Buttons(Tagged, frozen=True, tag="buttons"):
    actions: Actions
    label: str = ""
    grid: bool = False  # Two to a row, and not all in one.


class Option(Part, frozen=True):
    label: str
    sends: tuple[PageRequest, ...]


class Choice(Tagged, frozen=True, tag="choice"):
    """A setting. A `switch` has two options, off and on."""

    id: str
    label: str
    options: tuple[Option, ...]
    chosen: int
    about: str = ""
    switch: bool = False


class Chips(Tagged, frozen=True, tag="chips"):
    texts: tuple[str, ...]


class Entry(Part, frozen=True):
    """One row of a list: about a person if it has a `name`, and else its `text`."""

    name: Name | None = None
    colour: int | None = None
    text: str = ""
    note: str = ""
    cards: Cards = ()
    actions: Actions = ()


class Entries(Tagged, frozen=True, tag="entries"):
    entries: tuple[Entry, ...]


class GridRow(Part, frozen=True):
    cells: tuple[str, ...]
    card: Card | None = None  # Its picture goes in the first cell.


class Grid(Tagged, frozen=True, tag="grid"):
    head: tuple[str, ...]
    rows: tuple[GridRow, ...]
    sums: bool = False  # The last column holds figures, which add up to the last row's.


class Side(Part, frozen=True):
    """A move, and the chance to win after it."""

    label: str
    move: str
    chance: str
    percent: int
    cards: Cards = ()
    best: bool = False


class Sides(Tagged, frozen=True, tag="sides"):
    sides: tuple[Side, ...]


class Meter(Tagged, frozen=True, tag="meter"):
    """How far some work has come."""

    text: str
    percent: int


class Curve(Part, frozen=True):
    """`points` are x and y in turn, each from 0 to 100, with y upwards."""

    points: tuple[int, ...]
    colour: int
    name: Name | None = None  # With `figure`, its line in the legend.
    figure: str = ""
    filled: bool = False


class Chart(Tagged, frozen=True, tag="chart"):
    label: str
    marks: tuple[str, ...]  # Evenly spaced, from the top.
    curves: tuple[Curve, ...]
    pins: tuple[tuple[int, int], ...] = ()  # Numbered from 1.


class Place(Part, frozen=True):
    place: int
    name: Name
    stars: str
    wins: str  # The stars, in words.
    note: str


class Standings(Tagged, frozen=True, tag="standings"):
    places: tuple[Place, ...]


class Roll(Part, frozen=True):
    """A few names, and how many `more` there are."""

    names: tuple[Name, ...]
    more: str = ""


class Step(Part, frozen=True):
    place: int
    roll: Roll
    stars: str


class Podium(Tagged, frozen=True, tag="podium"):
    steps: tuple[Step, ...]  # The winners first.


class Prize(Part, frozen=True):
    kind: str
    title: str
    roll: Roll
    feat: str


class Awards(Tagged, frozen=True, tag="awards"):
    prizes: tuple[Prize, ...]


class Invitation(Tagged, frozen=True, tag="invitation"):
    """The page's address, to read out and as a QR code."""

    address: str
    heading: str
    advice: str


class Box(Tagged, frozen=True, tag="box"):
    """Blocks that belong together. One that `folds` shows only its heading until it is opened."""

    id: str
    heading: str
    blocks: "Blocks"
    note: str = ""
    folds: bool = False
    stands_out: bool = False


Block = (
    Text
    | Hero
    | Spread
    | Hands
    | Buttons
    | Choice
    | Chips
    | Entries
    | Grid
    | Sides
    | Meter
    | Chart
    | Standings
    | Podium
    | Awards
    | Invitation
    | Box
)
Blocks = tuple[Block, ...]
_B = TypeVar("_B", bound=Block)


def within(kind: type[_B], *blocks: Block) -> Iterator[_B]:
    """The blocks of one kind, however deep in boxes, for a screen that places them itself."""
    for block in blocks:
        if isinstance(block, kind):
            yield block
        elif isinstance(block, Box):
            yield from within(kind, *block.blocks)
