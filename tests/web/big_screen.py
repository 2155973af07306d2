"""The big screen with a scripted host, and a tour of its scenes."""

import io

import zxingcpp
from msgspec.structs import replace
from PIL import Image

from stirfry.protocol import events, messages
from stirfry.protocol.cards import Card
from stirfry.protocol.evening import Award, Evening, Standing
from stirfry.protocol.refusals import Reason
from stirfry.protocol.review import Line
from stirfry.protocol.succession import Heir
from stirfry.protocol.view import PROGRAM, Nose, Pause, Phase, Waiting
from tests.web.browser import STOPPED_CLOCK, WAIT_LIMIT_MS, Phone
from tests.web.scenes import LONG_NAMES, Script, cards

ALIKE = ("Wolfgang Hammerstein", "Wolfgang Hammersmith", *LONG_NAMES[2:])
PARTY = (
    *ALIKE,
    "Maximiliana Oyelaran",
    "Bartholomew Kuznetso",
    "司徒小明最愛吃薑絲炒肉絲",
    "Anastasia Papadopoul",
    "Anastasia Papanikola",
    "Muhammad Abdurrahman",
    "Guadalupe Montenegro",
)
FEAST = "noodles soy ginger onion shrimp"
HANDS = (
    "noodles noodles soy mushrooms ginger onion shrimp",
    "noodles soy pork",
    "noodles mushrooms",
    "onion",
    "ginger",
)


class BigScreen(Phone):
    """The page at /tv, on a clock that only `wait` moves on."""

    def __init__(self, browser, port, size=(1280, 720), **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        super().__init__(browser, port, viewport=viewport, is_mobile=False, **options)
        self.page.add_init_script(STOPPED_CLOCK)

    def open(self, query=""):
        self.page.goto(f"{self.url}tv{query}")
        return self

    def wait(self, ms):
        self.page.evaluate(f"clock += {ms}")

    def hush(self):
        """Let time pass until all talk has gone."""
        self.until("!document.querySelector('[data-speaker]') || !(clock += 1000)")

    def shows(self, scene):
        self.page.locator(f"main[data-scene^='{scene}']").wait_for()
        return scene

    def until(self, condition):
        self.page.evaluate(
            f"""async () => {{
                const {{ state }} = await import("/tv/state.js");
                for (let waited = 0; !(state.screen && ({condition})); waited += 20) {{
                    if (waited > {WAIT_LIMIT_MS}) throw Error(JSON.stringify(state));
                    await new Promise(again => setTimeout(again, 20));
                }}
            }}"""
        )


def codes(screen):
    """The text of each QR code that can be read from a picture of the screen."""
    screen.page.locator(".qr").evaluate_all("all => Promise.all(all.map(one => one.decode()))")
    picture = Image.open(io.BytesIO(screen.page.screenshot()))
    return [code.text for code in zxingcpp.read_barcodes(picture)]


def standings(names, wins):
    """`wins` begins with the most. Equal wins are given equal points, and so share a place."""
    return tuple(
        Standing(name, wins.index(won) + 1, won, 4, 96 + 30 * won)
        for name, won in zip(names, wins, strict=True)
    )


class Show(Script):
    """Plays the host for a big screen."""

    def __init__(self, screen, names=ALIKE):
        super().__init__(screen, names)
        self.seat = None
        self.latest = messages.Update(self.table, ())
        self.room = replace(self.room, you="", addresses=("192.168.1.23",), web_port=18080)

    def sum_up(self, wins, match=0, winners=()):
        awards = (
            Award("liar", self.names[:1], 7),
            Award("taster", self.names[:3], 5),
            Award("dish", self.names[1:2], 24, cards(FEAST)),
            Award("quick", self.names[3:4], 390),
        )
        self.room = replace(
            self.room,
            settings=replace(self.room.settings, match=match),
            evening=Evening(standings(self.names, wins), awards),
            match_winners=winners,
        )

    def crowd(self, names):
        """The five after the players are up next, and everyone else waits. Each has a look."""
        self.room = replace(
            self.room,
            up_next=names[5:10],
            waiting=tuple(Waiting(name, 1) for name in (*names[10:], *names[:5])),
            queue=names[5:],
            audience=tuple(Nose(name, 12 - n, 2 + n) for n, name in enumerate(names[:4:-1])),
            looks={name: look for look, name in enumerate(names)},
        )

    def lock(self, locked):
        self.change_room(settings=replace(self.room.settings, locked=locked))

    def fall_silent(self):
        """Hang up, and then fail the screen's first try to come back."""
        self.down = True
        for _ in range(2):
            self.heard.clear()
            self.socket.close()
            self.last("hello")

    def taste(self, seat, ms, *late, then=()):
        """Settle the claim with a race. Each of `late` is a loser's seat and margin."""
        update = self.update
        self.update = lambda *happened: update(
            *(replace(e, ms=ms) if isinstance(e, events.Tasted) else e for e in happened),
            *(events.Late(loser, seat, margin) for loser, margin in late),
            *then,
        )
        self.settle(seat)
        self.update = update

    def win(self, revealed=True, then=(), holders=()):
        """Seat 0 gets two bluffs through, and cooks the last dish."""
        self.log = []
        self.deal(0, ("noodles noodles soy mushrooms chicken", "pork", "", "", ""), (38,) * 5)
        self.play(messages.DiscardPair(0, cards("noodles mushrooms")))
        self.settle()
        self.claim("chicken", "pork")
        self.settle()
        self.phone.wait(1000)
        self.play(messages.Cook(0, cards(FEAST)))
        log = self.log if revealed else [e for e in self.log if not isinstance(e, events.Secret)]
        result = self.game.scores, self.game.winners, revealed, (*log, *then)
        self.record = messages.Record("game", self.names, 50, (), *result, holders=holders)
        self.send(self.record)
        turning_point = Line("turning_wrong_taste", seat=1, turn=12, number=18, other=61)
        self.wait_for(lambda: self.questions)
        self.send(messages.Reviewed("game", turning_point))


def tour(screen, names=ALIKE):
    """Put each scene on the screen in turn, and yield its name."""
    host = Show(screen, names)
    host.greeting = Reason.PASSWORD
    screen.open()
    yield screen.shows("door")
    host.greeting = None
    screen.page.locator("input").fill("secret")
    screen.page.keyboard.press("Enter")
    screen.shows("lobby")
    first, second, third, fourth = host.table.players[:4]
    host.room = replace(host.room, watching=2, watchers=("Fay", "Gus"))
    bots = replace(third, bot="hard"), replace(fourth, bot=PROGRAM)
    host.update(players=(first, replace(second, ready=True), *bots))
    yield "lobby"
    host.lock(True)
    yield "locked"
    host.lock(False)

    host.room = replace(host.room, watching=0, watchers=())
    host.sum_up((2, 1, 1, 0, 0), match=3)
    host.deal(0, HANDS)
    chatter = "I have never told a lie in my life, and I am not going to begin with a shrimp."
    host.update(*(events.Said(name, chatter) for name in (*names, "Fay")))
    yield screen.shows("turn")
    screen.hush()
    host.claim("soy", "shrimp")
    window = replace(host.latest.view.window, waiting=(1, 3, 4), passed=(2,))
    host.update(events.Said(names[0], "", "trust"), window=window)
    yield screen.shows("claim")
    screen.hush()
    host.taste(3, 620, (1, 40), (4, 310))
    yield screen.shows("lie")
    host.deal(0, HANDS)
    host.play(messages.DiscardPair(0, (Card.NOODLES,) * 2))
    screen.wait(4000)
    screen.page.locator(".urgent").wait_for()
    yield "pair"
    host.taste(1, 930, (2, 120))
    line = "That was the worst shrimp that I ever had to taste."
    host.update(*(events.Said(names[seat], line) for seat in (1, 3)))
    yield screen.shows("honest")
    screen.hush()
    host.deal(0, HANDS)
    host.claim("soy", "pork")
    host.settle()
    yield screen.shows("untasted")
    host.deal(0, HANDS)
    host.play(messages.Cook(0, cards(FEAST)))
    yield screen.shows("dish")
    for seat in range(1, len(names)):
        host.change_player(seat, connected=False)
    host.update(pause=Pause("moved", 30_000))
    yield screen.shows("pause")

    host.win()
    yield screen.shows("win")
    screen.wait(8000)
    yield screen.shows("bluff")
    screen.wait(10000)
    yield screen.shows("turning_point")
    screen.wait(6000)
    host.update(phase=Phase.OVER)
    yield screen.shows("standings")
    crowd = [f"{name[:17]} {number}" for number, name in enumerate(names * 3)]
    host.change_room(evening=Evening(standings(crowd, range(15, 0, -1))))
    screen.page.locator(".counter").wait_for(state="detached")
    yield "crowd"
    host.sum_up((3, 2, 1, 1, 0), match=3, winners=names[:1])
    host.update()
    yield screen.shows("podium")
    host.sum_up((1, 1, 1, 1, 1))
    host.update()
    host.refuse(Reason.CLOSED)
    screen.until("state.link === 'closed'")
    yield "closed"
    host.greeting = Reason.LOCKED
    host.socket.close()
    yield screen.shows("refused")
    host.greeting = None
    host.socket.close()
    screen.until("state.link === 'online'")
    heirs = (Heir(name, "192.168.100.200", 18018, 18080, "") for name in names)
    host.change_room(heirs=tuple(heirs))
    host.fall_silent()
    screen.wait(100_000)
    screen.page.get_by_role("link").first.wait_for()
    yield "lost"


def party(screen, names=PARTY):
    """Like `tour`, with twelve people. The first five play, and the next five are up next."""
    host = Show(screen, names[:5])
    host.crowd(names)
    screen.open()
    yield screen.shows("lobby")
    host.sum_up((2, 1, 1, 0, 0), match=5)
    host.deal(0, HANDS)
    host.update(*(events.Said(name, "Who ate all of my shrimp?") for name in names[2:7]))
    yield screen.shows("turn")
    screen.hush()
    host.claim("soy", "chicken")
    yield screen.shows("claim")
    host.taste(3, 620, (1, 40), (4, 310), then=[events.Guessed(7, 2, honest=False)])
    yield screen.shows("lie")
    host.deal(0, HANDS)
    host.play(messages.DiscardPair(0, (Card.NOODLES,) * 2))
    screen.shows("claim")
    yield "pair"
    host.taste(3, 930, (2, 120), then=[events.Guessed(3, 4, honest=True)])
    yield screen.shows("honest")
    host.deal(0, HANDS)
    host.play(messages.DiscardPair(0, cards("soy onion")))
    host.settle()
    yield screen.shows("untasted")
    host.deal(0, HANDS)
    host.play(messages.Cook(0, cards(FEAST)))
    yield screen.shows("dish")
    for seat in range(1, 5):
        host.change_player(seat, connected=False, grace_ms=30_000)
    host.update(events.Turn(3), active=3)
    screen.wait(7000)
    screen.shows("turn")
    yield "away"
    host.update(pause=Pause("moved", 30_000))
    yield screen.shows("pause")
    host.win()
    yield screen.shows("win")
    screen.wait(8000)
    yield screen.shows("bluff")
    screen.wait(10000)
    yield screen.shows("turning_point")
    screen.wait(6000)
    screen.shows("standings")
    yield "five"
    awards = *host.room.evening.awards, Award("nose", names[9:11], 12)
    host.change_room(evening=Evening(standings(names, (4, 3, 2, 2, *[1] * 4, *[0] * 4)), awards))
    screen.page.locator(".counter").wait_for(state="detached")
    yield "twelve"
    host.change_room(match_winners=names[:1])
    yield screen.shows("podium")
