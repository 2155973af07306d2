"""Every message on the wire."""

from typing import Annotated

from msgspec import Meta, Struct

from stirfry.protocol.cards import Card, Cards
from stirfry.protocol.events import Events, Number, Said, SeatNo, SeatNos, SomeCards, Tagged
from stirfry.protocol.hints import Advice
from stirfry.protocol.refusals import N_, Refusal
from stirfry.protocol.review import Line, Rated, Review
from stirfry.protocol.rules import MAX_PLAYERS, Variant
from stirfry.protocol.succession import CanHost, Proof
from stirfry.protocol.view import Level, Pace, Room, Texts, View

VERSIONS = (1,)
PORT = 18018
SILENCE = 10.0  # Seconds after which a silent peer is gone.
FORMER_TOKENS = 8  # The most that a hello may list.
CHAT_HISTORY = 50  # Lines that come with joining.
EVENT_LIMIT = 5000  # In a log or a record, so that it fits in one frame. It is some twenty games.

TAUNTS = {
    "liar": N_("I smell a lie."),
    "trust": N_("Would I lie to you?"),
    "dare": N_("Go on, taste it."),
    "tasty": N_("That looks delicious!"),
    "ouch": N_("Ouch. Too spicy."),
    "again": N_("Good game. One more?"),
}

# Client to host


class Hello(Tagged, frozen=True, tag="hello"):
    versions: tuple[int, ...]
    name: str
    token: str | None = None
    password: str | None = None
    watch: bool | None = None
    just_watch: bool | None = None  # With a token: come back without taking up the seat.
    screen: bool | None = None  # A big screen: it sees what a watcher sees, and is nobody.
    knock: str | None = None  # A random id. Two hellos that share it are the same person.
    can_host: CanHost | None = None  # Makes this person an heir.
    hand: SomeCards | None = None  # Just after a change of host: the cards that I held.
    last_record: bool | None = None  # Send the record of my last game here, in any phase.
    program: bool | None = None  # Shown and counted as a bot, but with a person's rights.
    # Other tokens that this browser or terminal was given. The host takes them for one human.
    former: Annotated[tuple[str, ...], Meta(max_length=FORMER_TOKENS)] | None = None


class Start(Tagged, frozen=True, tag="start"):
    pass


class DiscardPair(Tagged, frozen=True, tag="discard_pair"):
    rev: int
    cards: Cards


class DiscardProtein(Tagged, frozen=True, tag="discard_protein"):
    rev: int
    card: Card
    claim: Card


class Cook(Tagged, frozen=True, tag="cook"):
    rev: int
    cards: Cards


class EndTurn(Tagged, frozen=True, tag="end_turn"):
    rev: int


class PutBack(Tagged, frozen=True, tag="put_back"):
    rev: int
    cards: Cards


class Challenge(Tagged, frozen=True, tag="challenge"):
    rev: int


class Pass(Tagged, frozen=True, tag="pass"):
    rev: int


class Shown(Tagged, frozen=True, tag="shown"):
    """The claim of window `rev` has just reached the screen."""

    rev: int


class Guess(Tagged, frozen=True, tag="guess"):
    """From someone without a seat: whether the open claim is a lie. It is final."""

    rev: int
    lie: bool


class Pong(Tagged, frozen=True, tag="pong"):
    n: int


class Chat(Tagged, frozen=True, tag="chat"):
    """With a `taunt` from TAUNTS, the host supplies the text."""

    text: str
    taunt: str | None = None


class Ready(Tagged, frozen=True, tag="ready"):
    on: bool


class AutoPass(Tagged, frozen=True, tag="auto_pass"):
    """Pass every window until my next turn."""

    on: bool


class Leave(Tagged, frozen=True, tag="leave"):
    """A goodbye. Outside the lobby the seat is kept for its token, and so are any wins."""


class Sit(Tagged, frozen=True, tag="sit"):
    """Queue for a seat, or leave the queue. A player stands up, or changes their mind."""

    on: bool


class AskSeat(Tagged, frozen=True, tag="ask_seat"):
    """Ask for the seat of a bot or an absent player; or, of `room.namesake`, to be them again."""

    name: str


class Rename(Tagged, frozen=True, tag="rename"):
    name: str


class Nudge(Tagged, frozen=True, tag="nudge"):
    """Ring for whomever the table is waiting for."""


class AskHint(Tagged, frozen=True, tag="ask_hint"):
    pass


class AskReview(Tagged, frozen=True, tag="ask_review"):
    """Ask for the review of a finished game. Anyone may, at any time, a big screen too."""

    game: str | None = None  # As in its record. None is the last game.


class GoOn(Tagged, frozen=True, tag="go_on"):
    """End a pause."""


class Configure(Tagged, frozen=True, tag="configure"):
    """Change the settings that are given. `first` is a player's name, or "" for at random."""

    target: int | None = None
    variants: tuple[Variant, ...] | None = None
    window: float | None = None
    turn_time: float | None = None
    hints: bool | None = None
    reveal: bool | None = None
    stand_ins: bool | None = None
    first: str | None = None
    match: int | None = None
    pace: Pace | None = None
    talk: bool | None = None
    bot_level: Level | None = None  # Every seated bot becomes one of this level.
    locked: bool | None = None
    rotate: bool | None = None


class MoveSeat(Tagged, frozen=True, tag="move_seat"):
    name: str
    to: Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]


class Kick(Tagged, frozen=True, tag="kick"):
    """Remove a player, a bot or a watcher. An `id` from `room.visitors` overrides `name`."""

    name: str
    id: str | None = None


class StandIn(Tagged, frozen=True, tag="stand_in"):
    """Have a bot play for `name` until they act again."""

    name: str


class MakeWay(Tagged, frozen=True, tag="make_way"):
    """`room.last_place` gives their seat to the first in the queue, and joins its end."""


class ClearQueue(Tagged, frozen=True, tag="clear_queue"):
    """Everyone who waits for a seat only watches, until they ask again."""


class AddBot(Tagged, frozen=True, tag="add_bot"):
    level: Level


class AnswerSeat(Tagged, frozen=True, tag="answer_seat"):
    """Answer the `ask_seat` of the watcher `name`."""

    name: str
    approve: bool


class PauseGame(Tagged, frozen=True, tag="pause"):
    pass


class Abandon(Tagged, frozen=True, tag="abandon"):
    """End the game with no winner, and go back to the lobby."""


class SwitchWeb(Tagged, frozen=True, tag="switch_web"):
    on: bool


class Close(Tagged, frozen=True, tag="close"):
    """Close the table for all. Only the user who runs the host can read `key`."""

    key: str
    hand_over: bool | None = None  # Tell everyone to go to an heir.


class Unlock(Tagged, frozen=True, tag="unlock"):
    """Unlock the table from the hosting computer. `key` is the one that closes it."""

    key: str


TurnMove = DiscardPair | DiscardProtein | Cook | EndTurn | PutBack
Move = TurnMove | Challenge | Pass
SeatingRequest = MoveSeat | Kick | AddBot | AnswerSeat | StandIn | MakeWay | ClearQueue
OwnerRequest = SeatingRequest | Start | Configure | PauseGame | Abandon | SwitchWeb
PlayerRequest = Move | Shown | Ready | AutoPass | AskHint
AnyonesRequest = Chat | Nudge | Rename | Leave | Sit | AskSeat | GoOn | AskReview | Guess
Request = PlayerRequest | OwnerRequest | AnyonesRequest
ClientMessage = Hello | Pong | Close | Unlock | Request

# Host to client


class Welcome(Tagged, frozen=True, tag="welcome"):
    version: int
    table: Annotated[str, Meta(max_length=256)]
    token: Annotated[str, Meta(max_length=256)] | None = None


class Update(Tagged, frozen=True, tag="update"):
    """On joining, `log` is this game so far, as this seat may know it, and `chat` the last talk."""

    view: View
    events: Events
    room: Room | None = None
    log: Events | None = None
    chat: Annotated[tuple[Said, ...], Meta(max_length=CHAT_HISTORY)] | None = None
    proofs: Annotated[tuple[Proof, ...], Meta(max_length=MAX_PLAYERS)] | None = None  # For heirs.


class Holder(Struct, frozen=True, omit_defaults=True):
    """`name` held `seat` from the event with the index `since`, until its next holder did."""

    seat: SeatNo
    since: Number
    name: str
    bot: str | None = None  # A level.
    you: bool = False  # This is the record's reader.


class Record(Tagged, frozen=True, tag="record"):
    """A finished game. If `revealed`, its events hold every hidden card; else the reader's own.

    `names`, `bots` and `seat` tell who finished the game. `holders` also has those who did not.
    """

    game: str  # Unique: the same record comes again after a reconnect.
    names: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    target: Annotated[int, Meta(ge=1, le=2**31)]
    variants: Texts
    scores: Annotated[tuple[Number, ...], Meta(max_length=MAX_PLAYERS)]
    winners: SeatNos
    revealed: bool
    events: Events
    seat: Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)] | None = None
    bots: Annotated[tuple[str | None, ...], Meta(max_length=MAX_PLAYERS)] = ()  # Levels, by seat.
    # The indexes of events that show a decision which this seat's player did not make themselves.
    # It is None if the host cannot tell.
    not_own: tuple[Number, ...] | None = None
    holders: tuple[Holder, ...] = ()  # In the order in which they sat down.
    ended: Annotated[float, Meta(ge=0, le=2**34)] | None = None  # Seconds since 1970, in UTC.


class Hint(Tagged, frozen=True, tag="hint"):
    """The answer to `ask_hint`, for the view of this `rev`."""

    rev: int
    advice: Annotated[tuple[Advice, ...], Meta(max_length=8)]
    # The best move of each kind, the best first.
    moves: Annotated[tuple[Rated, ...], Meta(max_length=8)] = ()


class Reviewed(Tagged, frozen=True, tag="review"):
    """The answer to `ask_review`. Only a player gets `review`, and it is of their own seat."""

    game: str  # As in the record.
    turning_point: Line | None = None  # From public events alone.
    review: Review | None = None


class Refused(Tagged, frozen=True, tag="refused"):
    """`reason` narrows `code` down; a client that does not know it falls back on `code`."""

    code: str
    text: str
    versions: Annotated[tuple[int, ...], Meta(max_length=64)] | None = None
    reason: str | None = None
    table: Annotated[str, Meta(max_length=256)] | None = None  # Its id, if a hello is refused.

    @classmethod
    def of(cls, refusal: Refusal) -> "Refused":
        reason = refusal.reason
        versions = VERSIONS if reason.code == "version" else None
        return cls(reason.code, str(refusal), versions, reason.value)


class Ping(Tagged, frozen=True, tag="ping"):
    n: int


HostMessage = Welcome | Update | Record | Hint | Reviewed | Refused | Ping
