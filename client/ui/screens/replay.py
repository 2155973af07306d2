"""A finished game, step by step, with every card that its record knows face up."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup
from textual.content import Content
from textual.reactive import var
from textual.widgets import Static

from stirfry.client.model.table import TableModel
from stirfry.client.text import game
from stirfry.client.text.cells import pad
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.names import short_name
from stirfry.client.ui import art
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.theme import SEAT_COLOURS, look_of
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Paragraph, Prose
from stirfry.client.ui.widgets.pictures import beside
from stirfry.protocol import events, history
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.history import Moment
from stirfry.protocol.messages import Record

HISTORY = 30  # Events: more than any window shows.


class ReplayScreen(Page):
    HEADING = N_("Replay")
    AUTO_FOCUS = "#next"
    KEYS = (
        (N_("Left, Right"), N_("One step back or on. The mouse wheel does it too.")),
        (N_("Up, Down"), N_("One turn back or on.")),
        ("Home End", N_("The deal, or the end.")),
        ("B", N_("The next bluff.")),
        ("G", N_("List your other games.")),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
        Binding("pageup", "step(-4)"),
        Binding("pagedown", "step(4)"),
        Binding("up", "turn(-1)", priority=True),
        Binding("down", "turn(1)", priority=True),
        Binding("home", "step(-1000000)"),
        Binding("end", "step(1000000)"),
    ]
    place = var(0, init=False)

    def __init__(self, table: TableModel, record: Record) -> None:
        super().__init__(table)
        self.record = record
        self.moments = history.steps(record)

    def body(self) -> ComposeResult:
        yield Panel("", Static(), id="hands")
        with Container(id="below"):
            yield Panel("", Static(id="cards"), Static(id="sentence"), id="scene")
            yield Panel(_("History"), Prose(classes="muted"), id="history")
        with HorizontalGroup(classes="buttons actions"):
            yield KeyButton(_("↑ Turn"), action="screen.turn(-1)", id="last-turn")
            yield KeyButton(_("← Step"), action="screen.step(-1)", id="last")
            yield KeyButton(_("Step →"), action="screen.step(1)", id="next")
            yield KeyButton(_("Turn ↓"), action="screen.turn(1)", id="next-turn")
            yield KeyButton(_("Next bluff"), "b", action="screen.bluff", id="bluff")
            yield KeyButton(_("Other games"), "g", action="app.games", id="games")
            yield KeyButton(_("Close"), action="screen.back", id="close")

    def hint(self) -> str:
        if history.is_cut_short(self.record):
            return _("This game was too long to keep whole: it skips to the result.")
        if history.has_moved(self.record):
            return _("The table moved in this game: only the cards that you saw are face up.")
        if not self.record.revealed:
            return _("This table kept its secrets: only the cards that you saw are face up.")
        return _("Left and Right step through the game; Up and Down go by turns.")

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
        if not self._seek(step, lambda event: isinstance(event, events.Turn)):
            self.place += step * len(self.moments)

    def action_bluff(self) -> None:
        if not self._seek(1, _shows_lie):
            self.tell(_("No more bluffs after this."))

    def action_back(self) -> None:
        self.close()

    def _seek(self, step: int, wanted: Callable[[events.Event], bool]) -> bool:
        places = range(self.place + step, len(self.moments) if step > 0 else -1, step)
        found = next((place for place in places if wanted(self.moments[place].event)), None)
        self.place = self.place if found is None else found
        return found is not None

    def redraw(self) -> None:
        moment, names = self.moments[self.place], self.record.names
        width, height = self.app.size
        pictured = width >= 114 and height >= 5 * len(names) + 14
        large = width >= 114 and height - (5 if pictured else 1) * len(names) >= 17
        hands = self.query_one("#hands")
        hands.border_title = _("Turn {turn} of {turns}").format(
            turn=moment.turn, turns=self.moments[-1].turn
        )
        rows = (self._hand(moment, seat, pictured) for seat in range(len(names)))
        hands.query_one(Static).update(Content("\n").join(rows))

        faces = [self._face(card, large) for card in _cards_of(moment.event)[: 5 if large else 7]]
        self.query_one("#cards", Static).update(beside(faces, air=0))
        verdict = _("A bluff!") + " " if _shows_lie(moment.event) else ""
        told = Content.assemble((verdict, "$bad"), game.sentence(moment.event, names))
        self.query_one("#sentence", Static).update(told)
        earlier = reversed(self.moments[max(self.place - HISTORY, 0) : self.place])
        self.query_one(Prose).show([Paragraph(game.sentence(m.event, names)) for m in earlier])
        hands.border_subtitle = f"{self.place + 1}/{len(self.moments)}"

    def _hand(self, moment: Moment, seat: int, pictured: bool) -> Content:
        hand = moment.hands[seat]
        head = Content.assemble(
            ("▸ " if seat == moment.active else "  ", "bold $flame"),
            (pad(short_name(self.record.names[seat], 12), 12), f"bold ${SEAT_COLOURS[seat]}"),
            (f"{moment.scores[seat]:>4}  ", "bold"),
        )
        if pictured:
            counts = Counter[Card | None]((*hand.seen, *[None] * hand.hidden))
            faces = (self._face(card, False, count) for card, count in counts.items())
            air = Content(" " * head.cell_length)
            return beside([Content("\n").join([air, air, head, air, air]), *faces], air=0)
        chips = [
            Content.styled(
                f" {game.card_name(card, short=True)}{f' ×{n}' * (n > 1)} ",
                f"bold ${card} on $panel",
            )
            for card, n in Counter(hand.seen).items()
        ]
        return head + Content(" ").join(
            chips + [Content.styled("▒▒", "$back")] * min(hand.hidden, 12)
        )

    def _face(self, card: Card | None, large: bool, count: int = 1) -> Content:
        simple, copies = look_of(self).simple, f"×{count}" if count > 1 else ""
        if card is None:
            picture, colour, name = art.lattice(*((12, 6) if large else (8, 3)), simple), "back", ""
        else:
            picture, colour = art.picture(card, large, simple), card.value
            name = game.card_name(card, short=True)
        top, bottom = (Content.styled(label, f"${colour} bold") for label in (copies, name))
        return art.stacked(art.framed(picture, f"${colour}", top=top, bottom=bottom))


def _cards_of(event: events.Event) -> Sequence[Card | None]:
    """None stands for a card that the record does not know."""
    cards: Sequence[Card | None] | None = getattr(event, "cards", ())
    if cards is None:
        return [None] * getattr(event, "count", 1 + (getattr(event, "claim", None) is Claim.PAIR))
    return cards


def _shows_lie(event: events.Event) -> bool:
    return history.is_lie(event) or (isinstance(event, events.Tasted) and not event.honest)
