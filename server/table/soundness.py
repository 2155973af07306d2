"""Whether a table that was read from a file could have come from a real game."""

from msgspec.structs import astuple

from stirfry.protocol.decode import check_events, check_record
from stirfry.protocol.messages import Configure
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.rules import MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS, MIN_TARGET
from stirfry.protocol.settings import configured
from stirfry.protocol.view import LOOKS
from stirfry.server.engine.soundness import game_is_sound
from stirfry.server.table.saved import Row, Saved, Setup


def is_sound(saved: Saved) -> bool:
    """Checksums catch damage. This catches a hand-made file, which must not crash the host."""
    setup, game = saved.setup, saved.game
    lineup = [stint.holder.seat for stint in setup.lineup]
    try:
        configured(setup.settings, Configure())
        check_events(len(game.hands) if game else 0, saved.history)
        for finished in saved.finished:
            check_record(finished.record)
    except Refusal:
        return False
    return (
        0 <= saved.rev < 2**52
        and _setup_is_sound(setup)
        and all(len(each.ids) == len(each.record.holders) for each in saved.finished)
        and _within(len(game.hands) if saved.unfinished and game else MAX_PLAYERS, *lineup)
        and (game is None or game_is_sound(game, len(setup.seats)))
    )


def _setup_is_sound(setup: Setup) -> bool:
    seats, venue = setup.seats, setup.venue
    names = [each.name for each in setup.people + setup.left + seats] + [
        row.name for row in setup.rows
    ]
    reasons = (why or "" for each in setup.people for why in (each.unseated, each.made_way_why))
    texts = (setup.id, setup.game_id, *names, *reasons)
    return (
        len(seats) <= MAX_PLAYERS
        and _within(len(seats), setup.picked, setup.last_first)
        and _people_are_sound(setup)
        and all(map(_row_is_sound, setup.rows))
        and MIN_TARGET <= setup.settings.usual_target <= MAX_TARGET
        and all(len(text) <= 128 for text in texts)
        and len(setup.settings.pace) <= 128
        and all(0 <= (port or 0) < 2**16 for port in (venue.port, venue.web_port))
        and 0 <= (venue.bot_delay or 0) <= 3600
        and (setup.start_with is None or (setup.start_with >= MIN_PLAYERS and not setup.game_id))
    )


def _people_are_sound(setup: Setup) -> bool:
    people, seats = setup.people, setup.seats
    placed = [seat.person for seat in seats if seat.person is not None] + list(setup.queue)
    return (
        all((seat.person is None) != (seat.level is None) and seat.since >= 0 for seat in seats)
        and len(set(placed)) == len(placed)
        and all(_within(2**29, *astuple(p.guesses), p.turn.games, p.turn.last_game) for p in people)
        and _within(LOOKS, *setup.looks.values())
        and _within(len(people), *placed, setup.owner, setup.hosting)
        and _within(len(people), *(s.owed_to for s in seats), *(p.namesake for p in people))
    )


def _row_is_sound(row: Row) -> bool:
    numbers = [number for number in (*astuple(row), *astuple(row.tally)) if isinstance(number, int)]
    return _within(2**29, *numbers) and len(row.tally.dish) <= 5


def _within(count: int, *indexes: int | None) -> bool:
    return all(index is None or 0 <= index < count for index in indexes)
