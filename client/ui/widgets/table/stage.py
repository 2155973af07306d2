"""The stage: the one thing that everybody should be looking at."""

from collections.abc import Sequence

from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.message import Message

from stirfry.client.ui.art import fit
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets.table import scenes, taste
from stirfry.client.ui.widgets.table.drawing import Drawing, Row, beside, boxed, rows_of, rule
from stirfry.client.ui.widgets.table.scenes import GAP, Scene, Scenery

NOTES = 30  # Cells for the words beside a large stage's badge.


class Stage(Drawing):
    """A title, a tableau and an aside. The aside is beneath the tableau if there is room."""

    _button = Region()  # Where the Taste button is, or would be.

    class TastePressed(Message):
        """Taste acts when the mouse goes down. A press before it appears is a false start."""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and self.play.me and self._button.contains_point(event.offset):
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
        play, game = self.play, self.play.game
        if play.table.outage:
            return scenes.outage(play.table.outage, room)
        if game.paused:
            return scenes.paused(play, game.paused, room)
        if game.claimed:
            return taste.claim(play, game.claimed, room)
        if play.picked and not play.hidden:
            return scenes.picks(play, room)
        if (moment := play.stage.moment) is None:
            return scenes.kitchen(play, room)
        if moment.kind == "dish":
            return scenes.cooked(moment, room)
        if moment.kind == "win":
            return scenes.won(moment, room)
        return taste.verdict(play, moment, room)

    def _piles(self) -> Content:
        *last_turns, deck = self.play.game.piles
        parts = [Content.styled(each, "$gold bold") for each in last_turns]
        parts.append(Content.styled(deck, "bold" if self.play.view.deck else "$bad bold"))
        return Content.styled(" · ", "$muted").join(parts)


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
    if not scene.notes:
        return beside([scene.badge], cells, 3, centred=True)
    words = [fit(row, NOTES) for row in rows_of(scene.notes, NOTES)]
    return beside([scene.badge, GAP, GAP, words], cells, 3, centred=True)
