"""How people come and go: hellos, drops, goodbyes and changes of name.

Each function returns the events that it causes. One that raises Refusal has changed nothing.
"""

import math

from stirfry.protocol.events import Events, Presence, Renamed
from stirfry.protocol.messages import VERSIONS, Hello
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.text import clean_name
from stirfry.server.table import asking, looks, rotation, seating
from stirfry.server.table.guests import Guest, Outlet
from stirfry.server.table.people import REMEMBERED, Person
from stirfry.server.table.saved import knock_token, knows_password, secret, token_hash
from stirfry.server.table.seats import GRACE, Attendance
from stirfry.server.table.state import TableState

MAX_WATCHERS, MAX_SCREENS = 200, 16
SHORTEST_KNOCK = 16  # Characters. Two clients could choose the same shorter one by chance.


def reserve(state: TableState, name: str, token: str) -> None:
    """Make the hosting player the owner before they connect, and keep a free seat for them."""
    person = Person(seating.free_name(state, name), token_hash(token))
    state.people.add(person)
    if not (state.referee.playing or state.seats.full):
        rotation.join_line(state, person)
        state.seats.add(person).attend(Attendance.EXPECTED, state.clock() + GRACE)
    state.authority.owner = state.authority.hosting = person
    state.amend(host_token=token)


def join(
    state: TableState, outlet: Outlet, hello: Hello, digest: str | None
) -> tuple[Guest, Events]:
    if not set(hello.versions) & set(VERSIONS):
        raise Refusal(Reason.VERSION)
    setup, passes, token, knock = state.setup, state.passes, hello.token, hello.knock or ""
    if token is None and len(knock) >= SHORTEST_KNOCK:
        token = knock_token(setup.key, f"screen {knock}" if hello.screen else knock)
    elif token is None:
        token = secret()
    person, hashed = state.people.holder(token), token_hash(token)
    former = {token_hash(each) for each in hello.former or ()}
    is_screen, locked = hello.screen and person is None, state.referee.settings.locked
    # Someone who had left needs their token only for the lock. At an open table they join afresh.
    is_known = hashed in passes.screens if is_screen else locked and passes.has_left(hashed)
    was_here = not is_screen and any(not former.isdisjoint(p.hashes) for p in passes.everyone)
    if locked and not (person or is_known or was_here):
        raise Refusal(Reason.LOCKED)
    if hello.token is None and not knows_password(setup, hello.password or "", digest):
        raise Refusal(Reason.PASSWORD)
    if not (hello.token is None or person or is_known):
        raise Refusal(Reason.BAD_TOKEN)

    guest, events = Guest(outlet, outlet, token), Events()
    if is_screen:
        if len(state.screens) >= MAX_SCREENS:
            raise Refusal(Reason.GALLERY_FULL)
        state.screens.append(guest)
        passes.note_screen(hashed)
    else:
        if person:
            events = _come_back(state, person, guest, hashed, bool(hello.just_watch))
        else:
            person, events = _come_in(state, hello, guest, hashed)
            passes.withdraw({hashed})
        guest.can_host, person.program = hello.can_host, bool(hello.program)
        if hello.can_host:
            person.fingerprint = hello.can_host.fingerprint
    if former:
        passes.link({hashed, *former})
    return guest, events


def _come_in(state: TableState, hello: Hello, guest: Guest, hashed: str) -> tuple[Person, Events]:
    name = seating.free_name(state, hello.name)
    namesake = state.people.named_like(clean_name(hello.name))
    watches = hello.watch or hello.just_watch
    if watches:
        _require_room_to_watch(state)
    elif state.referee.playing:
        raise Refusal(Reason.SEAT_KEPT if namesake and not namesake.here else Reason.IN_PROGRESS)
    else:
        seating.make_room(state, Reason.FULL, for_person=True, namesake=namesake)
    person = Person(name, hashed, namesake=namesake, guest=guest)
    state.people.add(person)
    return person, () if watches else seating.sit_down(state, person)


def _require_room_to_watch(state: TableState) -> None:
    if len(state.watchers) >= MAX_WATCHERS:
        raise Refusal(Reason.GALLERY_FULL)


def _come_back(
    state: TableState, person: Person, guest: Guest, hashed: str, just_watch: bool
) -> Events:
    if not (person.guest or state.scoreboard.has_played(person.name) or person in _needed(state)):
        _require_room_to_watch(state)
    events = asking.undo_recognition(state, person) if hashed == person.old_hash else ()
    was_here, person.guest = person.guest, guest
    if was_here:
        was_here.dismiss(Reason.REPLACED)
    state.authority.greet(person)
    state.people.end_claims_to(person)

    if seat := state.seats.of(person):
        if not was_here:
            first_time = seat.attendance is Attendance.EXPECTED
            events += (Presence(person.name, "joined" if first_time else "back"),)
            state.referee.welcome_back(seat)
        if seat.attendance is not Attendance.WATCHING:
            seat.take_up()
    elif seat := state.seats.owed_to(person):
        events += seating.swap(state, seat, person)
    if just_watch:
        events += seating.sit(state, person, False)
        if seat and state.referee.playing:
            seat.attend(Attendance.WATCHING)
    return events + seating.fill_seats(state)


def _needed(state: TableState) -> list[Person | None]:
    """The people whom the table may not forget."""
    seated = [each for seat in state.seats for each in (seat.person, seat.owed_to)]
    return [state.authority.hosting, state.authority.owner, *seated]


def forget_surplus(state: TableState) -> None:
    """Those who never played or guessed are forgotten first, and those with most wins last."""
    needed, board = _needed(state), state.scoreboard
    absent = [person for person in state.people if not person.guest and person not in needed]
    absent.sort(key=lambda p: (board.of(p.name).wins, board.has_played(p.name), p.guesses.made > 0))
    for person in absent[:-REMEMBERED]:
        state.forget(person)


def drop(state: TableState, guest: Guest) -> Events:
    guest.dismiss()
    if (person := state.people.behind(guest)) is None:
        state.screens = [screen for screen in state.screens if screen is not guest]
        return ()
    person.guest, person.dropped_at = None, state.clock()
    if (seat := state.seats.of(person)) is None:
        return ()
    if not seat.covered:
        seat.wait(state.clock())
    return (Presence(person.name, "away"),)


def leave(state: TableState, guest: Guest) -> Events:
    """Unlike after a drop, nobody waits for them, and an owner hands the table on."""
    person, referee = state.people.behind(guest), state.referee
    drop(state, guest)
    if person is None:
        return ()
    person.dropped_at, person.bookmark = -math.inf, ""
    if state.authority.is_true_owner(person):
        state.authority.owner = None
    seat = state.seats.of(person)
    if seat and referee.game is None:
        seating.unseat(state, seat, None)
    elif seat is None:
        seating.queue_up(state, person, False)
    elif referee.settings.stand_ins or len(state.seats.people_here) > 1:
        seat.stop_waiting()
    has_results = state.scoreboard.has_played(person.name) or person.guesses.made or person.guess
    if not (has_results or person.unscored or person.old_hash or person in _needed(state)):
        state.forget(person)
        state.passes.note_leaving(person)
    return (Presence(person.name, "left"),) if seat else ()


def rename(state: TableState, person: Person, typed: str) -> Events:
    was, person.name = person.name, seating.free_name(state, typed, own=person.name)
    state.scoreboard.rename((person.token_hash, person.old_hash), person.name)
    looks.rename(state, was, person.name)
    return (Renamed(person.name, was),) if person.name != was else ()
