"""The table as one seat sees it."""

from collections.abc import Reversible
from enum import StrEnum
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from stirfry.protocol.cards import DECK, DRAWS, Cards, Claim, in_order
from stirfry.protocol.evening import Evening
from stirfry.protocol.events import Count, Discarded, Event, Number, SeatNo, SeatNos, SomeCards
from stirfry.protocol.rules import MAX_PLAYERS, TARGET, best_dish
from stirfry.protocol.succession import HEIR_LIMIT, Fingerprint, Heir

LOOKS = 12  # How many pairs of a colour and a face there are for people and bots.

Level = Literal["easy", "normal", "sharp", "hard"]  # The weakest first.
PROGRAM = "program"  # In place of a level: somebody's own bot, which joined as a person does.
Pace = Literal["slow", "steady", "quick"]
Discard = Literal["pair", "protein"]
Port = Annotated[int, Meta(ge=0, le=65535)]
Seconds = Annotated[float, Meta(ge=0, le=2**21)]
Texts = Annotated[tuple[str, ...], Meta(max_length=32)]


class Phase(StrEnum):
    LOBBY = "lobby"
    ACT = "act"
    TASTE = "taste"
    PUT_BACK = "put_back"
    OVER = "over"


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    score: Number
    cards: Count
    bonus: Count
    connected: bool
    bot: str | None = None  # A bot's level. With `connected` false, it stands in for a person.
    grace_ms: Number | None = None  # Away: how long until the table plays on without them.
    passing: bool = False  # Passes every window until their own turn.
    ready: bool = False
    idle: bool = False  # They are here, but a stand-in plays for them until they act.
    leaving: bool = False  # Gives up the seat after this game.

    @property
    def away(self) -> bool:
        return not (self.connected or self.idle)

    @property
    def is_played_by_host(self) -> bool:
        """Whether one of the host's bots plays this seat, as its holder or as a stand-in."""
        return self.bot not in (None, PROGRAM)

    @property
    def is_hosts_bot(self) -> bool:
        """Whether one of the host's bots holds this seat, so that no person has a right to it."""
        return self.connected and self.is_played_by_host


class Window(Struct, frozen=True, omit_defaults=True):
    claim: Claim
    ms_left: Number
    waiting: SeatNos
    passed: SeatNos = ()


class Pause(Struct, frozen=True, omit_defaults=True):
    """Why nothing moves: `owner` asked, a drop left one person `alone`, or the host `resumed`."""

    why: str
    ms_left: Number | None = None


class View(Struct, frozen=True, omit_defaults=True):
    rev: Annotated[int, Meta(ge=0)]
    phase: Phase
    hand: SomeCards
    players: Annotated[tuple[Player, ...], Meta(max_length=MAX_PLAYERS)]
    deck: Count
    used: Texts
    caught: bool
    target: Annotated[int, Meta(ge=1, le=2**31)]
    variants: Texts
    winners: SeatNos
    seat: SeatNo | None = None
    owner: SeatNo | None = None
    active: SeatNo | None = None
    window: Window | None = None
    turns_left: Count | None = None
    pause: Pause | None = None
    turn_ms: Number | None = None  # Time left for the active player's decision, if limited.

    @property
    def playing(self) -> bool:
        return self.phase not in (Phase.LOBBY, Phase.OVER)

    @property
    def me(self) -> Player | None:
        return None if self.seat is None else self.players[self.seat]

    @property
    def out(self) -> int:
        """Cards that return to the deck at clean-up."""
        return len(DECK) - self.deck - sum(player.cards for player in self.players)

    def draws(self, claim: Claim) -> int:
        """How many cards this claim would really draw."""
        return min(DRAWS[claim], self.deck)

    def hand_for_heir(self, log: Reversible[Event]) -> Cards:
        """The cards to bring to a new host, which takes this seat's open claim back."""
        if not (self.window and self.active == self.seat):
            return self.hand
        claims = (event.cards or () for event in reversed(log) if isinstance(event, Discarded))
        return in_order(self.hand + next(claims, ()))

    def best_dish(self) -> Cards | None:
        """The dish in this hand that adds most to this seat's score."""
        if self.seat is None:
            return None
        return best_dish(self.hand, self.players[self.seat].score, self.target, self.variants)


class Settings(Struct, frozen=True):
    """What the owner chooses between games."""

    target: Number = TARGET
    variants: Texts = ()
    window: Seconds = 6.0
    turn_time: Seconds = 0.0  # 0 is no limit.
    hints: bool = True
    reveal: bool = True  # A finished game's record shows every hidden card.
    stand_ins: bool = True  # A bot plays for an absent player; else turns are played out safely.
    match: Number = 0  # The first to so many wins takes the match; 0 is no match.
    pace: str = "steady"  # Of the bots.
    talk: bool = True  # The bots say something now and then.
    locked: bool = False  # Admits nobody new.
    usual_target: Number = TARGET  # What the target becomes when master-chef is switched off.
    rotate: bool = True  # When more want to play than there are seats, each deal takes turns.


class SeatRequest(Struct, frozen=True, omit_defaults=True):
    """`name` asks for the seat of `seat_of`; if `same`, they say that they are that person."""

    name: str
    seat_of: str
    same: bool = False
    # The person in charge would see another's hand by it, so another player must agree instead.
    for_players: bool = False


class Visitor(Struct, frozen=True, omit_defaults=True):
    """A person or a big screen that the lock lets in. `id` survives a change of name."""

    id: str
    name: str  # Empty for a big screen.
    away: bool = False
    left: bool = False  # They have gone, and someone else may have their name by now.


class Waiting(Struct, frozen=True, omit_defaults=True):
    """Someone who wants to play, but is not in `room.up_next`."""

    name: str
    games: Number | None = None  # How many they sit out first. None if seats do not rotate.


class Nose(Struct, frozen=True):
    """How someone's guesses have turned out this evening."""

    name: str
    right: Number
    wrong: Number


class OwnGuess(Struct, frozen=True):
    """It is about the open claim only while `rev` is the view's."""

    rev: int
    lie: bool


class LevelOffer(Struct, frozen=True):
    """`name` has won three games running against the bots of the level below `level`."""

    name: str
    level: str


class Room(Struct, frozen=True, omit_defaults=True):
    """The facts of a table that rarely change. It is sent on joining, and when it changes."""

    settings: Settings
    you: str = ""  # This client's name, as the table knows it.
    wins: Annotated[tuple[Number, ...], Meta(max_length=MAX_PLAYERS)] = ()  # By seat.
    first: SeatNo | None = None  # Who starts the next game; None is at random.
    watching: Number = 0
    watchers: Texts = ()  # The latest of them to arrive, newest first.
    queue: Texts = ()  # Watchers who get a free seat in the next game, in order.
    learning: Texts = ()  # Those whose page shows the lesson, and not this table.
    requests: Annotated[tuple[SeatRequest, ...], Meta(max_length=32)] = ()
    addresses: Texts = ()  # Where others can reach the host, the likeliest first.
    port: Port = 0
    web_port: Port | None = None
    web_names: Texts = ()  # Names under which the pages answer, besides the addresses.
    solo: bool = False  # It was opened to play the bots, so nobody else can join.
    password: bool = False
    seeded: bool = False
    warnings: Texts = ()  # `unsaved`: the journal cannot be written. `no_discovery`: no mDNS.
    owner: str | None = None  # By name, as `view.owner` is None for an owner with no seat.
    rescuer: str | None = None  # At a deserted table: the watcher who acts for the owner.
    hosting: str | None = None  # The player on whose computer the table runs.
    big_screen: bool = False  # One is connected, so the bots leave time to read it.
    removal_waits: bool = False  # Whoever acts for the owner may not remove a person yet.
    unremovable: Texts = ()  # The true owner and the hosting player.
    queued_away: Texts = ()  # Those in the queue who would miss a deal, being away or silent.
    last_place: str | None = None  # Whom `make_way` would stand up, if a deal left some out.
    # `last`: they came last. `tied`: they shared last place. `lowest`: whoever scored less is a
    # bot or has no seat now.
    last_place_why: str | None = None
    up_next: Texts = ()  # The people and bots who would be dealt in now.
    waiting: Annotated[tuple[Waiting, ...], Meta(max_length=32)] = ()  # In order.
    audience: Annotated[tuple[Nose, ...], Meta(max_length=512)] = ()  # The best nose first.
    looks: dict[str, Number] = {}  # By name: a colour and a face, as a number below LOOKS.
    evening: Evening | None = None
    match_winners: Texts = ()  # From the end of a match until the next deal.
    offer: LevelOffer | None = None
    heirs: Annotated[tuple[Heir, ...], Meta(max_length=HEIR_LIMIT)] = ()  # In order.
    removed_heirs: Annotated[tuple[Fingerprint, ...], Meta(max_length=32)] = ()  # Trusted no more.
    # Like `you`, these are about the reader.
    queued: Number = 0  # Their place in the queue, from 1.
    games_to_wait: Number | None = None  # If they want to play: 0 when they are in `up_next`.
    # Why they lost their seat: `missed_deal`, `replaced`, `rotated` or `made_way`. Or why
    # they lost their place in the queue: `cleared`.
    unseated: str | None = None
    made_way_why: str | None = None  # With `made_way`: what `last_place_why` was then.
    guess: OwnGuess | None = None  # Their latest.
    # Only for whoever is in charge: whom they could remove, and in how many minutes at most.
    visitors: Annotated[tuple[Visitor, ...], Meta(max_length=512)] = ()
    removal_minutes: Number = 0
    namesake: str | None = None  # The absent person whose name they gave in `hello`.
    bequest: dict[str, Any] | None = None  # For an heir: what its own host would start from.
