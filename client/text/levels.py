"""The words for the bots' levels."""

from stirfry.client.text.i18n import N_, _
from stirfry.protocol.view import PROGRAM, Level

LEVELS: dict[Level, tuple[str, str]] = {
    "easy": (N_("easy"), N_("Adds a bot that plays plainly and forgives a beginner.")),
    "normal": (N_("normal"), N_("Adds a bot that bluffs and tastes like a regular.")),
    "sharp": (
        N_("sharp"),
        N_("Adds a bot that plays well, but has habits that you can learn."),
    ),
    "hard": (N_("hard"), N_("Adds a bot that learns your habits and plays to win.")),
}


def bot_label(level: str) -> str:
    """What stands beside a bot's name. Somebody's own program has no level."""
    return _("bot") if level == PROGRAM else _("{level} bot").format(level=level_name(level))


def level_name(level: str) -> str:
    return _(LEVELS[level][0]) if level in LEVELS else level
