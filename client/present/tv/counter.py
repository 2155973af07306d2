"""The people on the big screen: players at the counter, and the rest on a board beside it."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from stirfry.client.present.blocks import Line, Timed
from stirfry.client.present.evening import lines, stars, wins_of
from stirfry.client.present.party import is_crowded
from stirfry.client.present.scene import Seat
from stirfry.client.present.seats import seats
from stirfry.client.present.situation import Situation
from stirfry.client.present.tv.scene import Chair, Column, Face, Mood
from stirfry.client.text.i18n import _
from stirfry.client.text.levels import bot_label
from stirfry.protocol.rules import MAX_PLAYERS
from stirfry.protocol.view import Phase

MOODS: dict[str, Mood] = {
    "away": "asleep",
    "ready": "glad",
    "caught": "shocked",
    "deciding": "wary",
}
WAITING, NOSES = 7, 3  # How many of each the board has room for.
HEADING_CELLS = 20


def in_full(now: Situation) -> Situation:
    """For a heading, which has more room for a name than a sentence has."""
    return dataclasses.replace(now, name_cells=HEADING_CELLS)


def face(now: Situation, name: str, mood: Mood = "calm", tag: Line = "", hat: bool = False) -> Face:
    bots = (
        *(player.name for player in now.view.players if player.bot and player.connected),
        *(line.name for line in lines(now.room) if line.bot),
    )
    return Face(now.alone(name), now.colour(name), mood, tag, name in bots, hat)


def chairs(now: Situation) -> tuple[Chair, ...]:
    return tuple(_chair(now, number, seat) for number, seat in enumerate(seats(now)))


def _chair(now: Situation, number: int, seat: Seat) -> Chair:
    view, player = now.view, now.view.players[number]
    mood = MOODS.get(seat.state, "sly" if seat.active and view.window else "calm")
    tag: Line = seat.status if seat.state else ""
    if seat.state == "away" and player.grace_ms is not None and view.playing and not view.pause:
        tag = Timed.of(_("away, {seconds} s"), player.grace_ms)
    won = stars(wins_of(now, player.name), now.room.settings.match)
    return Chair(
        replace(seat, stars=won),
        face(now, player.name, mood, tag, hat=seat.active or number in view.winners),
        bot_label(player.bot) if player.bot and player.connected else "",
    )


def free_seats(now: Situation) -> tuple[str, ...]:
    if now.view.phase is not Phase.LOBBY:
        return ()
    sign = _("table locked") if now.room.settings.locked else _("free seat")
    return (sign,) * (MAX_PLAYERS - len(now.view.players))


def board(now: Situation) -> Iterator[Column]:
    """There is nothing on it while everyone has a seat and nobody has guessed."""
    room = now.room
    if room.up_next and is_crowded(now):
        yield Column("next", _("Next game"), tuple(face(now, name) for name in room.up_next))
    if room.waiting:
        waiting = tuple(face(now, each.name) for each in room.waiting[:WAITING])
        more = len(room.waiting) - WAITING
        yield Column("waiting", _("Then, in order"), waiting, f"+{more}" if more > 0 else "")
    if noses := [nose for nose in room.audience if nose.right][:NOSES]:
        best = (face(now, n.name, tag=f"{n.right}/{n.right + n.wrong}") for n in noses)
        yield Column("noses", _("Best noses"), tuple(best))
