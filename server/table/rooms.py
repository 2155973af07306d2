"""The room: what a table tells everyone about itself, and what it adds for each person."""

from msgspec.structs import replace

from stirfry.protocol.view import Room, SeatRequest
from stirfry.server.table import asking, seating, succession
from stirfry.server.table.guests import Guest
from stirfry.server.table.parts import Parts
from stirfry.server.table.people import Person
from stirfry.server.table.seats import GRACE

LISTED = 8  # The most watchers who are named in each of the room's lists.


def public(parts: Parts, outside: Room) -> Room:
    """`outside` holds the fields that only the host process knows."""
    setup, seats, board, authority = parts.setup, parts.seats, parts.scoreboard, parts.authority
    owner, hosting, rescuer = authority.shown_as_owner, authority.hosting, authority.rescuer
    watchers, queue, last = parts.watchers, _queue(parts), seating.last_place(parts)
    listed = sorted(queue, key=lambda person: not person.here)[:LISTED]
    # The owner is asked once about someone who is away, and not at every later deal.
    away = [p for p in seating.would_miss_deal(parts) if p in listed or p.unseated != "missed_deal"]
    away.sort(key=lambda person: person not in listed)
    asking_now = [(asker, wanted) for asker, wanted in parts.asked_for.items() if asker.guest]
    return replace(
        outside,
        settings=setup.settings,
        wins=tuple(board.of(seat.name).wins for seat in seats),
        first=seats.first,
        watching=len(watchers),
        watchers=_names(*watchers[::-1]),
        queue=_names(*(person for person in queue if person in listed)),
        queued_away=_names(*away),
        requests=tuple(
            SeatRequest(asker.name, wanted.name, wanted is asker.namesake)
            for asker, wanted in asking_now[:LISTED]
        ),
        port=setup.venue.port,
        password=setup.password is not None,
        seeded=setup.venue.seed is not None,
        big_screen=bool(parts.screens),
        owner=owner and owner.name,
        hosting=hosting and hosting.name,
        rescuer=rescuer and rescuer.name,
        removal_waits=authority.removal_waits,
        unremovable=_names(authority.owner, None if hosting is authority.owner else hosting),
        last_place=last and last.name,
        evening=board.evening(setup.settings.match),
        match_winners=board.match_winners,
        offer=None if parts.referee.playing else board.offer(seats),
        heirs=succession.name_heirs(parts, outside.addresses),
        removed_heirs=tuple(parts.people.removed_heirs),
    )


def personal(parts: Parts, room: Room) -> dict[Guest, Room]:
    """The room as each connected person is sent it."""
    places = {person: place for place, person in enumerate(_queue(parts), 1)}
    heirs, rooms = {heir.name for heir in room.heirs}, {}
    for person in parts.people:
        if (guest := person.guest) is None:
            continue
        namesake = person.namesake
        claimable = namesake and asking.could_have(parts, person, namesake)
        rooms[guest] = replace(
            room,
            you=person.name,
            queued=places.get(person, 0),
            unseated=person.unseated,
            namesake=namesake.name if namesake and claimable else None,
            bequest=succession.bequest(parts.setup) if person.name in heirs else None,
        )
    return rooms


def _queue(parts: Parts) -> list[Person]:
    """The queue as it is shown, without those who have been away for a while."""
    now = parts.clock()
    return [person for person in parts.queue if person.guest or now < person.dropped_at + GRACE]


def _names(*people: Person | None) -> tuple[str, ...]:
    return tuple(person.name for person in people if person)[:LISTED]
