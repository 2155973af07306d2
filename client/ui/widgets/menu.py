"""A short list of things to do, each with its key."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from stirfry.client.model.keys import Key
from stirfry.client.text.cells import pad
from stirfry.client.ui.widgets.controls import KeyButton, Panel


class Entry(NamedTuple):
    hotkey: Key
    label: str
    about: str
    action: str
    options: Sequence[Widget] = ()  # Controls that stand beneath the entry.


def run(*line: str) -> str:
    """Return the action that ends the app and runs this command line."""
    return f"app.run_command({list(line)})"


def against_bots(count: int, level: str) -> str:
    """Return the action that deals a game against bots at once.

    Nobody else is expected, so the table stays off the network and no firewall asks about it.
    """
    seats = "--bots", str(count), "--players", str(count + 1)
    return run("host", "--new", "--solo", *seats, "--bind", "127.0.0.1", "--bot-level", level)


class Menu(Panel):
    """The button of the entry with the key `k` has the id `menu-k`."""

    def __init__(self, title: str, entries: Sequence[Entry]) -> None:
        super().__init__(title)
        self.entries = entries

    def compose(self) -> ComposeResult:
        for hotkey, label, about, action, options in self.entries:
            text = Content.assemble(" ", (pad(label, 20), "bold"), (about, "$muted"))
            yield KeyButton(text, hotkey, action=action, id=f"menu-{hotkey.letter}", classes="bare")
            yield from options
