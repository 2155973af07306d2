"""Why nothing moves. A game that runs has no pause."""

import math

from msgspec import Struct

from stirfry.server.table.seats import Seats


class Pause(Struct, frozen=True):
    why: str
    ends: float = math.inf


BY_OWNER = Pause("owner")
ALONE = Pause("alone")


def reviewed(
    pause: Pause | None, seats: Seats, now: float, *, attended: bool, stand_ins: bool
) -> Pause | None:
    """The pause that is called for now, after `pause`. `attended`: the owner is here."""
    awaited = any(seat.grace_ends is not None for seat in seats)
    if pause is BY_OWNER or (pause and awaited and now < pause.ends < math.inf):
        return pause
    if awaited and len(seats.people_here) <= 1:
        return ALONE
    if not stand_ins and all(seat.absent and not seat.covered for seat in seats):
        return ALONE  # Or empty turns would follow one another for ever.
    return ALONE if not attended and any(seat.absent for seat in seats) else None
