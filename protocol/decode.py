"""Frames to typed messages. Each side treats the other's bytes as hostile."""

from types import UnionType
from typing import Any, cast, get_args

import msgspec
from msgspec.structs import replace

from stirfry.protocol.events import Event, Events, Tagged
from stirfry.protocol.framing import unpack
from stirfry.protocol.messages import ClientMessage, HostMessage, Record, Update
from stirfry.protocol.page import PageOnly
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.text import clean
from stirfry.protocol.view import Phase, View


def _by_type(union: UnionType) -> dict[str, type[Tagged]]:
    return {kind.__struct_config__.tag: kind for kind in get_args(union)}


_FROM_CLIENT = _by_type(ClientMessage | PageOnly)
_FROM_HOST = _by_type(HostMessage)
_EVENTS = _by_type(Event)


def from_client(frame: bytes) -> ClientMessage | PageOnly:
    """Raises Refusal: `bad_frame`, `bad_message` or `unknown`."""
    fields = _unpack(frame)
    kind = _FROM_CLIENT.get(fields["type"])
    if kind is None:
        raise Refusal(Reason.UNKNOWN)
    return cast(ClientMessage | PageOnly, _convert(fields, kind))


def from_host(frame: bytes) -> HostMessage | None:
    """A message that is safe to draw, or None for a type from a later release.

    Unknown events are left out, and every text is cleaned. Raises Refusal if the frame is
    malformed or speaks of a seat that does not exist.
    """
    fields = _unpack(frame)
    kind = _FROM_HOST.get(fields["type"])
    if kind is None:
        return None
    for key in ("events", "log"):
        if isinstance(events := fields.get(key), list):
            fields[key] = [event for event in events if _is_known(event)]
    message = _convert(_cleaned(fields, depth=6), kind)
    if isinstance(message, Update):
        if message.room and not message.room.wins:
            room = replace(message.room, wins=(0,) * len(message.view.players))
            message = replace(message, room=room)
        _check_update(message)
    elif isinstance(message, Record):
        check_record(message)
    return cast(HostMessage, message)


def check_record(record: Record) -> None:
    """Raises Refusal unless every seat in the record has a name and a score."""
    seats = len(record.names)
    _require(len(record.scores) == seats)
    _check_seats(seats, record.seat, *record.winners, *(each.seat for each in record.holders))
    _require(len(record.bots) in (0, seats))
    check_events(seats, record.events)


def _unpack(frame: bytes) -> dict[str, Any]:
    try:
        fields = unpack(frame)
    except ValueError:
        raise Refusal(Reason.BAD_FRAME, "A frame is one msgpack map.") from None
    if not isinstance(fields, dict) or not all(isinstance(key, str) for key in fields):
        raise Refusal(Reason.BAD_FRAME, "A frame is one msgpack map with string keys.")
    if not isinstance(fields.get("type"), str):
        raise Refusal(Reason.BAD_MESSAGE, "Every message needs a `type`.")
    return fields


def _convert(fields: object, kind: type[Tagged]) -> Tagged:
    try:
        return msgspec.convert(fields, kind)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Refusal(Reason.BAD_MESSAGE, clean(str(error), 120)) from None


def _is_known(event: object) -> bool:
    return (
        isinstance(event, dict) and isinstance(kind := event.get("type"), str) and kind in _EVENTS
    )


def _cleaned(value: object, depth: int) -> object:
    """Clean every string, and take nil for absent. No known field lies deeper than `depth`."""
    if isinstance(value, str):
        return clean(value)
    if depth and isinstance(value, list):
        return [_cleaned(item, depth - 1) for item in value]
    if depth and isinstance(value, dict):
        return {key: _cleaned(item, depth - 1) for key, item in value.items() if item is not None}
    return value


def _check_update(update: Update) -> None:
    view = update.view
    seats = len(view.players)
    _check_view(view)
    check_events(seats, update.events + (update.log or ()))
    if update.room:
        _check_seats(seats, update.room.first)
        _require(len(update.room.wins) == seats)


def _check_view(view: View) -> None:
    answers = view.window.waiting + view.window.passed if view.window else ()
    _check_seats(len(view.players), view.seat, view.owner, view.active, *view.winners, *answers)
    _require(view.active is not None or not view.playing)
    _require((view.window is not None) == (view.phase is Phase.TASTE))


def check_events(seats: int, events: Events) -> None:
    """Raises Refusal if an event names a seat beyond these."""
    for event in events:
        named = (getattr(event, field, None) for field in ("seat", "chef", "winner"))
        _check_seats(seats, *named, *getattr(event, "winners", ()))


def _check_seats(seats: int, *named: int | None) -> None:
    _require(all(seat is None or seat < seats for seat in named))


def _require(consistent: bool) -> None:
    if not consistent:
        raise Refusal(Reason.BAD_MESSAGE, "The message contradicts itself.")
