"""How people come and go: hellos, drops, goodbyes, removals and changes of name.

Each function returns the events that it causes. One that raises Refusal has changed nothing.
"""

import math

from stirfry.protocol.events import Events, Presence, Renamed
from stirfry.protocol.messages import VERSIONS, Hello
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.text import clean_name
from stirfry.server.table import asking, seating
from stirfry.server.table.guests import Guest, Outlet
from stirfry.server.table.parts import Parts
from stirfry.server.table.people import REMEMBERED, Person
from stirfry.server.table.saved import knock_token, knows_password, secret, token_hash
from stirfry.server.table.seats import GRACE, Attendance

MAX_WATCHERS, MAX_SCREENS = 200, 16
SHORTEST_KNOCK = 16  # Characters. Two clients could choose the same shorter one by chance.


def reserve(parts: Parts, name: str, token: str) -> None:
    """Make the hosting player the owner before they connect, and keep a free seat for them."""
    person = Person(seating.free_name(parts, name), token_hash(token))
    parts.people.add(person)
    if not (parts.referee.playing or parts.seats.full):
        parts.seats.add(person).attend(Attendance.EXPECTED, parts.clock() + GRACE)
    parts.authority.owner = parts.authority.hosting = person
    parts.amend(host_token=token)


def join(parts: Parts, outlet: Outlet, hello: Hello, digest: str | None) -> tuple[Guest, Events]:
    if not set(hello.versions) & set(VERSIONS):
        raise Refusal(Reason.VERSION)
    setup, token, knock = parts.setup, hello.token, hello.knock or ""
    is_screen = hello.screen and token is None
    if token is None:
        token = knock_token(setup.key, knock) if len(knock) >= SHORTEST_KNOCK else secret()
    person = None if is_screen else parts.people.holder(token)
    locked, hashed = parts.referee.settings.locked, token_hash(token)
    returns = locked and hashed in setup.departed  # At an open table they simply join afresh.
    # The lock lapses at a deserted table, or else one lost token could shut everyone out.
    if locked and not (person or returns or is_screen or parts.authority.deserted):
        raise Refusal(Reason.LOCKED)
    if hello.token is None and not knows_password(setup, hello.password or "", digest):
        raise Refusal(Reason.PASSWORD)
    if is_screen:
        if len(parts.screens) >= MAX_SCREENS:
            raise Refusal(Reason.GALLERY_FULL)
        parts.screens.append(Guest(outlet, outlet))
        return parts.screens[-1], ()
    guest = Guest(outlet, outlet, token)
    if person:
        events = _come_back(parts, person, guest, hashed, bool(hello.just_watch))
    elif hello.token is None or returns:
        person, events = _come_in(parts, hello, guest, hashed)
        parts.amend(departed=tuple(each for each in setup.departed if each != hashed))
    else:
        raise Refusal(Reason.BAD_TOKEN)
    guest.can_host, person.program = hello.can_host, bool(hello.program)
    if hello.can_host:
        person.fingerprint = hello.can_host.fingerprint
    return guest, events


def _come_in(parts: Parts, hello: Hello, guest: Guest, hashed: str) -> tuple[Person, Events]:
    name = seating.free_name(parts, hello.name)
    namesake = parts.people.named_like(clean_name(hello.name))
    watches = hello.watch or hello.just_watch
    if watches:
        _require_room_to_watch(parts)
    elif parts.referee.playing:
        raise Refusal(Reason.SEAT_KEPT if namesake and not namesake.here else Reason.IN_PROGRESS)
    else:
        seating.make_room(parts, Reason.FULL, for_person=True, namesake=namesake)
    person = Person(name, hashed, namesake=namesake, guest=guest)
    parts.people.add(person)
    return person, () if watches else seating.sit_down(parts, person)


def _require_room_to_watch(parts: Parts) -> None:
    if len(parts.watchers) >= MAX_WATCHERS:
        raise Refusal(Reason.GALLERY_FULL)


def _come_back(parts: Parts, person: Person, guest: Guest, hashed: str, just_watch: bool) -> Events:
    if not (person.guest or parts.scoreboard.has_played(person.name) or person in _needed(parts)):
        _require_room_to_watch(parts)
    events = asking.undo_recognition(parts, person) if hashed == person.old_hash else ()
    was_here, person.guest = person.guest, guest
    if was_here:
        was_here.dismiss(Reason.REPLACED)
    parts.authority.greet(person)
    parts.people.end_claims_to(person)

    if seat := parts.seats.of(person):
        if not was_here:
            first_time = seat.attendance is Attendance.EXPECTED
            events += (Presence(person.name, "joined" if first_time else "back"),)
            parts.referee.welcome_back(seat)
        if seat.attendance is not Attendance.WATCHING:
            seat.take_up()
    elif seat := parts.seats.owed_to(person):
        events += seating.swap(parts, seat, person)
    if just_watch:
        events += seating.sit(parts, person, False)
        if seat and parts.referee.playing:
            seat.attend(Attendance.WATCHING)
    return events + seating.rotate(parts)


def _needed(parts: Parts) -> list[Person | None]:
    """The people whom the table may not forget."""
    seated = [each for seat in parts.seats for each in (seat.person, seat.owed_to)]
    return [parts.authority.hosting, parts.authority.owner, *seated]


def forget_surplus(parts: Parts) -> None:
    """Those who never played are forgotten first, and those with the most wins last."""
    needed, board = _needed(parts), parts.scoreboard
    absent = [person for person in parts.people if not person.guest and person not in needed]
    absent.sort(key=lambda person: (board.of(person.name).wins, board.has_played(person.name)))
    for person in absent[:-REMEMBERED]:
        parts.forget(person)


def drop(parts: Parts, guest: Guest) -> Events:
    guest.dismiss()
    if (person := parts.people.behind(guest)) is None:
        parts.screens = [screen for screen in parts.screens if screen is not guest]
        return ()
    person.guest, person.dropped_at = None, parts.clock()
    if (seat := parts.seats.of(person)) is None:
        return ()
    if not seat.covered:
        seat.wait(parts.clock())
    return (Presence(person.name, "away"),)


def leave(parts: Parts, guest: Guest) -> Events:
    """Unlike after a drop, nobody waits for them, and an owner hands the table on."""
    person, referee = parts.people.behind(guest), parts.referee
    drop(parts, guest)
    if person is None:
        return ()
    person.dropped_at = -math.inf
    if parts.authority.is_true_owner(person):
        parts.authority.owner = None
    seat = parts.seats.of(person)
    if seat and referee.game is None:
        seating.unseat(parts, seat, None)
    elif seat is None:
        seating.queue_up(parts, person, False)
    elif referee.settings.stand_ins or len(parts.seats.people_here) > 1:
        seat.stop_waiting()
    if not (
        parts.scoreboard.has_played(person.name) or person.old_hash or person in _needed(parts)
    ):
        parts.forget(person)
        parts.amend(departed=(*parts.setup.departed, person.token_hash)[-REMEMBERED:])
    return (Presence(person.name, "left"),) if seat else ()


def kick(parts: Parts, name: str) -> Events:
    person = parts.people.named(name)
    seat = parts.seats.of(person) if person else parts.seats.named(name)
    if person:
        if person.guest:
            person.guest.dismiss(Reason.KICKED)
        parts.people.ban(person)
        parts.forget(person)
    events: Events = (Presence(name, "kicked"),)
    if seat and not parts.referee.playing:
        seating.remove(parts, seat)
    elif seat:  # A bot finishes the hand, and then goes.
        if person:
            bot = seating.new_bot(parts, seating.STAND_IN)
            events += seating.swap(parts, seat, bot, seat.owed_to)
        seat.leaving = True
    return events


def rename(parts: Parts, person: Person, typed: str) -> Events:
    was, person.name = person.name, seating.free_name(parts, typed, own=person.name)
    parts.scoreboard.rename((person.token_hash, person.old_hash), person.name)
    return (Renamed(person.name, was),) if person.name != was else ()
