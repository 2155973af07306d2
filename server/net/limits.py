"""How much one peer may ask of the host."""

from collections import Counter, deque
from weakref import WeakKeyDictionary

import trio

from stirfry.protocol.refusals import Reason, Refusal

# Each limit is a number per second, and a number in a burst.
FRAMES = 50, 200  # For each connection.
TALK = 2, 20  # For each person: chat, nudges and new names.
ASKING = 2, 20  # For each watcher: all other requests.
# For all watchers together, as each request reaches the seats. No one of them can use these up.
GALLERY_TALK = 5, 50
GALLERY_ASKING = 10, 250
PENDING_EACH, PENDING_ALL = 64, 256
GUESSES, GUESS_PERIOD = 5, 60.0


class Allowance:
    """A rate limit with a burst. Answers that the host has asked for do not count against it."""

    def __init__(self, rate: int, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._granted: Counter[str | None] = Counter()
        self._frames = float(burst)
        self._counted = trio.current_time()

    def grant(self, answer: str) -> None:
        self._granted[answer] += 1

    def spend(self, answer: str | None = None) -> bool:
        if self._granted.get(answer):
            self._granted[answer] -= 1
        else:
            now = trio.current_time()
            self._frames = min(self._burst, self._frames + (now - self._counted) * self._rate)
            self._counted = now
            if self._frames < 1:
                return False
            self._frames -= 1
        return True


class Shares:
    """An allowance for each person, which a new connection does not renew, and one for a crowd."""

    def __init__(self, each: tuple[int, int], crowd: tuple[int, int]) -> None:
        self._each = each
        self._own: WeakKeyDictionary[object, Allowance] = WeakKeyDictionary()
        self._crowd = Allowance(*crowd)

    def spend(self, person: object, in_crowd: bool) -> None:
        """Raises Refusal."""
        if not self._own.setdefault(person, Allowance(*self._each)).spend():
            raise Refusal(Reason.SLOW_DOWN)
        if in_crowd and not self._crowd.spend():
            raise Refusal(Reason.CROWDED)


class Pending:
    """Connections that are not at the table: yet to say hello, or on their way out.

    At the limit the oldest is dropped, so that idle sockets cannot lock a player out.
    """

    def __init__(self) -> None:
        self._addresses: dict[trio.CancelScope, str] = {}
        self._counts: Counter[str] = Counter()

    def add(self, scope: trio.CancelScope, address: str) -> None:
        self.discard(scope)
        self._addresses[scope] = address
        self._counts[address] += 1
        if self._counts[address] > PENDING_EACH or len(self._addresses) > PENDING_ALL:
            greediest = max(self._counts, key=self._counts.__getitem__)
            oldest = next(s for s, source in self._addresses.items() if source == greediest)
            self.discard(oldest)
            oldest.cancel()

    def discard(self, scope: trio.CancelScope) -> None:
        if (address := self._addresses.pop(scope, None)) is not None:
            self._counts[address] -= 1
            if not self._counts[address]:
                del self._counts[address]


class Guesses:
    """Wrong passwords of the last minute, by address."""

    def __init__(self) -> None:
        self._wrong: deque[tuple[float, str]] = deque(maxlen=4096)

    def note(self, address: str) -> None:
        self._wrong.append((trio.current_time(), address))

    def forgive_last(self) -> None:
        """The guess that was noted last has turned out to be right."""
        self._wrong.pop()

    def used_up(self, address: str) -> bool:
        since = trio.current_time() - GUESS_PERIOD
        return sum(when > since and who == address for when, who in self._wrong) >= GUESSES
