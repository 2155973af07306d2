"""A table for the screen's tests: the real engine, a link that records, and a hand-set clock."""

from msgspec.structs import replace

from stirfry.client.model.sitting import Sitting
from stirfry.client.store.settings import Preferences
from stirfry.client.ui.frame import Frame
from stirfry.client.ui.ink import plain
from stirfry.client.ui.table.controls import Controls
from stirfry.client.ui.table.frame import paint
from stirfry.client.ui.table.layout import Layout, Look
from stirfry.client.ui.table.screen import TableScreen
from stirfry.client.ui.table.state import TableState
from stirfry.protocol.cards import DECK, Card, in_order, without
from stirfry.protocol.events import Turn
from stirfry.protocol.messages import Cook, DiscardPair, DiscardProtein, EndTurn
from stirfry.protocol.view import Phase, Room, Settings, Window
from stirfry.server import engine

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
    """Plays the host and the link for `seat`. `sent` holds what the screen asked for."""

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
        self.seat = seat
        self.time = 100.0
        self.online = True
        self.sent = []
        self.dealer = from_the_top
        self.sitting = Sitting(self)
        self.tell(Turn(active))

    def clock(self):
        return self.time

    def send(self, request):
        if self.online:
            self.sent.append(request)
        return self.online

    def tell(self, *events, **table):
        """An update that does not change the game."""
        self.table = replace(self.table, **table)
        (update,) = engine.observe(self.game, events, self.table, [self.seat])
        self.sitting.hear(replace(update, room=self.room))

    def change_room(self, **changes):
        self.room = replace(self.room, **changes)
        self.tell()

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


class Rig(Host):
    """The screen's state and picture, without Textual."""

    def __init__(self, *args, size=(80, 24), look=None, **kwargs):
        super().__init__(*args, **kwargs)
        self.layout, self.look = Layout(*size), look or Look(motion=False)
        self.state = TableState(self.sitting, self.clock)
        self.outside = []
        self.controls = Controls(self.state, self.outside.append)
        self.sitting.listeners += [self.state.hear, lambda notice: self.draw()]

    def draw(self):
        state = self.state
        state.tick()
        state.guard.drawn(state.view.rev if state.window_open else None, self.time)
        return paint(state, self.layout, self.look)

    @property
    def text(self):
        return "\n".join(map(plain, self.draw()))

    def wait(self, seconds):
        self.time += seconds
        self.draw()

    def press(self, *keys):
        for key in keys:
            if key == "ctrl+t":
                self.controls.answer(taste=True)
            else:
                self.controls.key(key)

    def click(self, words):
        """Click on the lowest place where these words are shown."""
        for row in reversed(self.draw()):
            for span in row:
                if words in span.text and span.tap:
                    return self.controls.click(span.tap)
        raise AssertionError(f"Nothing to click says {words!r}:\n{self.text}")


class TableApp(Frame):
    def __init__(self, host, **prefs):
        super().__init__(Preferences(**{"motion": False} | prefs))
        self.table = TableScreen(host.sitting, self.prefs, host.clock)
        self.posted = []
        self.bells = 0

    def on_mount(self):
        self.show(self.table)

    def on_table_screen_finished(self, message):
        self.posted.append(message)

    def on_table_screen_leaving(self, message):
        self.posted.append(message)

    def bell(self):
        self.bells += 1

    @property
    def text(self):
        """What the terminal shows, widgets included."""
        return "\n".join(strip.text for strip in self.screen._compositor.render_strips())
