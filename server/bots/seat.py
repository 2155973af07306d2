"""A bot in a seat of a live table: it hears updates, pauses like a person, and answers."""

import secrets
from collections.abc import Callable
from random import Random

import trio

from stirfry.protocol.bot import Bot, decide, is_due
from stirfry.protocol.messages import HostMessage, Refused, Request, Update
from stirfry.protocol.pacing import Pacer
from stirfry.protocol.view import View
from stirfry.server.bots.levels import LEVELS


class BotSeat:
    def __init__(
        self,
        level: str,
        answer: Callable[[Request], None],
        nursery: trio.Nursery,
        delay: float | None,
        seed: int | None,
    ) -> None:
        """`answer` is called from a task in `nursery`, never from within `send`."""
        self._bot = LEVELS[level](Random())
        self._answer = answer
        self._nursery = nursery
        self._pacer = Pacer(delay)
        self._seed = secrets.randbits(128) if seed is None else seed
        self._due: View | None = None  # The view that is being answered, or just was.
        self._task = trio.CancelScope()
        self._fell_back = False
        self._closed = False

    def send(self, message: HostMessage) -> None:
        if self._closed:
            return
        if isinstance(message, Update):
            self._hear(message)
        elif isinstance(message, Refused) and message.code == "illegal":
            self._fall_back()

    def close(self) -> None:
        self._closed = True
        self._task.cancel()

    def _hear(self, update: Update) -> None:
        view, now = update.view, trio.current_time()
        self._bot.see(view, (update.log or ()) + update.events)
        self._pacer.hear(update, now)
        if not is_due(view):
            self._due = None
            self._task.cancel()
        elif self._due is None or self._due.rev != view.rev:
            self._due, self._fell_back = view, False
            pause = self._pacer.pause(
                view, now, Random(f"pause {self._seed} {view.seat} {view.rev}")
            )
            self._start(self._bot, view, now, pause)

    def _fall_back(self) -> None:
        """Never leave the table waiting: follow a refused move with the simplest one, once."""
        if self._due is not None and not self._fell_back:
            self._fell_back = True
            self._start(Bot(), self._due, trio.current_time(), 0)

    def _start(self, bot: Bot, view: View, now: float, pause: float) -> None:
        self._task.cancel()
        self._task = trio.CancelScope()
        self._nursery.start_soon(self._play, self._task, bot, view, now, pause)

    async def _play(
        self, scope: trio.CancelScope, bot: Bot, view: View, asked: float, pause: float
    ) -> None:
        with scope:
            # Think in the middle of the pause, where its length can move neither the update
            # that others are being sent nor the moment of the answer.
            await trio.sleep_until(asked + pause / 2)
            # Seeded anew each time, as a window may close before or after the bot has thought.
            bot.rng.seed(f"choice {self._seed} {view.seat} {view.rev}")
            move = decide(bot, view)
            await trio.sleep_until(asked + pause)
            if not scope.cancel_called:  # It may come between waking up and running.
                self._answer(move)
