"""Who sits where, who watches, who owns the table and who starts."""

from msgspec.structs import replace

from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.rules import MAX_PLAYERS
from stirfry.protocol.text import clean_name, unique_name
from stirfry.server.table.guests import Guest, Seat, same_secret
from stirfry.server.table.saved import SavedSeat, Setup

BOT_NAMES = ("Basil", "Pepper", "Sesame", "Clove", "Anise")


class Roster:
    def __init__(self, setup: Setup) -> None:
        self.seats = [Seat(s.name, s.token, s.level, s.hosting, s.wins) for s in setup.seats]
        self.spectators: list[Guest] = []
        self.queue: list[Guest] = []  # Spectators who want the next free seat.
        self.keeper = self._at(setup.keeper)  # The owner, unless absent.
        self.picked = self._at(setup.picked)  # The owner's choice to start the next game.
        self.last_first = self._at(setup.last_first)

    def saved_in(self, setup: Setup) -> Setup:
        return replace(
            setup,
            seats=tuple(SavedSeat(s.name, s.token, s.level, s.hosting, s.wins) for s in self.seats),
            keeper=self.index(self.keeper),
            picked=self.index(self.picked),
            last_first=self.index(self.last_first),
        )

    def _at(self, index: int | None) -> Seat | None:
        return None if index is None else self.seats[index]

    def index(self, seat: Seat | None) -> int | None:
        return None if seat is None else self.seats.index(seat)

    @property
    def people(self) -> list[Seat]:
        """The seats of the people who are connected."""
        return [seat for seat in self.seats if seat.token and seat.guest]

    @property
    def guests(self) -> list[Guest]:
        return [seat.player for seat in self.seats if seat.player] + self.spectators

    @property
    def owner(self) -> Seat | None:
        """While the keeper is away, the first person present owns the table in their place."""
        keeper = self.keeper
        if keeper and (keeper.guest or keeper.expected):
            return keeper
        return next(iter(self.people), keeper)

    @property
    def first(self) -> int | None:
        """Who starts the next game; None is at random."""
        if self.picked or not self.last_first:
            return self.index(self.picked)
        return (self.seats.index(self.last_first) + 1) % len(self.seats)

    @property
    def full(self) -> bool:
        return len(self.seats) == MAX_PLAYERS

    def free_name(self, typed: str) -> str:
        if not (name := clean_name(typed)):
            raise Refusal(Reason.NO_NAME)
        taken = [seat.name for seat in self.seats] + [guest.name for guest in self.spectators]
        return unique_name(name, taken)

    def bot_name(self) -> str:
        taken = {seat.name for seat in self.seats}
        return self.free_name(next(name for name in BOT_NAMES if name not in taken))

    def seat_for(self, token: str) -> Seat:
        for seat in self.seats:
            if same_secret(seat.token, token):
                return seat
        raise Refusal(Reason.BAD_TOKEN)

    def seat_named(self, name: str) -> Seat:
        for seat in self.seats:
            if seat.name == name:
                return seat
        raise Refusal(Reason.NOBODY)

    def spectator_named(self, name: str) -> Guest | None:
        return next((guest for guest in self.spectators if guest.name == name), None)

    def hopefuls(self) -> list[Guest]:
        """The queue, less those whose connection seems dead."""
        return [guest for guest in self.queue if guest.line and not guest.line.quiet]

    def vacant(self) -> list[Seat]:
        """Seats that a newcomer or a new deal may clear away."""
        return [seat for seat in self.seats if seat.absent and not seat.expected]

    def add(self, seat: Seat) -> Seat:
        self.seats.append(seat)
        if self.keeper is None and seat.token:
            self.keeper = seat
        return seat

    def remove(self, seat: Seat) -> None:
        before = self.seats[self.seats.index(seat) - 1]
        self.seats.remove(seat)
        if seat is self.last_first:
            self.last_first = before if self.seats else None
        if seat is self.picked:
            self.picked = None
        if seat is self.keeper:
            self.keeper = next(iter(self.people), None)

    def stop_watching(self, guest: Guest) -> None:
        self.spectators.remove(guest)
        guest.asks_for = None
        if guest in self.queue:
            self.queue.remove(guest)
