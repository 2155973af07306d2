"""The games that are stored on this computer, the latest first."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList

from stirfry.client.model.table import TableModel
from stirfry.client.store import records
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.names import short_name
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.widgets.choices import Choices
from stirfry.client.ui.widgets.controls import Panel
from stirfry.protocol.messages import Record


class GamesScreen(Page):
    """`replay` is given the chosen game, once this screen has closed."""

    HEADING = N_("Replay")
    AUTO_FOCUS = "Choices"

    def __init__(self, table: TableModel, replay: Callable[[Record], None]) -> None:
        super().__init__(table)
        self._replay = replay
        self._games: dict[Path, Content] = {}
        for path in reversed(records.paths()):
            with suppress(Failure):  # `stirfry stats` names a damaged one.
                self._games[path] = _describe(path, records.load(path))

    def body(self) -> ComposeResult:
        yield Panel(_("Your games"), Choices(*self._games.values(), id="games"))

    def hint(self) -> str:
        if not self._games:
            return _("There is no finished game here yet: play one first.")
        return _("Enter or a click replays a game. Esc goes back.")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        try:
            record = records.load(list(self._games)[event.option_index])
        except Failure as trouble:
            self.notify(str(trouble), severity="warning", markup=False)
            return
        if self.is_active:
            self.app.pop_screen()
            self._replay(record)

    def action_back(self) -> None:
        self.close()


def _describe(path: Path, record: Record) -> Content:
    """When it ended, and everyone's score, the winner's first."""
    seats = sorted(
        range(len(record.names)), key=lambda s: (s not in record.winners, -record.scores[s])
    )
    scores = []
    for seat in seats:
        text = f"{short_name(record.names[seat], 12)} {record.scores[seat]}"
        won = seat in record.winners
        scores.append(Content.styled(f"★ {text}", "bold $gold") if won else Content(text))
    ended = datetime.fromtimestamp(path.stat().st_mtime)
    return Content("  ").join([Content.styled(f"{ended:%Y-%m-%d %H:%M}", "$muted"), *scores])
