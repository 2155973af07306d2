"""The false-start guard: only a fresh press at a claim that has been seen is an answer.

The phone's page has the same guard. It takes these timings, and `tests/data/guard_cases.json`
is run against both.
"""

from enum import StrEnum, auto
from math import inf

SETTLE = 0.3  # Nobody reacts sooner than this to what they see.
LOCK = 1.0  # A false start locks the key for this long.
STILL_TIMED = 1.0  # The host times a taste for this long after its verdict.

# Terminals do not report that a key was released, so a held key is recognised by its repeats.
REPEAT = 0.12  # A finger cannot press again this soon, but a key that is held repeats sooner.
LET_GO = 0.35  # Repeats can arrive unevenly: only a gap this long ends them.
FIRST_REPEAT = 0.7  # A key that has answered may start to repeat as late as this.


class Press(StrEnum):
    COUNTS = auto()
    LATE = auto()  # The window has only just closed. The press is sent for the host to time.
    EARLY = auto()  # A false start, or a press while its lock lasts.
    HELD = auto()
    REPEATED = auto()  # This claim has been answered.
    NO_WINDOW = auto()


class Guard:
    def __init__(self) -> None:
        self.rev: int | None = None  # The last claim that was on screen. An answer is for this one.
        self.answered = False
        self.locked_until = -inf
        self._shown = inf
        self._gone = -inf
        self._down_until = -inf

    def is_showing(self, rev: int) -> bool:
        return rev == self.rev and self._gone == inf

    def show(self, rev: int, now: float) -> bool:
        """The claim `rev` is on screen. Returns whether it has only now appeared."""
        appeared = not self.is_showing(rev)
        if appeared:
            self.answered &= rev == self.rev
            self.rev, self._shown, self._gone = rev, now, inf
        return appeared

    def hide(self, now: float) -> None:
        """No claim is on screen."""
        self._gone = min(self._gone, now)

    def forget(self) -> None:
        """The claim may be answered afresh, after a pause or a lost connection."""
        self.rev, self.answered, self._gone = None, False, -inf

    def press(self, now: float) -> Press:
        """Judge a press of Taste or Pass. The caller sets `answered` once it has sent one."""
        held = now < self._down_until
        self._down_until = now + (LET_GO if held else REPEAT)
        recent = now - self._gone <= STILL_TIMED
        if recent and self.answered:
            self._down_until = now + (LET_GO if held else FIRST_REPEAT)
            return Press.REPEATED
        seen = recent and min(now, self._gone) - self._shown >= SETTLE
        if not seen and now >= self.locked_until:
            self.locked_until = now + LOCK
        on_screen = self._gone == inf
        if now < self.locked_until:
            return Press.EARLY if on_screen else Press.NO_WINDOW
        if held:
            return Press.HELD if on_screen else Press.NO_WINDOW
        self._down_until = now + FIRST_REPEAT
        return Press.COUNTS if on_screen else Press.LATE
