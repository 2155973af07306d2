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
from stirfry.server.table.people import Occupant, Person, SeatedBot
from stirfry.server.table.referee import Referee
from stirfry.server.table.saved import bot_id, secret
from stirfry.server.table.seats import Attendance, Seat
from stirfry.server.table.state import TableState

STAND_IN: Level = "normal"


def free_name(state: TableState, typed: str, own: str = "", *, for_bot: bool = False) -> str:
    """A name in the standings stays taken, except that a bot may use a departed bot's name."""
    if not (name := clean_name(typed)):
        raise Refusal(Reason.NO_NAME)
    rows = [row for row in state.scoreboard.rows if not (for_bot and row.id == bot_id(row.name))]
    taken = {each.name for each in state.people} | {seat.name for seat in state.seats}
    return unique_name(name, (taken | {row.name for row in rows}) - {own})


# The three ways in which a seat changes


def sit_down(state: TableState, person: Person, why: str | None = None) -> Events:
    state.seats.add(person)
    _arrive(state, person)
    return (Presence(person.name, "joined", why),)


def remove(state: TableState, seat: Seat, why: str | None = None) -> None:
    """Take a seat away between games. `why` is told to a person who did not choose it."""
    state.referee.release(seat)
    state.seats.remove(seat)
    _depart(seat.occupant, why)


def swap(
    state: TableState,
    seat: Seat,
    occupant: Occupant,
    owed_to: Person | None = None,
    why: str = "replaced",
) -> Events:
    """Give the seat to `occupant`, with its hand and score if a game is on.

    A person who loses it keeps their turn in the queue, unless they stood up or went home.
    """
    old, wants_to_play = seat.occupant, not seat.leaving
    state.referee.release(seat)
    seat.occupant, seat.owed_to = occupant, owed_to
    seat.ready = seat.passing = seat.leaving = False
    seat.take_up()
    state.referee.welcome_back(seat)
    _depart(old, why)
    if isinstance(occupant, Person):
        _arrive(state, occupant)
    if isinstance(old, Person) and old in state.people and wants_to_play and not old.has_left:
        queue_up(state, old, True, keeps_turn=True)
    return (TookSeat(occupant.name, old.name),)


def _arrive(state: TableState, person: Person) -> None:
    if person not in state.queue:
        rotation.join_line(state, person)
    queue_up(state, person, False)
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


def queue_up(state: TableState, person: Person, on: bool, *, keeps_turn: bool = False) -> None:
    if on and person not in state.queue:
        if not keeps_turn:
            rotation.join_line(state, person)
        # Someone who had a seat goes before those whose turn is equal.
        is_ahead = keeps_turn and state.referee.settings.rotate
        state.queue.insert(0 if is_ahead else len(state.queue), person)
        rotation.sort_queue(state)
    elif not on and person in state.queue:
        state.queue.remove(person)


def _hopefuls(queue: list[Person]) -> list[Person]:
    return [person for person in queue if person.here]


def sit(state: TableState, person: Person, on: bool) -> Events:
    seat = state.seats.of(person)
    if seat is None:
        queue_up(state, person, on)
        person.unseated = None
        return ()
    if on and seat.covered:
        return wake(state.referee, seat)
    seat.leaving = not on
    return fill_seats(state)


def clear_queue(state: TableState) -> None:
    for person in list(state.queue):
        queue_up(state, person, False)
        person.unseated = "cleared"


def unseat(state: TableState, seat: Seat, why: str | None) -> None:
    """Take the seat of someone who may still want one, and queue them for the next."""
    remove(state, seat, why)
    if seat.person and not seat.leaving:
        queue_up(state, seat.person, True, keeps_turn=True)


def make_room(
    state: TableState, otherwise: Reason, *, for_person: bool, namesake: Person | None = None
) -> None:
    """Free a seat if a player is away. A bot goes in their place, so that a person can sit.

    But a newcomer who gave an absent player's name is probably that player, and gets their seat.
    """
    if not state.seats.full:
        return
    if not (vacant := [seat for seat in state.seats if seat.vacant]):
        raise Refusal(otherwise)
    own = [seat for seat in vacant if seat.person is namesake]
    bots = [seat for seat in state.seats if seat.level and for_person]
    longest_away = min(vacant, key=lambda seat: seat.grace_ends or 0)
    unseat(state, (own or bots or [longest_away])[-1], "replaced")


def fill_seats(state: TableState) -> Events:
    """Between games, those who asked to stand up do so, and the queue fills the free seats."""
    if state.referee.playing:
        return ()
    events: Events = ()
    for seat in [seat for seat in state.seats if seat.leaving and seat.person]:
        remove(state, seat)
        events += (StoodUp(seat.name),)
    if state.referee.game is None:  # A departing bot stays for the recap of a finished game.
        for seat in [seat for seat in state.seats if seat.leaving]:
            remove(state, seat)
            events += (Presence(seat.name, "left"),)
    for person in _hopefuls(state.queue)[: MAX_PLAYERS - len(state.seats)]:
        events += sit_down(state, person, "sat_down")
    return events


def deal(state: TableState) -> Events:
    """Absent players lose their seats. The queue takes those, and then the bots' seats.

    With rotation, it also takes the seats of those whose turn it is to wait.
    """
    referee, seats = state.referee, state.seats
    for person in state.people:
        if person.guest and not _has_just_made_way(state, person):
            person.unseated = None  # They have been told, and it is old news by now.
    missing = [each for each in rotation.would_miss_deal(state) if each.unseated != "missed_deal"]
    dealt_in = rotation.next_people(state)
    state.audience.end_game(())  # What an abandoned game has left unscored stays so.
    state.scoreboard.begin_game(referee.settings.match)
    referee.clear()
    events: Events = ()
    for person in *missing, *(seat.person for seat in seats if seat.person and seat.vacant):
        if seat := seats.of(person):
            unseat(state, seat, None)
        person.unseated = "missed_deal"
        events += (Presence(person.name, "left", "missed_deal"),)
    events += fill_seats(state)
    bots = [seat for seat in seats if seat.level]
    resting = [seat for seat in seats if seat.person and seat.person not in dealt_in]
    for person, seat in zip(_hopefuls(state.queue), bots[::-1] + resting[::-1], strict=False):
        events += swap(state, seat, person, why="rotated")
    first = state.random.randrange(len(seats)) if seats.first is None else seats.first
    reveal = referee.settings.reveal
    state.amend(start_with=None, game_id=secret(), reveal=reveal, marks_decisions=True)
    return referee.deal(first) + events


def _has_just_made_way(state: TableState, person: Person) -> bool:
    return person.unseated == "made_way" and state.scoreboard.of(person.name).last_score is not None


def last_place(state: TableState) -> tuple[Person, str] | tuple[None, None]:
    """Without rotation, if a deal would leave someone waiting: who is to make way, and why."""
    staying, board = rotation.staying(state.seats), state.scoreboard
    waiting = _hopefuls(state.queue)[MAX_PLAYERS - len(staying) :]
    scores = {row.name: row.last_score for row in board.rows if row.last_score is not None}
    played = [person for person in staying if person.name in scores]
    nobody_waits = all(_has_just_made_way(state, person) for person in waiting)
    if state.referee.settings.rotate or nobody_waits or not played:
        return None, None
    loser = min(played, key=lambda person: scores[person.name])
    own, lowest_other = scores.pop(loser.name), min(scores.values(), default=math.inf)
    return loser, "last" if own < lowest_other else "tied" if own == lowest_other else "lowest"


def make_way(state: TableState) -> Events:
    loser, why = last_place(state)
    if loser is None:
        raise Refusal(Reason.NO_QUEUE)
    waiting = (person for person in _hopefuls(state.queue) if not _has_just_made_way(state, person))
    loser.made_way_why = why
    return swap(state, state.seats.named(loser.name), next(waiting), why="made_way")


# Bots and stand-ins


def new_bot(state: TableState, level: Level) -> SeatedBot:
    """A bot continues the row of its name, so a name that has not played yet is preferred."""
    names = [free_name(state, name, for_bot=True) for name in BOT_NAMES]
    name = min(names, key=lambda name: (name not in BOT_NAMES, state.scoreboard.has_played(name)))
    return SeatedBot(name, level, state.hire(level))


def add_bot(state: TableState, level: Level) -> Events:
    make_room(state, Reason.NO_ROOM, for_person=False)
    return (Presence(state.seats.add(new_bot(state, level)).name, "joined"),)


def level_bots(state: TableState, level: Level) -> None:
    for seat in state.seats:
        if seat.level not in (None, level) and not seat.leaving:
            _depart(seat.occupant, None)
            seat.occupant = SeatedBot(seat.name, level, state.hire(level))


def wake(referee: Referee, seat: Seat) -> Events:
    """The person in a covered seat has acted, so they play for themselves again."""
    if seat.attendance is Attendance.WATCHING:
        seat.leaving = False
    seat.take_up()
    referee.welcome_back(seat)
    return (Presence(seat.name, "back"),)


def review_stand_ins(state: TableState) -> Events:
    """Start and end stand-ins, so that exactly the seats that need one have one."""
    referee = state.referee
    events: Events = ()
    for seat in state.seats:
        given_up = seat.absent and seat.grace_ends is None and referee.settings.stand_ins
        if not (referee.playing and (seat.covered or given_up)):
            seat.end_stand_in()
        elif seat.stand_in is None and (seat.covered or not referee.pause):
            seat.stand_in = state.hire(STAND_IN)
            events += (Presence(seat.name, "stand_in", None if seat.absent else "idle"),)
    return events
