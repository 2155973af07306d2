"""The host's half of a page, with the private screens that need both client and server."""

from functools import partial

from stirfry.client.cli.guided_game import GuidedGame
from stirfry.client.cli.review import coaching
from stirfry.client.web.aside import Asides
from stirfry.client.web.desk import Desk
from stirfry.client.web.lesson import Lesson
from stirfry.client.web.reader import Reader
from stirfry.protocol.page import Display, Visit

ASIDES: Asides = {"lesson": partial(Lesson, GuidedGame)}
DESK = Desk(coaching)  # A process hosts one table.


def open_page(display: Display, visit: Visit) -> Reader:
    return Reader(display, visit, ASIDES, DESK)
