"""The real page and the real engine with a stacked deck, to put any state on screen at once."""

import threading
from contextlib import contextmanager

import msgspec
import trio
from msgspec.structs import replace

from stirfry.client.web.bundle import files
from stirfry.protocol import events, messages
from stirfry.protocol.cards import DECK, Card, in_order, without
from stirfry.protocol.framing import encode
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Pause, Phase, Room, SeatRequest, Settings, Window
from stirfry.server import web
from stirfry.server.engine.observe import observe, plain_view
from stirfry.server.engine.play import close_window, play, tasters
from stirfry.server.engine.state import Game

NAMES = ("Mei", "Bo", "Ana", "小林", "Kai")
HANDS = (
    "noodles noodles soy mushrooms ginger onion shrimp",
    "noodles soy ginger pork",
    "noodles mushrooms",
    "onion",
    "",
)


def cards(names):
    return in_order(map(Card, names.split()))


@contextmanager
def page_server():
    """Yields a port on which the page is served, with no table behind it."""
    ready, found = threading.Event(), []

    async def main():
        async with trio.open_nursery() as nursery:
            port = await nursery.start(web.serve, files(), None, "127.0.0.1", 0)
            found.extend((port, nursery.cancel_scope, trio.lowlevel.current_trio_token()))
            ready.set()

    thread = threading.Thread(target=trio.run, args=(main,), daemon=True)
    thread.start()
    assert ready.wait(60)
    port, scope, token = found
    try:
        yield port
    finally:
        token.run_sync_soon(scope.cancel)
        thread.join()


class Script:
    """Plays the host for one phone, which sits in `seat`. What the phone says is in `heard`."""

    def __init__(self, phone, names=NAMES):
        self.phone = phone
        self.names = names
        self.seat = 0
        self.heard = []
        self.down = False
        self.silence = 3600  # No pings come from a script.
        self.greeting = None  # A refusal, instead of a seat.
        self.table = replace(plain_view(names), owner=0, target=50)
        self.room = Room(Settings(), names[0], (0,) * len(names))
        self.log = []
        self.latest = messages.Update(replace(self.table, seat=0), ())
        phone.page.route("**/facts.json", self._patient)
        phone.page.route_web_socket("**/table", self._connect)

    def _patient(self, route):
        route.fulfill(
            json=msgspec.json.decode(files()["/facts.json"][1]) | {"silence": self.silence}
        )

    def _connect(self, socket):
        self.socket = socket
        socket.on_message(self._hear)

    def _hear(self, frame):
        self.heard.append(message := msgspec.msgpack.decode(frame[4:]))
        if message["type"] != "hello" or self.down:
            return
        if self.greeting:
            self.send(messages.Refused.of(Refusal(self.greeting)))
        else:
            self.send(messages.Welcome(1, "table", "token"))
            self.send(replace(self.latest, room=self.room, events=(), log=tuple(self.log)))

    def send(self, message):
        self.socket.send(encode(message))

    def last(self, kind):
        """Wait for the phone's next message, which must be of this kind."""
        for _ in range(2000):
            if self.heard and self.heard[-1]["type"] == kind:
                return self.heard.pop()
            self.phone.page.wait_for_timeout(20)
        raise AssertionError(f"no {kind} in {self.heard}")

    def update(self, *happened, **changes):
        """Change the view, but not the game."""
        self.latest = messages.Update(replace(self.latest.view, **changes), happened, self.room)
        self.send(self.latest)
        self.phone.until(f"state.view.rev === {self.latest.view.rev}")

    def deal(self, active, hands=HANDS, scores=(21, 38, 17, 26, 3), variants=()):
        hands = tuple(map(cards, hands))
        deck = without(DECK, sum(hands, ()))
        game = Game(50, variants, Phase.ACT, active, hands, scores, (0,) * len(hands), deck)
        self._show(game, (events.Started(active), events.Turn(active)))

    def play(self, move):
        self._show(*play(self.game, self.game.active, move, self._top))

    def claim(self, card, claim):
        self.play(messages.DiscardProtein(0, Card(card), Card(claim)))

    def settle(self, taster=None):
        self._show(*close_window(self.game, taster, self._top))

    def _top(self, deck, count):
        return deck[len(deck) - count :]

    def _show(self, game, happened):
        self.game = game
        self.log += happened
        window = game.claim and Window(game.claim, 6000, tasters(game))
        self.table = replace(self.table, rev=self.table.rev + 1, window=window)
        [self.latest] = observe(game, happened, self.table, [self.seat])
        self.update(*self.latest.events)

    def finish(self):
        """A short game's last dish, and its record."""
        self.log = [events.Started(0)]
        totals = [0] * 5
        for turn, points in enumerate((9, 0, 6, 12, 0, 0, 16, 11, 0, 7, 21, 20, 0, 14, 0)):
            seat = turn % 5
            self.log.append(events.Turn(seat))
            if points:
                totals[seat] += points
                dish = cards("noodles soy ginger onion shrimp")
                self.log.append(events.Cooked(seat, dish, points, totals[seat]))
        self.deal(0, scores=tuple(totals))
        self.claim("noodles", "pork")
        self.settle()
        self.play(messages.Cook(0, cards("noodles soy ginger onion shrimp")))
        self.record = messages.Record(
            "game", self.names, 50, (), self.game.scores, (0,), True, tuple(self.log), self.seat
        )


def tour(phone):
    """Put each of the page's states on screen in turn, and yield its name."""
    page, host = phone.page, Script(phone)
    click = lambda selector: page.locator(selector).first.click()  # noqa: E731
    tool = lambda number: click(f".bar > :nth-last-child({number})")  # noqa: E731

    def pick(names):
        for card in names.split():
            click(f".hand .{card}")

    phone.open()
    page.locator("[name=name]").fill(NAMES[0])
    yield "door"
    host.greeting = Reason.PASSWORD
    page.keyboard.press("Enter")
    page.locator("[name=password]").fill("secret")
    yield "password"
    host.greeting = None
    page.keyboard.press("Enter")
    phone.until("state.joined")
    players = host.table.players
    host.update(
        players=(players[0], replace(players[1], ready=True), replace(players[2], bot="hard"))
    )
    yield "lobby"
    click("summary")
    page.locator(".setting").last.scroll_into_view_if_needed()
    yield "settings"

    host.deal(0)
    host.update(events.Said("Bo", "", "liar"))
    yield "turn"
    pick("noodles soy ginger onion shrimp")
    yield "dish"
    page.keyboard.press("Escape")
    pick("soy")
    click(".actions .primary")
    yield "claim"
    host.claim("soy", "shrimp")
    yield "claimed"
    host.settle(3)
    host.update(events.Late(1, 3, 40))
    yield "caught"
    host.play(messages.EndTurn(0))
    pick("noodles shrimp")
    yield "keep"

    host.deal(1, ("noodles ginger shrimp", *HANDS[1:]))
    yield "waiting"
    host.claim("pork", "pork")
    yield "taste"
    for name, number in (("chat", 5), ("log", 3), ("rules", 2), ("menu", 1)):
        tool(number)
        yield name
    page.keyboard.press("Escape")
    host.settle(0)
    yield "honest"
    host.room = replace(host.room, requests=(SeatRequest("Zed", "Kai"),))
    host.update()
    tool(4)
    yield "hidden"
    tool(4)
    host.room = replace(host.room, requests=())
    host.update(pause=Pause("owner"))
    yield "paused"
    host.finish()
    yield "won"
    host.send(host.record)
    page.locator(".chart").wait_for()
    yield "recap"
    page.locator(".plate").scroll_into_view_if_needed()
    yield "bluffs"
    tool(1)
    click(".menu .row button")
    yield "question"
    page.keyboard.press("Escape")

    host.seat = None
    host.deal(4)
    away = replace(host.latest.view.players[4], connected=False, grace_ms=30_000)
    host.update(players=(*host.latest.view.players[:4], away))
    yield "watching"
    host.down = True
    host.socket.close()
    phone.until("state.link === 'offline'")
    yield "offline"
