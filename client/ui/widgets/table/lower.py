"""The band beneath the prompt: the player's hand, or the panel that has taken its place."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message

from stirfry.client.model.keys import Place, help_rows
from stirfry.client.model.play import Play
from stirfry.client.present import party
from stirfry.client.text.i18n import _, language
from stirfry.client.text.names import short_name
from stirfry.client.ui.art import NOTHING, fit
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets import help
from stirfry.client.ui.widgets.table.buttons import buttons, clickable
from stirfry.client.ui.widgets.table.card import in_hand
from stirfry.client.ui.widgets.table.drawing import Drawing, Row, beside
from stirfry.client.ui.widgets.table.log import Reader, history, records, talk
from stirfry.protocol.cards import Card

WIDEST_CARD = 18


class Lower(Drawing):
    """A watcher has no hand, and is shown who plays next, under everyone's record if that fits."""

    @dataclass
    class Picked(Message):
        card: Card

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.open("")

    def open(self, panel: str) -> None:
        """Start this panel at its first page. The log's pages are the game and the talk."""
        self.panel, self.page = panel, 0
        pages = len(help.TABS) if panel == "help" else 2
        self.readers = [Reader(follows=panel == "log") for _page in range(pages)]

    def turn(self, step: int) -> None:
        self.page = (self.page + step) % len(self.readers)

    def reader_at(self, x: int, y: int) -> Reader:
        page = int(x >= self.size.width * 3 // 5) if self.panel == "log" else self.page
        return self.readers[page]

    def subject(self) -> object:
        shows_hand = self.play.me and not self.panel
        return self.play.places(look_of(self).motion) if shows_hand else object()

    def draw(self, cells: int, height: int) -> Sequence[Row]:
        if cells < 80:  # The notice that the window is too small covers the table.
            return []
        if self.panel:
            panels = {"help": self._help, "log": self._log, "menu": self._menu}
            return panels[self.panel](cells, height)
        if self.play.me is None:
            turns = party.up_next(self.play.situation), party.waiting(self.play.situation)
            rows = [[Content(f" {turns[0]}")], [Content.styled(f" {turns[1]}", "$muted")]]
            return [*(records(self.play, cells) if height > len(rows) else ()), *rows]
        look, wide = look_of(self), min(cells // len(Card), WIDEST_CARD)
        places = self.play.places(look.motion)
        faces = (in_hand(place, wide, height >= 12, look.simple, language()) for place in places)
        return beside(faces, cells, height, centred=True)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        wide = min(self.size.width // len(Card), WIDEST_CARD)
        place = (event.x - (self.size.width - wide * len(Card)) // 2) // wide
        if event.button == 1 and self.play.me and not self.panel and 0 <= place < len(Card):
            self.post_message(self.Picked(list(Card)[place]))

    def _log(self, cells: int, height: int) -> list[Row]:
        top = records(self.play, cells) if height > 14 else []
        pages = (
            (_("This game"), history, cells * 3 // 5),
            (_("Table talk"), talk, cells - cells * 3 // 5),
        )
        boxes = []
        for page, (name, rows, wide) in enumerate(pages):
            title = Content.styled(name, "$gold bold" if page == self.page else "$muted")
            foot = _("↑↓ scroll") if page == self.page else _("←→ to here")
            text = rows(self.play, wide)
            boxes.append(self.readers[page].boxed(text, wide, height - len(top), title, foot))
        return [*top, *([*left, *right] for left, right in zip(*boxes, strict=True))]

    def _help(self, cells: int, height: int) -> list[Row]:
        tabs = []
        for page, name in enumerate(help.TABS):
            ink = "$flame on $ground bold reverse" if page == self.page else "on $panel"
            tabs.append(clickable(Content.styled(f" {_(name)} ", ink), f"page {page}"))
        paragraphs = help.page(self.page, help_rows(Place.GAME), self.play.table.room.settings)
        rows = [row for paragraph in paragraphs for row in paragraph.rows(cells - 4)]
        if height > 14:
            rows.insert(0, NOTHING)
        foot = "   ".join((_("←→ next page"), _("↑↓ scroll"), _("Esc close")))
        title = Content(" ").join(tabs)
        return self.readers[self.page].boxed(reversed(rows), cells, height, title, foot)

    def _menu(self, cells: int, height: int) -> list[Row]:
        """The menu scrolls to keep the chosen action in view."""
        menu, rows, reader = self.play.presented.menu, [], self.readers[0]
        for about, offered in menu:
            if about and 2 * len(menu) <= height - 2:
                rows.append(NOTHING)
            if any(button.id == self.play.chosen for button in offered):
                reader.keep_in_view(len(rows), height)
            name = Content.styled(short_name(about, 19, self.play.situation.everyone), "bold")
            rows.append(NOTHING.join([fit(name, 20), *buttons(self.play, offered, cells - 24)]))
        title = Content.styled(_("Menu"), "$gold bold")
        foot = _("Arrows choose, Enter confirms, Esc closes")
        return reader.boxed(reversed(rows), cells, height, title, foot)
