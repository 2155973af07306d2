"""The finished game that a page has open, in the panel `game ID` or `replay ID`, or their list."""

from dataclasses import replace

from stirfry.client.present import past
from stirfry.client.present.blocks import Action, Blocks, Buttons, Text
from stirfry.client.present.panels import Panel
from stirfry.client.present.recap import kept_game
from stirfry.client.present.replay import Replay
from stirfry.client.present.situation import Situation
from stirfry.client.text.i18n import _
from stirfry.protocol.messages import Record, Reviewed
from stirfry.protocol.page import KeptGame, Visit


class Past:
    def __init__(self) -> None:
        self.record: Record | None = None
        self.replay: Replay | None = None
        self.reviews: dict[str, Reviewed] = {}  # By game.
        self._name = ""
        self._games: tuple[KeptGame, ...] = ()

    def review_of(self, record: Record | None) -> Reviewed | None:
        return self.reviews.get(record.game) if record else None

    def open(self, name: str, visit: Visit) -> bool:
        """Fetch what the panel of this name shows. Returns whether that has changed."""
        kind, _space, game = name.partition(" ")
        before = self._name, self._games
        if name != self._name:
            self.record = visit.record_of(game) if kind in ("game", "replay") else None
            self.replay = Replay(self.record) if self.record and kind == "replay" else None
        self._name, self._games = name, visit.finished_games() if kind == "games" else ()
        return before != (self._name, self._games)

    def panel(self, now: Situation) -> Panel | None:
        kind, record = self._name.partition(" ")[0], self.record
        if kind not in ("games", "game", "replay"):
            return None
        title, footer = _("Past games"), _footer()
        blocks: Blocks = (Text(_("The table no longer keeps that game.")),)
        if kind == "games":
            blocks = past.listing(now, self._games)
        elif self.replay:
            study = now.studies.get(self.replay.record.game)
            self.replay.review = study.review if study else None
            title, footer = _("Replay"), past.controls(self.replay)
            blocks = past.step(now, self.replay)
        elif record:
            blocks = kept_game(replace(now, record=record), record)
        # The table must be in view while it waits for the reader.
        is_needed = now.dealt_in and (now.my_turn or now.view.window is not None)
        return Panel(self._name, title, blocks, footer, whole=not is_needed)


def _footer() -> Blocks:
    return (Buttons((Action("close", _("Close"), closes=True),)),)
