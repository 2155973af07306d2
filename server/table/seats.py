"""Who sits where, who plays each seat for now, and who starts."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.rules import MAX_PLAYERS
from stirfry.protocol.view import Level
from stirfry.server.table.guests import Guest
from stirfry.server.table.people import Occupant, People, Person, SeatedBot
from stirfry.server.table.saved import SavedSeat, Setup

GRACE = 30.0  # Seconds for which the table waits for someone who has dropped.

HireGuest = Callable[[Level], Guest]


class Seat:
    def __init__(self, occupant: Occupant, since: int = 0, lender: Person | None = None) -> None:
        self.occupant = occupant
        self.lender = lender  # Lost the seat without a say, and may have it back.
        self.since = since  # How many of this game's events came before the occupant.
        self.stand_in: Guest | None = None
        self.covered = False  # A stand-in was asked for, whoever is here.
        self.grace_ends: float | None = None  # Set from a drop until the table stops waiting.
        self.expected = False  # Kept for the hosting player, who has not come yet.
        self.ready = False
        self.passing = False
        self.leaving = False
        self.last_score: int | None = None  # The occupant's, in the game just ended.

    @classmethod
    def load(cls, saved: SavedSeat, people: People, hire: HireGuest, now: float) -> "Seat":
        occupant: Occupant = (
            SeatedBot(saved.name, saved.results, hire(saved.level), level=saved.level)
            if saved.level
            else people[saved.person or 0]
        )
        seat = cls(occupant, saved.since, people.at(saved.lender))
        seat.set_leaving(saved.leaving)
        if seat.absent:
            seat.wait(now)
        return seat

    def saved(self, people: People) -> SavedSeat:
        lender = people.index(self.lender)
        saved = SavedSeat(self.name, lender=lender, leaving=self.leaving, since=self.since)
        if self.level:
            return replace(saved, level=self.level, results=self.occupant.results)
        return replace(saved, person=people.index(self.person))

    @property
    def name(self) -> str:
        return self.occupant.name

    @property
    def person(self) -> Person | None:
        return self.occupant if isinstance(self.occupant, Person) else None

    @property
    def level(self) -> Level | None:
        return self.occupant.level if isinstance(self.occupant, SeatedBot) else None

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
        return self.absent and not self.expected

    def give_to(self, occupant: Occupant, since: int, lender: Person | None = None) -> None:
        self.occupant, self.since, self.lender, self.last_score = occupant, since, lender, None
        self.ready = self.passing = self.leaving = False
        self.take_up()

    def take_up(self) -> None:
        """The occupant is here, and plays for themselves."""
        self.stop_waiting()
        self.end_stand_in()

    def expect(self, now: float) -> None:
        self.expected = True
        self.wait(now)

    def wait(self, now: float) -> None:
        self.ready, self.grace_ends = False, now + GRACE

    def stop_waiting(self) -> None:
        self.grace_ends, self.expected = None, False

    def cover(self) -> None:
        self.covered = True
        self.stop_waiting()

    def start_stand_in(self, bot: Guest) -> None:
        self.stand_in = bot

    def end_stand_in(self) -> None:
        if self.stand_in:
            self.stand_in.dismiss()
        self.stand_in, self.covered = None, False

    def set_ready(self, on: bool) -> None:
        self.ready = on

    def set_passing(self, on: bool) -> None:
        self.passing = on

    def set_leaving(self, on: bool) -> None:
        self.leaving = on

    def begin_game(self) -> None:
        self.ready, self.passing, self.since, self.last_score = False, False, 0, None

    def end_game(self, score: int) -> None:
        self.last_score = score


class Seats:
    def __init__(self, setup: Setup, people: People, hire: HireGuest, now: float) -> None:
        self._all = [Seat.load(saved, people, hire, now) for saved in setup.seats]
        self._picked = self._at(setup.picked)  # The owner's choice to start the next game.
        self._last_first = self._at(setup.last_first)

    def saved_in(self, setup: Setup, people: People) -> Setup:
        return replace(
            setup,
            seats=tuple(seat.saved(people) for seat in self._all),
            picked=self.number(self._picked),
            last_first=self.number(self._last_first),
        )

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def __getitem__(self, index: int) -> Seat:
        return self._all[index]

    def _at(self, index: int | None) -> Seat | None:
        return None if index is None else self._all[index]

    def index(self, seat: Seat) -> int:
        return self._all.index(seat)

    def number(self, seat: Seat | None) -> int | None:
        return None if seat is None else self.index(seat)

    def of(self, occupant: Occupant | None) -> Seat | None:
        return next((seat for seat in self._all if seat.occupant is occupant), None)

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
    def full(self) -> bool:
        return len(self._all) == MAX_PLAYERS

    @property
    def first(self) -> int | None:
        """Who starts the next game; None is at random."""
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
            seat.begin_game()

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
