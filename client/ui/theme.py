"""The colours of every screen, in a dark theme and a light one."""

from typing import Literal, NamedTuple

from textual.dom import DOMNode
from textual.theme import Theme

Depth = Literal["full", "16", "none"]

# Each role has a colour for the dark and the light theme, and then both again for 16 colours.
ROLES = {
    "ground": ("#171412", "#FAF5EA", "black", "bright_white"),
    "card": ("#25201C", "#FFFEFA", "black", "bright_white"),
    "panel": ("#352D27", "#EBE1CD", "black", "bright_white"),
    "line": ("#544840", "#C9BBA2", "bright_black", "bright_black"),
    "faint": ("#8A7E72", "#796D5E", "white", "bright_black"),
    "muted": ("#A69A8C", "#6B5F51", "white", "bright_black"),
    "text": ("#F1EADF", "#2A221B", "bright_white", "black"),
    "flame": ("#FF7A4D", "#B5350D", "bright_red", "red"),
    "gold": ("#FFC857", "#835A00", "bright_yellow", "blue"),
    "good": ("#5FD38D", "#17703D", "bright_green", "green"),
    "bad": ("#FF7070", "#B81F2D", "bright_red", "red"),
    "back": ("#C8452F", "#C8452F", "bright_red", "red"),
    "cream": ("#FFF6E5", "#E6D6B5", "bright_white", "white"),
    "bone": ("#DCCBB0", "#C2AC85", "white", "white"),
    "shadow": ("#2B2521", "#EEE5D3", "black", "bright_white"),
    "noodles": ("#F2E8CF", "#57503F", "bright_white", "black"),
    "soy": ("#7FB2FF", "#1F5FBF", "bright_blue", "blue"),
    "mushrooms": ("#D0A2F7", "#7B3FB8", "bright_magenta", "magenta"),
    "ginger": ("#FFD23F", "#7D6500", "bright_yellow", "black"),
    "onion": ("#5FD38D", "#17733F", "bright_green", "green"),
    "chicken": ("#FF9F45", "#B04A00", "yellow", "bright_red"),
    "pork": ("#FF7A90", "#B8234A", "bright_red", "red"),
    "shrimp": ("#4FD8E0", "#00707A", "bright_cyan", "cyan"),
    "orchid": ("#F59BE8", "#A02A92", "bright_magenta", "magenta"),
    "lime": ("#D3E35A", "#5F6800", "bright_green", "green"),
    "mint": ("#5FE0B7", "#00704F", "bright_cyan", "cyan"),
    "tan": ("#E3C4A8", "#7A5237", "white", "bright_black"),
    "steel": ("#D5DDE6", "#4D5966", "bright_white", "black"),
}
# A person keeps one of these all evening. The pages use the same.
SEAT_COLOURS = (
    "ginger",
    "shrimp",
    "pork",
    "good",
    "mushrooms",
    "chicken",
    "soy",
    "orchid",
    "lime",
    "mint",
    "tan",
    "steel",
)


def colour_of(number: int | None) -> str:
    """The style for one of the presenter's colours."""
    return "$text" if number is None else f"${SEAT_COLOURS[number % len(SEAT_COLOURS)]}"


class Look(NamedTuple):
    """The settings and limits of the terminal that a drawing depends on."""

    dark: bool = True
    depth: Depth = "full"
    ascii_only: bool = False
    motion: bool = True

    @property
    def simple(self) -> bool:
        """Whether pictures must do without half blocks and fine colours."""
        return self.ascii_only or self.depth != "full"


def look_of(node: DOMNode) -> Look:
    app = node.app
    depth: Depth = "none" if app.no_color else "16" if app.native_ansi_color else "full"
    motion = app.animation_level != "none"
    return Look(app.current_theme.dark, depth, app.has_class("-ascii"), motion)


def make_theme(name: str, ansi: bool) -> Theme:
    """Make the theme `dark` or `light`. With `ansi`, it uses the terminal's own 16 colours."""
    column = 0 if name == "dark" else 1
    colour = {
        role: f"ansi_{shades[2 + column]}" if ansi else shades[column]
        for role, shades in ROLES.items()
    }
    return Theme(
        name=name,
        dark=name == "dark",
        ansi=ansi,
        primary=colour["flame"],
        secondary=colour["shrimp"],
        accent=colour["gold"],
        warning=colour["gold"],
        error=colour["bad"],
        success=colour["good"],
        foreground=colour["text"],
        background=colour["ground"],
        surface=colour["card"],
        panel=colour["panel"],
        variables=colour | {"ansi-background": colour["ground"], "ansi-foreground": colour["text"]},
    )
