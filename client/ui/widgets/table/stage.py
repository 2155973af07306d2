"""The stage: the one thing that everybody should be looking at."""

from collections.abc import Sequence

from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.message import Message

from stirfry.client.model.stage import Reveal, Win
from stirfry.client.text.i18n import _
from stirfry.client.ui.art import NOTHING, fit
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets.table import scenes, taste
from stirfry.client.ui.widgets.table.drawing import Drawing, Row, beside, boxed, rows_of, rule
from stirfry.client.ui.widgets.table.scenes import GAP, Scene, Scenery
from stirfry.protocol.events import Cooked

NOTES = 30  # Cells for the words beside a large stage's badge.


class Stage(Drawing):
    """A title, a tableau and an aside. The aside is beneath the tableau if there is room."""

    _button = Region()  # Where the Taste button is, or would be.

    class TastePressed(Message):
        """Taste acts when the mouse goes down. A press before it appears is a false start."""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and self._button.contains_point(event.offset):
            self.post_message(self.TastePressed())

    def draw(self, cells: int, height: int) -> Sequence[Row]:
        edge = int(self.has_frame)
        inner, floor = cells - 2 * edge, height - 1 - edge
        if inner < 78 or floor < 5:  # The notice that the window is too small covers the table.
            return []
        large = floor >= 11
        room = Scenery(
            *((inner, min(floor - 3, 10)) if large else (inner * 5 // 8, 5)), look_of(self)
        )
        scene = self._scene(room)
        rows = beside(scene.tableau, room.cells, room.rows, scene.centred)
        if large:
            x, y = (inner - taste.BUTTON - 4 - NOTES) // 2, room.rows
            rows += _beneath(scene, inner)
        else:
            x, y = room.cells, 0
            aside = _aside(scene, inner - x)
            rows = [[*left, *right] for left, right in zip(rows, aside, strict=True)]
        above = (floor - len(rows)) // 2
        rows = [*[()] * above, *rows]
        self._button = Region(edge + x, 1 + above + y, taste.BUTTON + 2, 3)
        title = Content.styled(scene.title, "$gold bold")
        top = rule(cells, "╭╮" if edge else "──", title, self._piles())
        return [top, *(boxed(rows, cells, height)[1:] if edge else rows)]

    def _scene(self, room: Scenery) -> Scene:
        play, view = self.play, self.play.view
        if play.table.outage:
            return scenes.outage(play.table.outage, room)
        if view.pause:
            return scenes.paused(play, view.pause, room)
        if view.window:
            return taste.claim(play, view.window, room)
        if play.picked and not play.hidden:
            return scenes.picks(play, room)
        match held := play.stage.scene:
            case Reveal():
                return taste.verdict(play, held, room)
            case Cooked():
                return scenes.cooked(play, held, room)
            case Win():
                return scenes.won(play, held, room)
        return scenes.kitchen(play, room)

    def _piles(self) -> Content:
        view = self.play.view
        deck = _("Deck {count}").format(count=view.deck), "bold" if view.deck else "$bad bold"
        if view.turns_left is None:
            return Content.styled(*deck)
        last = _("Last turns: {count}").format(count=view.turns_left)
        return Content.assemble((last, "$gold bold"), (" · ", "$muted"), deck)


def _aside(scene: Scene, cells: int) -> list[Row]:
    """The badge over its words, beside a small tableau."""
    notes = rows_of(scene.notes, cells - 1)
    picture = [*scene.badge, *notes] if scene.badge else notes[-5:]
    return beside([GAP, picture] if scene.centred else [picture], cells, 5, centred=False)


def _beneath(scene: Scene, cells: int) -> list[Row]:
    """The badge beside its words, beneath a large tableau."""
    if not scene.badge:
        notes = rows_of(scene.notes, cells - 4)[-3:]
        return beside([[fit(row, cells, "center") for row in notes]], cells, 3, centred=False)
    words = [fit(row, NOTES) for row in rows_of(scene.notes, NOTES) or [NOTHING]]
    return beside([scene.badge, GAP, GAP, words], cells, 3, centred=True)
