"""The people whom a table knows. A person needs neither a seat nor a connection."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.text import look_of
from stirfry.protocol.view import Level, OwnGuess
from stirfry.server.table.guests import Guest
from stirfry.server.table.saved import REMOVED_HEIRS, Guesses, SavedPerson, Setup, Turn, token_hash

REMEMBERED = 100  # The most absent people without a seat, and the most removed tokens.
MAX_LEARNERS = 12
CROWD = 20  # From so many people on, what can wait is saved and told a moment later.


@dataclass(eq=False)
class SeatedBot:
    name: str
    level: Level
    guest: Guest


@dataclass(eq=False)
class Person:
    name: str
    token_hash: str
    old_hash: str | None = None  # Of a lost token, which takes this name back if it turns up.
    unproven: bool = False  # They were recognised as this person without the owner's word.
    unseated: str | None = None  # Why they lost their seat, for `room.unseated`.
    program: bool = False
    fingerprint: str | None = None  # Of the certificate with which they last offered to host.
    namesake: "Person | None" = None  # Who already had the name that this person gave.
    made_way_why: str | None = None
    turn: Turn = field(default_factory=Turn)
    guesses: Guesses = field(default_factory=Guesses)
    unscored: tuple[tuple[int, bool], ...] = ()  # Each untasted claim's number, and their `lie`.
    guess: OwnGuess | None = None  # Their latest.
    guest: Guest | None = None
    bookmark: str = ""  # The private screen that their page is on, such as the lesson.
    dropped_at: float = -math.inf  # It is not set for someone who left on purpose.

    @classmethod
    def of(cls, saved: SavedPerson) -> "Person":
        identity = saved.name, saved.token_hash, saved.old_hash, saved.unproven
        standing = saved.made_way_why, saved.turn, saved.guesses, saved.unscored
        return cls(*identity, saved.unseated, saved.program, saved.fingerprint, None, *standing)

    @property
    def hashes(self) -> frozenset[str]:
        """Of the tokens that are this person's."""
        return frozenset(filter(None, (self.token_hash, self.old_hash)))

    @property
    def here(self) -> bool:
        """Whether they are connected and answer pings."""
        return self.guest is not None and not self.guest.quiet

    @property
    def has_left(self) -> bool:
        """Whether they said goodbye, or have not been here since the table opened again."""
        return self.guest is None and self.dropped_at == -math.inf

    @property
    def is_learning(self) -> bool:
        return bool(self.guest and self.bookmark)

    def saved(self, namesake: int | None) -> SavedPerson:
        identity = self.name, self.token_hash, self.old_hash, self.unproven
        details = self.unseated, self.program, self.fingerprint, namesake
        standing = self.made_way_why, self.turn, self.guesses, self.unscored
        return SavedPerson(*identity, *details, *standing)


Occupant = Person | SeatedBot


class People:
    """Everyone whom the table remembers, in order of first arrival."""

    def __init__(self, setup: Setup) -> None:
        self._all = [Person.of(saved) for saved in setup.people]
        for person, saved in zip(self._all, setup.people, strict=True):
            person.namesake = self.at(saved.namesake)
        self._kicked = deque(setup.kicked, maxlen=REMEMBERED)
        self.removed_heirs = deque(setup.removed_heirs, maxlen=REMOVED_HEIRS)

    def saved_in(self, setup: Setup) -> Setup:
        people = tuple(person.saved(self.index(person.namesake)) for person in self._all)
        kicked, heirs = tuple(self._kicked), tuple(self.removed_heirs)
        return replace(setup, people=people, kicked=kicked, removed_heirs=heirs)

    def __iter__(self) -> Iterator[Person]:
        return iter(self._all)

    def __getitem__(self, index: int) -> Person:
        return self._all[index]

    @property
    def are_a_crowd(self) -> bool:
        return len(self._all) >= CROWD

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
        """Raises Refusal for the token of someone who was removed."""
        hashed = token_hash(token)
        if hashed in self._kicked:
            raise Refusal(Reason.KICKED)
        return next((p for p in self._all if hashed in (p.token_hash, p.old_hash)), None)

    def add(self, person: Person) -> None:
        self._all.append(person)

    def forget(self, person: Person) -> None:
        self._all.remove(person)
        self.end_claims_to(person)

    def end_claims_to(self, person: Person) -> None:
        """Nobody who gave this person's name may claim to be them any longer."""
        for other in self._all:
            if other.namesake is person:
                other.namesake = None

    def ban_tokens(self, hashes: Iterable[str]) -> None:
        self._kicked += hashes

    def ban(self, person: Person) -> None:
        self.ban_tokens(sorted(person.hashes))
        if person.fingerprint and person.fingerprint not in self.removed_heirs:
            self.removed_heirs.append(person.fingerprint)
