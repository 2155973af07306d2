"""Setups of earlier releases, as they come in a journal."""

from msgspec.structs import replace

from stirfry.protocol.messages import Holder
from stirfry.protocol.view import PROGRAM
from stirfry.server.evening import Tally
from stirfry.server.table.finished import finished_game
from stirfry.server.table.saved import (
    Results,
    Row,
    Saved,
    SavedPerson,
    Setup,
    Stint,
    bot_id,
    token_hash,
)


def upgraded(setup: Setup) -> Setup:
    """The setup of any version in the present form, where results are kept only in `rows`."""
    if not setup.people:
        setup = _with_people(setup)
    # If someone has been recognised, the results so far belong to their old token.
    rows = [_row(p.old_hash or p.token_hash, p.name, p.results, False) for p in setup.people]
    rows += [_row(bot_id(s.name), s.name, s.results, True) for s in setup.seats if s.level]
    people = tuple(
        replace(p, results=None, unproven=p.unproven or bool(p.old_hash and i in setup.unproven))
        for i, p in enumerate(setup.people)
    )
    seats = tuple(replace(seat, results=None) for seat in setup.seats)
    kept = setup.rows or tuple(filter(None, rows))
    left = (*setup.left, *(SavedPerson("", hashed) for hashed in setup.departed))
    return replace(
        setup, people=people, seats=seats, rows=kept, left=left, unproven=(), departed=()
    )


def with_lineup(saved: Saved) -> Saved:
    """Before version 4, who played a game was read from the seats, even after it had ended."""
    setup, game = saved.setup, saved.game
    if game is None or setup.lineup or (saved.finished and not saved.unfinished):
        return saved
    stints = []
    for number, seat in enumerate(setup.seats[: len(game.hands)]):
        person = None if seat.person is None else setup.people[seat.person]
        kind = PROGRAM if person and person.program else seat.level
        row_id = person.token_hash if person else bot_id(seat.name)
        stints.append(Stint(row_id, Holder(number, seat.since, seat.name, kind)))
    stints.sort(key=lambda stint: stint.holder.since)
    if saved.unfinished:
        return replace(saved, setup=replace(setup, lineup=tuple(stints)))
    return replace(saved, finished=(finished_game(game, saved.history, setup, stints, None),))


def _row(row_id: str, name: str, results: Results | None, bot: bool) -> Row | None:
    if results is None or not (results.wins or results.tally):
        return None
    return Row(row_id, name, bot, results.wins, results.match_wins, results.tally or Tally())


def _with_people(setup: Setup) -> Setup:
    """Version 1 kept tokens and wins with the seats."""
    people: list[SavedPerson] = []
    seats = []
    for place, seat in enumerate(setup.seats):
        results = Results(seat.wins) if seat.wins else seat.results
        if seat.token is None:
            seats.append(replace(seat, results=results, wins=0))
            continue
        if seat.hosting:
            setup = replace(setup, hosting=len(people), host_token=seat.token)
        if place == setup.owners_seat:
            setup = replace(setup, owner=len(people))
        seats.append(replace(seat, person=len(people), token=None, hosting=False, wins=0))
        people.append(SavedPerson(seat.name, token_hash(seat.token), results=results))
    return replace(setup, people=tuple(people), seats=tuple(seats), owners_seat=None)
