"""Step through a finished game, with every card that its record knows shown face up."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup
from textual.content import Content
from textual.reactive import var
from textual.widgets import Static

from stirfry.client.model.keys import Key, Place
from stirfry.client.model.table import TableModel
from stirfry.client.text import game, review
from stirfry.client.text.cells import pad, wrap
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.names import short_name
from stirfry.client.ui import art
from stirfry.client.ui.messages import Judge, Judged
from stirfry.client.ui.screens.base import WIDE, Page
from stirfry.client.ui.theme import SEAT_COLOURS, look_of
from stirfry.client.ui.widgets.controls import Caption, KeyButton, Panel, Paragraph, Prose
from stirfry.client.ui.widgets.faces import face, faces
from stirfry.client.ui.widgets.pictures import beside
from stirfry.protocol import events, history
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.history import Moment
from stirfry.protocol.messages import Record
from stirfry.protocol.review import Line, Mistake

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
        Binding("up", "turn(-1)", priority=True),
        Binding("down", "turn(1)", priority=True),
        Binding(Key.BLUFF.bound, "bluff", priority=True),
        Binding("home", "step(-1000000)"),
        Binding("end", "step(1000000)"),
    ]
    place = var(0, init=False)

    def __init__(self, table: TableModel, record: Record, at: int = 0) -> None:
        """It opens at the event with the index `at`."""
        super().__init__(table)
        self.record = record
        self.moments = history.steps(record)
        earlier = sum(moment.index < at for moment in self.moments)
        self.set_reactive(ReplayScreen.place, self.validate_place(earlier))
        self._costs: dict[int, float] = {}  # The cost of each mistake, by the index of its event.
        self._explained: dict[int, Mistake] = {}

    def body(self) -> ComposeResult:
        yield Panel("", Static(), id="hands")
        with Container(id="below"):
            yield Panel(_("History"), History(classes="muted"), id="history")
            yield Panel("", Static(id="cards"), Static(id="sentence"), id="scene")
        yield Caption(id="timeline")
        with HorizontalGroup(classes="buttons actions"):
            yield KeyButton(_("↑ Turn"), action="screen.turn(-1)", id="last-turn")
            yield KeyButton(_("← Step"), action="screen.step(-1)", id="last")
            yield KeyButton(_("Step →"), action="screen.step(1)", id="next")
            yield KeyButton(_("Turn ↓"), action="screen.turn(1)", id="next-turn")
            for label, key, action in (
                (_("Bluff"), Key.BLUFF, "screen.bluff"),
                (_("Mistake"), Key.NEXT, "screen.mistake"),
                (_("Your games"), Key.GAMES, "app.games"),
            ):
                yield KeyButton(label, key, about=_(key.meaning), action=action, id=key.name)
            yield KeyButton(_("Close"), action="screen.back", id="close")

    def hint(self) -> str:
        if history.is_cut_short(self.record):
            return _("This game was too long to keep whole: it skips to the result.")
        if history.changed_host(self.record):
            return _("This game changed host: only the cards that you saw are face up.")
        if not self.record.revealed:
            return _("This table kept its secrets: only the cards that you saw are face up.")
        return _("Left and Right step through the game; Up and Down go by turns.")

    def on_mount(self) -> None:
        self.post_message(Judge(self, [self.record]))

    def on_judged(self, judged: Judged) -> None:
        self._costs = {each.event: each.cost for each in judged.review.decisions if each.mistake}
        self._explained = {each.event: each for each in judged.review.mistakes}
        self.redraw()

    def validate_place(self, place: int) -> int:
        return max(0, min(place, len(self.moments) - 1))

    def watch_place(self) -> None:
        self.tell("")
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.place += 1

    def on_mouse_scroll_up(self) -> None:
        self.place -= 1

    def action_step(self, steps: int) -> None:
        self.place += steps

    def action_turn(self, step: int) -> None:
        if not self._seek(step, lambda moment: isinstance(moment.event, events.Turn)):
            self.place += step * len(self.moments)

    def action_bluff(self) -> None:
        if not self._seek(1, lambda moment: _shows_lie(moment.event)):
            self.tell(_("No more bluffs after this."))

    def action_mistake(self) -> None:
        if not self._seek(1, lambda moment: moment.index in self._costs):
            self.tell(_("No more mistakes after this."))

    def _seek(self, step: int, wanted: Callable[[Moment], bool]) -> bool:
        places = range(self.place + step, len(self.moments) if step > 0 else -1, step)
        found = next((place for place in places if wanted(self.moments[place])), None)
        self.place = self.place if found is None else found
        return found is not None

    def redraw(self) -> None:
        moment, names = self.moments[self.place], self.record.names
        width, height = self.app.size
        pictured = width >= WIDE and height >= 5 * len(names) + 15
        room = height - (5 if pictured else 1) * len(names) - 8  # The rows left for the scene.
        hands = self.query_one("#hands")
        hands.border_title = _("Turn {turn} of {turns}").format(
            turn=moment.turn, turns=self.moments[-1].turn
        )
        rows = (self._hand(moment, seat, pictured) for seat in range(len(names)))
        hands.query_one(Static).update(Content("\n").join(rows))
        hands.border_subtitle = f"{self.place + 1}/{len(self.moments)}"
        self._draw_scene(moment, room, large=width >= WIDE and room >= 10)
        self._draw_timeline(min(width, self.query_one("#body").size.width or width) - 2)
        earlier = self.moments[max(self.place - HISTORY, 0) : self.place]
        self.query_one(History).show(list(map(self._told, earlier)))
        self.query("#NEXT").set(display=bool(self._costs))

    def _told(self, moment: Moment) -> Paragraph:
        text = game.sentence(moment.event, self.record.names)
        return Paragraph(f"✗ {text}", "$bad") if moment.index in self._costs else Paragraph(text)

    def _draw_timeline(self, width: int) -> None:
        def column(place: int) -> int:
            return place * (width - 1) // max(len(self.moments) - 1, 1)

        here = column(self.place)
        line = [("━", "$gold") if x < here else ("─", "$line") for x in range(width)]
        for place, moment in enumerate(self.moments):
            if moment.index in self._costs:
                line[column(place)] = "✗", "bold $bad"
        line[here] = "●", "bold $flame"
        self.query_one("#timeline", Caption).show(Content.assemble(*line))

    def _draw_scene(self, moment: Moment, room: int, large: bool) -> None:
        """Show the event's cards. At an explained mistake, show the hand that was held instead."""
        names, simple = self.record.names, look_of(self).simple
        cards = [face(card, simple, large) for card in _cards_of(moment.event)]
        verdict = _("A bluff!") + " " if _shows_lie(moment.event) else ""
        told = Content.assemble((verdict, "$bad"), game.sentence(moment.event, names))
        if mistake := self._explained.get(moment.index):
            rows = wrap(" ".join(review.sentences(mistake.lines, names)), SCENE)
            told, large = art.stacked(list(map(Content, rows))), False
            cards = faces(mistake.hand, simple) if room >= 5 + len(rows) else []
        self.query_one("#cards", Static).update(beside(cards[: 5 if large else 7], air=0))
        self.query_one("#sentence", Static).update(told)
        scene, cost = self.query_one("#scene"), self._costs.get(moment.index)
        heading = Line("heading", turn=moment.turn, number=round(cost or 0))
        scene.border_title = Content("" if cost is None else f"✗ {review.sentence(heading, names)}")
        scene.set_class(cost is not None, "-mistake")

    def _hand(self, moment: Moment, seat: int, pictured: bool) -> Content:
        hand, names = moment.hands[seat], self.record.names
        head = Content.assemble(
            ("▸ " if seat == moment.active else "  ", "bold $flame"),
            (pad(short_name(names[seat], 12, names), 12), f"bold ${SEAT_COLOURS[seat]}"),
            (f"{moment.scores[seat]:>4}  ", "bold"),
        )
        if pictured:
            cards = faces((*hand.seen, *[None] * hand.hidden), look_of(self).simple)
            air = Content(" " * head.cell_length)
            return beside([Content("\n").join([air, air, head, air, air]), *cards], air=0)
        chips = [
            Content.styled(
                f" {game.card_name(card, short=True)}{f' ×{n}' if n > 1 else ''} ",
                f"bold ${card} on $panel",
            )
            for card, n in Counter(hand.seen).items()
        ]
        return head + Content(" ").join(
            chips + [Content.styled("▒▒", "$back")] * min(hand.hidden, 12)
        )


def _cards_of(event: events.Event) -> Sequence[Card | None]:
    """Return the event's cards, with None for each one that the record does not know."""
    cards: Sequence[Card | None] | None = getattr(event, "cards", ())
    if cards is None:
        claimed = 2 if getattr(event, "claim", None) is Claim.PAIR else 1
        return [None] * getattr(event, "count", claimed)
    return cards


def _shows_lie(event: events.Event) -> bool:
    return history.is_lie(event) or (isinstance(event, events.Tasted) and not event.honest)
