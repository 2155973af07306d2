"""What the host's own pages may send besides the usual requests, and how the host serves one.

A page always comes from the host that it talks to, so none of this is part of the public wire.
"""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple, Protocol

from msgspec import Meta

from stirfry.protocol.events import Number, SomeCards, Tagged
from stirfry.protocol.messages import HostMessage, Record, Request

Short = Annotated[str, Meta(max_length=300)]


class Display(Tagged, frozen=True, tag="display"):
    """How the page's reader sees the table. It comes before `hello`, and whenever it changes."""

    language: Short
    origin: Short = ""  # The page's own address.
    panel: Short = ""  # The one that is open.
    tips: Annotated[tuple[Short, ...], Meta(max_length=16)] | None = None  # Read so far, if wanted.
    screen: bool = False  # It is the big screen.


class Choose(Tagged, frozen=True, tag="choose"):
    """Press one of the scene's moves with these cards picked. The presenter makes the request."""

    rev: int
    action: Short
    cards: SomeCards = ()


class StepAside(Tagged, frozen=True, tag="step_aside"):
    """Open the private screen of this name, such as the lesson. With none, go back to the table."""

    name: Short = ""


Jump = Literal["last", "next", "last_turn", "next_turn", "bluff", "mistake"]


class Seek(Tagged, frozen=True, tag="seek"):
    """Move the open replay. The host keeps its place, so that quick taps all count."""

    to: Jump


Errand = Literal["retry", "show", "prove", "cancel"]


class AskCoach(Tagged, frozen=True, tag="ask_coach"):
    """Do this about the mistake at this event of a reviewed game."""

    do: Errand
    game: Short
    event: Number


PageOnly = Seek | Display | Choose | StepAside | AskCoach
PageRequest = Request | PageOnly


class KeptGame(NamedTuple):
    """One line in the list of a table's games."""

    id: str
    names: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    yours: bool  # The reader played in it, for all of it or for a part.


class Visit(Protocol):
    """A page's connection to the table, as the presenter may use it."""

    # The private screen that the person is on, if any. The table keeps it while they are away.
    bookmark: str

    def admit_learner(self) -> None:
        """Call it before opening a private screen. Raises Refusal."""

    def request(self, request: Request) -> None:
        """Ask the table in the page's name. A refusal comes back as any other message does."""

    def finished_games(self) -> tuple[KeptGame, ...]:
        """The games that the table keeps, the oldest first."""

    def record_of(self, game: str) -> Record | None:
        """A kept game, as this person may see it."""

    def flush(self) -> None:
        """Send the page's `frames` now."""


class Page(Protocol):
    """The host's half of one page. It turns the table's messages into scenes."""

    def hear(self, message: HostMessage) -> None:
        """It is called from inside the table, so it makes no request."""

    def ask(self, request: PageRequest) -> None: ...

    def frames(self) -> bytes:
        """All that the page has yet to be told."""

    async def run(self) -> None:
        """Do the page's own work, until cancelled."""


OpenPage = Callable[[Display, Visit], Page]
