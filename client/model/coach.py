"""The terminal's own coach, which reviews games on this computer, so that any host will do."""

from collections.abc import Callable, Generator

from stirfry.client.present.study import Study, quietly
from stirfry.protocol.coaching import Coaching
from stirfry.protocol.messages import Record

KEPT_STUDIES = 64


class Coach:
    """It keeps the latest reviews, so that withdrawn advice stays withdrawn on every screen."""

    def __init__(self, load: Callable[[], Coaching]) -> None:
        self.load = load  # Its first call is slow.
        self._studies: dict[tuple[str, int | None], Study] = {}

    def study(self, record: Record) -> Generator[bool, None, Study]:
        if (key := (record.game, record.seat)) not in self._studies:
            review = yield from quietly(self.load().review(record))
            self._studies = dict(list(self._studies.items())[-KEPT_STUDIES:])
            self._studies.setdefault(key, Study(record.game, review))
        return self._studies[key]
