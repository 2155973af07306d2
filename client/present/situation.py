"""What one reader knows of a table. It comes from their own messages, so it holds no secret."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from stirfry.client.present.blocks import Name
from stirfry.client.present.study import Study
from stirfry.client.text.game import listed
from stirfry.client.text.i18n import _
from stirfry.client.text.names import name_parts, short_name
from stirfry.protocol import history, permissions
from stirfry.protocol.events import Event, Events, Presence, Started, Talk, TookSeat
from stirfry.protocol.messages import Hint, Record, Request, Reviewed, Update
from stirfry.protocol.page import Display
from stirfry.protocol.view import Phase, Room, Settings, View

LOG_LIMIT = 10_000
TALK_LIMIT = 200
NO_VIEW = View(0, Phase.LOBBY, (), (), 0, (), False, 1, (), ())
# For a page, each name in a sentence stands between these, so that a translator leaves it alone.
NAME_BEGINS, NAME_ENDS = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"

_short_name, _name_parts = lru_cache(512)(short_name), lru_cache(512)(name_parts)


def played(record: Record) -> bool:
    """Whether the reader was in this game, for all of it or for a part."""
    return any(holder.you for holder in history.holders(record))


def _who_sat(event: Event) -> str | None:
    match event:
        case TookSeat(name) | Presence(name, why="sat_down"):
            return name
    return None


class Heard:
    """The sum of a table's updates."""

    def __init__(self) -> None:
        self.view = NO_VIEW
        self.room = Room(Settings())
        self.log: list[Event] = []  # This game's events.
        self.talk: deque[Talk] = deque(maxlen=TALK_LIMIT)

    def apply(self, update: Update) -> bool:
        """Returns whether the log has started again."""
        reseated = len(update.view.players) < len(self.view.players)
        self.view, self.room = update.view, update.room or self.room
        afresh = update.log is not None or update.view.phase is Phase.LOBBY or reseated
        if afresh:
            self.log = list(update.log or ())
        if update.chat is not None:
            self.talk = deque(update.chat, TALK_LIMIT)
        for event in self.news_in(update):
            if isinstance(event, Talk):
                self.talk.append(event)
            elif isinstance(event, Started):
                self.log, afresh = [event], True
            else:
                self.log.append(event)
        if len(self.log) > LOG_LIMIT:
            del self.log[: LOG_LIMIT // 2]
        return afresh

    def news_in(self, update: Update) -> Events:
        """A deal may change every seat. The table shows that, so only the reader's own is told."""
        if not any(type(event) is Started for event in update.events):
            return update.events
        return tuple(event for event in update.events if _who_sat(event) in (None, self.room.you))


@dataclass(frozen=True)
class Situation:
    view: View
    room: Room
    log: Sequence[Event] = ()
    record: Record | None = None  # The last finished game.
    reviewed: Reviewed | None = None
    hint: Hint | None = None
    page: Display | None = None  # What a page has said of itself. The terminal has none.
    studies: Mapping[str, Study | None] = field(default_factory=dict)  # A page's reviews, by game.
    name_cells: int = 12  # The width to which a name in a sentence is cut.

    @property
    def my_turn(self) -> bool:
        return self.view.playing and self.view.active == self.view.seat

    @property
    def dealt_in(self) -> bool:
        return self.view.playing and self.view.seat is not None

    @property
    def is_newcomer(self) -> bool:
        """A page wants tips until its reader has finished a game or the lesson."""
        return self.page is not None and self.page.tips is not None

    @property
    def in_charge(self) -> bool:
        return permissions.in_charge(self.view, self.room)

    def may(self, request: Request) -> bool:
        return permissions.may(request, self.view, self.room)

    def why_not(self, request: Request) -> str:
        reason = permissions.why_not(request, self.view, self.room)
        return _(reason.text) if reason else ""

    @cached_property
    def everyone(self) -> frozenset[str]:
        """All whom a screen may name, so that shortened names can be told apart."""
        room = self.room
        standings = room.evening.standings if room.evening else ()
        named = *(each.name for each in self.view.players), *(each.name for each in standings)
        return frozenset((*named, *room.looks, *room.queue, *room.watchers))

    def name(self, name: str) -> str:
        """A name as it goes into a sentence."""
        if 2 * len(name) > self.name_cells:
            name = _short_name(name, self.name_cells, self.everyone)
        return self.verbatim(name)

    def verbatim(self, text: str) -> str:
        return f"{NAME_BEGINS}{text}{NAME_ENDS}" if self.page else text

    def listed(self, names: Iterable[str]) -> str:
        return listed(map(self.name, names))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The players' names by seat, as they go into a sentence."""
        return tuple(self.name(player.name) for player in self.view.players)

    def alone(self, name: str) -> Name:
        """A name that stands by itself."""
        return _name_parts(name, self.everyone)

    def colour(self, name: str) -> int | None:
        """A person's or a bot's own for the evening. In a private game it goes by the seat."""
        if name in self.room.looks:
            return self.room.looks[name]
        return next((n for n, player in enumerate(self.view.players) if player.name == name), None)
