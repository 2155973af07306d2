"""Watchers' updates: packed once for all of them, and written in the seats' spare moments."""

from typing import Protocol

import trio

from stirfry.protocol.framing import encode
from stirfry.protocol.messages import Update

REST = 0.1  # Seconds between rounds; one write then carries all that happened meanwhile.


class Follower(Protocol):
    def catch_up(self) -> None: ...


class Gallery:
    """A move costs the same here with one watcher as with two hundred."""

    def __init__(self) -> None:
        self._feed: list[tuple[Update, bytes]] = []
        self._start = 0  # How much of the feed has been dropped from its front.
        self._read: dict[Follower, int] = {}
        self._due = trio.Event()

    def post(self, update: Update) -> None:
        self._feed.append((update, encode(update)))
        self.call_round()

    def call_round(self) -> None:
        self._due.set()

    def follow(self, follower: Follower, on: bool) -> None:
        if on:
            self._read[follower] = self._start + len(self._feed)
        else:
            self._read.pop(follower, None)

    def missed_by(self, follower: Follower) -> list[tuple[Update, bytes]]:
        """Hand over what it has yet to get. That must go out before any message of its own."""
        if (read := self._read.get(follower)) is None:
            return []
        self.follow(follower, on=True)
        return self._feed[read - self._start :]

    async def run(self) -> None:
        while True:
            await self._due.wait()
            await trio.sleep(REST)
            self._due, delivered = trio.Event(), len(self._feed)
            for follower in list(self._read):
                follower.catch_up()
                await trio.lowlevel.checkpoint()  # A seat's move waits for one write at most.
            del self._feed[:delivered]
            self._start += delivered
