"""The false-start guard: only a fresh press at a window that has been seen is an answer."""

from enum import Enum, auto
from math import inf

SETTLE = 0.3  # Nobody reacts sooner than this to what they see.
REST = 1.0  # Terminals report no key release, and a held key can take this long to repeat.
STILL_TIMED = 1.0  # The host times a taste for this long after its verdict.


class Press(Enum):
    COUNTS = auto()
    EARLY = auto()
    LATE = auto()  # The window has only just closed.
    REPEATED = auto()
    NO_WINDOW = auto()


class Guard:
    def __init__(self) -> None:
        self.rev: int | None = None  # The last window that was drawn: answers carry this.
        self.answered = False
        self._shown = inf
        self._gone = -inf
        self._pressed = -inf

    def drawn(self, rev: int | None, now: float) -> None:
        """The terminal now shows the window `rev`, or none."""
        if rev is None:
            self._gone = min(self._gone, now)
        elif rev != self.rev or self._gone != inf:
            self.answered &= rev == self.rev
            self.rev, self._shown, self._gone = rev, now, inf

    def forget(self) -> None:
        """The window may start afresh, after a pause or a lost connection."""
        self.rev, self.answered, self._gone = None, False, -inf

    def touch(self, now: float) -> None:
        """A press that cannot count still has to be followed by a rest."""
        self._pressed = now

    def press(self, now: float) -> Press:
        rested = now - self._pressed >= REST
        self.touch(now)
        if now - self._gone > STILL_TIMED:
            return Press.NO_WINDOW
        if self.answered:
            return Press.REPEATED
        if not rested or min(now, self._gone) - self._shown < SETTLE:
            return Press.EARLY if self._gone == inf else Press.NO_WINDOW
        return Press.COUNTS if self._gone == inf else Press.LATE
