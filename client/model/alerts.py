"""What cannot wait: a lost host, a question about a seat, or a disk that fails."""

from typing import NamedTuple

from stirfry.client.model.table import TableModel
from stirfry.client.text.i18n import _
from stirfry.client.text.names import short_name
from stirfry.protocol.messages import AnswerSeat


class Alert(NamedTuple):
    """A text, and the labels of its answers."""

    kind: str = ""
    text: str = ""
    yes: str = ""
    no: str = ""


def most_pressing(table: TableModel) -> Alert:
    room = table.room
    if outage := table.outage:
        if outage.offer:
            other = _("Join the new table") if outage.other_table else ""
            return Alert("carry on", outage.text, _("Carry on here"), other)
        return Alert("offline", outage.text, _("Join it") if outage.other_table else "")
    if room.requests and table.may(AnswerSeat(room.requests[0].name, True)):
        request = room.requests[0]
        text = _("{name} says that they are {other}. Are they?")
        if not request.same:
            text = _("{name} asks for {other}'s seat.")
        both = request.name, request.seat_of
        name, other = (short_name(each, 16, (*both, *table.names)) for each in both)
        return Alert(
            "request",
            text.format(name=name, other=other),
            _("Yes"),
            _("No"),
        )
    if own := next((request for request in room.requests if request.name == room.you), None):
        text = _("The owner is being asked whether that is you.")
        if not own.same:
            text = _("You have asked the owner for {name}'s seat.")
        return Alert("asked", text.format(name=own.seat_of))
    if room.namesake and not table.is_someone_else:
        text = _("{name} is away. Is that you?").format(name=short_name(room.namesake, 24))
        return Alert("namesake", text, _("That is my seat"), _("No"))
    if "unsaved" in room.warnings:
        return Alert("unsaved", _("Games are not being saved. Check the host's disk."))
    return Alert()
