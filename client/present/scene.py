"""A scene: all that one reader is shown of a table, in finished sentences."""

from typing import Literal

from stirfry.client.present.blocks import Action, Actions, Blocks, Line, Name, Part
from stirfry.protocol.cards import Card, Cards, Claim
from stirfry.protocol.view import Phase


class Seat(Part, frozen=True):
    name: Name
    colour: int
    score: int
    cards: int
    percent: int  # Of the way to the target.
    bonus: int = 0
    state: str = ""  # A `protocol.seats.Status`, for a screen to choose a colour or a face by.
    status: str = ""  # That state in words, or else what the seat needs to win, or who it is.
    stars: str = ""  # Its wins, in a match.
    active: bool = False
    mine: bool = False


class Claimed(Part, frozen=True):
    """An open taste test."""

    claim: Claim
    cards: int
    says: str
    word: str
    draws: str
    ms_left: int
    ms_whole: int
    record: str = ""  # How often this player has been caught.
    why_not: str = ""  # If the reader cannot answer.
    stakes: tuple[str, ...] = ()  # What a right taste brings, and what a wrong one costs.
    alarm: str = ""  # All of it, for a screen reader.


class Moment(Part, frozen=True):
    """Something that stays on the stage long enough to be read, though the host has moved on.

    A `rest` clears the stage. `id` is the place of its event in the log.
    """

    id: int
    kind: Literal["honest", "lie", "dish", "win", "rest"]
    hold_ms: int
    heading: str = ""
    figure: str = ""
    cards: Cards = ()
    text: str = ""
    lines: tuple[Line, ...] = ()


class Prompt(Part, frozen=True):
    """Whose move it is, and what can be done."""

    line: str = ""
    clock: Line = ""
    advice: Line = ""


class Paused(Part, frozen=True):
    why: str
    lines: tuple[Line, ...]
    actions: Actions = ()


class Pick(Part, frozen=True):
    """What some picked cards would do. The `actions` are the same for any pick, in this order."""

    actions: Actions
    advice: str
    lines: tuple[str, ...] = ()
    points: int | None = None  # If they are a dish.


class Moves(Part, frozen=True):
    """The reader's move, worked out for every pick, as picking cannot wait for the network.

    Count the picks as a number with a digit for each kind of card in the hand, the last kind
    changing fastest. That character of `index` gives, by its code, the place in `picks`.
    """

    picks: tuple[Pick, ...]
    index: str
    claims: Actions = ()  # What one card can be called.
    claiming: tuple[str, ...] = ()  # The question that goes with them, and a warning.
    ending: Line = ""  # The question before a turn is ended with a dish in hand.
    end: Action | None = None  # The answer to it.


class Tip(Part, frozen=True):
    id: str
    text: str
    card: Card | None = None
    waits: bool = False  # It gives way to a moment on the stage.


class Game(Part, frozen=True):
    rev: int
    phase: Phase
    aim: str
    piles: tuple[str, ...]  # The deck, and the turns that are left in a last round.
    seats: tuple[Seat, ...]
    prompt: Prompt
    seated: bool = False
    my_turn: bool = False
    hand: Cards = ()
    fresh: Cards = ()  # Drawn since the reader's last move.
    claimed: Claimed | None = None
    moments: tuple[Moment, ...] = ()  # The last few since the last claim, oldest first.
    opening: str = ""  # For the stage, until the first move.
    cause: Line = ""  # What has happened to the reader since their last move.
    paused: Paused | None = None
    moves: Moves | None = None
    why_not: str = ""  # If there are no `moves`.
    actions: Actions = ()  # What takes their place.
    # For someone without a seat: their calls on the open claim, and what lies in place of a hand.
    guesses: Actions = ()
    guessed: str = ""
    watching: Blocks = ()
    tips: tuple[Tip, ...] = ()
    hints: bool = False  # Whether one can be asked for.


class Lobby(Part, frozen=True):
    blocks: Blocks
    actions: Actions
    waiting: str = ""
    game: str = ""  # The id of the game that `recap` is of.
    recap: Blocks = ()
    played: bool = False  # The reader was in that game, so its recap comes first.


class Alert(Part, frozen=True):
    """One that is `passing` may be dismissed. It comes again if its `id` changes."""

    id: str
    text: str
    yes: Action | None = None
    no: Action | None = None
    passing: bool = False


class Successor(Part, frozen=True):
    """An heir's page, to follow if the host is lost."""

    name: str
    origin: str


class Cue(Part, frozen=True):
    """What to tap next. With no button to `press`, it is the cards that are short or extra.

    `when` is `short`, `extra` or `ready`, by how the picks compare with the guide's cards. While a
    move asks a question it is the question's name, or `astray` if that is not the way.
    """

    when: str
    text: str
    press: str = ""


class Guide(Part, frozen=True):
    """The words above a private screen. With no `text`, the table keeps its usual header."""

    title: str
    text: str
    leave: Action
    prompt: str = ""  # It takes the place of the game's.
    cards: Cards = ()  # To be picked.
    cues: tuple[Cue, ...] = ()


class Scene(Part, frozen=True):
    you: str
    game: Game | None = None  # Also once it is over, for as long as its seats stay.
    lobby: Lobby | None = None
    alerts: tuple[Alert, ...] = ()  # The most pressing first.
    expected: bool = False  # The reader has a seat or waits for one, so their screen stays on.
    guide: Guide | None = None  # With it, `game` is a private one, and not the table's.
    # These are for when the host cannot be asked any more.
    heirs: tuple[Successor, ...] = ()
    held: Cards = ()  # What the reader brings to an heir.
    handed_over: str = ""


class Told(Part, frozen=True):
    """One event, for the log or else for the talk. `kind` names its sound."""

    kind: str
    text: Line
    talk: bool = False
    name: Name | None = None  # Of whoever said `text`.
    colour: int | None = None  # Theirs, if they have a seat.
    taunt: str = ""  # Without one, what they said is their own typing.
    notice: bool = False  # It is for the reader, and must catch their eye.
    buzz: Literal["", "turn", "nudge"] = ""
