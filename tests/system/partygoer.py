"""One human of the simulation: the real connection, and what a person would do with it."""

import json
import os
from unittest import mock

import trio

from stirfry.client.net.address import Address
from stirfry.client.net.connection import Connection
from stirfry.client.net.link import Disconnected, Offline
from stirfry.client.store.folders import data_folder
from stirfry.protocol import messages as wire
from stirfry.protocol.permissions import in_charge, may
from tests.system.faulty import Route
from tests.system.player import Client, choose


class Partygoer:
    def __init__(self, world, name):
        self.world, self.rng = world, world.rng
        self.human = self.name = name
        self.route = Route(world.network, world.rng.choice([0.001, 0.02, 0.15]))
        self.client = self._client(watch=False)
        self.program = trio.CancelScope()
        self._made = {}  # By rev and seat.
        self._rev = -1
        self._thinking = False
        self._is_shy = world.rng.random() < 0.7
        self._has_token = False  # One that the table has given out, and has not removed.
        self._lost = {}  # The files of the token that they lost last.
        self._on_exit = None

    @property
    def is_in_charge(self):
        return in_charge(self.client.view, self.client.room)

    def send(self, request):
        if request == wire.Configure(locked=False):
            self.world.doorman.unlock_requests += 1
        return self.client.send(request)

    def _client(self, watch):
        with mock.patch.dict(os.environ, STIRFRY_HOME=str(self.world.folder / self.human)):
            self._seats = data_folder() / "seats"  # Each has a computer of their own.
            link = Connection(Address("host"), self.name, watch=watch, dial=self.route.dial)
        client = Client(link)
        client.listeners.append(self._hear)
        return client

    async def run(self):
        """Run `stirfry join`, and run it again whenever it ends."""
        self.world.tasks.start_soon(self._mind_the_table)
        while True:
            watch, pause = False, self.rng.choice([1, 1, 1, 1, 8, 40])
            with trio.CancelScope() as self.program:
                try:
                    await self.client.run()
                except Disconnected as error:
                    watch, pause = error.code in ("in_progress", "full"), 1
                    if error.code == "kicked":
                        self._has_token = False
                    elif error.code == "locked":
                        shown = self.client.link._me.token  # An open table may have taken it back.
                        assert not (self._has_token and shown), "a locked table refused a token"
                        pause = 8
                    else:
                        assert watch or error.code in ("no_host", "timed_out", "not_stirfry"), error
                        assert not self.client.room.you, "it was turned away from its own table"
            self.name = self.client.room.you or self.name
            if self._on_exit:
                self._on_exit()
                self._on_exit, self._has_token = None, False
            self.client.online = False
            await trio.sleep(pause)
            self.client = self._client(watch)

    def lose_token(self):
        self._on_exit = self._put_tokens_away
        self.program.cancel()

    def find_old_token(self):
        """Go back to the device that holds the token which was lost."""
        if self._lost:
            self._on_exit = self._use_old_tokens
            self.program.cancel()

    def _put_tokens_away(self):
        self._lost = {}
        for path in self._seats.glob("*.json"):
            self._lost[path] = path.read_bytes()
            path.unlink()

    def _use_old_tokens(self):
        found = self._lost
        self._put_tokens_away()
        self._lost = {}
        for path, data in found.items():
            path.write_bytes(data)
            self.name = json.loads(data)["known_as"].capitalize()

    def _hear(self, notice):
        world, client = self.world, self.client
        if isinstance(notice, Offline):
            world.counts["reconnections"] += 1
        elif isinstance(notice, wire.Record):
            world.ledger.recorded(notice, client.view, self.human)
        elif isinstance(notice, wire.Update):
            self._has_token = True
            world.ledger.told(client, self.human)
            world.scorekeeper.shown(notice.view.rev, client.room.evening)
            assert notice.view.rev >= self._rev
            self._rev = notice.view.rev
            self._consider_a_move()

    def _consider_a_move(self):
        if not self._thinking and choose(self.client.view, self.rng):
            self._thinking = True
            self.world.tasks.start_soon(self._think)

    async def _think(self):
        world, rng = self.world, self.rng
        await trio.sleep(rng.uniform(0, 2))
        self._thinking = False
        view, send = self.client.view, self.client.send
        if not (move := choose(view, rng)):
            return
        if self._made and rng.random() < 0.3:  # Send an old move again, just when it could do harm.
            world.counts["duplicate sends"] += send(rng.choice(list(self._made.values())))
        move = self._made.setdefault((move.rev, view.seat), move)
        world.ledger.decided(move, self.human)
        send(wire.Shown(move.rev))
        send(move)
        if rng.random() < 0.15:
            await trio.sleep(rng.choice([0, 0.1, 1, 3]))
            world.counts["duplicate sends"] += send(move)

    async def _mind_the_table(self):
        while True:
            await trio.sleep(self.rng.uniform(1, 4))
            if self.client.online and (request := self._duty()):
                self.send(request)

    def _duty(self):
        """What keeps the evening going, as the screen would offer it."""
        client, chance = self.client, self.rng.random()
        view, room = client.view, client.room
        if room.namesake and chance < 0.5 and not self._plays_as_a_stranger_first():
            return wire.AskSeat(room.namesake)
        if room.rescuer == room.you and view.players and chance < 0.6:
            seat = self.rng.choice(view.players)
            return wire.Abandon() if view.playing and chance < 0.2 else wire.AskSeat(seat.name)
        if view.seat is None and not room.queued and chance < 0.3:
            return wire.Sit(True)
        if view.seat is None and view.playing and chance < 0.5:
            free = [player.name for player in view.players if player.bot or not player.connected]
            return wire.AskSeat(self.rng.choice(free)) if free else None
        if view.pause and chance < 0.3:
            return wire.GoOn()
        for asked in room.requests:
            if asked.for_players and may(answer := wire.AnswerSeat(asked.name, True), view, room):
                return answer
        if not self.is_in_charge:
            return None
        if room.settings.locked and (chance < 0.1 or self.world.is_over):
            return wire.Configure(locked=False)
        if room.you not in room.unremovable and not room.removal_waits and chance < 0.1:
            return self._removal()
        if room.requests:
            return wire.AnswerSeat(room.requests[0].name, approve=chance < 0.9)
        if room.last_place and chance < 0.7:
            return wire.MakeWay()
        if view.playing or self.world.is_over:
            return None
        return wire.Start() if len(view.players) > 1 and chance < 0.8 else wire.AddBot("easy")

    def _plays_as_a_stranger_first(self):
        """Some finish a game under their new name before they ask for their old one."""
        room = self.client.room
        rows = {row.name for row in room.evening.standings} if room.evening else ()
        return self._is_shy and room.namesake in rows and room.you not in rows

    def _removal(self):
        """Someone who acts for the owner has just become free to remove people, and tries it."""
        visitor = self.rng.choice([each for each in self.client.room.visitors if each.name])
        return wire.Kick(visitor.name, visitor.id)

    def whim(self):
        """A random request that the evening does not need, and the name it is counted under."""
        rng, room = self.rng, self.client.room
        names = [player.name for player in self.client.view.players] + list(room.watchers)
        other = rng.choice([name for name in names if name != room.you] or [""])
        whims = {
            "renames": wire.Rename(self.human + rng.choice(["", "a", "b"])),
            "sitting out": wire.Sit(False),
            "asks for a seat": wire.AskSeat(other),
            "nudges": wire.Nudge(),
            "goodbyes": wire.Leave(),
        }
        if self.is_in_charge:
            whims |= {
                "kicks": wire.Kick(other),
                "stand-ins asked for": wire.StandIn(other),
                "seats moved": wire.MoveSeat(other, rng.randrange(5)),
                "bots added": wire.AddBot("easy"),
                "locks": wire.Configure(locked=True),
                "pauses": wire.PauseGame(),
            }
        return rng.choice(list(whims.items()))
