"""Everything that a table tells its guests. Cards get in only through `engine.observe`."""

import math
from collections import deque
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from stirfry.protocol.cards import DECK
from stirfry.protocol.events import Event, Events, Said, Won
from stirfry.protocol.messages import CHAT_HISTORY, EVENT_LIMIT, Record, Update
from stirfry.protocol.page import KeptGame
from stirfry.protocol.view import OwnGuess, Pause, Phase, Player, Room, View, Window
from stirfry.server import engine
from stirfry.server.table import rooms
from stirfry.server.table.guests import Guest
from stirfry.server.table.proofs import Prover
from stirfry.server.table.seating import STAND_IN
from stirfry.server.table.seats import Seat
from stirfry.server.table.state import TableState


class Views:
    """Events must be told before they go into the log, or a new guest would get them twice."""

    def __init__(self, state: TableState, chat: Iterable[Said]) -> None:
        self._state = state
        self._referee, self._seats = state.referee, state.seats
        self.outside = self.room = Room(state.setup.settings)  # `outside` is the host's to set.
        self.to_onlookers: Callable[[Update], None] | None = None
        self.chat: deque[Said] = deque(chat, maxlen=CHAT_HISTORY)
        self._prover = Prover(state.seats)
        self._rooms: dict[Guest, Room] = {}
        self._onlookers: list[Guest] = []
        self._logged = self._referee.history  # The game that `_logs` are of.
        self._logs: dict[int | None, list[Event]] = {}
        self._owners_seat: int | None = None

    def describe(self) -> None:
        """Work out again all that an ordinary move cannot change."""
        state, seats = self._state, self._seats
        if (room := rooms.public(state, self.outside)) != self.room:
            self.room = room
        self._rooms = rooms.personal(state, self.room)
        self._onlookers = [p.guest for p in state.watchers if p.guest] + state.screens
        self._owners_seat = seats.number(seats.of(state.authority.shown_as_owner))
        self._prover.learn(self.room.heirs)

    def seen_by(self, guest: Guest) -> tuple[View, Room]:
        seat = self._seats.number(self._seats.played_by(guest))
        return self._observe((), [seat])[0].view, self._rooms.get(guest, self.room)

    def tell(self, events: Events) -> None:
        """Tell an ordinary move, which leaves the room as it is."""
        *updates, public = self._observe(events, [*range(len(self._seats)), None])
        for seat, update in zip(self._seats, updates, strict=True):
            for guest in seat.guests:
                guest.send(update)
        self._broadcast(public)

    def tell_with_room(self, events: Events) -> None:
        """Tell any change, the seats first. Whoever lacks the room as it is now gets that too."""
        *updates, public = self._observe(events, [*range(len(self._seats)), None])
        for seat, update in zip(self._seats, updates, strict=True):
            for guest in seat.guests:
                room = self._rooms.get(guest) or replace(self.room, you=seat.name)
                self._send(guest, update, room)
        due = {guest: self._rooms.get(guest, self.room) for guest in self._onlookers}
        if any(guest.room != room for guest, room in due.items()):
            for guest, room in due.items():
                self._send(guest, public, room)
        else:
            self._broadcast(public)
        self.chat += (event for event in events if isinstance(event, Said))

    def _broadcast(self, update: Update) -> None:
        if self.to_onlookers is None:
            for guest in self._onlookers:
                guest.send(update)
        elif self._onlookers:
            self.to_onlookers(update)

    def greet(self, onlooker: Guest) -> None:
        """Tell a new watcher or screen everything, without a word to anybody else."""
        self._send(onlooker, self._observe((), [None])[0], self._rooms.get(onlooker, self.room))

    def tell_guess(self, guest: Guest, guess: OwnGuess | None, view: View) -> None:
        """Tell a guesser that their guess stands, without a word to anybody else."""
        self._rooms[guest] = replace(self._rooms[guest], guess=guess)
        self._send(guest, self._observe((), [view.seat])[0], self._rooms[guest])

    def _send(self, guest: Guest, update: Update, room: Room) -> None:
        new, seat = guest.room is None, update.view.seat
        if new:
            guest.welcome(self._state.setup.id)
            update = replace(update, log=self.log(seat), chat=tuple(self.chat) or None)
        guest.send(update if room == guest.room else replace(update, room=room))
        guest.room = room
        if guest.wants_last_record:
            guest.wants_last_record = False
            self._send_own_record(guest)
        if new and not any(isinstance(event, Won) for event in update.events):
            self._send_record(guest)

    def send_records(self) -> None:
        for guest in *(seat.occupant.guest for seat in self._seats), *self._onlookers:
            if guest:
                self._send_record(guest)

    def _send_record(self, guest: Guest) -> None:
        """Send the record of the game on the table, if it is over. The host's bots get none."""
        is_over = self._referee.game and not self._referee.playing
        if is_over and guest.outlet and (record := self.record(guest, None)):
            guest.send(record)

    def _send_own_record(self, guest: Guest) -> None:
        """Send the last game that this guest played, unless it is the one on the table."""
        own = [game.id for game in self.games(guest) if game.yours][-1:]
        is_on_table = self._referee.game and own == [self._state.setup.game_id]
        if own and not is_on_table and (record := self.record(guest, own[0])):
            guest.send(record)

    def games(self, guest: Guest) -> tuple[KeptGame, ...]:
        return tuple(self._state.scoreboard.games.listed(self._ids_of(guest)))

    def record(self, guest: Guest, game: str | None, to_review: bool = False) -> Record | None:
        return self._state.scoreboard.games.record(game, self._ids_of(guest), to_review)

    def _ids_of(self, guest: Guest) -> tuple[str | None, ...]:
        person = self._state.people.behind(guest)
        return (person.token_hash, person.old_hash) if person else ()

    def log(self, seat: int | None) -> Events:
        """Each event is observed once for each seat, however often its log is asked for."""
        history = self._referee.history
        if history is not self._logged:
            self._logged, self._logs = history, {}
        seen = self._logs.setdefault(seat, [])
        seen += self._observe(tuple(history[len(seen) :]), [seat])[0].events
        return tuple(seen[-EVENT_LIMIT:])

    def _observe(self, events: Events, seats: Iterable[int | None]) -> list[Update]:
        game, table = self._referee.game, self._table_view()
        if game is None:
            return [Update(replace(table, seat=seat), events) for seat in seats]
        updates = engine.observe(game, events, table, seats)
        return self._prover.add_proofs(updates, game)

    def _players(self) -> tuple[Player, ...]:
        running = self._referee.running
        return tuple(
            Player(
                seat.name,
                score=0,
                cards=0,
                bonus=0,
                connected=not (seat.absent or seat.stand_in),
                bot=_shown_as_bot(seat),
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
        """The part of a view that the engine does not know."""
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
            players=self._players(),
            deck=len(DECK),
            used=(),
            caught=False,
            target=referee.settings.target,
            variants=referee.settings.variants,
            winners=(),
            owner=self._owners_seat,
            window=window,
            pause=Pause(pause.why, self._ms_until(pause.ends)) if pause else None,
            turn_ms=self._ms_until(referee.turn_ends()),
        )


def _shown_as_bot(seat: Seat) -> str | None:
    """A program that is away is not shown as a bot, which would read as a stand-in."""
    if seat.stand_in:
        return STAND_IN
    return None if seat.absent else seat.kind
