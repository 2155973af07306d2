"""Every key of the terminal. The bindings, the help and the manual's list all come from here.

At a table each letter has one meaning, on every screen. Only the opening menu, where there is no
table yet, uses some of the same letters for its own entries.

There is one way to use a letter. If it only changes what this player sees, it acts at once, and
an Enter after it does not undo that. Any other letter chooses its button, and Enter presses it.
"""

from collections.abc import Collection
from enum import Enum, Flag, auto

from stirfry.client.text.i18n import N_, _


class Place(Flag):
    """The screens on which a key works."""

    GAME = auto()
    BETWEEN = auto()
    REPLAY = auto()  # The review of a game, too.
    MENU = auto()
    OTHER = auto()
    TABLE = GAME | BETWEEN
    PAGES = BETWEEN | REPLAY | MENU | OTHER
    ALL = GAME | PAGES


_AT_ONCE = True
_LABELS = {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "slash": "/",
    "question_mark": "?",
    "exclamation_mark": "!",
}
_LABELS |= {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_FULL_WIDTH = {
    "space": "ideographic_space",
    "slash": "fullwidth_solidus",
    "question_mark": "fullwidth_question_mark",
    "exclamation_mark": "fullwidth_exclamation_mark",
}


def spellings(name: str) -> str:
    """A key with Caps Lock on or off, and as an input method types it: `b`, `B`, `ｂ`, `Ｂ`."""
    if len(name) > 1:
        return f"{name},{_FULL_WIDTH[name]}" if name in _FULL_WIDTH else name
    cases = sorted({name, name.upper()})
    return ",".join([*cases, *(chr(ord(case) + 0xFEE0) for case in cases)])


class Key(Enum):
    """Each has Textual's names for its keys, its place and its meaning, in the help's order."""

    CARD = "1 2 3 4 5 6 7 8", Place.GAME, N_("Pick a card; again for another copy, or none")
    HAND = "left right up down", Place.GAME, N_("Move along the hand; pick; put down")
    BEST = "b", Place.GAME, N_("Pick the best dish"), _AT_ONCE
    COOK = "c", Place.GAME, N_("Cook the picked cards")
    DISCARD = "d", Place.GAME, N_("Discard the picked cards")
    END_TURN = "e", Place.GAME, N_("End the turn")
    KEEP = "k", Place.GAME, N_("Keep the three picked cards")
    TASTE = "ctrl+t f2", Place.GAME, N_("Taste: call the claim a lie (without a seat, guess so)")
    PASS = "space ctrl+n", Place.GAME, N_("Pass: let the claim go (without a seat, guess it true)")
    AUTO_PASS = "z", Place.GAME, N_("Pass until my turn")
    HINT = "h", Place.GAME, N_("Hint"), _AT_ONCE
    HIDE = "v", Place.GAME, N_("Hide or show your hand"), _AT_ONCE
    NUDGE = "w", Place.GAME, N_("Nudge whoever the table waits for")
    STAND_IN = "a", Place.GAME, N_("Let a bot play for them (owner)")
    PAUSE = "p", Place.GAME, N_("Pause, or go on")
    END_GAME = "x", Place.GAME, N_("End the game early (owner)")

    START = "s", Place.BETWEEN, N_("Start the game or the rematch (owner)")
    READY = "r", Place.BETWEEN, N_("Say that you are ready, or that you are not")
    REPLAY = "f", Place.BETWEEN | Place.REPLAY, N_("Replay the game, cards face up"), _AT_ONCE
    REVIEW = "t", Place.BETWEEN | Place.REPLAY, N_("The coach's review of your game"), _AT_ONCE
    COPY = "1 2 3 4", Place.BETWEEN, N_("Copy that line of the invitation"), _AT_ONCE

    MENU = "m", Place.TABLE, N_("The table's menu, which has every action"), _AT_ONCE
    LOG = "l", Place.TABLE, N_("The log and everyone's record; between games, the lobby"), _AT_ONCE
    INVITE = "q", Place.TABLE, N_("The invitation, with its QR code"), _AT_ONCE
    SIT = "u", Place.TABLE, N_("Sit down, or stand up and watch")
    RENAME = "i", Place.TABLE, N_("Change your name")
    LOCK = "o", Place.TABLE, N_("Lock the table, or unlock it (owner)")
    CHAT = "slash", Place.TABLE, N_("Chat")
    TAUNT = "f4 f5 f6 f7 f8 f9", Place.TABLE, N_("Taunt")

    STEP = "left right", Place.REPLAY, N_("One step back or on")
    TURN = "up down", Place.REPLAY, N_("One turn back or on")
    ENDS = "home end", Place.REPLAY, N_("The deal, or the end")
    NEXT = "j", Place.REPLAY, N_("Jump to the next mistake"), _AT_ONCE
    RETRY = "1", Place.REPLAY, N_("Try the mistake again, at the table"), _AT_ONCE
    ANSWER = "2", Place.REPLAY, N_("Show the mistake's answer"), _AT_ONCE
    PROVE = "3", Place.REPLAY, N_("Prove the answer, or cancel the proof"), _AT_ONCE
    BLUFF = "exclamation_mark", Place.REPLAY, N_("Jump to the next bluff")

    RESUME = "r", Place.MENU, N_("Resume"), _AT_ONCE
    LEARN = "l", Place.MENU, N_("Learn to play"), _AT_ONCE
    BOTS = "b", Place.MENU, N_("Play the bots"), _AT_ONCE
    PRACTICE = "p", Place.MENU, N_("Practice"), _AT_ONCE
    DAILY = "d", Place.MENU, N_("Today's five"), _AT_ONCE
    HOST = "h", Place.MENU, N_("Host a table"), _AT_ONCE
    JOIN = "j", Place.MENU, N_("Join a table"), _AT_ONCE
    SETTINGS = "s", Place.MENU, N_("Settings"), _AT_ONCE
    GAMES = "g", Place.MENU | Place.BETWEEN | Place.REPLAY, N_("Your games"), _AT_ONCE

    ARROWS = (
        "left right up down",
        Place.BETWEEN | Place.MENU | Place.OTHER,
        N_("Move between the controls, or change a ‹ value ›"),
    )
    SCROLL = "pageup pagedown", Place.TABLE | Place.REPLAY, N_("Scroll")
    TAB = "tab", Place.ALL, N_("Choose the next button")
    ENTER = "enter", Place.ALL, N_("Do what is chosen")
    BACK = "escape", Place.ALL, N_("Go back, or clear")
    YES = "y", Place.ALL, N_("Answer yes")
    NO = "n", Place.ALL, N_("Answer no")
    HELP = "question_mark f1", Place.ALL, N_("Open or close the help")
    LANGUAGE = "f3", Place.ALL, N_("Switch between English and Chinese")
    THEME = "ctrl+l", Place.ALL, N_("Switch between dark and light")
    LEAVE = "ctrl+q ctrl+c", Place.ALL, N_("Leave")

    def __init__(self, names: str, place: Place, meaning: str, at_once: bool = False) -> None:
        self.names, self.place, self.meaning, self.at_once = names.split(), place, meaning, at_once
        self.letter = names if len(names) == 1 else ""

    @property
    def bound(self) -> str:
        """Every spelling of its keys, as a Textual binding takes them."""
        return ",".join(map(spellings, self.names))

    @property
    def label(self) -> str:
        """What a button shows: the first of its keys."""
        return _label(self.names[0])

    @property
    def presses(self) -> str:
        """What the help shows: all of its keys, and the Enter that a letter needs."""
        if len(self.names) > 4:
            return f"{self.label}-{_label(self.names[-1])}"
        if self.letter and not self.at_once:
            return _("{key}, Enter").format(key=self.label)
        return " ".join(map(_label, self.names))


def _label(name: str) -> str:
    return _("Space") if name == "space" else _LABELS.get(name, name.title())


def help_rows(place: Place, buttons: Collection[str] | None = None) -> list[tuple[str, str]]:
    """The keys of one screen and their meanings, translated.

    Given the keys on the screen's `buttons`, it leaves out the letters and digits that have none.
    """

    def works(key: Key) -> bool:
        return buttons is None or len(key.names[0]) > 1 or key.label in buttons

    return [(key.presses, _(key.meaning)) for key in Key if place in key.place and works(key)]


def markdown() -> str:
    """The manual's list. Each key stands once, under the widest heading that is true of it."""
    headings = {
        Place.GAME: "In a game",
        Place.BETWEEN: "Between games",
        Place.TABLE: "In a game and between games",
        Place.REPLAY: "In a replay or a review",
        Place.MENU: "In the opening menu",
        Place.ALL: "Everywhere",
    }
    tables = {place: f"| {heading} | |\n|---|---|\n" for place, heading in headings.items()}
    for key in Key:
        widest = max((place for place in headings if place in key.place), key=len)
        tables[widest] += f"| `{key.presses}` | {key.meaning} |\n"
    return "\n".join(tables.values())
