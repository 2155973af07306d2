"""The guesses of those without a seat, and how they turn out.

A guess at the open claim is kept only here, so neither a save nor an heir can show the split. A
guess at an untasted claim is kept without its answer, which is looked up when the game has ended.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from stirfry.protocol.cards import is_true
from stirfry.protocol.evening import LISTED, Award
from stirfry.protocol.events import Discarded, Event, Events, Guessed, Tasted, Untasted
from stirfry.protocol.view import Nose, OwnGuess
from stirfry.server.table.people import People, Person
from stirfry.server.table.referee import Referee
from stirfry.server.table.saved import Guesses

COUNT_AFTER = 1.0  # Seconds for which a crowd's new rows are held back, to let the seats go first.
ROWS_SENT = 512  # The most that a client accepts.

Standings = tuple[tuple[Nose, ...], tuple[Award, ...]]


class Audience:
    def __init__(self, people: People, referee: Referee, clock: Callable[[], float]) -> None:
        self._people, self._referee, self._clock = people, referee, clock
        self._open: dict[Person, bool] = {}  # Whether each has called the open claim a lie.
        self._rev = -1  # That of the claim which `_open` is about.
        self._closed: list[tuple[dict[Person, bool], Tasted | int]] = []
        self.count_at = math.inf  # When the closed claims are due to be added to the rows.

    def guess(self, person: Person, lie: bool) -> None:
        if self._rev != self._referee.rev:
            self._open, self._rev = {}, self._referee.rev
        self._open[person] = lie
        person.guess = OwnGuess(self._rev, lie)

    def hear(self, events: Events) -> Events:
        """Call it with every change, before the referee remembers its events."""
        if not self._open or self._rev == self._referee.rev:
            return ()
        guesses, self._open = self._open, {}
        verdict = next((each for each in events if isinstance(each, Tasted | Untasted)), None)
        if verdict is None:  # The game was abandoned.
            return ()
        self.count_at = self._clock() + (COUNT_AFTER if self._people.are_a_crowd else 0)
        if isinstance(verdict, Untasted):
            self._closed.append((guesses, len(_claims(self._referee.history)) - 1))
            return ()
        self._closed.append((guesses, verdict))
        right = sum(lie != verdict.honest for lie in guesses.values())
        return (Guessed(right, len(guesses) - right, verdict.honest),)

    @property
    def is_due(self) -> bool:
        return self._clock() >= self.count_at and not self._referee.race

    def count(self) -> None:
        """Score the tasted claims, and put the untasted ones by under their numbers."""
        for guesses, verdict in self._closed:
            for person, lie in guesses.items():
                if isinstance(verdict, Tasted):
                    person.guesses += Guesses.one(lie, verdict.honest)
                else:
                    person.unscored += ((verdict, lie),)
        self._closed, self.count_at = [], math.inf

    def end_game(self, revealed: Sequence[Event]) -> None:
        """Score the untasted claims by the game's events, which are none if they stay secret."""
        self.count()
        claims = dict(enumerate(_claims(revealed)))
        for person in self._people:
            for number, lie in person.unscored:
                if (claim := claims.get(number)) and claim.cards:
                    person.guesses += Guesses.one(lie, is_true(claim.claim, claim.cards))
            person.unscored = ()

    def merge(self, double: Person, into: Person) -> None:
        """These two are one person. If both have guessed at a claim, `into` keeps their own."""
        self.count()
        if double in self._open:
            self._open.setdefault(into, self._open.pop(double))
        into.guess = OwnGuess(self._rev, self._open[into]) if into in self._open else None
        into.guesses += double.guesses
        into.unscored = tuple(dict(double.unscored + into.unscored).items())

    def standings(self) -> Standings:
        """Each guesser's row, the best first, and the best nose's award if anyone has earned it."""
        return _ranked(tuple((person.name, person.guesses) for person in self._people))


def _claims(history: Sequence[Event]) -> list[Discarded]:
    return [event for event in history if isinstance(event, Discarded)]


@lru_cache(maxsize=1)  # Every change to the room asks, and few of them change the answer.
def _ranked(people: tuple[tuple[str, Guesses], ...]) -> Standings:
    guessers = [(name, own) for name, own in people if own.made]
    merit = _merit(own for _, own in guessers)
    guessers.sort(key=lambda pair: merit(pair[1]), reverse=True)
    rows = tuple(Nose(name, own.right, own.wrong) for name, own in guessers[:ROWS_SENT])
    if not guessers or not (best := guessers[0][1]).smelled:
        return rows, ()
    names = tuple(name for name, own in guessers if merit(own) == merit(best))
    return rows, (Award("nose", names[:LISTED], best.right),)


def _merit(everyone: Iterable[Guesses]) -> Callable[[Guesses], tuple[int, ...]]:
    """How to rank guessers. Those who have never smelled a lie come last.

    A lie smelled earns the more, the rarer lies were, and a false alarm costs the more, the more
    common they were. So always giving the same answer earns nothing.
    """
    total = sum(everyone, Guesses())
    lies, truths = total.smelled + total.fooled + 1, total.trusted + total.false_alarms + 1
    return lambda own: (
        own.smelled > 0,
        own.smelled * truths - own.false_alarms * lies,
        own.right,
        -own.wrong,
    )
