"""The terminal's own coach, which reviews games on this computer, so that any host will do."""

from collections.abc import Callable, Generator

from stirfry.client.present.study import Study
from stirfry.protocol.coaching import Coaching, Steps
from stirfry.protocol.messages import Record
from stirfry.protocol.review import Review

KEPT_STUDIES = 64
Key = tuple[str, int | None]  # A game's id, and the seat.


class Coach:
    """It keeps the latest reviews, so that withdrawn advice stays withdrawn on every screen."""

    def __init__(self, load: Callable[[], Coaching]) -> None:
        self.load = load  # Its first call is slow.
        self._studies: dict[Key, Study] = {}
        self._under_way: dict[Key, Steps[Review]] = {}

    def study(self, record: Record) -> Generator[bool, None, Study]:
        """Two screens that want the same review share its steps."""
        key = record.game, record.seat
        while key not in self._studies:
            if key not in self._under_way:
                self._under_way[key] = self.load().review(record)
            if review := next(self._under_way[key]):
                del self._under_way[key]
                self._studies = dict(list(self._studies.items())[-KEPT_STUDIES:])
                self._studies[key] = Study(record.game, review)
            yield False
        return self._studies[key]
