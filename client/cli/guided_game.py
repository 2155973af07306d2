"""The guided game's table: a real one, with a stacked deck and a bot that follows the script."""

from collections.abc import Callable
from itertools import chain, islice

from msgspec.structs import replace

from stirfry.client.present.lesson import DEAL, STEPS, Step, step_of
from stirfry.protocol import messages as wire
from stirfry.protocol.view import Level, Settings
from stirfry.server.table import Table, new_table


class _Outlet:
    """A connection as the table sees it."""

    round_trip, quiet = 0.0, False

    def __init__(self, take: Callable[[wire.HostMessage], object]) -> None:
        self._take = take

    def send(self, message: wire.HostMessage) -> None:
        self._take(message)

    def close(self) -> None:
        pass


class GuidedGame:
    """Its clock stands still, so no claim closes while the learner reads."""

    def __init__(self, name: str, show: Callable[[wire.Update], None]) -> None:
        self._show = show
        self.step: Step | None = None  # The one that the game waits for.
        cards = chain(DEAL, *(step.draws for step in STEPS))
        self._table = table = Table(
            new_table(Settings(hints=False)),
            lambda: 0.0,
            self._hire,
            dealer=lambda _deck, count: list(islice(cards, count)),
        )
        self._learner = table.join(_Outlet(self._hear), wire.Hello(wire.VERSIONS, name))
        table.add_bots(1, "easy")
        self.request(wire.Configure(first=self._learner.name))
        self.request(wire.Start())

    def request(self, request: wire.Request) -> None:
        self._table.request(self._learner, request)

    def play_step(self) -> None:
        """Make the move that the script has next, whoever's it is."""
        if step := self.step:
            make = self._answer if step.pause else self.request
            make(step.move_at(self._table.rev))
            if step.taunt:
                make(wire.Chat("", step.taunt))

    def _hear(self, message: wire.HostMessage) -> None:
        if isinstance(message, wire.Update):
            self.step = step_of(message.view)
            # Nobody is shown as the owner, so that no pause and no early end is offered.
            room = message.room and replace(message.room, owner=None)
            self._show(replace(message, view=replace(message.view, owner=None), room=room))

    def _hire(self, _level: Level, answer: Callable[[wire.Request], None]) -> _Outlet:
        self._answer = answer
        return _Outlet(lambda message: None)  # It follows the script, whatever it is told.
