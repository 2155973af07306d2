"""The big screen's stage between games: the bluffs, the invitation, standings and the podium."""

from collections.abc import Iterator

from stirfry.client.present import evening
from stirfry.client.present.invitation import LOCKED, address, invitation
from stirfry.client.present.party import is_crowded
from stirfry.client.present.recap import bluff_line, no_bluffs
from stirfry.client.present.situation import Situation
from stirfry.client.present.tv.counter import face, in_full
from stirfry.client.present.tv.scene import Slide
from stirfry.client.text.evening import EVENING
from stirfry.client.text.game import SAID, listed
from stirfry.client.text.i18n import _
from stirfry.client.text.review import sentence
from stirfry.client.text.rules import GIST
from stirfry.protocol import events, history
from stirfry.protocol.messages import Record

PARADE_MS = 24_000  # All the bluffs of a game share this time, within the limits for each.
LEAST_MS, MOST_MS = 2200, 4000
READING_MS = 6000  # For the turning point, and for each page of the standings.
PODIUM_MS = 15_000
ROWS_BESIDE, ROWS_ALONE = 5, 12  # How many standings fit with the seats, and without them.
WATCHERS = 3  # How many of them the lobby names.


def parade(now: Situation, record: Record) -> Iterator[Slide]:
    """The bluffs that got through, one by one, and then the turning point."""
    lies = history.bluffs(record)
    each = max(LEAST_MS, min(MOST_MS, PARADE_MS // max(1, len(lies))))
    for number, bluff in enumerate(lies, 1):
        liar = bluff.by.holder.name
        fooled = (name for seat, name in enumerate(record.names) if seat != bluff.seat)
        yield Slide(
            "bluff",
            bluff_line(now, bluff),
            _("Bluff {number} of {count}").format(number=number, count=len(lies)),
            id=number,
            hold_ms=each,
            cards=bluff.cards,
            colour=now.colour(liar),
            faces=(face(now, liar, "sly"), *(face(now, name, "shocked") for name in fooled)),
        )
    if not lies:
        yield Slide("no_bluffs", no_bluffs(record), hold_ms=each)
    if now.reviewed and now.reviewed.game == record.game and (point := now.reviewed.turning_point):
        names = [now.name(name) for name in _names_in_turn(record, point.turn)]
        yield Slide("turning_point", sentence(point, names), hold_ms=READING_MS)


def _names_in_turn(record: Record, turn: int) -> list[str]:
    """Who held each seat when this turn ended. Turns count from 1."""
    starts = [at for at, event in enumerate(record.events) if isinstance(event, events.Turn)]
    end = starts[turn] if turn < len(starts) else len(record.events)
    names = list(record.names)
    for holder in sorted(history.holders(record), key=lambda holder: holder.since):
        if holder.since < end:
            names[holder.seat] = holder.name
    return names


def slides(now: Situation) -> tuple[Slide, ...]:
    if not evening.lines(now.room):
        return (_lobby(now),)
    if not now.room.match_winners:
        return tuple(_standings(now))
    # The podium leaves no room to say who plays next, so at a party it takes turns.
    return podium(now), *(_standings(now) if is_crowded(now) else ())


def _lobby(now: Situation) -> Slide:
    room, about = now.room, _(GIST)
    if room.watching:
        watching = _("{count} watching").format(count=room.watching)
        names = [now.name(name) for name in room.watchers[:WATCHERS]]
        rest = [f"+{room.watching - len(names)}"] if room.watching > len(names) else []
        about = _(SAID).format(name=watching, text=listed(names + rest))
    if room.settings.locked:
        return Slide("lobby", _(LOCKED), lines=(about,))
    invited = invitation(now)
    named = (f"{name}:{room.web_port}" for name in room.web_names if name not in address(now))
    also = next((_("Also at {address}").format(address=now.verbatim(at)) for at in named), "")
    return Slide("lobby", invited.heading, lines=(also or about, invited.advice))


def _standings(now: Situation) -> Iterator[Slide]:
    """Standings that do not fit are shown a page at a time."""
    places, lines = evening.standings(now).places, evening.lines(now.room)
    count = len(places)
    for first in range(0, count, ROWS_ALONE):
        last = min(count, first + ROWS_ALONE)
        page = _("{first} to {last} of {count}").format(first=first + 1, last=last, count=count)
        yield Slide(
            "standings",
            _(EVENING["standings"]),
            page if count > ROWS_ALONE else "",
            hold_ms=READING_MS,
            whole=count > ROWS_BESIDE,
            places=places[first:last],
            people=tuple(face(now, line.name) for line in lines[first:last]),
        )


def podium(now: Situation) -> Slide:
    people = (
        face(now, line.name, "glad" if line.place == 1 else "calm", hat=line.place == 1)
        for line in evening.lines(now.room)
        if line.place <= 3
    )
    return Slide(
        "podium",
        evening.heading(in_full(now)),
        hold_ms=PODIUM_MS,
        whole=True,
        podium=evening.podium(now),
        awards=evening.awards(now),
        people=tuple(people),
    )
