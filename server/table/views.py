"""Everything that a table tells its guests. Cards get in only through `engine.observe`."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from stirfry.protocol.cards import DECK
from stirfry.protocol.events import Events, Said, Won
from stirfry.protocol.hints import advice
from stirfry.protocol.messages import CHAT_HISTORY, Hint, Record, Update
from stirfry.protocol.view import Pause, Phase, Player, Room, View, Window
from stirfry.server import engine
from stirfry.server.table import succession
from stirfry.server.table.guests import Guest
from stirfry.server.table.parts import Parts
from stirfry.server.table.people import Person
from stirfry.server.table.saved import Setup
from stirfry.server.table.seating import STAND_IN
from stirfry.server.table.seats import GRACE

LISTED = 8  # Watchers named in each of the room's lists.


class Views:
    """Events are told before they go into the history, which a guest who is new gets as well."""

    def __init__(self, parts: Parts, setup: Setup) -> None:
        self._parts = parts
        self._referee, self._seats = parts.referee, parts.seats
        self._setup = setup
        self._chat: deque[Said] = deque(maxlen=CHAT_HISTORY)
        self._hints: dict[int, Hint] = {}
        self._rooms: dict[Guest, Room] = {}
        self._onlookers: list[Guest] = []
        self._owner: int | None = None
        self._steady_players: tuple[Player, ...] = ()  # Unless a move or time could change them.
        self.room = Room(setup.settings)

    def describe(self, setup: Setup, outside: Room) -> None:
        """Work out the room again. `outside` holds what only the host process knows."""
        parts, now = self._parts, self._referee.clock()
        watchers, owner = parts.joining.watchers, parts.ownership.owner
        queue = [p for p in parts.seating.queue if p.guest or now < p.dropped_at + GRACE]
        last, goal = parts.seating.last_place(), setup.settings.match
        rescuer = parts.ownership.rescuer
        room = replace(
            outside,
            settings=setup.settings,
            wins=tuple(seat.occupant.results.wins for seat in self._seats),
            first=self._seats.first,
            watching=len(watchers),
            watchers=tuple(person.name for person in watchers[::-1][:LISTED]),
            queue=tuple(person.name for person in queue[:LISTED]),
            requests=tuple(parts.asking.requests[:LISTED]),
            port=setup.venue.port,
            password=setup.password is not None,
            seeded=setup.venue.seed is not None,
            owner=owner and owner.name,
            rescuer=rescuer and rescuer.name,
            last_place=last and last.name,
            evening=parts.scoreboard.evening(goal),
            match_winners=parts.scoreboard.match_winners(goal),
            offer=None if self._referee.playing else parts.scoreboard.offer(),
            heirs=succession.name_heirs(
                parts.people, self._seats, parts.ownership.hosting, outside.addresses
            ),
        )
        bequest = succession.bequest(setup) if room.heirs else None
        if room != self.room:
            self.room = room
        places = {person: place for place, person in enumerate(queue, 1)}
        self._rooms = {
            p.guest: self._room_for(p, places.get(p, 0), bequest) for p in parts.people if p.guest
        }
        self._onlookers = [p.guest for p in watchers if p.guest] + parts.joining.screens
        self._setup, self._owner = setup, self._seats.number(self._seats.of(owner))
        steady = not any(seat.passing or seat.grace_ends is not None for seat in self._seats)
        self._steady_players = self._players() if steady else ()

    def _room_for(self, person: Person, queued: int, bequest: dict[str, Any] | None) -> Room:
        is_heir = any(heir.name == person.name for heir in self.room.heirs)
        namesake = self._parts.asking.namesake_of(person)
        return replace(
            self.room,
            you=person.name,
            queued=queued,
            unseated=person.unseated,
            namesake=namesake and namesake.name,
            bequest=bequest if is_heir else None,
        )

    def tell(self, events: Events, to_onlookers: Callable[[Update], None] | None) -> None:
        """Tell an ordinary move, which leaves the room as it is."""
        *updates, public = self._observe(events, [*range(len(self._seats)), None])
        for seat, update in zip(self._seats, updates, strict=True):
            for guest in seat.guests:
                guest.send(update)
        self._broadcast(public, to_onlookers)

    def tell_with_room(self, events: Events, to_onlookers: Callable[[Update], None] | None) -> None:
        """Tell any change, the seats first. Whoever lacks the room as it is now gets that too."""
        *updates, public = self._observe(events, [*range(len(self._seats)), None])
        for seat, update in zip(self._seats, updates, strict=True):
            for guest in seat.guests:
                self._send(
                    guest, update, self._rooms.get(guest) or replace(self.room, you=seat.name)
                )
        rooms = {guest: self._rooms.get(guest, self.room) for guest in self._onlookers}
        if any(guest.room != room for guest, room in rooms.items()):
            for guest, room in rooms.items():
                self._send(guest, public, room)
        else:
            self._broadcast(public, to_onlookers)
        self._chat += (event for event in events if isinstance(event, Said))

    def _broadcast(self, update: Update, to_onlookers: Callable[[Update], None] | None) -> None:
        if to_onlookers is None:
            for guest in self._onlookers:
                guest.send(update)
        elif self._onlookers:
            to_onlookers(update)

    def greet(self, onlooker: Guest) -> None:
        """Tell a new watcher or screen all that there is, and nobody else anything."""
        self._send(onlooker, self._observe((), [None])[0], self._rooms.get(onlooker, self.room))

    def _send(self, guest: Guest, update: Update, room: Room) -> None:
        new, seat = guest.room is None, update.view.seat
        if new:
            guest.welcome(self._setup.id)
            update = replace(update, log=self._log(seat), chat=tuple(self._chat) or None)
        guest.send(update if room == guest.room else replace(update, room=room))
        guest.note_room(room)
        if new and not any(isinstance(event, Won) for event in update.events):
            self._send_record(guest, seat)

    def send_records(self) -> None:
        for index, seat in enumerate(self._seats):
            if seat.occupant.guest:
                self._send_record(seat.occupant.guest, index)
        for guest in self._onlookers:
            self._send_record(guest, None)

    def _send_record(self, guest: Guest, seat: int | None) -> None:
        """Only of a game that is over. Bots never get one."""
        game, setup = self._referee.game, self._setup
        if game is None or game.phase is not Phase.OVER or guest.outlet is None:
            return
        played = list(self._seats)[: len(game.hands)]
        names, levels = tuple(each.name for each in played), tuple(each.level for each in played)
        if seat is not None and seat >= len(names):
            seat = None
        events = tuple(self._referee.opening)
        if not setup.reveal:
            events = self._observe(events, [seat])[0].events
        result = game.target, game.variants, game.scores, game.winners
        bots = levels if any(levels) else ()
        guest.send(Record(setup.game_id, names, *result, setup.reveal, events, seat, bots))

    def sum_up_evening(self) -> None:
        """On closing, the podium is the whole evening's, unless a match has just been won."""
        evening = self._parts.scoreboard.evening(goal=0)
        if not self.room.match_winners and evening != self.room.evening:
            self.room = replace(self.room, evening=evening)
            self._rooms = {g: replace(room, evening=evening) for g, room in self._rooms.items()}
            self.tell_with_room((), None)

    def hint(self, seat: int) -> Hint:
        """From what the seat has been told, and nothing else. It is worked out once a `rev`."""
        rev = self._referee.rev
        if seat not in self._hints or self._hints[seat].rev != rev:
            (seen,) = self._observe(tuple(self._referee.recent), [seat])
            self._hints[seat] = Hint(rev, advice(seen.view, seen.events))
        return self._hints[seat]

    def _log(self, seat: int | None) -> Events:
        return self._observe(tuple(self._referee.recent), [seat])[0].events

    def _observe(self, events: Events, seats: Iterable[int | None]) -> list[Update]:
        game, table = self._referee.game, self._table_view()
        if game is None:
            return [Update(replace(table, seat=seat), events) for seat in seats]
        return engine.observe(game, events, table, seats)

    def _players(self) -> tuple[Player, ...]:
        running = self._referee.running
        return tuple(
            Player(
                seat.name,
                score=0,
                cards=0,
                bonus=0,
                connected=not (seat.absent or seat.stand_in),
                bot=STAND_IN if seat.stand_in else seat.level,
                grace_ms=self._ms_until(seat.grace_ends) if running else None,
                passing=seat.passing,
                ready=seat.ready,
                idle=seat.stand_in is not None and not seat.absent,
                leaving=seat.leaving,
            )
            for seat in self._seats
        )

    def _ms_until(self, moment: float | None) -> int | None:
        if moment is None or math.isinf(moment):
            return None
        return max(0, round((moment - self._referee.clock()) * 1000))

    def _table_view(self) -> View:
        """The view, less all that the engine fills in."""
        referee = self._referee
        race, pause = referee.race, referee.pause
        window = None
        if race and referee.game and referee.game.claim:
            ms_left = self._ms_until((referee.clock() if pause else race.opened) + race.length) or 0
            waiting = race.waiting(referee.present)
            window = Window(referee.game.claim, ms_left, waiting, tuple(race.passed))
        return View(
            rev=referee.rev,
            phase=Phase.LOBBY,
            hand=(),
            players=self._steady_players or self._players(),
            deck=len(DECK),
            used=(),
            caught=False,
            target=referee.settings.target,
            variants=referee.settings.variants,
            winners=(),
            owner=self._owner,
            window=window,
            pause=Pause(pause.why, self._ms_until(pause.ends)) if pause else None,
            turn_ms=self._ms_until(referee.turn_ends()),
        )
