"""What follows from a finished game's record. Each fact is worked out once, for all its readers."""

from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

from stirfry.client.present.situation import Situation
from stirfry.client.text.i18n import _
from stirfry.protocol import events, history
from stirfry.protocol.messages import Holder, Record

KEPT = 16  # A table has one record of a game for each player, and one for everybody else.


def author(now: Situation, by: history.Author) -> str:
    name = now.name(by.holder.name)
    return _("{name}'s stand-in").format(name=name) if by.proxy else name


class Story:
    _kept: ClassVar[dict[int, "Story"]] = {}  # The one that was last asked for comes last.

    def __init__(self, record: Record) -> None:
        self.record = record
        self.holders = history.holders(record)
        self.is_cut_short = history.is_cut_short(record)
        self.changed_host = history.changed_host(record)

    @classmethod
    def of(cls, record: Record) -> "Story":
        """Records are told apart by identity, as to hash one is to read all its events."""
        kept = cls._kept
        story = kept[id(record)] = kept.pop(id(record)) if id(record) in kept else cls(record)
        if len(kept) > KEPT:
            del kept[next(iter(kept))]
        return story

    @cached_property
    def scores(self) -> list[tuple[int, ...]]:
        return history.score_history(self.record)

    @cached_property
    def bluffs(self) -> list[history.Bluff]:
        return history.bluffs(self.record)

    @cached_property
    def best_dish(self) -> history.Dish | None:
        return history.best_dish(self.record)

    @cached_property
    def steps(self) -> list[history.Moment]:
        return history.steps(self.record)

    @cached_property
    def places(self) -> dict[int, int]:
        """The place in `steps` of each event, by its index."""
        return {step.index: place for place, step in enumerate(self.steps)}

    @cached_property
    def turns(self) -> list[int]:
        return [n for n, step in enumerate(self.steps) if isinstance(step.event, events.Turn)]

    @cached_property
    def lies(self) -> list[int]:
        """Each lie once: where it is told or, if its cards are not known, where it is caught."""
        found, known = [], False
        for place, step in enumerate(self.steps):
            if isinstance(event := step.event, events.Discarded):
                if known := history.is_lie(event):
                    found.append(place)
            elif isinstance(event, events.Tasted) and not (event.honest or known):
                found.append(place)
        return found

    @cached_property
    def _authors(self) -> list[history.Author | None]:
        return history.authors(self.record)

    def involved(self, index: int) -> Iterator[history.Author]:
        """The author of the event with this index and, for a taste, the author of the claim."""
        told, authors = self.record.events, self._authors
        indexes = [index] if index < len(told) else []
        if indexes and isinstance(told[index], events.Tasted):
            claims = (n for n in range(index, -1, -1) if isinstance(told[n], events.Discarded))
            indexes.append(next(claims, index))
        return filter(None, (authors[n] for n in indexes))

    def seated(self, index: int) -> list[Holder]:
        """Who held each seat at the event with this index."""
        in_order = sorted(self.holders, key=lambda holder: holder.since)
        latest = {holder.seat: holder for holder in in_order if holder.since <= index}
        return [latest[seat] for seat in sorted(latest)]
