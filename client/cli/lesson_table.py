"""The guided game's link: a real table in this process, with a stacked deck and a scripted bot."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import chain, islice

from msgspec.structs import replace

from stirfry.client.model.lesson import DEAL, STEPS, TURNED_BACK, Step, step_of
from stirfry.client.net.link import Notice
from stirfry.protocol import messages as wire
from stirfry.protocol.view import Level, Settings, View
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


class LessonTable:
    """The clock stands still, so no claim closes while the learner reads. `wait` paces the bot."""

    def __init__(
        self, name: str, wait: Callable[[float], Awaitable[object]] = asyncio.sleep
    ) -> None:
        self._wait = wait
        self._inbox: asyncio.Queue[Notice | None] = asyncio.Queue()
        self._cues: asyncio.Queue[tuple[Step, int]] = asyncio.Queue()
        self._view: View | None = None
        cards = chain(DEAL, *(step.draws for step in STEPS))
        self._table = table = Table(
            new_table(Settings(hints=False)),
            lambda: 0.0,
            self._hire,
            dealer=lambda _deck, count: list(islice(cards, count)),
        )
        self._learner = table.join(_Outlet(self._hear), wire.Hello(wire.VERSIONS, name))
        table.add_bots(1, "easy")
        table.request(self._learner, wire.Configure(first=self._learner.name))
        table.request(self._learner, wire.Start())

    async def run(self, on_notice: Callable[[Notice], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            bot = tasks.create_task(self._play_bot())
            while notice := await self._inbox.get():
                on_notice(notice)
            bot.cancel()

    def send(self, request: wire.Request) -> bool:
        if isinstance(request, wire.Leave):
            self._inbox.put_nowait(None)
        elif isinstance(request, wire.Chat | wire.Shown) or self._is_asked_for(request):
            self._table.request(self._learner, request)
        else:
            self._inbox.put_nowait(wire.Refused(TURNED_BACK, ""))
        return True

    def _is_asked_for(self, request: wire.Request) -> bool:
        view = self._view
        if view is None or (step := step_of(view)) is None:
            return False
        return not step.pause and request == step.move_at(view.rev)

    def _hear(self, message: wire.HostMessage) -> None:
        if not isinstance(message, wire.Update):
            return
        old, view = self._view, message.view
        self._view = view
        if (step := step_of(view)) and step.pause and old and old.rev != view.rev:
            self._cues.put_nowait((step, view.rev))
        # Nobody is shown as the owner, so that no pause and no early end is offered.
        room = message.room and replace(message.room, owner=None)
        self._inbox.put_nowait(replace(message, view=replace(view, owner=None), room=room))

    def _hire(self, _level: Level, answer: Callable[[wire.Request], None]) -> _Outlet:
        self._answer = answer
        return _Outlet(lambda message: None)  # It follows the script, whatever it is told.

    async def _play_bot(self) -> None:
        while True:
            step, rev = await self._cues.get()
            await self._wait(step.pause)
            self._answer(step.move_at(rev))
            if step.taunt:
                self._answer(wire.Chat("", step.taunt))
