"""The room: what a table tells everyone about itself, and what it adds for each person."""

from msgspec.structs import replace

from stirfry.protocol.view import Room, SeatRequest, Waiting
from stirfry.server.table import asking, removal, rotation, seating, succession
from stirfry.server.table.guests import Guest
from stirfry.server.table.people import MAX_LEARNERS, Person
from stirfry.server.table.seats import GRACE
from stirfry.server.table.state import TableState

LISTED = 8  # The most watchers who are named in each of the room's lists.
WAITING_LISTED = 32


def public(state: TableState, outside: Room) -> Room:
    """`outside` holds the fields that only the host process knows."""
    setup, seats, board, authority = state.setup, state.seats, state.scoreboard, state.authority
    owner, hosting, rescuer = authority.shown_as_owner, authority.hosting, authority.rescuer
    watchers, queue, (last, last_why) = state.watchers, _queue(state), seating.last_place(state)
    listed = sorted(queue, key=lambda person: not person.here)[:LISTED]
    # The owner is asked once about someone who is away, and not at every later deal.
    missing = rotation.would_miss_deal(state)
    away = [person for person in missing if person in listed or person.unseated != "missed_deal"]
    away.sort(key=lambda person: person not in listed)
    asking_now = [(asker, wanted) for asker, wanted in state.asked_for.items() if asker.guest]
    waiting = [Waiting(p.name, games) for p, games in rotation.waits(state).items() if games != 0]
    noses, best_nose = state.audience.standings()
    evening = board.evening(setup.settings.match)
    return replace(
        outside,
        settings=setup.settings,
        wins=tuple(board.of(seat.name).wins for seat in seats),
        first=seats.first,
        watching=len(watchers),
        watchers=_names(*watchers[::-1]),
        queue=_names(*(person for person in queue if person in listed)),
        learning=tuple(p.name for p in state.people if p.is_learning)[:MAX_LEARNERS],
        queued_away=_names(*away),
        requests=tuple(
            SeatRequest(
                asker.name,
                wanted.name,
                wanted is asker.namesake,
                asking.is_for_players(state, asker),
            )
            for asker, wanted in asking_now[:LISTED]
        ),
        port=setup.venue.port,
        web_names=setup.venue.web_names[:32],
        solo=setup.venue.solo,
        password=setup.password is not None,
        seeded=setup.venue.seed is not None,
        big_screen=bool(state.screens),
        owner=owner and owner.name,
        hosting=hosting and hosting.name,
        rescuer=rescuer and rescuer.name,
        removal_waits=authority.removal_waits,
        unremovable=_names(authority.owner, None if hosting is authority.owner else hosting),
        last_place=last and last.name,
        last_place_why=last_why,
        up_next=rotation.up_next(state),
        waiting=tuple(waiting[:WAITING_LISTED]),
        audience=noses,
        looks=setup.looks,
        evening=evening and replace(evening, awards=evening.awards + best_nose),
        match_winners=board.match_winners,
        offer=None if state.referee.playing else board.offer(seats),
        heirs=succession.name_heirs(state, outside.addresses),
        removed_heirs=tuple(state.people.removed_heirs),
    )


def personal(state: TableState, room: Room) -> dict[Guest, Room]:
    """The room as each connected person is sent it."""
    places = {person: place for place, person in enumerate(_queue(state), 1)}
    heirs, rooms = {heir.name for heir in room.heirs}, {}
    waits, authority = rotation.waits(state), state.authority
    for person in state.people:
        if (guest := person.guest) is None:
            continue
        namesake = person.namesake
        claimable = namesake and asking.could_have(state, person, namesake)
        rooms[guest] = replace(
            room,
            you=person.name,
            queued=places.get(person, 0),
            games_to_wait=waits.get(person),
            unseated=person.unseated,
            made_way_why=person.made_way_why if person.unseated == "made_way" else None,
            guess=person.guess,
            namesake=namesake.name if namesake and claimable else None,
            bequest=succession.bequest(state.setup) if person.name in heirs else None,
        )
        if person is authority.in_charge:
            visitors, minutes = removal.visitors(state), authority.removal_minutes
            rooms[guest] = replace(rooms[guest], visitors=visitors, removal_minutes=minutes)
    return rooms


def _queue(state: TableState) -> list[Person]:
    """The queue as it is shown, without those who have been away for a while."""
    now = state.clock()
    return [person for person in state.queue if person.guest or now < person.dropped_at + GRACE]


def _names(*people: Person | None) -> tuple[str, ...]:
    return tuple(person.name for person in people if person)[:LISTED]
