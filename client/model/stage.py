"""Which of the presenter's moments is on the stage. The host moves on, but people need time."""

from collections.abc import Sequence
from math import inf

from stirfry.client.present.scene import Moment


class Stage:
    def __init__(self) -> None:
        self.moment: Moment | None = None
        self.since = -inf
        self._waiting: list[Moment] = []
        self._seen = -1  # The id of the last moment that has had its turn.

    @property
    def kind(self) -> str:
        return self.moment.kind if self.moment else ""

    @property
    def held_until(self) -> float:
        return self.since + self.moment.hold_ms / 1000 if self.moment else -inf

    def hear(self, moments: Sequence[Moment], now: float) -> None:
        """A claim or a deal takes all moments away."""
        shown = self.moment and self.moment.id
        self.moment = next((each for each in moments if each.id == shown), None)
        if not moments:
            self._seen = -1
        self._waiting = [each for each in moments if each.id > self._seen]
        self.tick(now)

    def tick(self, now: float) -> None:
        """The stage skips to the latest moment, and so never falls behind."""
        if self._waiting and now >= self.held_until:
            shown = [each for each in self._waiting if each.kind != "rest"]
            self.moment, self.since = shown[-1] if shown else None, now
            self._seen, self._waiting = self._waiting[-1].id, []

    def clear(self) -> None:
        """Take off the stage all that has come so far."""
        self._seen = max([self._seen, *(each.id for each in self._waiting)])
        self.moment, self._waiting = None, []
