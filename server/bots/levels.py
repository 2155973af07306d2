"""The bot behind each level's name."""

from stirfry.protocol.bot import Bot
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.plain import Easy, Normal
from stirfry.server.bots.sharp import Sharp

LEVELS: dict[str, type[Bot]] = {"easy": Easy, "normal": Normal, "sharp": Sharp, "hard": Hard}
