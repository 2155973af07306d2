"""Keeps the coach's work from holding up a table, whether it runs on the host's loop or a thread.

Python runs one thread at a time, so a thread alone would not do: the host would wait 5 ms for its
turn after every call to the system. So all the coach's jobs in a process share one rhythm, of a
short spell of work and then a rest, in which everything else runs freely.
"""

from collections.abc import Iterator
from time import perf_counter, sleep
from typing import TypeVar

T = TypeVar("T")
WORK, REST, NAP = 0.002, 0.0005, 0.0001  # Seconds.

_rest_until = 0.0


def paced(steps: Iterator[T | None]) -> Iterator[T | None]:
    """Yields after each spell of work and each nap, with the latest value that `steps` gave."""
    global _rest_until
    latest = None
    while True:
        while perf_counter() < _rest_until:
            sleep(NAP)
            yield latest
        until = perf_counter() + WORK
        for value in steps:
            latest = latest if value is None else value
            if perf_counter() > until:
                _rest_until = perf_counter() + REST
                break
        else:
            yield latest
            return
