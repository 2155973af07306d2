"""Removing someone: a person goes with every name and big screen of their browser."""

from stirfry.protocol.events import Events, Presence
from stirfry.protocol.messages import Kick
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Visitor
from stirfry.server.table import seating
from stirfry.server.table.people import Person
from stirfry.server.table.saved import token_hash
from stirfry.server.table.seats import Seat
from stirfry.server.table.state import TableState


def public_id(hashed: str) -> str:
    """It names the holder of a token, and nobody can join with it."""
    return hashed[:12]


def visitors(state: TableState) -> tuple[Visitor, ...]:
    """The table's people, those who have left and not come back, and then the big screens."""
    passes = state.passes
    found = [Visitor(public_id(p.token_hash), p.name, away=not p.guest) for p in state.people]
    known = passes.browser_of({person.token_hash for person in state.people})
    left = (person for person in passes.left if person.name and person.token_hash not in known)
    found += (Visitor(public_id(p.token_hash), p.name, away=True, left=True) for p in left)
    shown = {token_hash(screen.token or "") for screen in state.screens}
    found += (Visitor(public_id(each), "", away=each not in shown) for each in passes.screens)
    return tuple(found[:512])


def kick(state: TableState, request: Kick, by: Person) -> Events:
    """Raises Refusal, having changed nothing."""
    if request.id is None:
        for seat in state.seats:
            if seat.level and seat.name == request.name:
                return Presence(seat.name, "kicked"), *_clear(state, seat)
    hashes = _tokens_of(state, request)
    spared = (by, state.authority.owner, state.authority.hosting)
    safe = {hashed for person in spared if person for hashed in person.hashes}
    if hashes & safe:
        raise Refusal(Reason.KEEPS_SEAT)
    # If the browser is also the owner's own, then only the one who was named goes.
    if (browser := state.passes.browser_of(hashes)).isdisjoint(safe):
        hashes = browser

    events: Events = ()
    for person in [p for p in state.passes.everyone if p.hashes & hashes]:
        events += _remove(state, person)
    for screen in [each for each in state.screens if token_hash(each.token or "") in hashes]:
        screen.dismiss(Reason.KICKED)
        state.screens.remove(screen)
    state.people.ban_tokens(hashed for hashed in state.passes.screens if hashed in hashes)
    state.passes.withdraw(hashes)
    return events


def _tokens_of(state: TableState, request: Kick) -> frozenset[str]:
    """A name means whoever has it now, or else whoever left with it last."""
    for person in (*state.people, *reversed(state.passes.left)):
        named = request.id is None and person.name and person.name == request.name
        if named or request.id in {public_id(hashed) for hashed in person.hashes}:
            return person.hashes
    if screens := frozenset(each for each in state.passes.screens if public_id(each) == request.id):
        return screens
    raise Refusal(Reason.NOBODY)


def _remove(state: TableState, person: Person) -> Events:
    state.people.ban(person)
    if person.guest:
        person.guest.dismiss(Reason.KICKED)
    if person in state.people:
        state.forget(person)
    elif not person.name or any(person.name == each.name for each in (*state.people, *state.seats)):
        return ()  # They had left, and their name would now be taken for somebody else.
    seat = state.seats.of(person)
    return Presence(person.name, "kicked"), *(_clear(state, seat) if seat else ())


def _clear(state: TableState, seat: Seat) -> Events:
    """In a game, a bot finishes the hand and then goes."""
    if not state.referee.playing:
        seating.remove(state, seat)
        return ()
    events: Events = ()
    if seat.person:
        events = seating.swap(state, seat, seating.new_bot(state, seating.STAND_IN), seat.owed_to)
    seat.leaving = True
    return events
