"""Step through a finished game, with every card that its record knows shown face up."""

from collections import Counter
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup
from textual.content import Content
from textual.widgets import Static

from stirfry.client.model.keys import Key, Place
from stirfry.client.model.table import TableModel
from stirfry.client.present.blocks import Holding
from stirfry.client.present.replay import Frame, Replay
from stirfry.client.present.situation import NO_VIEW, Situation
from stirfry.client.text import game
from stirfry.client.text.cells import pad, wrap
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.names import short_name
from stirfry.client.ui import art
from stirfry.client.ui.messages import Judged, judge
from stirfry.client.ui.screens.base import WIDE, Page
from stirfry.client.ui.theme import SEAT_COLOURS, look_of
from stirfry.client.ui.widgets.controls import Caption, KeyButton, Panel, Paragraph, Prose
from stirfry.client.ui.widgets.faces import face, faces
from stirfry.client.ui.widgets.pictures import beside
from stirfry.protocol.messages import Record
from stirfry.protocol.page import Jump
from stirfry.protocol.text import NAME_LENGTH
from stirfry.protocol.view import Room, Settings

SCENE = 70  # The cells inside the narrowest frame that the scene gets.
HISTORY = 30  # This is more events than any window shows.


class History(Prose):
    """As at the table, the latest line is at the bottom, and the oldest leave by the top."""

    def render(self) -> Content:
        width, height = self.size
        return art.stacked([*[Content()] * height, *self.rows(width)][-height:])


class ReplayScreen(Page):
    HEADING = N_("Replay")
    AUTO_FOCUS = "#next"
    PLACE = Place.REPLAY
    ESC_CAN_QUIT = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
        Binding("pageup", "step(-4)"),
        Binding("pagedown", "step(4)"),
        Binding("up", "jump('last_turn')", priority=True),
        Binding("down", "jump('next_turn')", priority=True),
        Binding(Key.BLUFF.bound, "jump('bluff')", priority=True),
        Binding("home", "step(-1000000)"),
        Binding("end", "step(1000000)"),
    ]

    def __init__(self, table: TableModel, record: Record, at: int = 0) -> None:
        """It opens at the event with the index `at`."""
        super().__init__(table)
        self.replay = Replay(record, at)
        self._now = Situation(NO_VIEW, Room(Settings()), name_cells=2 * NAME_LENGTH)

    def body(self) -> ComposeResult:
        yield Panel("", Static(), id="hands")
        with Container(id="below"):
            yield Panel(_("History"), History(classes="muted"), id="history")
            yield Panel("", Static(id="cards"), Static(id="sentence"), id="scene")
        yield Caption(id="timeline")
        with HorizontalGroup(classes="buttons actions"):
            yield KeyButton(_("↑ Turn"), action="screen.jump('last_turn')", id="last-turn")
            yield KeyButton(_("← Step"), action="screen.step(-1)", id="last")
            yield KeyButton(_("Step →"), action="screen.step(1)", id="next")
            yield KeyButton(_("Turn ↓"), action="screen.jump('next_turn')", id="next-turn")
            for label, key, action in (
                (_("Bluff"), Key.BLUFF, "screen.jump('bluff')"),
                (_("Mistake"), Key.NEXT, "screen.jump('mistake')"),
                (_("Your games"), Key.GAMES, "app.games"),
            ):
                yield KeyButton(label, key, about=_(key.meaning), action=action, id=key.name)
            yield KeyButton(_("Close"), action="screen.back", id="close")

    def hint(self) -> str:
        keys = _("Left and Right step through the game; Up and Down go by turns.")
        return self.replay.caveat or keys

    def on_mount(self) -> None:
        judge(self, self.replay.record)

    def on_judged(self, judged: Judged) -> None:
        self.replay.review = judged.study.review
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def action_step(self, steps: int) -> None:
        self.replay.move(steps)
        self.redraw()

    def action_jump(self, to: Jump) -> None:
        self.replay.jump(to)
        self.redraw()

    def redraw(self) -> None:
        replay, frame = self.replay, self.replay.frame(self._now)
        (width, height), seats = self.app.size, len(frame.hands)
        pictured = width >= WIDE and height >= 5 * seats + 15
        room = height - (5 if pictured else 1) * seats - 8  # The rows left for the scene.
        hands = self.query_one("#hands")
        hands.border_title, hands.border_subtitle = frame.heading, frame.progress
        rows = (self._hand(hand, pictured) for hand in frame.hands)
        hands.query_one(Static).update(Content("\n").join(rows))
        self._draw_scene(frame, room, large=width >= WIDE and room >= 10)
        self._draw_timeline(min(width, self.query_one("#body").size.width or width) - 2)
        earlier = range(max(replay.place - HISTORY, 0), replay.place)
        self.query_one(History).show(list(map(self._told, earlier)))
        self.query("#BLUFF").set(display=bool(replay.stops("bluff")))
        self.query("#NEXT").set(display=bool(replay.mistakes))

    def _told(self, place: int) -> Paragraph:
        text = self.replay.told(self._now, place)
        is_mistake = self.replay.steps[place].index in self.replay.mistakes
        return Paragraph(f"✗ {text}", "$bad") if is_mistake else Paragraph(text)

    def _draw_timeline(self, width: int) -> None:
        def column(place: int) -> int:
            return place * (width - 1) // max(len(self.replay.steps) - 1, 1)

        here = column(self.replay.place)
        line = [("━", "$gold") if x < here else ("─", "$line") for x in range(width)]
        for place in self.replay.stops("mistake"):
            line[column(place)] = "✗", "bold $bad"
        line[here] = "●", "bold $flame"
        self.query_one("#timeline", Caption).show(Content.assemble(*line))

    def _draw_scene(self, frame: Frame, room: int, large: bool) -> None:
        """Show the event's cards. At an explained mistake, show the hand that was held instead."""
        simple = look_of(self).simple
        cards = [face(card, simple, large) for card in (*frame.cards, *[None] * frame.face_down)]
        told = Content.assemble((frame.verdict and f"{frame.verdict} ", "$bad"), frame.text)
        if frame.why:
            rows = wrap(game.one_line(*frame.why), SCENE)
            told, large = art.stacked(list(map(Content, rows))), False
            cards = faces(frame.held, simple) if room >= 5 + len(rows) else []
        self.query_one("#cards", Static).update(beside(cards[: 5 if large else 7], air=0))
        self.query_one("#sentence", Static).update(told)
        scene = self.query_one("#scene")
        scene.border_title = Content(frame.mistake and f"✗ {frame.mistake}")
        scene.set_class(bool(frame.mistake), "-mistake")

    def _hand(self, hand: Holding, pictured: bool) -> Content:
        name = short_name("".join(hand.name), 12, self.replay.record.names)
        head = Content.assemble(
            ("▸ " if hand.active else "  ", "bold $flame"),
            (pad(name, 12), f"bold ${SEAT_COLOURS[hand.colour]}"),
            (f"{hand.score:>4}  ", "bold"),
        )
        if pictured:
            cards = faces((*hand.cards, *[None] * hand.face_down), look_of(self).simple)
            air = Content(" " * head.cell_length)
            return beside([Content("\n").join([air, air, head, air, air]), *cards], air=0)
        chips = [
            Content.styled(
                f" {game.card_name(card, short=True)}{f' ×{n}' if n > 1 else ''} ",
                f"bold ${card} on $panel",
            )
            for card, n in Counter(hand.cards).items()
        ]
        return head + Content(" ").join(
            chips + [Content.styled("▒▒", "$back")] * min(hand.face_down, 12)
        )
