"""Asking for another's seat, or to be recognised after losing a token.

What the owner grants to someone else is final. Anything else is undone if the old token returns.
"""

from stirfry.protocol.events import Events, Presence, Renamed
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.server.table import rotation, seating
from stirfry.server.table.people import Occupant, Person
from stirfry.server.table.saved import token_hash
from stirfry.server.table.state import TableState


def could_have(state: TableState, person: Person, wanted: Occupant) -> bool:
    """Whether `person` could be given the seat of `wanted`, or be recognised as them."""
    own, seat = state.seats.of(person), state.seats.of(wanted)
    if wanted is not person.namesake:
        return own is None and seat is not None and bool(seat.vacant or seat.level)
    two_hands = own and seat and state.referee.playing
    return not two_hands and (seat.vacant if seat else wanted.guest is None)


def is_for_players(state: TableState, asker: Person) -> bool:
    """Whether the person in charge may not grant this request, as it is their own.

    That holds if it would show them another person's hand. Any other player may then grant it.
    """
    in_charge = state.authority.in_charge
    return in_charge is not None and _on_own_word(state, asker, by=in_charge)


def _on_own_word(state: TableState, asker: Person, by: Person) -> bool:
    wanted, same = state.asked_for[asker], state.passes.same_browser
    seat = state.seats.of(wanted)
    if seat is None and isinstance(wanted, Person):
        seat = state.seats.owed_to(wanted)
    holder = seat and (seat.person or seat.owed_to)
    return bool(state.referee.playing and holder and same(asker, by) and not same(asker, holder))


def answer(state: TableState, name: str, approve: bool, by: Person) -> Events:
    person = state.people.named(name)
    if person is None or person.guest is None or person not in state.asked_for:
        raise Refusal(Reason.NOBODY)
    if not approve:
        del state.asked_for[person]
        return (Presence(name, "declined"),)
    if _on_own_word(state, person, by):
        raise Refusal(Reason.OWN_WORD)
    return _grant(state, person, by)


def review(state: TableState, may_grant: bool = True) -> Events:
    """Drop what can no longer be granted, and grant what the person in charge may give themself."""
    asked = state.asked_for.items()
    state.asked_for = {asker: wanted for asker, wanted in asked if could_have(state, asker, wanted)}
    state.authority.review()
    person = state.authority.in_charge
    if not (may_grant and person and person in state.asked_for) or is_for_players(state, person):
        return ()
    return _grant(state, person, by=person) + review(state)


def _grant(state: TableState, person: Person, by: Person) -> Events:
    wanted, owners_word = state.asked_for.pop(person), state.authority.is_true_owner(by)
    if person.namesake and wanted is person.namesake:
        # The hosting player's first token stays good, because `stirfry host` rejoins with it.
        final = owners_word and by is not person and wanted is not state.authority.hosting
        person.namesake.unproven = not owners_word
        return _recognise(state, person, person.namesake, final)
    seat = state.seats.named(wanted.name)
    return seating.swap(state, seat, person, seat.owed_to or (None if owners_word else seat.person))


def _recognise(state: TableState, double: Person, person: Person, final: bool) -> Events:
    """`double` turns out to be `person`, who takes over their token and their connection."""
    was_queued, hashes = double in state.queue, {person.old_hash, person.token_hash}
    if state.scoreboard.has_played(double.name):
        person.turn = max(person.turn, double.turn)
    person.old_hash = None if final else person.old_hash or person.token_hash
    state.scoreboard.merge(hashes - {person.old_hash}, into=double.token_hash)
    state.scoreboard.rename({double.token_hash}, person.name)
    person.token_hash, person.guest, double.guest = double.token_hash, double.guest, None
    person.program, person.fingerprint = double.program, double.fingerprint or person.fingerprint
    state.audience.merge(double, into=person)
    person.namesake = None  # One person cannot keep two old tokens apart.
    authority = state.authority
    if authority.owner is double:
        authority.owner = person
    if authority.hosting is double:
        authority.hosting = person
    authority.greet(person)
    state.forget(double)

    spare, seat = state.seats.of(double), state.seats.of(person)
    if seat:
        seat.take_up()
        state.referee.welcome_back(seat)
        if spare:
            seating.remove(state, spare)
    elif spare:
        seating.swap(state, spare, person, None if spare.owed_to is person else spare.owed_to)
    elif owed := state.seats.owed_to(person):
        seating.swap(state, owed, person)
    elif was_queued:
        seating.queue_up(state, person, True)
    rotation.sort_queue(state)
    if person.guest:
        person.guest.start_afresh(welcome=True)
    return Renamed(person.name, double.name), Presence(person.name, "back")


def undo_recognition(state: TableState, person: Person) -> Events:
    """The old token has returned, so whoever was recognised as this person is someone else."""
    claimant = Person(seating.free_name(state, person.name), person.token_hash)
    claimant.program, claimant.fingerprint = person.program, person.fingerprint
    claimant.guest, person.guest = person.guest, None
    person.token_hash, person.old_hash = person.old_hash or person.token_hash, None
    person.unproven, person.fingerprint = False, None
    state.people.add(claimant)
    state.scoreboard.rename({claimant.token_hash}, claimant.name)
    if claimant.token_hash == token_hash(state.setup.host_token or ""):
        state.authority.owner = state.authority.hosting = claimant  # They are the table's heir.
    if claimant.guest:
        claimant.guest.start_afresh(welcome=False)
    return (Renamed(claimant.name, person.name),)
