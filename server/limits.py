"""How much one peer may ask of the host."""

from collections import Counter, deque

import trio

RATE, BURST = 50, 200
GALLERY_RATE, GALLERY_BURST = 5, 50  # For all spectators together: each request reaches the seats.
PENDING_EACH, PENDING_ALL = 64, 256
GUESSES, GUESS_PERIOD = 5, 60.0


class Allowance:
    """So many frames a second, and in a burst, beyond one move a `rev` and one pong a ping."""

    def __init__(self, rate: int = RATE, burst: int = BURST) -> None:
        self._rate, self._burst = rate, burst
        self.moves = 0
        self.pongs = 0
        self._frames = float(burst)
        self._counted = trio.current_time()

    def spend(self, *, move: bool = False, pong: bool = False) -> bool:
        if move and self.moves:
            self.moves -= 1
        elif pong and self.pongs:
            self.pongs -= 1
        else:
            now = trio.current_time()
            self._frames = min(self._burst, self._frames + (now - self._counted) * self._rate)
            self._counted = now
            if self._frames < 1:
                return False
            self._frames -= 1
        return True


class Pending:
    """Connections that are not at the table: yet to say hello, or on their way out.

    The oldest goes at the limit, so idle sockets cannot keep a player from reconnecting.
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

    def used_up(self, address: str) -> bool:
        since = trio.current_time() - GUESS_PERIOD
        return sum(when > since and who == address for when, who in self._wrong) >= GUESSES
