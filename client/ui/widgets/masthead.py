"""The game's name, over its ingredients and its gist."""

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Static

from stirfry.client.text.i18n import _
from stirfry.client.text.rules import GIST
from stirfry.client.ui.widgets.pictures import Ingredients, LargeType


class Masthead(VerticalGroup):
    def compose(self) -> ComposeResult:
        yield LargeType("STIR FRY 18", "flame")
        yield Ingredients()
        yield Static(_(GIST), classes="gist")
