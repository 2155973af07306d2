"""Saves each change to a table, and only then has it told to the guests.

`change` is right for any change. `move` and `arrival` are short cuts for the two most frequent,
which `bench/publishing.py` shows to pay.
"""

from collections.abc import Callable

from msgspec.structs import replace

from stirfry.protocol.events import Events, Talk, Won
from stirfry.server.table.guests import Guest
from stirfry.server.table.saved import Entry, FinishedGame
from stirfry.server.table.state import TableState
from stirfry.server.table.views import Views


class Publisher:
    def __init__(
        self,
        state: TableState,
        views: Views,
        save: Callable[[Entry], bool],
        saved_games: tuple[FinishedGame, ...],
    ) -> None:
        self._state, self._referee, self._views, self._save = state, state.referee, views, save
        self._saved: Entry | None = None
        self._saved_games = saved_games

    def change(self, events: Events) -> None:
        self._state.gather()
        lasting = self._store(events)
        self._views.describe()
        self._views.tell_with_room(events)
        self._referee.remember(lasting)
        if any(isinstance(event, Won) for event in lasting):
            self._views.send_records()

    def move(self, events: Events) -> None:
        """Publish a change to nothing but the game, without working out the room again."""
        outside = self._views.outside
        lasting = self._store(events)
        if self._views.outside is outside:  # Saving did not just fail, or recover.
            self._views.tell(events)
        else:
            self._views.describe()
            self._views.tell_with_room(events)
        self._referee.remember(lasting)

    def arrival(self, onlooker: Guest) -> None:
        """Tell a new watcher or screen everything. The others hear of them with the next change."""
        if not self._state.people.are_a_crowd:  # Else that change saves it too.
            self._state.gather()
            self._store(())
            self._views.describe()
        self._views.greet(onlooker)

    def _store(self, events: Events) -> Events:
        """Save whatever has changed, and return those of the events that belong to the game."""
        rev, game, setup = self._referee.rev, self._referee.game, self._state.setup
        lasting = tuple(event for event in events if not isinstance(event, Talk)) if game else ()
        last, games, saved = self._saved, self._state.scoreboard.games.all, self._saved_games
        new_setup = last is None or last.setup is not setup
        new_games = () if games is saved else tuple(each for each in games if each not in saved)
        if new_setup or new_games or lasting or (last and last.game is not game):
            self._saved, self._saved_games = Entry(rev, game, (), setup), games
            entry = Entry(rev, game, lasting, setup if new_setup else None, new_games)
            self.warn("unsaved", not self._save(entry))
        return lasting

    def warn(self, warning: str, on: bool) -> None:
        """The guests hear of it with the next change."""
        outside = self._views.outside
        if on != (warning in outside.warnings):
            warnings = tuple(sorted({*outside.warnings} ^ {warning}))
            self._views.outside = replace(outside, warnings=warnings)
