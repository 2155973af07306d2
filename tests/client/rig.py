"""The real app at a real table, with no network between them and a clock that stands still."""

import asyncio
from contextlib import asynccontextmanager

import anyio
from msgspec.structs import replace

from stirfry.client.net.connection import Connection
from stirfry.client.net.link import Disconnected
from stirfry.client.store.settings import Preferences
from stirfry.client.text.cells import cells
from stirfry.client.text.game import refusal_line
from stirfry.client.ui.app import StirFry
from stirfry.client.ui.guest_app import GuestApp
from stirfry.client.ui.messages import GameSeen
from stirfry.client.ui.screens.replay import ReplayScreen
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Card
from stirfry.protocol.refusals import FINAL_CODES, Refusal
from stirfry.protocol.view import Settings
from stirfry.server.table import Table, Venue, new_table

WAIT_LIMIT = 60  # Seconds
QUIET_HOPS = 6  # Turns of the event loop, since a message that is being handled is in no queue.

# The two hands, then the draws, of `Evening.play`: Bo's lie gets through and he cooks for 4;
# Mei's is caught, and she wins with a dish of 12.
CARDS = "noodles shrimp ginger  noodles soy mushrooms  noodles soy onion pork noodles"


class Person:
    """A connection as the table sees it. Bots get one too, so they never move."""

    round_trip, quiet = 0.0, False

    def __init__(self, table=None):
        self.table, self.guest = table, None
        self.heard = []
        self.on_message = lambda message: None

    def send(self, message):
        self.heard.append(message)
        self.on_message(message)

    def close(self):
        pass

    def ask(self, request):
        self.table.request(self.guest, request)

    @property
    def view(self):
        return next(m.view for m in reversed(self.heard) if isinstance(m, wire.Update))


class LocalLink(Connection):
    """`sent` holds each request, and the name of each other thing that the app had it do."""

    hosting = False

    def __init__(self, table, name, password=None, watch=False, address="10.0.0.5", standby=None):
        self.person, self.address, self.sent = Person(table), address, []
        self.hello = wire.Hello((1,), name, None, password, watch)
        self.inbox = asyncio.Queue()
        self.person.on_message = self.inbox.put_nowait

    def connect(self):
        if self.person.guest is None:
            self.person.guest = self.person.table.join(self.person, self.hello)

    async def run(self, on_notice):
        try:
            self.connect()
        except Refusal as refusal:
            refused = wire.Refused.of(refusal)
            raise Disconnected(refused.code, refusal_line(refused), refused.reason or "") from None
        while message := await self.inbox.get():
            if isinstance(message, wire.Refused) and message.code in FINAL_CODES:
                raise Disconnected(message.code, refusal_line(message))
            if not isinstance(message, wire.Welcome):
                on_notice(message)

    def send(self, request):
        self.sent.append(request)
        self.person.ask(request)
        if isinstance(request, wire.Leave):
            self.inbox.put_nowait(None)
        return True

    def close_table(self):
        self.sent.append("close_table")
        self.inbox.put_nowait(None)

    def hand_over(self):
        self.sent.append("hand_over")
        self.inbox.put_nowait(None)

    def carry_on(self):
        self.sent.append("carry_on")

    def join_other(self):
        self.sent.append("join_other")


class Evening:
    def __init__(self, password=None, dealer=None, **rules):
        self.cards = []
        saved = new_table(Settings(**{"target": 12, **rules}), Venue(port=18018), password=password)
        self.table = Table(
            saved, lambda: 0.0, lambda level, answer: Person(), dealer=dealer or self._deal
        )
        self.table.post(addresses=("192.168.1.23",))
        self.people = {}

    def _deal(self, deck, count):
        drawn, self.cards = self.cards[:count], self.cards[count:]
        return drawn or deck[:count]

    def link(self, name, **hello):
        link = LocalLink(self.table, name, **hello)
        link.connect()
        self.people[name] = link.person
        return link

    def join(self, name, **hello):
        person = self.people[name] = Person(self.table)
        person.guest = self.table.join(person, wire.Hello((1,), name, **hello))
        return person

    def deal(self):
        """For a table of two. The second seat starts."""
        self.cards = [Card(name) for name in CARDS.split()]
        mei, bo = self.seated()
        mei.ask(wire.Configure(first=bo.guest.name))
        mei.ask(wire.Start())

    def seated(self):
        return [seat.occupant.guest.recipient for seat in self.table.state.seats]

    def play(self):
        mei, bo = self.seated()
        if not mei.view.playing:
            self.deal()

        def move(person, kind, *args):
            person.ask(kind(person.view.rev, *args))

        move(bo, wire.DiscardProtein, Card.NOODLES, Card.CHICKEN)
        move(mei, wire.Pass)
        move(bo, wire.Cook, (Card.NOODLES, Card.SOY, Card.MUSHROOMS))
        move(mei, wire.DiscardProtein, Card.NOODLES, Card.PORK)
        move(bo, wire.Challenge)
        move(mei, wire.Cook, (Card.NOODLES, Card.GINGER, Card.SHRIMP))
        return mei, bo


def table_for_two(**rules):
    """The evening, the owner's link, and the other player."""
    evening = Evening(**rules)
    link = evening.link("Mei")
    return evening, link, evening.join("Bo")


def tell(user, link, **room):
    """The host's next update changes these fields of the room."""
    table = user.app.table
    link.inbox.put_nowait(wire.Update(table.view, (), replace(table.room, **room)))


async def settle(app):
    """Wait until every message is handled, and the widgets are where those messages put them.

    Pilot sends a message to every widget, which is slow. It then sleeps until the process looks
    idle, which it also does when it is starved.
    """
    caught_up, quiet = [], 0
    app.call_later(caught_up.append, True)  # The app handles nothing else while a screen mounts.
    with anyio.fail_after(WAIT_LIMIT):
        while quiet < QUIET_HOPS and app.is_running and not (app._exit or app._exception):
            await asyncio.sleep(0)
            nodes = (app, *app._registry)
            busy = not caught_up or any(n.message_queue_size and n.is_running for n in nodes)
            quiet = 0 if busy else quiet + 1
            if quiet == QUIET_HOPS - 1 and app.screen._layout_required:
                app.screen._on_timer_update()


class User:
    """A running app, and what a player would do with it."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    def strips(self):
        with self.app._context():
            return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips())

    async def until(self, condition):
        pause = 0.02  # It grows, because reading the screen costs as much as drawing it.
        with anyio.move_on_after(WAIT_LIMIT):
            while not condition():
                if self.app._exception:
                    raise self.app._exception
                await anyio.sleep(pause := min(1.5 * pause, 0.3))
            return
        raise AssertionError(f"it never happened:\n{self.text}")

    async def see(self, *texts):
        await self.until(lambda: all(map(self.text.__contains__, texts)))

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await settle(self.app)

    async def click(self, text):
        await self.see(text)
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if text in row)
        await self.pilot.click(offset=(cells(row[: row.index(text)]), y))
        await settle(self.app)

    async def ended(self):
        await self.until(lambda: self.app._exit)

    async def at_table(self):
        await self.on("Table")

    async def on(self, screen):
        """Wait for the screen of this name, without the word Screen."""
        await self.until(lambda: type(self.app.screen).__name__.removesuffix("Screen") == screen)
        await self.until(lambda: self.app.screen.is_mounted)
        await self.pilot.pause()

    async def finish(self, evening, then="Recap"):
        """Play the game out, and go on from its winning dish."""
        if not evening.seated()[0].view.playing:
            evening.deal()
        await self.at_table()
        evening.play()
        await self.until(lambda: not self.app.table.view.playing)
        self.app.screen.post_message(GameSeen())
        await self.on(then)


@asynccontextmanager
async def running(app, size=(80, 24)):
    async with app.run_test(size=size, notifications=True) as pilot:
        user, settled = User(app, pilot), []
        yield user
        app.call_later(settled.append, True)  # Let a screen finish mounting before the shutdown.
        await user.until(lambda: settled or app.return_code is not None)


@asynccontextmanager
async def seated(link, size=(80, 24), hosting=False, **prefs):
    link.hosting = hosting
    app = StirFry(Preferences(**prefs), lambda app: app.connect(link))
    async with running(app, size) as user:
        await user.until(lambda: app.showing and "STIR FRY" in user.text)
        yield user


def menu(resumable=False, **prefs):
    return running(GuestApp(Preferences(**prefs), lambda app: app.open_menu(resumable)))


def replaying(record, size=(80, 24)):
    app = StirFry(Preferences(), lambda app: app.show(ReplayScreen(app.table, record)))
    return running(app, size)


def finished_game(reveal=True, names=("Mei", "Bo")):
    """The record that the first seat gets, with no holders or date, so that tests can alter it."""
    evening = Evening(reveal=reveal)
    for name in names:
        evening.join(name)
    mei, _bo = evening.play()
    record = next(message for message in mei.heard if isinstance(message, wire.Record))
    return replace(record, holders=(), ended=None)
