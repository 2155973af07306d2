"""The stage: the one thing that everybody should be looking at."""

from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.geometry import Region
from textual.message import Message

from stirfry.client.model.play import Play
from stirfry.client.model.stage import Reveal, Win
from stirfry.client.text.i18n import _
from stirfry.client.ui.art import NOTHING, fit
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets.controls import Caption
from stirfry.client.ui.widgets.table import scenes, taste
from stirfry.client.ui.widgets.table.drawing import Drawing, rows_of
from stirfry.client.ui.widgets.table.scenes import GAP, Scene, Scenery
from stirfry.protocol.events import Cooked

NOTES = 30  # Cells for the words beside a large stage's badge.


class Aside(Drawing):
    """Holds the Taste button. That is no Button, as it acts when the mouse goes down, and a
    press where it is about to appear is a false start too."""

    button = Region()

    class Pressed(Message):
        pass

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and self.button.contains_point(event.offset):
            self.post_message(self.Pressed())


class Stage(Vertical):
    """Every scene has the same three widgets, so that a claim appears without any layout."""

    @dataclass
    class ClaimShown(Message):
        rev: int

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self._title, self._tableau, self._aside = Caption(), Drawing("tableau"), Aside()

    def compose(self) -> ComposeResult:
        yield self._title
        yield Container(self._tableau, self._aside, id="floor")

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if title := self.show_scene():
            self._title.show(self._rule(title))

    def show_scene(self) -> str:
        """Draw all but the title, which is returned."""
        room = Scenery(*self._tableau.size, look_of(self))
        if room.cells < 50:  # It has not been laid out, or the window is too small.
            return ""
        scene = self._scene(room)
        self._tableau.show(*scene.tableau, centred=scene.centred)
        self._show_aside(scene, room)
        if self.play.window_open:
            self._aside.call_after_refresh(self.post_message, self.ClaimShown(self.play.view.rev))
        return scene.title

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

    def _show_aside(self, scene: Scene, room: Scenery) -> None:
        cells, height = self._aside.size
        margin = (cells - taste.BUTTON - 4 - NOTES) // 2 if room.large else 0
        self._aside.button = Region(margin, 0, taste.BUTTON + 2, 3)
        if not room.large:
            notes = rows_of(scene.notes, cells - 1)
            rows = [*scene.badge, *notes] if scene.badge else notes[-height:]
            self._aside.show(*[GAP] * scene.centred, rows)
        elif scene.badge:
            notes = rows_of(scene.notes, NOTES)
            words = [fit(row, NOTES) for row in notes or [NOTHING]]
            self._aside.show(scene.badge, GAP, GAP, words, centred=True)
        else:
            notes = rows_of(scene.notes, cells - 4)[-height:]
            self._aside.show([fit(row, cells, "center") for row in notes])

    def _rule(self, title: str) -> Content:
        """The stage's top edge: its title, and where the cards are."""
        view, piles = self.play.view, []
        if view.turns_left is not None:
            piles.append((_("Last turns: {count}").format(count=view.turns_left), "$gold bold"))
        deck = _("Deck {count}").format(count=view.deck)
        piles.append((deck, "bold" if view.deck else "$bad bold"))
        if view.out > 0:
            piles.append((_("{count} back at clean-up").format(count=view.out), "$muted"))
        right = Content.styled(" · ", "$muted").join(Content.styled(*pile) for pile in piles)
        room = self.size.width - right.cell_length - 6
        left = Content.styled(f" {title} ", "$gold bold").truncate(room, ellipsis=True)
        framed = self._tableau.region.x > self.region.x
        return Content.assemble(
            ("╭─" if framed else "──", "$line"),
            left,
            ("─" * (room - left.cell_length), "$line"),
            right.pad(1, 1),
            ("─╮" if framed else "──", "$line"),
        )
