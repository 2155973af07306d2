"""Events as sentences for one reader."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from stirfry.client.present import party
from stirfry.client.present.blocks import Grid, GridRow, Line, Private
from stirfry.client.present.evening import wins_of
from stirfry.client.present.scene import Told
from stirfry.client.present.situation import Situation
from stirfry.client.text.game import sentence, spoken, talk_line
from stirfry.client.text.i18n import _
from stirfry.protocol import events

_NAMING = ("name", "was", "seat_of", "handed_by")  # The fields in which events name a person.


def said(now: Situation, event: events.Event) -> str:
    """The event as a sentence, with whatever cards the reader may see."""
    if not hasattr(event, "seat"):
        names: dict[str, object] = {
            field: now.name(name) for field in _NAMING if (name := getattr(event, field, None))
        }
        if hasattr(event, "names"):
            names["names"] = tuple(map(now.name, event.names))
        event = replace(event, **names)
    if isinstance(event, events.Talk):
        return talk_line(event, now.name(now.room.you))
    return sentence(event, now.names, now.view.seat)


def line(now: Situation, event: events.Event) -> Line:
    text = said(now, event)
    if isinstance(event, events.Secret) and getattr(event, "cards", None):
        return Private(text, said(now, replace(event, cards=None)))
    return text


def told(now: Situation, event: events.Event) -> Told:
    if isinstance(event, events.Said):
        seated = any(player.name == event.name for player in now.view.players)
        name, colour = now.alone(event.name), now.colour(event.name) if seated else None
        return Told("said", spoken(event), True, name, colour, event.taunt or "")
    view, you = now.view, now.room.you
    kind, notice = str(event.__struct_config__.tag), False
    buzz: Literal["", "turn", "nudge"] = ""
    match event:
        case events.Drew(why="deal"):
            kind = "deal"
        case events.Tasted(honest=honest):
            kind = "honest" if honest else "lie"
        case events.Turn(seat=view.seat):
            buzz = "turn"
        case events.Late(seat=view.seat) | events.Abandoned():
            notice = True
        case events.Presence(who, why="sat_down") | events.TookSeat(who) if who == you:
            text = _("You are dealt in!") if view.playing else _("You have a seat.")
            return Told("joined", text, talk=True, notice=True, buzz="nudge")
        case events.Presence(change=change):
            kind, notice = change, change == "declined" and event.name == you
        case events.Nudged(names=names) if you in names:
            notice, buzz = True, "nudge"
        case events.Guessed() if own := party.how_guessed(now, event):
            return Told(kind, f"{own} {said(now, event)}", talk=True, notice=True)
        case events.Started() if view.seat is not None:
            buzz = "nudge"
        case events.TookSeat():
            notice = view.window is None
    return Told(kind, line(now, event), isinstance(event, events.Talk), notice=notice, buzz=buzz)


def tally(log: Iterable[events.Event]) -> Counter[tuple[int, str]]:
    """Each seat's claims and tastes, from public events alone."""
    counts: Counter[tuple[int, str]] = Counter()
    for event in log:
        if type(event) is events.Discarded:
            counts[event.seat, "claims"] += 1
        elif type(event) is events.Tasted:
            counts[event.chef, "honest" if event.honest else "caught"] += 1
            counts[event.seat, "tastes"] += 1
            counts[event.seat, "right"] += not event.honest
    return counts


def records(now: Situation, wide: bool = False) -> Grid:
    """Everyone's record in this game. A screen that is not `wide` gets fewer columns."""
    columns = {
        "claims": _("Claims"),
        "honest": _("Proved"),
        "caught": _("Caught"),
        "tastes": _("Tastes"),
        "right": _("Right"),
        "wins": _("Wins"),
    }
    if not wide:
        del columns["honest"], columns["right"]
    counts = tally(now.log)
    counts.update({(n, "wins"): wins_of(now, p.name) for n, p in enumerate(now.view.players)})
    rows = (
        GridRow((name, *(str(counts[seat, column]) for column in columns)))
        for seat, name in enumerate(now.names)
    )
    return Grid((_("Name"), *columns.values()), tuple(rows))
