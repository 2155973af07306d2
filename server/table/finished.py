"""The games that have ended at a table. Each is a value of its own, apart from the seats.

Players are known here by the ids of their rows on the scoreboard.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec.structs import replace

from stirfry.protocol.events import Events, Secret
from stirfry.protocol.history import for_review, not_own, own_part_ends
from stirfry.protocol.messages import EVENT_LIMIT, Record
from stirfry.protocol.page import KeptGame
from stirfry.server.engine import Game
from stirfry.server.table.saved import GAMES_KEPT, FinishedGame, Setup, Stint


def finished_game(
    game: Game, history: Events, setup: Setup, stints: Sequence[Stint], ended: float | None
) -> FinishedGame:
    holders = tuple(stint.holder for stint in stints)
    latest = {holder.seat: holder for holder in holders}
    finishers = [latest[seat] for seat in range(len(game.scores))]
    bots = tuple(holder.bot for holder in finishers)
    record = Record(
        setup.game_id,
        tuple(holder.name for holder in finishers),
        game.target,
        game.variants,
        game.scores,
        game.winners,
        setup.reveal,
        history[:EVENT_LIMIT],
        bots=bots if any(bots) else (),
        not_own=() if setup.marks_decisions else None,
        holders=holders,
        ended=ended,
    )
    return FinishedGame(record, tuple(stint.id for stint in stints))


class FinishedGames:
    """The latest games, the oldest first. `reader` is the ids of whoever asks."""

    def __init__(self, games: Iterable[FinishedGame]) -> None:
        self.all = tuple(games)
        self._records: dict[tuple[str, tuple[bool, ...], bool], Record] = {}

    def add(self, game: FinishedGame) -> None:
        self.all = (*self.all, game)[-GAMES_KEPT:]
        self._records.clear()

    def merge(self, ids: Collection[str | None], into: str) -> None:
        self.all = tuple(
            replace(game, ids=tuple(into if each in ids else each for each in game.ids))
            if any(each in ids for each in game.ids)
            else game
            for game in self.all
        )

    def listed(self, reader: Collection[str | None]) -> Iterator[KeptGame]:
        for game in self.all:
            it, yours = game.record, any(each in reader for each in game.ids)
            yield KeptGame(it.game, it.names, it.scores, it.winners, yours)

    def record(
        self, game_id: str | None, reader: Collection[str | None], to_review: bool = False
    ) -> Record | None:
        """That game, or else the last, as the reader may see it. Asking again costs nothing."""
        for game in reversed(self.all):
            if game_id in (None, game.record.game):
                is_reader = tuple(each in reader for each in game.ids)
                if (key := (game.record.game, is_reader, to_review)) not in self._records:
                    seen = _as_seen(game.record, is_reader)
                    self._records[key] = for_review(seen) if to_review else seen
                return self._records[key]
        return None


def _as_seen(whole: Record, is_reader: Iterable[bool]) -> Record:
    """Unless the game is revealed, a reader sees only the cards that they were shown in it."""
    holders = tuple(replace(h, you=you) for h, you in zip(whole.holders, is_reader, strict=True))
    finishers = {holder.seat: holder for holder in holders}.values()
    seat = next((holder.seat for holder in finishers if holder.you), None)
    record = replace(whole, holders=holders, seat=seat)
    if not whole.revealed:
        ends = own_part_ends(record)
        events = (
            replace(e, cards=None) if isinstance(e, Secret) and index >= ends.get(e.seat, 0) else e
            for index, e in enumerate(whole.events)
        )
        record = replace(record, events=tuple(events))
    can_tell = seat is not None and whole.not_own is not None
    return replace(record, not_own=not_own(record) if can_tell else None)
