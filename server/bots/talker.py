"""Decides when a bot speaks. It uses only public events, so a line gives no card away."""

from random import Random

from stirfry.protocol.events import Cooked, Event, Events, Said, Started, Tasted
from stirfry.protocol.talk import LINES, Occasion, lines_for
from stirfry.protocol.view import View

NEARLY = 0.7  # The share of the target from which a game is nearly won.
CHANCE = 0.4  # The chance of speaking when there is an occasion.
ON_TASTES, ON_THE_END = 3, 1  # The most lines in one game, from all the bots together.
ENDINGS = (Occasion.AHEAD, Occasion.BEHIND)


class Talker:
    """Every bot hears what the others say, so together they keep to a few lines a game."""

    def __init__(self) -> None:
        self._heard: set[str] = set()  # The lines that any bot has said in this game.
        self._latest: dict[Occasion, str] = {}  # This bot's last line for each occasion.

    def hear(self, view: View, events: Events, rng: Random) -> str | None:
        """The id of a line that fits these events, now and then."""
        if view.seat is None:
            return None
        occasion = None
        for event in events:
            if isinstance(event, Started):
                self._heard.clear()
            elif isinstance(event, Said) and event.taunt and event.taunt in LINES:
                self._heard.add(event.taunt)
            occasion = _occasion(event, view) or occasion
        if occasion is None or rng.random() > CHANCE:
            return None
        lines = lines_for(view.players[view.seat].name, occasion)
        fresh = [line for line in lines if line != self._latest.get(occasion)]
        if not fresh:
            return None
        line = self._latest[occasion] = rng.choice(fresh)
        return line

    def may_say(self, line: str) -> bool:
        """Ask at the moment of speaking: another bot may have got in first."""
        alike = [heard for heard in self._heard if _is_ending(heard) == _is_ending(line)]
        return line not in alike and len(alike) < (ON_THE_END if _is_ending(line) else ON_TASTES)


def _occasion(event: Event, view: View) -> Occasion | None:
    match event:
        case Tasted(chef=view.seat):
            return Occasion.DOUBTED if event.honest else Occasion.CAUGHT
        case Tasted(seat=view.seat):
            return Occasion.BURNT if event.honest else Occasion.CATCHES
        case Cooked() if view.playing and event.points and event.score >= NEARLY * view.target:
            if event.score == max(player.score for player in view.players):
                return Occasion.AHEAD if event.seat == view.seat else Occasion.BEHIND
    return None


def _is_ending(line: str) -> bool:
    return line.split(".")[1] in ENDINGS
