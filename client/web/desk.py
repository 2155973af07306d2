"""The coach's desk at a host, which all its pages share. It outlasts their connections."""

from collections.abc import Callable, Hashable
from datetime import date
from typing import TypeVar

from stirfry.client.present.study import Study, Work
from stirfry.protocol.coaching import Coaching
from stirfry.protocol.messages import Record
from stirfry.protocol.review import Mistake, Review

K = TypeVar("K")
V = TypeVar("V")
MOST_PROOFS = 3  # At once. They share the same ten seconds, so more would each play too few games.
MOST_KEPT = 128  # Of studies, and of people's answers to the day's five.


class Desk:
    def __init__(self, load: Callable[[], Coaching]) -> None:
        self.load = load  # Its first call is slow.
        self._studies: dict[Hashable, Study] = {}
        self._dailies: dict[tuple[date, str], list[bool]] = {}
        self._proofs = 0

    def study(self, record: Record, review: Review | None = None) -> Study | None:
        """How far this record's reader has got with its review. Giving the review starts that."""
        key = record.game, record.seat, record.not_own
        if review is None:
            return self._studies.get(key)
        return _kept(self._studies, key, Study(record.game, review))

    def prove(self, study: Study, record: Record, mistake: Mistake) -> Work:
        if self._proofs >= MOST_PROOFS:
            study.turned_away = mistake.event
            yield True
            return
        self._proofs += 1
        try:
            yield from study.prove(self.load(), record, mistake)
        finally:
            self._proofs -= 1

    def rights(self, day: date, name: str) -> list[bool]:
        """This person's answers to the day's five. Add to the list itself."""
        return _kept(self._dailies, (day, name), [])

    def results(self, day: date) -> dict[str, list[bool]]:
        return {name: rights for (on, name), rights in self._dailies.items() if on == day}


def _kept(kept: dict[K, V], key: K, new: V) -> V:
    if key not in kept and len(kept) >= MOST_KEPT:
        del kept[next(iter(kept))]
    return kept.setdefault(key, new)
