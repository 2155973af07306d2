"""A table for the screen's tests: the real engine, a link that records, and a hand-set clock."""

import asyncio
from contextlib import asynccontextmanager

from msgspec.structs import replace
from textual.events import Key

from stirfry.client.model.controls import Controls
from stirfry.client.model.play import Play
from stirfry.client.model.table import TableModel
from stirfry.client.store.settings import Preferences
from stirfry.client.text import i18n
from stirfry.client.text.cells import cells
from stirfry.client.ui.app import StirFry
from stirfry.client.ui.screens.table import TableScreen
from stirfry.protocol.cards import DECK, Card, in_order, without
from stirfry.protocol.evening import Evening, Standing
from stirfry.protocol.events import Turn
from stirfry.protocol.messages import AskHint, Cook, DiscardPair, DiscardProtein, EndTurn, Shown
from stirfry.protocol.view import Phase, Room, Settings, Window
from stirfry.server import engine
from tests.client.rig import User

NAMES = ("Mei", "Bo", "Ana", "小林", "Kai")
THREE = ("noodles ginger pork", "noodles soy soy onion shrimp", "noodles mushrooms chicken")
FIVE = ("noodles ginger pork", "noodles soy onion shrimp", "noodles soy mushrooms", "onion soy", "")
TWELVE = (
    "noodles noodles noodles soy soy mushrooms mushrooms ginger onion chicken pork shrimp",
    "noodles soy",
    "ginger",
    "",
    "",
)


def cards(text):
    return in_order(Card(word) for word in text.split())


def from_the_top(deck, count):
    return deck[:count]


class Host:
    """Plays the host and the link for `seat`. `sent` holds what the screen asked for.

    Its reports that a claim is on screen go to `shown`, and its requests for a hint to `hints`.
    """

    def __init__(
        self, hands=THREE, active=0, seat=0, names=NAMES, scores=(21, 38, 17, 26, 3), **game
    ):
        hands = tuple(map(cards, hands))
        seats = len(hands)
        self.game = engine.Game(
            50,
            (),
            Phase.ACT,
            active,
            hands,
            scores[:seats],
            (0,) * seats,
            without(DECK, sum(hands, ())),
        )
        self.game = replace(self.game, **game)
        self.table = replace(engine.plain_view(names[:seats]), owner=0, rev=1)
        self.room = Room(Settings(), you="Zoe" if seat is None else names[seat], wins=(0,) * seats)
        self.room = replace(self.room, owner=names[0])
        self.seat = seat
        self.time = 100.0
        self.online = True
        self.sent, self.shown, self.hints = [], [], []
        self.dealer = from_the_top
        self.model = TableModel()
        self.listeners = []
        self.tell(Turn(active))

    def clock(self):
        return self.time

    def send(self, request):
        if self.online:
            {Shown: self.shown, AskHint: self.hints}.get(type(request), self.sent).append(request)
        return self.online

    def hear(self, notice):
        self.model.hear(notice)
        for listener in self.listeners:
            listener(notice)

    def tell(self, *events, **table):
        """An update that does not change the game."""
        self.table = replace(self.table, **table)
        (update,) = engine.observe(self.game, events, self.table, [self.seat])
        self.hear(replace(update, room=self.room))

    def view_of(self, seat):
        (update,) = engine.observe(self.game, (), self.table, [seat])
        return update.view

    def change_room(self, **changes):
        self.room = replace(self.room, **changes)
        self.tell()

    def set_wins(self, *wins):
        lines = (
            Standing(p.name, 1, n, n, 0) for p, n in zip(self.table.players, wins, strict=True)
        )
        self.change_room(evening=Evening(tuple(lines)))

    def change_player(self, seat, **changes):
        players = list(self.table.players)
        players[seat] = replace(players[seat], **changes)
        self.tell(players=tuple(players))

    def play(self, move=None):
        """Make the active player's move: by default, the last that the screen sent."""
        self._step(engine.play(self.game, self.game.active, move or self.sent[-1], self.dealer))

    def claim(self, held, claim="pair"):
        held = cards(held)
        self.play(
            DiscardPair(0, held) if claim == "pair" else DiscardProtein(0, *held, Card(claim))
        )

    def cook(self, dish):
        self.play(Cook(0, cards(dish)))

    def end_turn(self):
        self.play(EndTurn(0))

    def close(self, taster=None):
        self._step(engine.close_window(self.game, taster, self.dealer))

    def _step(self, step):
        self.game, events = step
        window = self.game.claim and Window(self.game.claim, 6000, engine.tasters(self.game))
        self.tell(*events, rev=self.table.rev + 1, window=window)


async def drawn(app):
    """Wait until keys and updates are on screen. A change of size takes a second frame.

    `Pilot.pause` would do, but its message to every widget costs more than the frame.
    """
    for _frame in range(2):
        for _hop in range(12):  # This gives messages the time to bubble.
            await asyncio.sleep(0)
        done, screens = asyncio.Event(), app.screen_stack
        app.call_after_refresh(done.set)  # The call is lost if the screen goes.
        while not done.is_set() and app.return_code is None and app.screen_stack == screens:
            await asyncio.sleep(0.001)


async def click_card(user, card):
    x, y, width, _height = user.app.screen.lower.region
    await user.pilot.click(offset=(x + int((list(Card).index(card) + 0.5) * width / 8), y + 4))


class TableApp(StirFry):
    """Stays at the table, and notes what would have taken it away."""

    def __init__(self, prefs):
        super().__init__(prefs)
        self.went, self.bells = [], 0
        self.table = Host().model

    def on_mount(self):
        self.table_screen = TableScreen(Play(self.table))
        self.show(self.table_screen)

    def seat(self, host):
        """Begin afresh on the same widgets, as mounting them takes longer than most tests do."""
        vars(self.table).update(vars(host.model))
        self.link, host.model, screen = host, self.table, self.table_screen
        vars(screen.play).update(vars(Play(self.table, host.clock)))
        screen.controls = Controls(screen.play, screen._send, screen._carry_out)
        screen.chat.value = ""
        screen.set_focus(None)
        screen.on_mount()
        self.clear_notifications()
        self.went, self.bells = [], 0
        host.listeners.append(screen.hear)

    def game_seen(self):
        self.went.append("recap")

    def action_carry_on(self):
        self.went.append("carry on")

    def bell(self):
        self.bells += self.prefs.sound


class Rig(Host):
    """The host, and a player at the real screen."""

    stirred = True  # Something has happened that may not be drawn yet.

    def hear(self, notice):
        self.stirred = True
        super().hear(notice)

    @property
    def screen(self):
        return self.app.table_screen

    @property
    def state(self):
        return self.screen.play

    async def settle(self):
        if self.stirred:
            self.stirred = False
            await drawn(self.app)

    async def text(self):
        await self.settle()
        return self.user.text

    async def note(self):
        return (await self.text()).splitlines()[self.screen.query_one("NoteBar").region.y]

    async def wait(self, seconds):
        await self.settle()
        self.time += seconds
        self.screen.redraw()
        self.stirred = True

    async def press(self, *keys):
        """Press the keys in one burst, which is how a screen is most easily confused."""
        await self.settle()
        for key in keys:
            name = {" ": "space", "/": "slash", "?": "question_mark", "'": "apostrophe"}.get(
                key, key
            )
            self.app.post_message(
                Key(name, " " if name == "space" else key if len(key) == 1 else None)
            )
        self.stirred = True
        await self.settle()

    async def click(self, words):
        """Click on the lowest place where these words are shown."""
        rows = (await self.text()).splitlines()
        y = max(y for y, row in enumerate(rows) if words in row)
        await self.pilot.click(offset=(cells(rows[y].partition(words)[0]), y))
        self.stirred = True
        await self.settle()


@asynccontextmanager
async def at_table(size=(80, 24), **prefs):
    app = TableApp(Preferences(**prefs))
    async with app.run_test(size=size, notifications=True) as pilot:
        user = User(app, pilot)
        await user.see("STIR FRY")
        app.drawn_in = i18n.language()
        yield user


async def sit_down(user, *args, size=(80, 24), motion=False, **game):
    rig = Rig(*args, **game)
    rig.user, rig.app, rig.pilot = user, user.app, user.pilot
    if rig.app.size != size:
        await rig.pilot.resize_terminal(*size)
    while rig.app.screen is not rig.screen:
        await rig.app.pop_screen()
    rig.app.animation_level = "full" if motion else "none"
    rig.app.seat(rig)
    if rig.app.drawn_in != i18n.language():
        rig.app.drawn_in = i18n.language()
        await rig.screen.restyle()
    await rig.settle()
    return rig
