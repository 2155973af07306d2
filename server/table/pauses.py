"""When a game stands still, and why."""

import math

from msgspec import Struct

from stirfry.server.table.seats import Seats


class Pause(Struct, frozen=True):
    why: str
    ends: float = math.inf


BY_OWNER = Pause("owner")
ALONE = Pause("alone")


def pause_due(
    pause: Pause | None, seats: Seats, now: float, *, attended: bool, stand_ins: bool
) -> Pause | None:
    """The pause that a game should be in, given the one that it is in and who is present."""
    awaited = seats.graces
    if pause is BY_OWNER or (pause and awaited and now < pause.ends < math.inf):
        return pause
    if awaited and len(seats.people_here) <= 1:
        return ALONE
    if not stand_ins and all(seat.absent and not seat.covered for seat in seats):
        return ALONE  # Otherwise empty turns would follow one another for ever.
    return ALONE if not attended and any(seat.absent for seat in seats) else None


def cut_off(seats: Seats) -> list[int]:
    """The seats that have gone silent, if losing them would pause the game.

    A silent drop takes longer to prove than a window lasts, and must not give a free bluff.
    """
    quiet = [index for index, seat in enumerate(seats) if seat.player and seat.player.quiet]
    return quiet if len(seats.people_here) - len(quiet) <= 1 else []
