"""Who has held each seat in the game under way, and from which of its events."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from stirfry.protocol.messages import Holder
from stirfry.server.table.saved import Stint
from stirfry.server.table.seats import Seats


class Lineup:
    def __init__(self, stints: Iterable[Stint]) -> None:
        self.stints = tuple(stints)  # In the order in which they began.

    def note(self, seats: Seats, events_so_far: int) -> list[Stint]:
        """Begin a stint for each seat that has a new holder, and return the stints that ended."""
        latest, ended = {stint.holder.seat: stint for stint in self.stints}, []
        for number, seat in enumerate(seats):
            last = latest.get(number)
            if last and last.id == seat.row_id:
                continue
            if last and last.holder.since == events_so_far:  # They left before anything happened.
                self.stints = tuple(stint for stint in self.stints if stint is not last)
            elif last:
                ended.append(last)
            holder = Holder(number, events_so_far, seat.name, seat.kind)
            self.stints += (Stint(seat.row_id, holder),)
        return ended

    def rename(self, ids: Collection[str | None], name: str) -> None:
        self.stints = tuple(
            replace(s, holder=replace(s.holder, name=name)) if s.id in ids else s
            for s in self.stints
        )

    def merge(self, ids: Collection[str | None], into: str) -> None:
        self.stints = tuple(replace(s, id=into) if s.id in ids else s for s in self.stints)
