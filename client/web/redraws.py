"""The frames that bring a page's scene up to date."""

from itertools import pairwise

import msgspec
from msgspec.structs import replace

from stirfry.client.present.blocks import Blocks, Part
from stirfry.client.present.panels import Panel
from stirfry.client.present.scene import Moves, Scene, Told
from stirfry.client.present.tv.scene import Screen
from stirfry.client.web.changes import Vocabulary, changes
from stirfry.protocol.events import Tagged
from stirfry.protocol.framing import encode

# The reader's moves are filled up to a size that follows from their number of cards, which is
# public. Otherwise someone who counts bytes could tell a hand with many dishes from one with none.
BYTES_A_CARD, FEWEST_CARDS = 220, 3
FIRST_MOVES, FIRST_EXTRA = 2, 800  # A connection's first moves bring many new words.


class Shown(Part, frozen=True):
    """All that the page holds, apart from its log and its talk."""

    scene: Scene
    panel: Panel | None = None
    farewell: Blocks = ()
    screen: Screen | None = None  # The big screen has this in place of a scene.


class Redraw(Tagged, frozen=True, tag="redraw"):
    """`log` and `talk` replace the page's own, and `news` is added to them.

    With `news`, the scene's countdowns start now.
    """

    changes: object = None
    news: tuple[Told, ...] | None = None
    log: tuple[Told, ...] | None = None
    talk: tuple[Told, ...] | None = None


class Shortened(Tagged, frozen=True, tag="short"):
    """A `Redraw` as it is sent: see `Vocabulary`. A connection's `first` starts that afresh."""

    body: object
    words: list[str]
    first: bool = False
    filler: str = ""


class Redraws:
    """What one connection has been sent so far."""

    def __init__(self) -> None:
        self.shown: Shown | None = None
        self._vocabulary = Vocabulary()
        self._moves: Moves | None = None
        self._moves_sent = 0

    def frame(self, shown: Shown, redraw: Redraw) -> bytes:
        words: list[str] = []
        filler, game = "", shown.scene.game
        if game and game.moves:
            game = replace(game, moves=(moves := _chained(game.moves)))
            shown = replace(shown, scene=replace(shown.scene, game=game))
            if moves != self._moves:
                words, filler = self._fill(moves, len(game.hand))
        old, self.shown, self._moves = self.shown, shown, game.moves if game else None
        redraw = replace(redraw, changes=changes(old, shown))
        more, body = self._vocabulary.shorten(msgspec.to_builtins(redraw))
        return encode(Shortened(body, words + more, old is None, filler))

    def _fill(self, moves: Moves, cards: int) -> tuple[list[str], str]:
        """The new words that these moves need, and what brings the two up to the usual size."""
        words, body = self._vocabulary.shorten(msgspec.to_builtins(changes(self._moves, moves)))
        self._moves_sent += 1
        size = BYTES_A_CARD * max(cards, FEWEST_CARDS)
        size += FIRST_EXTRA if self._moves_sent <= FIRST_MOVES else 0
        return words, " " * (-len(encode(Shortened(body, words))) % size)


def _chained(moves: Moves) -> Moves:
    """The picks are much alike, so each after the first is sent as its changes from the last."""
    return replace(moves, picks=[moves.picks[0], *(changes(*p) for p in pairwise(moves.picks))])
