"""Somebody's own bot as a guest at a table, on the same link as a person."""

import sys
from random import Random

import anyio

from stirfry.client.net.connection import Connection
from stirfry.client.net.link import Notice, Offline
from stirfry.client.text.failure import Failure
from stirfry.client.text.game import refusal_line
from stirfry.client.text.i18n import _
from stirfry.protocol.bot import Bot, decide, is_due
from stirfry.protocol.events import Won
from stirfry.protocol.messages import Leave, Move, Refused, TurnMove, Update
from stirfry.protocol.pacing import Pacer
from stirfry.protocol.refusals import Reason
from stirfry.protocol.view import View

# A legal move gets one of these if the table has changed while the move was on its way.
OVERTAKEN = (Reason.PAUSED, Reason.NO_GAME, Reason.NO_WINDOW)


class GuestBot:
    def __init__(self, bot: Bot, link: Connection, delay: float | None, games: int | None) -> None:
        self._bot, self._link, self._games = bot, link, games
        self._pacer, self._rng = Pacer(delay), Random()
        self._due: View | None = None
        self._move: Move | None = None
        self._seated: bool | None = None
        self._task: anyio.CancelScope | None = None

    async def run(self) -> None:
        """Raises Disconnected, Failure for an illegal move, or whatever the bot raises."""
        try:
            async with anyio.create_task_group() as self._tasks:
                await self._link.run(self._hear)
                self._tasks.cancel_scope.cancel()
        except ExceptionGroup as group:
            error: Exception = group
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            raise error from None

    def _hear(self, notice: Notice) -> None:
        match notice:
            case Update():
                self._update(notice)
            case Offline():
                self._await(None)
                self._link.join_other()  # A bot has no player to ask.
            case Refused(code="illegal" | "bad_message") if notice.reason not in OVERTAKEN:
                raise self._illegal(refusal_line(notice))

    def _update(self, update: Update) -> None:
        view = update.view
        self._say_where(update)
        self._bot.see(view, (update.log or ()) + update.events)
        self._pacer.hear(update, anyio.current_time())
        if not is_due(view):
            self._await(None)
        elif self._due is None or self._due.rev != view.rev:
            self._await(view)
        if self._games is not None and any(isinstance(event, Won) for event in update.events):
            self._games -= 1
            if self._games <= 0:
                self._link.send(Leave())

    def _say_where(self, update: Update) -> None:
        """Tell the bot's author when it joins, and whenever it gains or loses its seat."""
        seat = update.view.seat
        if update.room is None or self._seated == (seat is not None):
            return
        self._seated = seat is not None
        if seat is None:
            text = _("{name} is at the table at {address}, and has no seat for now.")
        else:
            text = _("{name} sat down at the table at {address}, in seat {seat}.")
        line = text.format(name=update.room.you, address=self._link.address, seat=(seat or 0) + 1)
        print(line, file=sys.stderr)

    def _await(self, due: View | None) -> None:
        if self._task:
            self._task.cancel()
        self._due, self._task = due, anyio.CancelScope()
        if due:
            self._tasks.start_soon(self._answer, due, self._task)

    async def _answer(self, view: View, scope: anyio.CancelScope) -> None:
        asked = anyio.current_time()
        pause = self._pacer.pause(view, asked, self._rng)
        with scope:
            await anyio.sleep(0)  # Let a newer view cancel this answer before the bot thinks.
            move = self._move = decide(self._bot, view)
            if not view.window and not isinstance(move, TurnMove):
                raise self._illegal(_("Return Cook, EndTurn, DiscardPair or DiscardProtein."))
            await anyio.sleep_until(asked + pause)
            self._link.send(move)

    def _illegal(self, why: str) -> Failure:
        text = _("{bot} played {move}, which is illegal: {why}")
        return Failure(text.format(bot=type(self._bot).__name__, move=self._move, why=why))
