"""The presenter's actions, as the terminal shows them: on one line, and perhaps with a key."""

from collections.abc import Iterable
from typing import NamedTuple

from stirfry.client.model.keys import Key
from stirfry.client.model.picks import DIGITS
from stirfry.client.present.blocks import Action
from stirfry.client.text.game import listed
from stirfry.protocol.cards import PROTEINS
from stirfry.protocol.messages import Request

# The key of an action, by its id. An action needs none: Tab, the arrows and the mouse reach it.
KEYS: dict[str, Key | str] = {
    "best": Key.BEST,
    "cook": Key.COOK,
    "discard": Key.DISCARD,
    "end": Key.END_TURN,
    "end-anyway": Key.END_TURN,
    "keep": Key.KEEP,
    "auto-pass": Key.AUTO_PASS,
    "nudge": Key.NUDGE,
    "stand-in": Key.STAND_IN,
    "pause": Key.PAUSE,
    "go-on": Key.PAUSE,
    "abandon": Key.END_GAME,
    "start": Key.START,
    "ready": Key.READY,
    "sit": Key.SIT,
    "stand": Key.SIT,
    "take-over": Key.MENU,
    "invite": Key.INVITE,
    "rename": Key.RENAME,
    "lock": Key.LOCK,
    "yes": Key.YES,
    "no": Key.NO,
    **{f"claim-{card}": DIGITS[card] for card in PROTEINS},
}
# What an action may open here. One that opens anything else is for the pages alone.
OPENS = ("", "claim", "end", "people", "invite", "rename")


class Button(NamedTuple):
    action: Action
    hotkey: Key | str = ""  # A string is a digit or a mark to show in the place of a key.

    @property
    def id(self) -> str:
        return self.action.id

    @property
    def label(self) -> str:
        label, detail = self.action.label, self.action.detail
        if detail and detail != self.action.about:  # That has a line of its own.
            label = listed((label, detail))
        return f"✓ {label}" if self.action.on else label

    @property
    def note(self) -> str:
        """What pressing it would do, or why that is not possible."""
        return self.action.why_not or self.action.about

    @property
    def possible(self) -> bool:
        return not self.action.why_not

    @property
    def key(self) -> str:
        return self.hotkey.label if isinstance(self.hotkey, Key) else self.hotkey

    @property
    def at_once(self) -> bool:
        """Whether its key presses it. Otherwise the key chooses it, and Enter presses it."""
        return isinstance(self.hotkey, Key) and (self.hotkey.at_once or not self.hotkey.letter)


def buttons_for(actions: Iterable[Action]) -> list[Button]:
    return [
        Button(action, KEYS.get(action.id, ""))
        for action in actions
        if action.opens in OPENS and len(requests(action)) == len(action.sends)
    ]


def own_button(id: str, hotkey: Key | str, label: str) -> Button:
    """A button for something that only the terminal has, such as its log."""
    return Button(Action(id, label), hotkey)


def requests(action: Action) -> list[Request]:
    """What it sends, without the requests that only a page can make."""
    return [each for each in action.sends if isinstance(each, Request)]
