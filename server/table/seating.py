"""How people and bots get into seats and out of them: the queue, the deal, and stand-ins.

Each function returns the events that it causes. One that raises Refusal has changed nothing.
"""

import math

from stirfry.protocol.events import Events, Presence, StoodUp, TookSeat
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.rules import MAX_PLAYERS
from stirfry.protocol.talk import BOT_NAMES
from stirfry.protocol.text import clean_name, unique_name
from stirfry.protocol.view import Level
from stirfry.server.table import rotation
from stirfry.server.table.parts import Parts
from stirfry.server.table.people import Occupant, Person, SeatedBot
from stirfry.server.table.saved import bot_id, secret
from stirfry.server.table.seats import Attendance, Seat

STAND_IN: Level = "normal"


def free_name(parts: Parts, typed: str, own: str = "", *, for_bot: bool = False) -> str:
    """A name in the standings stays taken, except that a bot may use a departed bot's name."""
    if not (name := clean_name(typed)):
        raise Refusal(Reason.NO_NAME)
    rows = [row for row in parts.scoreboard.rows if not (for_bot and row.id == bot_id(row.name))]
    taken = {each.name for each in parts.people} | {seat.name for seat in parts.seats}
    return unique_name(name, (taken | {row.name for row in rows}) - {own})


# The three ways in which a seat changes


def sit_down(parts: Parts, person: Person, why: str | None = None) -> Events:
    parts.seats.add(person)
    _arrive(parts, person)
    return (Presence(person.name, "joined", why),)


def remove(parts: Parts, seat: Seat, why: str | None = None) -> None:
    """Take a seat away between games. `why` is told to a person who did not choose it."""
    parts.referee.release(seat)
    parts.seats.remove(seat)
    _depart(seat.occupant, why)


def swap(parts: Parts, seat: Seat, occupant: Occupant, owed_to: Person | None = None) -> Events:
    """Give the seat to `occupant`, with its hand and score if a game is on."""
    old = seat.occupant
    parts.referee.release(seat)
    seat.occupant, seat.owed_to = occupant, owed_to
    seat.ready = seat.passing = seat.leaving = False
    seat.take_up()
    parts.referee.welcome_back(seat)
    _depart(old, "replaced")
    if isinstance(occupant, Person):
        _arrive(parts, occupant)
    return (TookSeat(occupant.name, old.name),)


def _arrive(parts: Parts, person: Person) -> None:
    if person not in parts.queue:
        rotation.join_line(parts, person)
    queue_up(parts, person, False)
    person.unseated = None
    if person.guest:
        person.guest.start_afresh(welcome=True)


def _depart(occupant: Occupant, why: str | None) -> None:
    if isinstance(occupant, SeatedBot):
        occupant.guest.dismiss()
        return
    occupant.unseated = why
    if occupant.guest:
        occupant.guest.start_afresh(welcome=False)


# The queue


def queue_up(parts: Parts, person: Person, on: bool, *, keeps_turn: bool = False) -> None:
    if on and person not in parts.queue:
        if not keeps_turn:
            rotation.join_line(parts, person)
        # Someone who had a seat goes before those whose turn is equal.
        is_ahead = keeps_turn and parts.referee.settings.rotate
        parts.queue.insert(0 if is_ahead else len(parts.queue), person)
        rotation.sort_queue(parts)
    elif not on and person in parts.queue:
        parts.queue.remove(person)


def _hopefuls(parts: Parts) -> list[Person]:
    return [person for person in parts.queue if person.here]


def sit(parts: Parts, person: Person, on: bool) -> Events:
    seat = parts.seats.of(person)
    if seat is None:
        queue_up(parts, person, on)
        person.unseated = None
        return ()
    if on and seat.covered:
        return wake(parts, seat)
    seat.leaving = not on
    return fill_seats(parts)


def unseat(parts: Parts, seat: Seat, why: str | None) -> None:
    """Take the seat of someone who may still want one, and queue them for the next."""
    remove(parts, seat, why)
    if seat.person and not seat.leaving:
        queue_up(parts, seat.person, True, keeps_turn=True)


def make_room(
    parts: Parts, otherwise: Reason, *, for_person: bool, namesake: Person | None = None
) -> None:
    """Free a seat if a player is away. A bot goes in their place, so that a person can sit.

    But a newcomer who gave an absent player's name is probably that player, and gets their seat.
    """
    if not parts.seats.full:
        return
    if not (vacant := [seat for seat in parts.seats if seat.vacant]):
        raise Refusal(otherwise)
    own = [seat for seat in vacant if seat.person is namesake]
    bots = [seat for seat in parts.seats if seat.level and for_person]
    longest_away = min(vacant, key=lambda seat: seat.grace_ends or 0)
    unseat(parts, (own or bots or [longest_away])[-1], "replaced")


def fill_seats(parts: Parts) -> Events:
    """Between games, those who asked to stand up do so, and the queue fills the free seats."""
    if parts.referee.playing:
        return ()
    events: Events = ()
    for seat in [seat for seat in parts.seats if seat.leaving and seat.person]:
        remove(parts, seat)
        events += (StoodUp(seat.name),)
    if parts.referee.game is None:  # A departing bot stays for the recap of a finished game.
        for seat in [seat for seat in parts.seats if seat.leaving]:
            remove(parts, seat)
            events += (Presence(seat.name, "left"),)
    for person in _hopefuls(parts)[: MAX_PLAYERS - len(parts.seats)]:
        events += sit_down(parts, person, "sat_down")
    return events


def deal(parts: Parts) -> Events:
    """Absent players lose their seats. The queue takes those, and then the bots' seats.

    With rotation, it also takes the seats of those whose turn it is to wait.
    """
    referee, seats = parts.referee, parts.seats
    for person in parts.people:
        if person.guest and not _has_just_made_way(parts, person):
            person.unseated = None  # They have been told, and it is old news by now.
    missing = [each for each in rotation.would_miss_deal(parts) if each.unseated != "missed_deal"]
    dealt_in = rotation.next_people(parts)
    parts.audience.end_game(())  # What an abandoned game has left unscored stays so.
    parts.scoreboard.begin_game(referee.settings.match)
    referee.clear()
    events: Events = ()
    for person in *missing, *(seat.person for seat in seats if seat.person and seat.vacant):
        if seat := seats.of(person):
            unseat(parts, seat, None)
        person.unseated = "missed_deal"
        events += (Presence(person.name, "left", "missed_deal"),)
    events += fill_seats(parts)
    bots = [seat for seat in seats if seat.level]
    resting = [seat for seat in seats if seat.person and seat.person not in dealt_in]
    for person, seat in zip(_hopefuls(parts), bots[::-1] + resting[::-1], strict=False):
        old = seat.person
        events += swap(parts, seat, person)
        if old:
            old.unseated = "rotated"
            queue_up(parts, old, True, keeps_turn=True)
    first = parts.random.randrange(len(seats)) if seats.first is None else seats.first
    reveal = referee.settings.reveal
    parts.amend(start_with=None, game_id=secret(), reveal=reveal, marks_decisions=True)
    return referee.deal(first) + events


def _has_just_made_way(parts: Parts, person: Person) -> bool:
    return person.unseated == "made_way" and parts.scoreboard.of(person.name).last_score is not None


def last_place(parts: Parts) -> tuple[Person, str] | tuple[None, None]:
    """Without rotation, if a deal would leave someone waiting: who is to make way, and why."""
    staying, board = rotation.staying(parts), parts.scoreboard
    waiting = _hopefuls(parts)[MAX_PLAYERS - len(staying) :]
    scores = {row.name: row.last_score for row in board.rows if row.last_score is not None}
    played = [person for person in staying if person.name in scores]
    nobody_waits = all(_has_just_made_way(parts, person) for person in waiting)
    if parts.referee.settings.rotate or nobody_waits or not played:
        return None, None
    loser = min(played, key=lambda person: scores[person.name])
    own, lowest_other = scores.pop(loser.name), min(scores.values(), default=math.inf)
    return loser, "last" if own < lowest_other else "tied" if own == lowest_other else "lowest"


def make_way(parts: Parts) -> Events:
    loser, why = last_place(parts)
    if loser is None:
        raise Refusal(Reason.NO_QUEUE)
    waiting = (person for person in _hopefuls(parts) if not _has_just_made_way(parts, person))
    events = swap(parts, parts.seats.named(loser.name), next(waiting))
    loser.unseated, loser.made_way_why = "made_way", why
    queue_up(parts, loser, True, keeps_turn=True)
    return events


# Bots and stand-ins


def new_bot(parts: Parts, level: Level) -> SeatedBot:
    """A bot continues the row of its name, so a name that has not played yet is preferred."""
    names = [free_name(parts, name, for_bot=True) for name in BOT_NAMES]
    name = min(names, key=lambda name: (name not in BOT_NAMES, parts.scoreboard.has_played(name)))
    return SeatedBot(name, level, parts.hire(level))


def add_bot(parts: Parts, level: Level) -> Events:
    make_room(parts, Reason.NO_ROOM, for_person=False)
    return (Presence(parts.seats.add(new_bot(parts, level)).name, "joined"),)


def level_bots(parts: Parts, level: Level) -> None:
    for seat in parts.seats:
        if seat.level not in (None, level) and not seat.leaving:
            _depart(seat.occupant, None)
            seat.occupant = SeatedBot(seat.name, level, parts.hire(level))


def wake(parts: Parts, seat: Seat) -> Events:
    """The person in a covered seat has acted, so they play for themselves again."""
    if seat.attendance is Attendance.WATCHING:
        seat.leaving = False
    seat.take_up()
    parts.referee.welcome_back(seat)
    return (Presence(seat.name, "back"),)


def review_stand_ins(parts: Parts) -> Events:
    """Start and end stand-ins, so that exactly the seats that need one have one."""
    referee = parts.referee
    events: Events = ()
    for seat in parts.seats:
        given_up = seat.absent and seat.grace_ends is None and referee.settings.stand_ins
        if not (referee.playing and (seat.covered or given_up)):
            seat.end_stand_in()
        elif seat.stand_in is None and (seat.covered or not referee.pause):
            seat.stand_in = parts.hire(STAND_IN)
            events += (Presence(seat.name, "stand_in", None if seat.absent else "idle"),)
    return events
