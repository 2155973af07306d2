"""A bot in a seat of a live table: it hears updates, pauses like a person, and answers."""

import secrets
import warnings
from collections.abc import Callable
from random import Random

import trio

from stirfry.protocol.bot import Bot, decide, is_due
from stirfry.protocol.messages import Chat, HostMessage, Move, Refused, Request, Update
from stirfry.protocol.pacing import Pacer, awaits_person
from stirfry.protocol.view import View
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.levels import LEVELS
from stirfry.server.bots.lookahead import warm_up
from stirfry.server.bots.plain import Plain
from stirfry.server.bots.talker import Talker

BEFORE_SPEAKING = 0.8, 1.4  # Seconds, so that people first see the cards turn over.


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
        self._talker = Talker()
        self._instant = delay == 0
        self._seed = secrets.randbits(128) if seed is None else seed
        self._due: View | None = None  # The view that is being answered, or just was.
        self._task = trio.CancelScope()
        self._fell_back = False
        self._closed = False
        if isinstance(self._bot, Hard):
            nursery.start_soon(self._warm_up)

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

    async def _warm_up(self) -> None:
        """Do the slow part of the thinking early, giving way to the table at every step."""
        for _ in warm_up():
            await trio.lowlevel.checkpoint()
            if self._closed:
                return

    def _hear(self, update: Update) -> None:
        view, now = update.view, trio.current_time()
        log = update.log if view.playing else None  # A finished game's seats may have changed.
        try:
            self._bot.see(view, (log or ()) + update.events)
        except Exception as fault:
            self._retire(fault)
        self._pacer.hear(update, now)
        if not is_due(view) or (self._instant and not _is_next(view)):
            self._due = None
            self._task.cancel()
        elif _is_news(view, self._due):
            self._due, self._fell_back = view, False
            pause = self._pacer.pause(view, now, Random(self._seed_for("pause", view)))
            self._start(self._bot, view, now, pause)
        luck = Random(self._seed_for("talk", view))
        if line := self._talker.hear(view, update.events, luck):
            self._nursery.start_soon(self._say, line, luck.uniform(*BEFORE_SPEAKING))

    def _seed_for(self, purpose: str, view: View) -> str:
        """Each purpose has its own seed, so that a pause or a remark says nothing of a choice."""
        return f"{purpose} {self._seed} {view.seat} {view.rev}"

    async def _say(self, line: str, pause: float) -> None:
        await trio.sleep(0 if self._instant else pause)
        if not self._closed and self._talker.may_say(line):
            self._answer(Chat("", line))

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
            # Think in the middle of the pause, so that the time it takes delays neither
            # the update that others are being sent nor the answer.
            await trio.sleep_until(asked + pause / 2)
            try:
                move = await self._think(bot, view)
            except Exception as fault:
                move = decide(self._retire(fault), view)
            await trio.sleep_until(asked + pause)
            if not scope.cancel_called:  # It can be cancelled after waking and before running.
                self._answer(move)

    async def _think(self, bot: Bot, view: View) -> Move:
        # Seeded anew each time, as a window may close before or after the bot has thought.
        seed = self._seed_for("choice", view)
        if isinstance(bot, Hard):
            bot.rng.seed(seed)
            for _ in bot.ponder(view):
                await trio.lowlevel.checkpoint()
        bot.rng.seed(seed)
        return decide(bot, view)

    def _retire(self, fault: Exception) -> Bot:
        """A bot's fault must not end the table. Its text could name a card, so it is left out."""
        warnings.warn(
            f"A bot failed ({type(fault).__name__}); a simpler one plays on.", stacklevel=1
        )
        self._bot = Plain()
        return self._bot


def _is_news(view: View, due: View | None) -> bool:
    """A new pause begins for a new decision, and when the last person has answered."""
    return due is None or due.rev != view.rev or awaits_person(due) != awaits_person(view)


def _is_next(view: View) -> bool:
    """With no pauses, bots answer a claim one by one, or the scheduler would pick the taster."""
    if not view.window:
        return True
    bots = [s for s in view.window.waiting if s == view.seat or view.players[s].is_played_by_host]
    return view.seat == min(bots, key=lambda seat: (seat + view.rev) % len(view.players))
