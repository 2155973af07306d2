"""A table that has been handed over waits for an heir to fetch its whole save."""

from contextlib import suppress

import msgspec
import trio
from msgspec.structs import replace

from stirfry.protocol.events import Tagged
from stirfry.protocol.framing import unpack
from stirfry.protocol.messages import Close, Refused
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.succession import HEIR_WAIT, Fetch, Heir, WholeTable
from stirfry.server.failure import HostError
from stirfry.server.net.limits import Pending
from stirfry.server.net.once import answer_once
from stirfry.server.store import journal
from stirfry.server.table import Saved, Table
from stirfry.server.table.saved import same_secret
from stirfry.server.table.succession import Takeover, for_heirs, inherit

HAND_OVER_WAIT = 600.0  # Seconds until the host gives up on its heirs.


class HandOver:
    """Make it when the table closes, and give it every later connection over TLS.

    The save holds every hand, so it goes only to an heir whose turn has come, and to only one.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._began = trio.current_time()
        self._pending = Pending()
        self._sending_to: Heir | None = None
        self._ended = trio.Event()
        self._taker: Heir | None = None

    async def wait(self) -> Heir | None:
        """The heir who took the table, or None if the wait was ended or ran out."""
        with trio.move_on_after(HAND_OVER_WAIT):
            await self._ended.wait()
        return self._taker

    def end(self) -> None:
        self._ended.set()

    async def serve(self, stream: trio.abc.Stream, address: str) -> None:
        heir = None

        def answer(frame: bytes) -> Tagged:
            nonlocal heir
            match _request(frame):
                case Close(key) if same_secret(self._table.setup.key, key):
                    self.end()
                case Fetch(token) if not self._sending_to and (heir := self._heir_due(token)):
                    self._sending_to = heir
                    return self._whole()
            return replace(Refused.of(Refusal(Reason.MOVED)), table=self._table.setup.id)

        sent = await answer_once(stream, address, self._pending, answer)
        if heir and sent:
            self._taker = heir
            self.end()
        elif heir:
            self._sending_to = None

    def _heir_due(self, token: str) -> Heir | None:
        """The first heir's turn comes at once, and each other's a wait after the one before."""
        turns = 1 + int((trio.current_time() - self._began) // HEIR_WAIT)
        with suppress(Refusal):
            if person := self._table.state.people.holder(token):
                due = self._table.room.heirs[:turns]
                return next((heir for heir in due if heir.name == person.name), None)
        return None

    def _whole(self) -> WholeTable:
        entry = replace(self._table.whole(), setup=for_heirs(self._table.setup))
        return WholeTable(journal.FIRST_LINE + journal.record(entry), self._table.chat)


def _request(frame: bytes) -> Close | Fetch | None:
    with suppress(ValueError, RecursionError):
        request: Close | Fetch = msgspec.convert(unpack(frame), Close | Fetch)
        return request
    return None


def with_whole(takeover: Takeover, whole: WholeTable | None) -> Saved | None:
    """The table that the heir makes of the old host's answer, if there was one and it is sound."""
    with suppress(HostError, ValueError):
        if whole:
            saved = journal.parse(whole.journal).saved
            return inherit(takeover, replace(saved, chat=whole.chat))
    return None
