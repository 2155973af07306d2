"""A review as its reader works through it."""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import TypeVar

from stirfry.protocol.coaching import Coaching, Steps
from stirfry.protocol.messages import Record
from stirfry.protocol.review import Mistake, PlayedOut, Review

T = TypeVar("T")
REDRAWS = 25  # A play-out's progress is shown so many times.
# The coach's work for a screen, in short steps. A step yields True if there is news to show.
Work = Generator[bool, None, None]


@dataclass
class Study:
    """A mistake is known by its `event`."""

    game: str
    review: Review
    answered: set[int] = field(default_factory=set)  # Their better moves are no longer covered.
    proving: dict[int, PlayedOut] = field(default_factory=dict)
    turned_away: int | None = None  # The host had no room to prove this one.

    def mistake(self, event: int) -> Mistake | None:
        return next((each for each in self.review.mistakes if each.event == event), None)

    def prove(self, coach: Coaching, record: Record, mistake: Mistake) -> Work:
        """Play both moves out. To cancel is to close this, and the review then stays as it was."""
        event, shown = mistake.event, 0
        self.proving[event], self.turned_away = PlayedOut(), None
        try:
            yield True
            position = yield from quietly(coach.position(record, event))
            for total in coach.play_out(position, mistake.played.move, mistake.best.move):
                self.proving[event] = total = total or PlayedOut()
                before, shown = shown, int(total.progress * REDRAWS / 100)
                yield shown > before
            self.review = self.review.with_play_out(event, self.proving[event])
        finally:
            self.proving.pop(event, None)
        yield True


def quietly(steps: Steps[T]) -> Generator[bool, None, T]:
    """Take the coach's steps as part of some `Work`, and return their result."""
    result = None
    for result in steps:  # noqa: B007
        yield False
    assert result is not None
    return result
