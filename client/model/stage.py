"""What lingers on the stage: the host moves on at once, but people need time to read."""

from dataclasses import dataclass, field
from math import inf

from stirfry.protocol import events

HOLD = 3.0
WIN_HOLD = 4.0
SPEECH = 4.0  # A line of chat shows at its speaker's seat for this long.


@dataclass
class Reveal:
    tasted: events.Tasted
    results: list[events.Event] = field(default_factory=list)
    late: list[events.Late] = field(default_factory=list)


@dataclass
class Win:
    winners: tuple[int, ...]
    dish: events.Cooked | None = None


Scene = Reveal | events.Cooked | Win | None


class Stage:
    def __init__(self) -> None:
        self.scene: Scene = None
        self.since = -inf
        self._next: list[Scene] = []  # At most one scene waits, so the stage never falls behind.

    @property
    def held_until(self) -> float:
        if self.scene is None:
            return -inf
        return self.since + (WIN_HOLD if isinstance(self.scene, Win) else HOLD)

    @property
    def has_win(self) -> bool:
        return any(isinstance(scene, Win) for scene in (self.scene, *self._next))

    def hear(self, happened: events.Events, now: float) -> None:
        latest: Scene = None  # What these events have staged so far.
        for event in happened:
            match event:
                case events.Started() | events.Discarded():
                    self.clear()
                case events.Tasted():
                    latest = self._queue(Reveal(event), now)
                case events.Cooked():
                    latest = self._queue(event, now)
                case events.Won(winners=winners) if isinstance(latest, events.Cooked):
                    if self.scene is latest:
                        self.clear()
                    self._queue(Win(winners, latest if latest.seat in winners else None), now)
                case events.Won(winners=winners):
                    self._queue(Win(winners), now)
                case events.Late() if isinstance(self.scene, Reveal):
                    self.scene.late.append(event)
                case _ if isinstance(latest, Reveal):
                    latest.results.append(event)
                case events.Ended() if not self._next:
                    self._queue(None, now)

    def tick(self, now: float) -> None:
        if self._next and now >= self.held_until:
            self.scene, self.since = self._next.pop(), now

    def clear(self) -> None:
        self.scene = None
        self._next.clear()

    def _queue(self, scene: Scene, now: float) -> Scene:
        self._next[:] = [scene]
        self.tick(now)
        return scene
