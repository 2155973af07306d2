"""Removing someone: a person goes with every name and big screen of their browser."""

from stirfry.protocol.events import Events, Presence
from stirfry.protocol.messages import Kick
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Visitor
from stirfry.server.table import seating
from stirfry.server.table.parts import Parts
from stirfry.server.table.people import Person
from stirfry.server.table.saved import token_hash
from stirfry.server.table.seats import Seat


def public_id(hashed: str) -> str:
    """It names the holder of a token, and nobody can join with it."""
    return hashed[:12]


def visitors(parts: Parts) -> tuple[Visitor, ...]:
    """The table's people, those who have left and not come back, and then the big screens."""
    passes = parts.passes
    found = [Visitor(public_id(p.token_hash), p.name, away=not p.guest) for p in parts.people]
    known = passes.browser_of({person.token_hash for person in parts.people})
    left = (person for person in passes.left if person.name and person.token_hash not in known)
    found += (Visitor(public_id(p.token_hash), p.name, away=True, left=True) for p in left)
    shown = {token_hash(screen.token or "") for screen in parts.screens}
    found += (Visitor(public_id(each), "", away=each not in shown) for each in passes.screens)
    return tuple(found[:512])


def kick(parts: Parts, request: Kick, by: Person) -> Events:
    """Raises Refusal, having changed nothing."""
    if request.id is None:
        for seat in parts.seats:
            if seat.level and seat.name == request.name:
                return Presence(seat.name, "kicked"), *_clear(parts, seat)
    hashes = _tokens_of(parts, request)
    spared = (by, parts.authority.owner, parts.authority.hosting)
    safe = {hashed for person in spared if person for hashed in person.hashes}
    if hashes & safe:
        raise Refusal(Reason.KEEPS_SEAT)
    # If the browser is also the owner's own, then only the one who was named goes.
    if (browser := parts.passes.browser_of(hashes)).isdisjoint(safe):
        hashes = browser

    events: Events = ()
    for person in [p for p in parts.passes.everyone if p.hashes & hashes]:
        events += _remove(parts, person)
    for screen in [each for each in parts.screens if token_hash(each.token or "") in hashes]:
        screen.dismiss(Reason.KICKED)
        parts.screens.remove(screen)
    parts.people.ban_tokens(hashed for hashed in parts.passes.screens if hashed in hashes)
    parts.passes.withdraw(hashes)
    return events


def _tokens_of(parts: Parts, request: Kick) -> frozenset[str]:
    """A name means whoever has it now, or else whoever left with it last."""
    for person in (*parts.people, *reversed(parts.passes.left)):
        named = request.id is None and person.name and person.name == request.name
        if named or request.id in {public_id(hashed) for hashed in person.hashes}:
            return person.hashes
    if screens := frozenset(each for each in parts.passes.screens if public_id(each) == request.id):
        return screens
    raise Refusal(Reason.NOBODY)


def _remove(parts: Parts, person: Person) -> Events:
    parts.people.ban(person)
    if person.guest:
        person.guest.dismiss(Reason.KICKED)
    if person in parts.people:
        parts.forget(person)
    elif not person.name or any(person.name == each.name for each in (*parts.people, *parts.seats)):
        return ()  # They had left, and their name would now be taken for somebody else.
    seat = parts.seats.of(person)
    return Presence(person.name, "kicked"), *(_clear(parts, seat) if seat else ())


def _clear(parts: Parts, seat: Seat) -> Events:
    """In a game, a bot finishes the hand and then goes."""
    if not parts.referee.playing:
        seating.remove(parts, seat)
        return ()
    events: Events = ()
    if seat.person:
        events = seating.swap(parts, seat, seating.new_bot(parts, seating.STAND_IN), seat.owed_to)
    seat.leaving = True
    return events
