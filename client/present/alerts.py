"""What cannot wait: a question about a seat, or news of one's own."""

from collections.abc import Iterator

from stirfry.client.present import party
from stirfry.client.present.blocks import Action
from stirfry.client.present.news import said
from stirfry.client.present.scene import Alert
from stirfry.client.present.situation import Situation
from stirfry.client.text.game import listed, one_line
from stirfry.client.text.i18n import _
from stirfry.protocol import events
from stirfry.protocol.messages import AnswerSeat, AskSeat, Sit


def alerts(now: Situation) -> tuple[Alert, ...]:
    return *_requests(now), *_own_seat(now), *_change_of_host(now)


def _requests(now: Situation) -> Iterator[Alert]:
    for request in now.room.requests:
        name, other = now.name(request.name), now.name(request.seat_of)
        if now.may(AnswerSeat(request.name, True)):
            text = _("{name} asks for {other}'s seat.")
            if request.same:
                text = _("{name} says that they are {other}. Are they?")
            yes = Action("yes", _("Yes"), (AnswerSeat(request.name, True),))
            no = Action("no", _("No"), (AnswerSeat(request.name, False),))
            yield Alert(f"request {request.name}", text.format(name=name, other=other), yes, no)
        elif request.name == now.room.you:
            text = _("You have asked the owner for {name}'s seat.")
            if request.same:
                text = _("The owner is being asked whether that is you.")
            if request.for_players:
                text = _("That would show you {name}'s cards, so another player is being asked.")
            yield Alert("asked", text.format(name=other), passing=True)


def _own_seat(now: Situation) -> Iterator[Alert]:
    room, me = now.room, now.view.me
    if any(request.name == room.you for request in room.requests):
        return
    if me and me.idle:
        about = _("Take your hand back from the bot.")
        back = Action("yes", _("I'm back"), (Sit(on=True),), about=about)
        yield Alert("idle", _("A bot is playing for you."), back)
    if room.namesake:
        text = _("{name} is away. Is that you?").format(name=now.name(room.namesake))
        mine = Action("yes", _("That is my seat"), (AskSeat(room.namesake),))
        yield Alert("namesake", text, mine, passing=True)
    if room.rescuer == room.you:
        text = _("Everyone has gone. You may take over a seat.")
        if now.view.playing:
            text = _("Everyone has gone. Take over a seat, or end the game in the menu.")
        yield Alert("rescue", text, Action("yes", _("People"), opens="people"), passing=True)
    if why := party.unseated(now):
        yield Alert(str(room.unseated), why, passing=True)


def _change_of_host(now: Situation) -> Iterator[Alert]:
    """What it has altered, until play has gone on for a turn or two. A claim needs the room."""
    since, turns = [], 0
    for event in () if now.view.window else reversed(now.log):
        turns += type(event) is events.Turn
        if turns > 1:
            return
        since.append(event)
        if type(event) is events.Moved:
            break
    else:
        return
    lines, redealt = [], []
    for event in reversed(since):
        if isinstance(event, events.Redealt) and not event.misfit:
            redealt.append(now.names[event.seat])
        elif isinstance(event, events.Moved | events.TakenBack | events.Reshuffled):
            lines.append(said(now, event))
        elif isinstance(event, events.Redealt):
            lines.append(said(now, events.Redealt(event.seat, event.count, misfit=True)))
    if redealt:
        lines.append(_("Dealt a new hand: {names}.").format(names=listed(redealt)))
    place = len(now.log) - len(since)
    yield Alert(f"moved {place} {len(lines)} {len(redealt)}", one_line(*lines), passing=True)
