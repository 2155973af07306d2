"""The answers of `permissions` and `seats`, for a page, which cannot call them.

A page always comes from the host that it talks to, so this message is no part of the public wire.
"""

from collections.abc import Iterable

from stirfry.protocol import messages as wire
from stirfry.protocol import seats
from stirfry.protocol.cards import Card
from stirfry.protocol.events import Event, Tagged
from stirfry.protocol.permissions import in_charge, why_not
from stirfry.protocol.view import Room, View

# The answers to these do not depend on the cards or the values that they name.
_UNTARGETED: dict[str, wire.Request] = {
    "discard_pair": wire.DiscardPair(0, ()),
    "discard_protein": wire.DiscardProtein(0, Card.PORK, Card.PORK),
    "cook": wire.Cook(0, ()),
    "end_turn": wire.EndTurn(0),
    "put_back": wire.PutBack(0, ()),
    "challenge": wire.Challenge(0),
    "pass": wire.Pass(0),
    "auto_pass": wire.AutoPass(on=True),
    "ask_hint": wire.AskHint(),
    "ready": wire.Ready(on=True),
    "sit": wire.Sit(on=True),
    "nudge": wire.Nudge(),
    "go_on": wire.GoOn(),
    "start": wire.Start(),
    "add_bot": wire.AddBot("normal"),
    "make_way": wire.MakeWay(),
    "pause": wire.PauseGame(),
    "abandon": wire.Abandon(),
    "configure": wire.Configure(),
    "configure_game": wire.Configure(match=0),
    "lock": wire.Configure(locked=True),
}


class Outlook(Tagged, frozen=True, tag="outlook"):
    """Sent when it changes, just before the update that it describes."""

    why_not: dict[str, str]  # For each key of `requests`: a refusal's reason, or "" if allowed.
    status: dict[str, seats.Status]  # By each player's name.
    needs: dict[str, int]
    waiting_for: tuple[str, ...]
    absent: tuple[str, ...]
    honesty: seats.Honesty | None  # The claimant's, once a claim of theirs has been tasted.


def requests(view: View, room: Room) -> dict[str, wire.Request]:
    """All that a screen might offer, by a key such as "start" or "kick Bo"."""
    found = dict(_UNTARGETED)
    players = [player.name for player in view.players]
    for name in filter(None, (*players, room.namesake)):
        found[f"ask_seat {name}"] = wire.AskSeat(name)
    if in_charge(view, room):
        for name in players:
            found[f"stand_in {name}"] = wire.StandIn(name)
            found[f"move_seat {name}"] = wire.MoveSeat(name, 0)
        for name in (*players, *room.queue, *room.watchers):
            found[f"kick {name}"] = wire.Kick(name)
        for asking in room.requests:
            found[f"answer_seat {asking.name}"] = wire.AnswerSeat(asking.name, approve=True)
    return found


def outlook(view: View, room: Room, log: Iterable[Event]) -> Outlook:
    """Only the public verdicts in `log` are read."""
    names = [player.name for player in view.players]
    honesty = seats.honesty(log, view.active) if view.window and view.active is not None else None
    return Outlook(
        {key: why_not(each, view, room) or "" for key, each in requests(view, room).items()},
        {name: seats.status(view, seat) for seat, name in enumerate(names)},
        {name: seats.needs(view, seat) for seat, name in enumerate(names)},
        tuple(names[seat] for seat in seats.waiting_for(view)),
        seats.absent(view, room),
        honesty if honesty and honesty.tasted else None,
    )
