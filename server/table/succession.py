"""Moving a table: whom its host names as heirs, and the table that an heir makes of their bequest.

See docs/moving.md.
"""

import ipaddress
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from stirfry.protocol.cards import Cards
from stirfry.protocol.events import Moved, Secret
from stirfry.protocol.messages import Update
from stirfry.protocol.succession import HEIR_LIMIT, Heir
from stirfry.protocol.view import View
from stirfry.server.engine.succession import bring_back, rebuild
from stirfry.server.table.people import People, Person
from stirfry.server.table.saved import REV_JUMP, Saved, Setup, Venue, secret, token_hash
from stirfry.server.table.seats import GRACE, Seats
from stirfry.server.table.soundness import is_sound

OLD_HOST_WAIT = 5.0  # Seconds. If only their host's process died, they follow within that time.
_EVERYWHERE = (None, "0.0.0.0", "::", "[::]")


def name_heirs(
    people: People, seats: Seats, hosting: Person | None, addresses: Sequence[str]
) -> tuple[Heir, ...]:
    """Players before watchers, each in order of first arrival. `addresses` are the table's own.

    Nobody who is away is named: they would carry on from an old view.
    """
    heirs = []
    for person in sorted(people, key=lambda person: seats.of(person) is None):
        if person is not hosting and person.guest and (offer := person.guest.can_host):
            address = person.guest.address
            if addresses and (_is_loopback(address) or _is_loopback(addresses[0])):
                address = addresses[0]  # They sit at the host's own computer.
            heirs.append(Heir(person.name, address, offer.port, offer.web_port, offer.fingerprint))
    return tuple(heirs[:HEIR_LIMIT])


def _is_loopback(address: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(address).is_loopback
    return False


def bequest(setup: Setup) -> dict[str, Any]:
    """The setup, less all that opens a door or foretells a card."""
    public = replace(setup, key="", host_token=None, venue=replace(setup.venue, seed=None))
    return dict(msgspec.to_builtins(public))


class Takeover(msgspec.Struct, frozen=True):
    """What an heir's client knows. Its view is the truth."""

    known: Update  # With the room and the whole log.
    hand: Cards | None
    token: str


def inherit(takeover: Takeover) -> Saved:
    """The table as it goes on at the heir's. Raises ValueError if it cannot be a real one."""
    view, room, log = takeover.known.view, takeover.known.room, takeover.known.log or ()
    if room is None:
        raise ValueError("no room")
    old = msgspec.convert(room.bequest, Setup)
    if not (old.id.isascii() and old.id.isalnum()):  # It names the heir's journal.
        raise ValueError("not an id")
    (heir,) = (heir for heir in room.heirs if heir.name == room.you)
    setup = replace(
        old,
        key=secret(),
        hosting=[person.token_hash for person in old.people].index(token_hash(takeover.token)),
        host_token=takeover.token,
        venue=_venue_at(heir, old.venue),
    )
    saved = Saved(setup, view.rev + REV_JUMP)
    if view.playing:
        game, told = rebuild(view, log)
        if view.seat is not None and takeover.hand:
            game = bring_back(game, view.seat, takeover.hand)
        public = (replace(e, cards=None) if isinstance(e, Secret) else e for e in log)
        saved = replace(
            saved,
            setup=replace(setup, reveal=False),  # Its hidden history went with the old host.
            game=game,
            history=(*public, Moved(heir.name), *told),
            waits=_waits(view, old),
        )
    if not is_sound(saved):
        raise ValueError("impossible table")
    return saved


def _venue_at(heir: Heir, old: Venue) -> Venue:
    """A table that listened on one address, loopback above all, stays on that network."""
    bind = old.bind if old.bind in _EVERYWHERE else heir.address
    return replace(
        old, bind=bind, port=heir.port, web_port=heir.web_port, moved=True, handed_over=False
    )


def _waits(view: View, old: Setup) -> tuple[float, ...]:
    """For how long each seat is waited for: not at all if its player had gone already."""
    waits = []
    for player, seat in zip(view.players, old.seats, strict=True):
        if seat.person is not None and seat.person == old.hosting:
            waits.append(0.0 if old.venue.handed_over else OLD_HOST_WAIT)
        else:
            waits.append(GRACE if player.connected or player.idle else 0.0)
    return tuple(waits)
