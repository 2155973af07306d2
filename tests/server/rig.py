"""A real table and door on trio's mock clock, with clients written from the wire's description."""

import itertools
import random
from contextlib import suppress

import msgpack
import trio
import trio.testing

from stirfry.client.cli.pages import open_page
from stirfry.protocol.cards import Card, without
from stirfry.protocol.view import Settings
from stirfry.server.coach.service import Coach
from stirfry.server.net.session import Door
from stirfry.server.store import journal
from stirfry.server.table import Table, Venue, new_table


def frame(**fields):
    body = msgpack.packb(fields)
    return len(body).to_bytes(4) + body


def stacked(names, seed=0):
    """A dealer that draws these cards in order, and then at random."""
    cards, rng = [Card(name) for name in names.split()], random.Random(seed)

    def dealer(deck, count):
        drawn, rest = [], list(deck)
        for _ in range(count):
            drawn.append(cards.pop(0) if cards else rng.choice(rest))
            rest.remove(drawn[-1])
        return drawn

    return dealer


async def settle():
    await trio.testing.wait_all_tasks_blocked()


class Client:
    """`delay` is each way. `heard` holds every message but pings."""

    def __init__(self, stream, nursery, delay=0.0):
        self.stream, self.delay = stream, delay
        self.heard, self.pings = [], []
        self.ended, self.mute = False, False
        self._out, outgoing = trio.open_memory_channel(10**6)
        self._in, incoming = trio.open_memory_channel(10**6)
        nursery.start_soon(self._read)
        nursery.start_soon(self._after_delay, outgoing, self._write)
        if delay:
            nursery.start_soon(self._after_delay, incoming, self._hear)

    async def _after_delay(self, channel, deliver):
        async for sent, item in channel:
            if self.delay:
                await trio.sleep_until(sent + self.delay)
            await deliver(item)

    async def _write(self, data):
        with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            await self.stream.send_all(data)

    async def _read(self):
        data = b""
        with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            async for chunk in self.stream:
                data += chunk
                while len(data) >= (end := 4 + int.from_bytes(data[:4])):
                    message, data = msgpack.unpackb(data[4:end]), data[end:]
                    if self.delay:
                        self._in.send_nowait((trio.current_time(), message))
                    else:
                        await self._hear(message)
        self.ended = True

    async def _hear(self, message):
        if message["type"] != "ping":
            self.heard.append(message)
            return
        self.pings.append(trio.current_time())
        if not self.mute:
            self.post(frame(type="pong", n=message["n"]))

    def post(self, data):
        self._out.send_nowait((trio.current_time(), data))

    async def send(self, type, **fields):
        self.post(frame(type=type, **fields))
        await settle()

    async def move(self, type, **fields):
        await self.send(type, rev=self.view["rev"], **fields)

    async def refusal(self, type, **fields):
        """Send what must be refused and change nothing; return (code, reason)."""
        before = len(self.heard)
        await self.send(type, **fields)
        (answer,) = self.heard[before:]
        return answer["code"], answer["reason"]

    async def hang_up(self):
        await self.stream.aclose()
        await settle()

    def all(self, type):
        return [message for message in self.heard if message["type"] == type]

    def events(self, type):
        return [e for update in self.all("update") for e in update["events"] if e["type"] == type]

    @property
    def view(self):
        return next(m["view"] for m in reversed(self.heard) if "view" in m)

    @property
    def room(self):
        return next(m["room"] for m in reversed(self.heard) if "room" in m)

    @property
    def token(self):
        return self.all("welcome")[-1].get("token")

    @property
    def code(self):
        return self.all("refused")[-1]["code"]

    @property
    def wins(self):
        """By name, for those who are seated."""
        return dict(zip(self.column("name"), self.room["wins"], strict=True))

    @property
    def seated(self):
        return "seat" in self.view

    def column(self, field):
        return [player.get(field) for player in self.view["players"]]


class Puppet:
    """Sits where a bot would, and does only what a test tells it to."""

    def __init__(self, level, answer):
        self.level, self.answer = level, answer
        self.heard, self.closed = [], False

    def send(self, message):
        self.heard.append(message)

    def close(self):
        self.closed = True


class Rig:
    def __init__(self, nursery, *, cards="", saved=None, password=None, start_with=None, **options):
        hooks = {key: options.pop(key) for key in ("save", "dealer", "hire") if key in options}
        settings = Settings(**options)
        saved = saved or new_table(
            settings, Venue(seed=1), password=password, start_with=start_with
        )
        self.nursery, self.bots = nursery, []
        hooks = {"hire": self._hire, "dealer": stacked(cards), "coach": Coach(nursery), **hooks}
        self.table = Table(saved, trio.current_time, **hooks)
        self.door = Door(self.table, open_page)
        nursery.start_soon(self.door.run)

    def _hire(self, level, answer):
        self.bots.append(Puppet(level, answer))
        return self.bots[-1]

    def connect(self, delay=0.0, address="10.0.0.9"):
        ours, theirs = trio.testing.memory_stream_pair()
        self.nursery.start_soon(self.door.serve, theirs, address)
        return Client(ours, self.nursery, delay)

    async def join(self, name, delay=0.0, address="10.0.0.9", **fields):
        client = self.connect(delay, address)
        await client.send("hello", **{"versions": [1], "name": name, **fields})
        if delay:
            await trio.sleep(10 * delay + 0.5)
        return client

    async def back(self, client, **fields):
        """Join again with this client's token."""
        return await self.join(client.room["you"], token=client.token, **fields)

    async def queued(self, name):
        client = await self.join(name, watch=True)
        await client.send("sit", on=True)
        return client

    def resumed(self):
        """Another table, from what this one would have saved."""
        entry = journal.record(self.table.whole())
        return Rig(self.nursery, saved=journal.parse(journal.FIRST_LINE + entry)[0])

    async def game(self, *names, delays=None):
        """Seat these players and deal; the first of them starts."""
        delays = delays or [0] * len(names)
        clients = [await self.join(name, delay) for name, delay in zip(names, delays, strict=True)]
        await clients[0].send("configure", first=names[0])
        await clients[0].send("start")
        await trio.sleep(2 * max(delays))
        await settle()
        return clients


async def discard(client):
    """Claim shrimp with the first card in hand."""
    await client.move("discard_protein", card=client.view["hand"][0], claim="shrimp")


async def end_turn(client):
    await client.move("end_turn")
    if client.view["phase"] == "put_back":
        await client.move("put_back", cards=client.view["hand"][3:])


QUICK = {"cards": "noodles soy ginger", "target": 4}  # A table at which the first seat can `win`.


async def win(client):
    await client.move("cook", cards=["noodles", "soy", "ginger"])


async def deal_to(table, owner, winner):
    """Deal a game that this seated client, or name, starts, and can `win` at once."""
    dish = [Card(name) for name in QUICK["cards"].split()]
    draws, name = itertools.count(), winner if isinstance(winner, str) else winner.room["you"]

    def dealer(deck, count):
        seat = next(draws)
        lucky = [each.name for each in table.table.state.seats].index(name)
        return dish if seat == lucky else (without(deck, dish) if seat < lucky else deck)[:count]

    table.table.state.referee.dealer = dealer
    await owner.send("configure", first=name)
    await owner.send("start")


async def wins(table, owner, *winners):
    """Play one game for each of these clients, which that client wins."""
    for winner in winners:
        await deal_to(table, owner, winner)
        await win(winner)
