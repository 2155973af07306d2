"""A person lasts the whole evening, with or without a seat or a connection."""

import math
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.text import look_of
from stirfry.protocol.view import Level
from stirfry.server.table.guests import Guest
from stirfry.server.table.saved import NO_RESULTS, Results, SavedPerson, Setup, token_hash

REMEMBERED = 100  # The most absent people without a seat, and the most kicked tokens.


@dataclass(eq=False)
class Occupant:
    """Whoever can sit in a seat."""

    name: str
    results: Results = NO_RESULTS
    guest: Guest | None = None

    def record(self, results: Results) -> None:
        self.results = results


@dataclass(eq=False, kw_only=True)
class SeatedBot(Occupant):
    level: Level


@dataclass(eq=False, kw_only=True)
class Person(Occupant):
    token_hash: str
    old_hash: str | None = None  # Of a token that was lost, but wins if it ever turns up.
    namesake: "Person | None" = None  # Who already had the name that this person gave.
    unseated: str | None = None  # Why they lost their seat, for `room.unseated`.
    dropped_at: float = -math.inf

    @property
    def here(self) -> bool:
        """Connected, and answering."""
        return self.guest is not None and not self.guest.quiet

    def connect(self, guest: Guest) -> None:
        self.guest = guest

    def disconnect(self, dropped_at: float = -math.inf) -> None:
        """Without a time, they are not expected back."""
        self.guest, self.dropped_at = None, dropped_at

    def rename(self, name: str) -> None:
        self.name = name

    def set_unseated(self, unseated: str | None) -> None:
        self.unseated = unseated

    def set_namesake(self, namesake: "Person | None") -> None:
        self.namesake = namesake

    def absorb(self, double: "Person", *, for_good: bool) -> None:
        """`double` is this person, come back without their token: take over all that is theirs."""
        self.old_hash = None if for_good else self.old_hash or self.token_hash
        self.token_hash, self.guest = double.token_hash, double.guest
        ours, theirs = self.results, double.results
        wins, match_wins = ours.wins + theirs.wins, ours.match_wins + theirs.match_wins
        self.results = Results(wins, match_wins, ours.tally or theirs.tally)

    def split(self, name: str) -> "Person":
        """The old token has turned up. Whoever had claimed to be this person is someone else."""
        claimant = Person(name, guest=self.guest, token_hash=self.token_hash)
        self.token_hash, self.old_hash, self.guest = self.old_hash or self.token_hash, None, None
        return claimant


class People:
    """Everyone whom the table remembers, in order of first arrival."""

    def __init__(self, setup: Setup) -> None:
        self._all = [
            Person(
                p.name, p.results, token_hash=p.token_hash, old_hash=p.old_hash, unseated=p.unseated
            )
            for p in setup.people
        ]
        for person, saved in zip(self._all, setup.people, strict=True):
            person.set_namesake(self.at(saved.namesake))
        self._kicked = deque(setup.kicked, maxlen=REMEMBERED)

    def saved_in(self, setup: Setup) -> Setup:
        people = tuple(
            SavedPerson(
                p.name, p.token_hash, p.results, p.old_hash, self.index(p.namesake), p.unseated
            )
            for p in self._all
        )
        return replace(setup, people=people, kicked=tuple(self._kicked))

    def __iter__(self) -> Iterator[Person]:
        return iter(self._all)

    def __contains__(self, person: object) -> bool:
        return person in self._all

    def __getitem__(self, index: int) -> Person:
        return self._all[index]

    def at(self, index: int | None) -> Person | None:
        return None if index is None else self._all[index]

    def index(self, person: Person | None) -> int | None:
        return self._all.index(person) if person and person in self._all else None

    def behind(self, guest: Guest) -> Person | None:
        return next((person for person in self._all if person.guest is guest), None)

    def named(self, name: str) -> Person | None:
        return next((person for person in self._all if person.name == name), None)

    def named_like(self, name: str) -> Person | None:
        return next((p for p in self._all if look_of(p.name) == look_of(name)), None)

    def holder(self, token: str) -> Person | None:
        """Raises Refusal for the token of someone who was kicked."""
        hashed = token_hash(token)
        if hashed in self._kicked:
            raise Refusal(Reason.KICKED)
        return next((p for p in self._all if hashed in (p.token_hash, p.old_hash)), None)

    def add(self, person: Person) -> None:
        self._all.append(person)

    def forget(self, person: Person) -> None:
        self._all.remove(person)
        for other in self._all:
            if other.namesake is person:
                other.set_namesake(None)

    def ban(self, person: Person) -> None:
        self._kicked += filter(None, (person.token_hash, person.old_hash))
        self.forget(person)

    def forget_surplus(self, keep: Collection[Occupant | None]) -> None:
        """Those who never played go first, and of them whoever came first."""
        absent = [person for person in self._all if not person.guest and person not in keep]
        absent.sort(key=lambda person: (person.results.wins, person.results.tally is not None))
        for person in absent[:-REMEMBERED]:
            self.forget(person)
