"""Whose turn it is to play, when more people want to than there are seats.

The lowest `Turn` plays first. With rotation off, the players keep their seats and the queue keeps
its order of arrival, but turns are still counted in case it is switched on.
"""

import heapq

from msgspec.structs import replace

from stirfry.protocol.events import Cooked, Events, Fined
from stirfry.protocol.rules import MAX_PLAYERS
from stirfry.server.table.people import Person
from stirfry.server.table.saved import Turn
from stirfry.server.table.seats import Seats
from stirfry.server.table.state import TableState

LONGEST_WAIT = 99  # Games. A longer wait is reported as this.


def staying(seats: Seats) -> list[Person]:
    """The seated people who want to play the next game, and are here for it."""
    return [s.person for s in seats if s.person and not (s.vacant or s.leaving)]


def _turns_of_players(state: TableState, finished: bool = False) -> dict[Person, Turn]:
    """Each seated person's turn, as it will be if the game under way ends with these scores."""
    game, seats = state.referee.game, state.seats
    if game is None or not (state.referee.playing or finished):
        return {seat.person: seat.person.turn for seat in seats if seat.person}
    wanting = *filter(None, (seat.person for seat in seats)), *state.queue
    now = 1 + max((person.turn.last_game for person in wanting), default=0)
    played = zip((seat.person for seat in seats), game.scores, strict=False)
    return {p: Turn(p.turn.games + 1, now, -score) for p, score in played if p}


def count_game(state: TableState) -> None:
    """A game that has just ended was a turn for those who finished it."""
    for person, turn in _turns_of_players(state, finished=True).items():
        person.turn = turn


def join_line(state: TableState, person: Person) -> None:
    """Put a latecomer behind everyone who waits, so that no game that they missed is owed."""
    players = [turn.games for each, turn in _turns_of_players(state).items() if each is not person]
    # While people are waiting, the players have had one game more than the first of those.
    games = max(players, default=0) - bool(state.queue)
    # An equal turn would not do: it would win the tie if the latecomer were given a seat at once.
    behind = (replace(each.turn, minus_score=each.turn.minus_score + 1) for each in state.queue)
    person.turn = max(person.turn, Turn(games), *behind)


def sort_queue(state: TableState) -> None:
    if state.referee.settings.rotate:
        state.queue.sort(key=lambda person: person.turn)


def line(state: TableState) -> dict[Person, Turn]:
    """Everyone who wants to play the next game, in order. Some of the queue may be away."""
    turns = _turns_of_players(state)
    wanting = [
        (person, turns.get(person, person.turn)) for person in staying(state.seats) + state.queue
    ]
    if state.referee.settings.rotate:
        wanting.sort(key=lambda pair: pair[1])
    return dict(wanting)


def _present(state: TableState) -> dict[Person, Turn]:
    seated = staying(state.seats)
    return {p: turn for p, turn in line(state).items() if p in seated or p.here}


def next_people(state: TableState) -> list[Person]:
    """Those who would be dealt in now."""
    return list(_present(state))[:MAX_PLAYERS]


def up_next(state: TableState) -> tuple[str, ...]:
    """The names of the next people, and of the bots for whom they leave room."""
    bots = [seat.name for seat in state.seats if seat.level and not seat.leaving]
    return (*(person.name for person in next_people(state)), *bots)[:MAX_PLAYERS]


def would_miss_deal(state: TableState) -> list[Person]:
    """Those in the queue who would get a seat at a deal, if only they were here."""
    free, missing, present = MAX_PLAYERS, [], _present(state)
    for person in line(state):
        if person in present:
            free -= 1
        elif free > 0:
            missing.append(person)
    return missing


def waits(state: TableState) -> dict[Person, int | None]:
    """In order, how many games each person who is here must sit out, if nobody comes or goes.

    Without rotation that is known only for those who play next.
    """
    turns = _present(state)
    people = list(turns)
    if not state.referee.settings.rotate:
        return {person: 0 if place < MAX_PLAYERS else None for place, person in enumerate(people)}
    found: dict[Person, int | None] = {}
    heap = [(turn.games, 0, place) for place, turn in enumerate(turns.values())]
    for game in range(LONGEST_WAIT):
        for games, _, place in [heapq.heappop(heap) for _ in heap[:MAX_PLAYERS]]:
            found.setdefault(people[place], game)
            heapq.heappush(heap, (games + 1, game + 1, place))
        if len(found) == len(people):
            break
    return {person: found.get(person, LONGEST_WAIT) for person in people}


def may_reorder(state: TableState, events: Events) -> bool:
    """Whether these moves may have changed who plays next, as scores part players who are equal."""
    takes_turns = state.referee.settings.rotate and state.queue
    return bool(takes_turns) and any(isinstance(event, Cooked | Fined) for event in events)
