"""Who sits where, who plays each seat for now, and who starts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from msgspec.structs import replace

from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.rules import MAX_PLAYERS
from stirfry.protocol.view import PROGRAM, Level
from stirfry.server.table.guests import Guest
from stirfry.server.table.people import Occupant, People, Person, SeatedBot
from stirfry.server.table.saved import SavedSeat, Setup, bot_id

GRACE = 30.0  # Seconds for which the table waits for someone who has dropped.

HireGuest = Callable[[Level], Guest]


class Attendance(Enum):
    """What the table does about the person who holds a seat."""

    USUAL = auto()  # They play if they are connected, and the table goes on without them if not.
    EXPECTED = auto()  # The seat is kept for the hosting player, who has not come yet.
    AWAITED = auto()  # They have dropped, and the table waits until `grace_ends`.
    COVERED = auto()  # The owner asked for a stand-in, who plays until they act.
    WATCHING = auto()  # They came back only to watch, so a stand-in finishes their game.


@dataclass(eq=False)
class Seat:
    occupant: Occupant
    owed_to: Person | None = None  # Who lost the seat without the owner's word, and gets it back.
    leaving: bool = False
    ready: bool = False
    passing: bool = False
    stand_in: Guest | None = None
    attendance: Attendance = Attendance.USUAL
    grace_ends: float | None = None

    @property
    def name(self) -> str:
        return self.occupant.name

    @property
    def person(self) -> Person | None:
        return self.occupant if isinstance(self.occupant, Person) else None

    @property
    def row_id(self) -> str:
        """The id under which the occupant's results are kept."""
        return self.person.token_hash if self.person else bot_id(self.name)

    @property
    def level(self) -> Level | None:
        return self.occupant.level if isinstance(self.occupant, SeatedBot) else None

    @property
    def kind(self) -> str | None:
        """What kind of bot holds the seat: one of a level, or a program. None is a person."""
        return PROGRAM if self.person and self.person.program else self.level

    @property
    def player(self) -> Guest | None:
        """Whoever plays this seat now."""
        return self.stand_in or self.occupant.guest

    @property
    def guests(self) -> Iterator[Guest]:
        """All who see this seat's cards."""
        return filter(None, (self.occupant.guest, self.stand_in))

    @property
    def absent(self) -> bool:
        return self.occupant.guest is None

    @property
    def vacant(self) -> bool:
        """Whether a newcomer or a new deal may clear it away."""
        return self.absent and self.attendance is not Attendance.EXPECTED

    @property
    def covered(self) -> bool:
        """Whether a stand-in is to play, even if the occupant is connected."""
        return self.attendance in (Attendance.COVERED, Attendance.WATCHING)

    def attend(self, attendance: Attendance, grace_ends: float | None = None) -> None:
        self.attendance, self.grace_ends = attendance, grace_ends

    def wait(self, now: float) -> None:
        self.ready = False
        self.attend(Attendance.AWAITED, now + GRACE)

    def stop_waiting(self) -> None:
        if not self.covered:
            self.attend(Attendance.USUAL)

    def take_up(self) -> None:
        """The occupant plays for themselves again."""
        self.attend(Attendance.USUAL)
        self.end_stand_in()

    def end_stand_in(self) -> None:
        if self.stand_in:
            self.stand_in.dismiss()
        self.stand_in = None
        if self.covered:
            self.attend(Attendance.USUAL)


class Seats:
    def __init__(self, setup: Setup, people: People, hire: HireGuest, now: float) -> None:
        self._all: list[Seat] = []
        for saved in setup.seats:
            bot = SeatedBot(saved.name, saved.level, hire(saved.level)) if saved.level else None
            occupant = bot or people[saved.person or 0]
            self._all.append(Seat(occupant, people.at(saved.owed_to), saved.leaving))
            if not bot:
                self._all[-1].wait(now)
        self._picked = None if setup.picked is None else self._all[setup.picked]
        self._last_first = None if setup.last_first is None else self._all[setup.last_first]

    def saved_in(self, setup: Setup, people: People) -> Setup:
        place = people.index
        seats = tuple(
            SavedSeat(s.name, place(s.person), s.level, place(s.owed_to), s.leaving)
            for s in self._all
        )
        picked, last_first = self.number(self._picked), self.number(self._last_first)
        return replace(setup, seats=seats, picked=picked, last_first=last_first)

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def __getitem__(self, index: int) -> Seat:
        return self._all[index]

    def index(self, seat: Seat) -> int:
        return self._all.index(seat)

    def number(self, seat: Seat | None) -> int | None:
        return None if seat is None else self.index(seat)

    def of(self, occupant: Occupant | None) -> Seat | None:
        return next((seat for seat in self._all if seat.occupant is occupant), None)

    def owed_to(self, person: Person) -> Seat | None:
        return next((seat for seat in self._all if seat.owed_to is person), None)

    def played_by(self, guest: Guest) -> Seat | None:
        for seat in self._all:
            if guest is seat.occupant.guest or guest is seat.stand_in:
                return seat
        return None

    def named(self, name: str) -> Seat:
        """Raises Refusal."""
        for seat in self._all:
            if seat.name == name:
                return seat
        raise Refusal(Reason.NOBODY)

    @property
    def people_here(self) -> list[Person]:
        return [seat.person for seat in self._all if seat.person and not seat.absent]

    @property
    def graces(self) -> list[float]:
        """When the wait for each absent player ends."""
        return [seat.grace_ends for seat in self._all if seat.grace_ends is not None]

    @property
    def expecting(self) -> bool:
        return any(seat.attendance is Attendance.EXPECTED for seat in self._all)

    @property
    def full(self) -> bool:
        return len(self._all) == MAX_PLAYERS

    @property
    def first(self) -> int | None:
        """The seat that starts the next game, or None if that is left to chance."""
        if self._picked or not self._last_first:
            return self.number(self._picked)
        return (self.index(self._last_first) + 1) % len(self._all)

    def pick_first(self, seat: Seat | None) -> None:
        self._picked = seat
        if seat is None:
            self._last_first = None

    def begin_game(self, first: int) -> None:
        self._picked, self._last_first = None, self._all[first]
        for seat in self._all:
            seat.ready = seat.passing = False

    def add(self, occupant: Occupant) -> Seat:
        self._all.append(Seat(occupant))
        return self._all[-1]

    def move(self, seat: Seat, to: int) -> None:
        self._all.remove(seat)
        self._all.insert(to, seat)

    def remove(self, seat: Seat) -> None:
        before = self._all[self.index(seat) - 1]
        self._all.remove(seat)
        seat.end_stand_in()
        if seat is self._last_first:
            self._last_first = before if self._all else None
        if seat is self._picked:
            self._picked = None
