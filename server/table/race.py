"""One window for a taste test. The quickest reaction wins it, whatever the network's delay."""

import math
from collections.abc import Collection

from stirfry.protocol.events import Late

MAX_CREDIT = 0.2
LATE_LIMIT = 1.0  # Seconds after the verdict in which a challenger is still told their margin.


class Race:
    def __init__(
        self,
        rev: int,
        opened: float,
        length: float,
        round_trips: dict[int, float],
        drawing: Collection[int] = (),
    ) -> None:
        """`round_trips` has an entry for each seat that may challenge.

        Those in `drawing` are expected to say when the claim is on their screen.
        """
        self.rev = rev
        self.opened = opened
        self.length = length
        self.credits = {seat: min(trip, MAX_CREDIT) for seat, trip in round_trips.items()}
        self.passed: list[int] = []
        self.reactions: dict[int, float] = {}  # Of the challengers, in order of arrival.
        self._drawing = set(drawing)
        self._shown: set[int] = set()

    def note_shown(self, seat: int, now: float) -> None:
        """Credit the seat with the time from the claim until its `shown` message came back."""
        if self.may_answer(seat) and seat not in self._shown:
            self.credits[seat] = min(now - self.opened, MAX_CREDIT)
            self._shown.add(seat)
            self._drawing.discard(seat)

    def note_pass(self, seat: int) -> None:
        if self.may_answer(seat):
            self.passed.append(seat)

    def note_challenge(self, seat: int, now: float) -> None:
        self.reactions[seat] = self.reaction(seat, now)

    def reaction(self, seat: int, now: float) -> float:
        # Rounded, so that a tie is a tie and not a matter of floating point.
        return round(now - self.opened - self.credits[seat], 6)

    def may_answer(self, seat: int) -> bool:
        return seat in self.credits and seat not in self.passed and seat not in self.reactions

    def waiting(self, present: Collection[int]) -> tuple[int, ...]:
        """The seats shown as undecided. They include challengers, who stay secret for now."""
        return tuple(seat for seat in self.credits if seat in present and seat not in self.passed)

    def closes_at(self, present: Collection[int]) -> float:
        """The moment after which no further answer could be in time, or be the quickest."""
        to_beat = min([self.length, *self.reactions.values()])
        drawing = self._drawing if self.reactions else ()
        credits = [
            MAX_CREDIT if seat in drawing else self.credits[seat]
            for seat in present
            if self.may_answer(seat)
        ]
        return self.opened + to_beat + max(credits) if credits else -math.inf

    @property
    def winner(self) -> int | None:
        """A tie goes to the earlier arrival."""
        return min(self.reactions, key=self.reactions.__getitem__, default=None)

    def margin(self, seat: int, winner: int) -> Late:
        behind = self.reactions[seat] - self.reactions[winner]
        return Late(seat, winner, max(0, round(behind * 1000)))
