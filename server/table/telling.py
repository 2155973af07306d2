"""Everything that a table tells its guests. Cards get in only through `engine.observe`."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from stirfry.protocol.cards import DECK
from stirfry.protocol.events import Events
from stirfry.protocol.messages import Record, Update
from stirfry.protocol.view import Level, Pause, Phase, Player, Room, SeatRequest, View, Window
from stirfry.server import engine
from stirfry.server.table.guests import Guest
from stirfry.server.table.match import Match
from stirfry.server.table.roster import Roster
from stirfry.server.table.saved import Setup

STAND_IN: Level = "normal"
LISTED = 8  # Spectators named in each of the room's lists.


def tell(
    match: Match,
    setup: Setup,
    events: Events,
    room: Room,
    room_changed: bool,
    to_spectators: Callable[[Update], None],
) -> None:
    """Send each guest an update, the seats first. `events` must not be in the history yet."""
    roster, table = match.roster, _table_view(match)
    seated = {index: seat.player for index, seat in enumerate(roster.seats) if seat.player}
    *updates, public = _observe(match, events, table, [*seated, None])

    for guest, update in zip(seated.values(), updates, strict=True):
        if guest.new or room_changed:
            _send_with_room(match, setup, room, guest, update)
        else:
            guest.inbox.send(update)
    if room_changed:
        for guest in roster.spectators:
            _send_with_room(match, setup, room, guest, public)
    elif roster.spectators:
        to_spectators(public)


def greet_spectator(match: Match, setup: Setup, room: Room, guest: Guest) -> None:
    (update,) = _observe(match, (), _table_view(match), [None])
    _send_with_room(match, setup, room, guest, update)


def _send_with_room(match: Match, setup: Setup, room: Room, guest: Guest, update: Update) -> None:
    new, guest.new, log = guest.new, False, None
    if new:
        log = _observe(match, tuple(match.recent), update.view, [update.view.seat])[0].events
    guest.inbox.send(replace(update, room=replace(room, you=guest.name), log=log))
    if new:
        send_record(match, setup, guest)


def send_record(match: Match, setup: Setup, guest: Guest) -> None:
    """Give a person the record of the game, if it is over. Bots never get one."""
    game = match.game
    if game is None or game.phase is not Phase.OVER or guest.line is None:
        return
    names = tuple(seat.name for seat in match.roster.seats[: len(game.hands)])
    seat = match.roster.index(guest.seat)
    if seat is not None and seat >= len(names):
        seat = None
    events = tuple(match.opening)
    if not setup.reveal:
        events = engine.observe(game, events, engine.plain_view(names), [seat])[0].events
    result = game.target, game.variants, game.scores, game.winners
    guest.inbox.send(Record(setup.game_id, names, *result, setup.reveal, events, seat))


def describe_room(roster: Roster, setup: Setup, outside: Room) -> Room:
    """`outside` holds what only the host process knows: addresses and warnings."""
    asking = [(guest, guest.asks_for) for guest in roster.spectators]
    return replace(
        outside,
        settings=setup.settings,
        wins=tuple(seat.wins for seat in roster.seats),
        first=roster.first,
        watching=len(roster.spectators),
        watchers=tuple(guest.name for guest in roster.spectators[::-1][:LISTED]),
        queue=tuple(guest.name for guest in roster.queue[:LISTED]),
        requests=tuple(SeatRequest(g.name, seat.name) for g, seat in asking if seat)[:LISTED],
        port=setup.venue.port,
        password=setup.password is not None,
        seeded=setup.venue.seed is not None,
    )


def _observe(match: Match, events: Events, table: View, seats: list[int | None]) -> list[Update]:
    if match.game is None:
        return [Update(replace(table, seat=seat), events) for seat in seats]
    return engine.observe(match.game, events, table, seats)


def _table_view(match: Match) -> View:
    """The view, less all that the engine fills in."""
    roster, race, now = match.roster, match.race, match.clock()
    running = match.playing and not match.paused

    def ms_until(moment: float | None) -> int | None:
        if moment is None or math.isinf(moment):
            return None
        return max(0, round((moment - now) * 1000))

    players = tuple(
        Player(
            seat.name,
            0,
            0,
            0,
            connected=seat.guest is not None,
            bot=STAND_IN if seat.stand_in else seat.level,
            grace_ms=ms_until(seat.grace_ends) if running else None,
            passing=seat.passing,
            ready=seat.ready,
        )
        for seat in roster.seats
    )
    window = None
    if race and match.game and match.game.claim:
        ms_left = ms_until((race.opened if running else now) + race.length) or 0
        window = Window(match.game.claim, ms_left, race.waiting(match.present), tuple(race.passed))
    return View(
        rev=match.rev,
        phase=Phase.LOBBY,
        hand=(),
        players=players,
        deck=len(DECK),
        used=(),
        caught=False,
        target=match.settings.target,
        variants=match.settings.variants,
        winners=(),
        owner=roster.index(roster.owner),
        window=window,
        pause=Pause(match.paused, ms_until(match.resume_ends)) if match.paused else None,
        turn_ms=ms_until(match.turn_ends()),
    )
