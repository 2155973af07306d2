"""When a bot answers. Only public facts and chance go in, so a pause can betray nothing."""

from random import Random

from stirfry.protocol.events import Cooked, Started, Tasted
from stirfry.protocol.messages import Update
from stirfry.protocol.view import View

USUAL_DELAY = 1.4  # Even the shortest pause outlasts the second for which a pressed key is dead.
GUARD = 0.3  # A person's taste or pass counts only once the window is this old.
READING = 3.0  # How long a deal, a verdict or a dish is left on the stage.


class Pacer:
    def __init__(self, delay: float | None) -> None:
        """`delay` is the typical pause in seconds. None is the usual one; 0 is none at all."""
        self._delay = USUAL_DELAY if delay is None else delay
        self._read_by = 0.0

    def hear(self, update: Update, now: float) -> None:
        if any(isinstance(event, Started | Tasted | Cooked) for event in update.events):
            self._read_by = now + READING * min(1, self._delay / USUAL_DELAY)

    def pause(self, view: View, now: float, rng: Random) -> float:
        """Seconds to wait before answering this view, whatever the answer."""
        if not self._delay:
            return 0.0
        luck = rng.random()
        pause = self._delay * (0.75 + 0.5 * luck)
        if window := view.window:
            if any(not view.players[seat].bot for seat in window.waiting if seat != view.seat):
                pause = GUARD + self._delay * (1.25 + luck)  # People need to read the claim.
            return min(pause, window.ms_left / 1000 * (0.65 + 0.2 * luck))
        pause = max(pause, self._read_by - now + 0.3 * self._delay * luck)
        if view.turn_ms is not None:
            return min(pause, view.turn_ms / 1000 * (0.5 + 0.2 * luck))
        return pause
