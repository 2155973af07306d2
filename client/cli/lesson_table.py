"""The terminal's link to the guided game, which runs in this process."""

import asyncio
from collections.abc import Awaitable, Callable

from stirfry.client.cli.guided_game import GuidedGame
from stirfry.client.net.link import Notice
from stirfry.client.present.lesson import TURNED_BACK, step_of
from stirfry.protocol import messages as wire


class LessonTable:
    """`wait` paces the bot."""

    def __init__(
        self, name: str, wait: Callable[[float], Awaitable[object]] = asyncio.sleep
    ) -> None:
        self._wait = wait
        self._inbox: asyncio.Queue[Notice | None] = asyncio.Queue()
        self._pauses: asyncio.Queue[float] = asyncio.Queue()
        self._rev = -1
        self._game = GuidedGame(name, self._hear)

    async def run(self, on_notice: Callable[[Notice], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            bot = tasks.create_task(self._play_bot())
            while notice := await self._inbox.get():
                on_notice(notice)
            bot.cancel()

    def send(self, request: wire.Request) -> bool:
        step = self._game.step
        if isinstance(request, wire.Leave):
            self._inbox.put_nowait(None)
        elif isinstance(request, wire.Chat | wire.Shown):
            self._game.request(request)
        elif step and step.asks_for(request, self._rev):
            self._game.play_step()
        else:
            self._inbox.put_nowait(wire.Refused(TURNED_BACK, ""))
        return True

    def _hear(self, update: wire.Update) -> None:
        old, self._rev = self._rev, update.view.rev
        if (step := step_of(update.view)) and step.pause and old != self._rev:
            self._pauses.put_nowait(step.pause)
        self._inbox.put_nowait(update)

    async def _play_bot(self) -> None:
        while True:
            await self._wait(await self._pauses.get())
            self._game.play_step()
