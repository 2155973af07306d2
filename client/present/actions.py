"""What a person can do besides playing cards. Each function gives only what the host would allow.

An action that is listed in `menu` reaches the terminal and the phone alike, and needs no key.
"""

from ipaddress import ip_address
from typing import NamedTuple

from msgspec.structs import replace

from stirfry.client.present.blocks import Action, Actions, Question
from stirfry.client.present.situation import Situation
from stirfry.client.text.i18n import N_, _
from stirfry.protocol import messages as wire
from stirfry.protocol.page import StepAside
from stirfry.protocol.rules import MAX_PLAYERS
from stirfry.protocol.seats import absent, waiting_for
from stirfry.protocol.view import Room

STANDING_UP = N_("You finish this game, then give up your seat and watch.")


class Group(NamedTuple):
    about: str
    actions: Actions


def menu(now: Situation) -> tuple[Group, ...]:
    rename = Action("rename", _("Change your name"), opens="rename")
    seat = own_seat(now) if now.view.me else ()
    groups = (
        Group(_("This table"), (*invite(now), *lock(now), *phones(now), *clear_queue(now))),
        Group(_("This game"), (*pause(now), *end_game(now))),
        Group(
            _("You"),
            (rename, *seat, *learn(now), *past_games(now)),
        ),
    )
    return tuple(group for group in groups if group.actions)


def offer(
    now: Situation,
    id: str,
    label: str,
    request: wire.Request,
    about: str = "",
    *,
    closes: bool = False,
) -> Actions:
    """An action that sends this request, or none if the host would refuse it."""
    return (Action(id, label, (request,), about=about, closes=closes),) if now.may(request) else ()


def asking(text: str, actions: Actions) -> Actions:
    """The same actions, each of which first asks this question."""
    return tuple(replace(each, sends=(), asks=Question(text, (each,))) for each in actions)


# The table


def invite(now: Situation) -> Actions:
    return () if now.room.solo else (Action("invite", _("Invite a friend"), opens="invite"),)


def lock(now: Situation) -> Actions:
    locked = now.room.settings.locked
    label, about = _("Lock the table"), _("Nobody new can join a locked table.")
    if locked:
        label, about = _("Unlock the table"), _("New people can join again.")
    return (
        () if now.room.solo else offer(now, "lock", label, wire.Configure(locked=not locked), about)
    )


def is_private(room: Room) -> bool:
    """Whether only the host's own computer can reach the table."""
    try:
        return ip_address(room.addresses[0]).is_loopback
    except (IndexError, ValueError):
        return False


def phones(now: Situation) -> Actions:
    """A page is not offered this, as it would shut itself out."""
    if now.page:
        return ()
    if now.room.web_port is not None:
        off = wire.SwitchWeb(False)
        return offer(now, "phones", _("Turn phones off"), off, _("Stop serving phones."))
    about = _("Shows a QR code. Phones play in a browser, with nothing to install.")
    found = offer(now, "phones", _("Let phones join"), wire.SwitchWeb(True), about)
    return () if now.room.solo or is_private(now.room) else found


def clear_queue(now: Situation) -> Actions:
    about = _("For when those who wait have stopped playing. Each can ask for a seat again.")
    text = _("Take {names} out of the queue?").format(names=now.listed(now.room.queue))
    return asking(text, offer(now, "clear-queue", _("Clear the queue"), wire.ClearQueue(), about))


def deal(now: Situation) -> Actions:
    if not now.in_charge:
        return ()
    is_rematch = now.record and set(now.record.names).issuperset(now.room.up_next)
    label = _("Rematch") if is_rematch else _("Start the game")
    start = Action("start", label, (wire.Start(),), why_not=now.why_not(wire.Start()), main=True)
    if not (away := absent(now.view, now.room)):
        return (start,)
    text = _("Deal without {names}? They keep their wins, and wait in the queue.")
    answer = Action("deal", _("Deal"), start.sends)
    return (
        replace(start, sends=(), asks=Question(text.format(names=now.listed(away)), (answer,))),
    )


# The game


def pause(now: Situation) -> Actions:
    about = _("Pause the game for everyone. You can then end it early.")
    found = offer(now, "pause", _("Pause"), wire.PauseGame(), about, closes=True)
    return () if now.view.pause else found


def go_on(now: Situation) -> Actions:
    return offer(now, "go-on", _("Go on"), wire.GoOn(), _("Play goes on now."))


def end_game(now: Situation) -> Actions:
    text = _("End this game with no winner, and go back to the lobby?")
    return asking(text, offer(now, "abandon", _("End the game"), wire.Abandon()))


def while_waiting(now: Situation) -> Actions:
    """What takes the place of the moves while it is not the reader's turn to make one."""
    view, me = now.view, now.view.me
    if not view.playing:
        return ()
    if me is None:
        vacant = any(now.may(wire.AskSeat(player.name)) for player in view.players)
        take_over = (Action("take-over", _("Take over a seat"), opens="people"),) if vacant else ()
        lesson = learn(now) if now.is_newcomer else ()
        return *own_seat(now), *(take_over or lesson), *_prods(now)  # A phone has room for three.
    if now.my_turn:
        return _prods(now)
    about = _("Every claim goes by you. The others see that.")
    if me.passing:
        about = _("You will be asked about each claim again.")
    sends = (wire.AutoPass(not me.passing),)
    doze = Action("auto-pass", _("Pass until my turn"), sends, about=about, on=me.passing)
    return (doze,) if now.may(wire.Challenge(view.rev)) else (doze, *_prods(now))


def _prods(now: Situation) -> Actions:
    """A nudge for the people whom the table waits for and, if one of them is slow, a stand-in."""
    view = now.view
    about = _("Ring the bell of whoever the table is waiting for.")
    found = offer(now, "nudge", _("Nudge"), wire.Nudge(), about)
    for seat in () if view.window or now.my_turn else waiting_for(view):
        player = view.players[seat]
        for each in stand_in(now, player.name):
            detail = now.name(player.name)
            found += (replace(each, id="stand-in", detail=detail, once_slow=not player.away),)
    return found


# The reader's own seat


def own_seat(now: Situation) -> Actions:
    """A watcher joins the queue or leaves it. A player gives up their seat, or keeps it."""
    view, place = now.view, now.room.queued
    if me := view.me:
        label, about = _("Stand up to watch"), _("Give up your seat and watch. You keep your wins.")
        if view.playing:
            label, about = _("Watch after this game"), _(STANDING_UP)
        if me.leaving:
            about = _("You play the next game after all.")
        return (Action("stand", label, (wire.Sit(me.leaving),), about=about, on=me.leaving),)
    label, about = _("Play next game"), _("You get a free seat when this game ends.")
    if place:
        label, about = _("In the queue"), _("Give up your place.")
    elif not view.playing and len(view.players) < MAX_PLAYERS:
        label, about = _("Take a seat"), ""
    sit = Action("sit", label, (wire.Sit(not place),), about=about, on=bool(place))
    if place and now.page:  # One stray tap must not cost a place. A terminal asks for Enter.
        text = _("Leave the queue? If you come back, you start at its end.")
        answer = Action("leave-queue", _("Just watch"), sit.sends)
        return (replace(sit, sends=(), asks=Question(text, (answer,))),)
    return (sit,)


def learn(now: Situation) -> Actions:
    """A terminal has the lesson in its first menu."""
    if now.page is None or now.dealt_in:
        return ()
    return (Action("learn", _("Learn to play"), (StepAside("lesson"),), closes=True),)


def past_games(now: Situation) -> Actions:
    """A terminal has them in "Your games"."""
    games = Action("games", _("Past games"), opens="games")
    return (games,) if now.page and now.room.evening else ()


def ready(now: Situation) -> Actions:
    if (me := now.view.me) is None or now.in_charge or now.room.games_to_wait:
        return ()
    return (Action("ready", _("I'm ready"), (wire.Ready(not me.ready),), on=me.ready),)


# Other people


def ask_seat(now: Situation, name: str) -> Actions:
    about = _("Ask for {name}'s seat").format(name=now.name(name))
    return offer(now, f"ask {name}", _("Take over"), wire.AskSeat(name), about, closes=True)


def stand_in(now: Situation, name: str) -> Actions:
    about = _("A bot plays for {name} until they act again.").format(name=now.name(name))
    return offer(now, f"stand in {name}", _("Bot plays"), wire.StandIn(name), about, closes=True)
