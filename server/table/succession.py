"""A change of host: who the heirs are, what they are given, and the table that one makes of it."""

import ipaddress
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from stirfry.protocol.cards import Cards
from stirfry.protocol.events import Moved, Secret
from stirfry.protocol.messages import Update
from stirfry.protocol.succession import HEIR_LIMIT, TABLE_FORMAT, Heir, OldHost
from stirfry.protocol.view import View
from stirfry.server.engine.state import put
from stirfry.server.engine.succession import bring_back, rebuild
from stirfry.server.table.saved import REV_JUMP, Saved, Setup, Venue, secret, token_hash
from stirfry.server.table.seats import GRACE
from stirfry.server.table.soundness import is_sound
from stirfry.server.table.state import TableState
from stirfry.server.table.versions import upgraded

OLD_HOST_WAIT = 5.0  # Seconds in which the hosting player follows, if only the host's process died.
_EVERYWHERE = (None, "0.0.0.0", "::", "[::]")


def name_heirs(state: TableState, addresses: Sequence[str]) -> tuple[Heir, ...]:
    """Players come before watchers, each in order of arrival. `addresses` are the table's own.

    Nobody who is away is named, because they would carry on from an old view.
    """
    heirs, people = [], state.people
    for person in sorted(people, key=lambda person: state.seats.of(person) is None):
        if person is state.authority.hosting or person.fingerprint in people.removed_heirs:
            continue
        if person.guest and (offer := person.guest.can_host) and offer.format >= TABLE_FORMAT:
            address = person.guest.address
            if addresses and (_is_loopback(address) or _is_loopback(addresses[0])):
                address = addresses[0]  # They sit at the host's own computer.
            heirs.append(Heir(person.name, address, offer.port, offer.web_port, offer.fingerprint))
    return tuple(heirs[:HEIR_LIMIT])


def _is_loopback(address: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(address).is_loopback
    return False


def for_heirs(setup: Setup) -> Setup:
    """Without the hosting player's token, the closing key, the seed and the quick digest."""
    public = replace(setup, key="", host_token=None, venue=replace(setup.venue, seed=None))
    return replace(public, password=setup.slow_password or setup.password)


def bequest(setup: Setup) -> dict[str, Any]:
    """The setup as an heir holds it beforehand, when it may not know the audience's guesses."""
    people = tuple(replace(p, unscored=()) if p.unscored else p for p in setup.people)
    return dict(msgspec.to_builtins(replace(for_heirs(setup), people=people)))


class Takeover(msgspec.Struct, frozen=True):
    """What an heir's client knows. Where other clients disagree, its view counts."""

    known: Update  # With the room, the whole log and the proofs.
    hand: Cards | None
    token: str
    old_host: OldHost | None = None  # If the table was handed over.


def inherit(takeover: Takeover, whole: Saved | None = None) -> Saved:
    """The table that the heir is to host. Raises ValueError if it cannot be a real one.

    `whole` is the old host's save. Without it, the game is rebuilt from what the heir saw.
    """
    view, room = takeover.known.view, takeover.known.room
    if room is None:
        raise ValueError("no room")
    old = upgraded(msgspec.convert(room.bequest, Setup))
    if not (old.id.isascii() and old.id.isalnum()):  # It names the heir's journal.
        raise ValueError("not an id")
    if whole and whole.setup.id != old.id:
        raise ValueError("another table")
    old = whole.setup if whole else old
    (heir,) = (heir for heir in room.heirs if heir.name == room.you)
    setup = _hosted_by(heir, takeover.token, old)
    moved = Moved(heir.name, room.hosting if old.venue.handed_over else None, whole is not None)
    if whole:
        history = (*whole.history, moved) if whole.unfinished else whole.history
        saved = replace(whole, setup=setup, rev=whole.rev + REV_JUMP, history=history)
    elif view.playing:
        saved = _rebuilt(takeover, setup, moved)
    else:
        saved = Saved(setup, view.rev + REV_JUMP)
    if saved.unfinished:
        saved = replace(saved, waits=_waits(view, old))
    if not is_sound(saved):
        raise ValueError("impossible table")
    return saved


def _hosted_by(heir: Heir, token: str, old: Setup) -> Setup:
    hosting = [person.token_hash for person in old.people].index(token_hash(token))
    return replace(
        old,
        key=secret(),
        people=put(old.people, hosting, replace(old.people[hosting], unproven=False)),
        hosting=hosting,
        host_token=token,
        venue=_venue_at(heir, old.venue),
    )


def _rebuilt(takeover: Takeover, setup: Setup, moved: Moved) -> Saved:
    view, log = takeover.known.view, takeover.known.log or ()
    game, told = rebuild(view, log, takeover.known.proofs or ())
    if view.seat is not None and takeover.hand:
        game = bring_back(game, view.seat, takeover.hand)
    public = (replace(e, cards=None) if isinstance(e, Secret) else e for e in log)
    setup = replace(setup, reveal=False)  # Only the old host knew the hidden cards.
    return Saved(setup, view.rev + REV_JUMP, game, (*public, moved, *told))


def _venue_at(heir: Heir, old: Venue) -> Venue:
    """A table that was bound to one address stays on that network, or on loopback.

    It is not opened to the internet, which only a computer's own user may decide.
    """
    bind = old.bind if old.bind in _EVERYWHERE else heir.address
    venue = replace(old, bind=bind, port=heir.port, web_port=heir.web_port, web_names=())
    return replace(venue, moved=True, handed_over=False, internet=False)


def _waits(view: View, old: Setup) -> tuple[float, ...]:
    """How long to wait for each seat. Nobody waits for a player who was already away."""
    waits = []
    for player, seat in zip(view.players, old.seats, strict=True):
        if seat.person is not None and seat.person == old.hosting:
            waits.append(0.0 if old.venue.handed_over else OLD_HOST_WAIT)
        else:
            waits.append(GRACE if player.connected or player.idle else 0.0)
    return tuple(waits)
