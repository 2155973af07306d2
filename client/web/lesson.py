"""The guided game on a page. The learner sets the pace, with a tap for each move of the bot's."""

from collections.abc import Callable
from typing import Protocol

from stirfry.client.present import guide
from stirfry.client.present.blocks import Actions
from stirfry.client.present.lesson import STEPS, Step
from stirfry.client.present.scene import Guide
from stirfry.client.present.situation import Situation
from stirfry.client.web.aside import Aside
from stirfry.protocol.messages import Move, Update


class Script(Protocol):
    """`client/cli/guided_game.py`, which only the commands may import."""

    step: Step | None

    def play_step(self) -> None: ...


class Lesson(Aside):
    def __init__(
        self, deal: Callable[[str, Callable[[Update], None]], Script], name: str, place: str
    ) -> None:
        super().__init__()
        self._script = deal(name, self.show)
        self._done, self._turned_back = 0, False
        for _step in STEPS[: int(place or 0)]:
            self._go_on()
            self.news.clear()

    @property
    def place(self) -> str:
        return str(self._done)

    def guide(self, now: Situation) -> Guide:
        return guide.guide(now, self._script.step, self._turned_back)

    def buttons(self) -> Actions:
        return guide.buttons(self._script.step, self.heard.view.rev)

    def press(self, action: str) -> None:
        if (step := self._script.step) and step.pause:
            self._go_on()

    def play(self, move: Move) -> None:
        if (step := self._script.step) and step.asks_for(move, self.heard.view.rev):
            self._go_on()
        else:
            self._turned_back = True
            self.show(Update(self.heard.view, ()))

    def _go_on(self) -> None:
        self._done, self._turned_back = self._done + 1, False
        self._script.play_step()
