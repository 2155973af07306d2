"""Who may remove whom, and when the lock holds, checked from what a big screen is sent."""

import math

import trio

from stirfry.protocol.events import Presence, Renamed

BREAK = 30.0  # Seconds without the owner or any player.
ACTING_TIME = 12.0  # The simulation's stand-in for the ten minutes before one may remove a person.
SLACK = 3.5  # A new room waits for an open taste window, and for the recount of watchers.


class Doorman:
    def __init__(self, counts):
        self._counts = counts
        self._view = self._room = None
        self._in_charge, self._since = None, 0.0
        self._deserted_since = math.inf  # Since when neither the owner nor any player is here.
        self.unlock_requests = 0

    def host_started(self):
        self._deserted_since = trio.current_time()

    @property
    def _deserted_for(self):
        return trio.current_time() - self._deserted_since

    @property
    def is_locked(self):
        return self._room is not None and self._room.settings.locked

    def refused_stranger(self, hello):
        assert self.is_locked, "an unlocked table refused a stranger as locked"
        self._counts["big screens refused" if hello.screen else "refusals at a locked door"] += 1
        if self._deserted_for > BREAK:
            self._counts["refusals after a break"] += 1

    def hear(self, update):
        now, before, room = trio.current_time(), self._room, update.room or self._room
        for event in update.events:
            if isinstance(event, Renamed) and event.was == self._in_charge:
                self._in_charge = event.name
            elif isinstance(event, Presence) and event.change == "kicked":
                self._check_removal(event.name, now)
        if before and before.settings.locked and not room.settings.locked:
            assert self.unlock_requests, "the lock was lost"
            self.unlock_requests -= 1
        self._view, self._room = update.view, room
        players = [each for each in update.view.players if not (each.away or each.is_hosts_bot)]
        attended = players or room.owner in room.watchers
        self._deserted_since = math.inf if attended else min(self._deserted_since, now)
        if (in_charge := room.rescuer or room.owner) != self._in_charge:
            self._in_charge, self._since = in_charge, now

    def _check_removal(self, name, now):
        room = self._room
        if any(player.name == name and player.is_hosts_bot for player in self._view.players):
            return
        assert name not in room.unremovable, "the owner was removed"
        if self._in_charge in room.unremovable:
            self._counts["removals by the owner"] += 1
        else:
            assert now >= self._since + ACTING_TIME - SLACK, "an acting owner removed too soon"
            self._counts["removals by an acting owner"] += 1
