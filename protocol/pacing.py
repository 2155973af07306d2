"""When a bot answers. Only public facts and chance decide it, so a pause gives no card away."""

from random import Random

from stirfry.protocol.events import Cooked, Discarded, Started, Tasted, Untasted
from stirfry.protocol.messages import Update
from stirfry.protocol.view import Phase, View

PACES = {"slow": 2.0, "steady": 1.0, "quick": 0.5}

# In seconds, at the steady pace.
USUAL_DELAY = 1.4  # A person's head start on a claim is reckoned in multiples of this.
GUARD = 0.3  # A person's taste or pass counts only once the window is this old.
MOVE = 0.5  # Time to see whose turn it is, and to let go of the key that answered a claim.
BLINK = 0.05  # When there is nothing to see, a bot takes only the time that it needs to think.
READING = {Started: 2.5, Tasted: 1.8, Cooked: 1.4, Discarded: 0.6}
_TOLD_ON_BIG_SCREEN = Discarded | Untasted | Tasted | Cooked


class Pacer:
    def __init__(self, delay: float | None) -> None:
        """`delay` is the typical pause before a move. None is the usual one; 0 is none at all."""
        self._move = MOVE if delay is None else delay
        self._delay = USUAL_DELAY if delay is None else delay
        self._pace = 1.0
        self._big_screen = False
        self._read_by = 0.0

    def hear(self, update: Update, now: float) -> None:
        if update.room:
            self._pace = PACES.get(update.room.settings.pace, 1.0)
            self._big_screen = update.room.big_screen
        if reading := [READING[type(e)] for e in update.events if type(e) in READING]:
            self._read_by = now + self._scaled(max(reading))
        if self._big_screen and self._delay:
            # The room gets as long for a claim, and for its outcome, as a person has to answer.
            told = sum(isinstance(event, _TOLD_ON_BIG_SCREEN) for event in update.events)
            self._read_by = max(self._read_by, now + told * self._head_start(luck=0))

    def pause(self, view: View, now: float, rng: Random) -> float:
        """Seconds to wait before answering this view, whatever the answer."""
        luck = rng.random()
        unread, blink = max(self._read_by - now, 0), self._scaled(BLINK) * (1 + luck)
        if window := view.window:
            pause = unread + blink
            if self._delay and awaits_person(view):
                pause = self._head_start(luck)
            return min(pause, window.ms_left / 1000 * (0.65 + 0.2 * luck))
        pause = blink  # Cards go back unseen, and whoever moves next waits for the dish to be read.
        if view.phase is not Phase.PUT_BACK:
            pause = max(self._move * max(self._pace, 1) * (0.75 + 0.5 * luck), unread + blink)
        if view.turn_ms is not None:
            return min(pause, view.turn_ms / 1000 * (0.5 + 0.2 * luck))
        return pause

    def _head_start(self, luck: float) -> float:
        """A quick pace takes none of the time that a person has to answer a claim."""
        return GUARD + self._delay * max(self._pace, 1) * (1.25 + luck)

    def _scaled(self, seconds: float) -> float:
        return seconds * self._pace * min(1, self._delay / USUAL_DELAY)


def awaits_person(view: View) -> bool:
    """Whether a person, other than the viewer, has yet to answer the open claim."""
    waiting = view.window.waiting if view.window else ()
    return any(not view.players[seat].bot for seat in waiting if seat != view.seat)
