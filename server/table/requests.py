"""What each request does once `protocol.permissions` has allowed it, and what follows by itself."""

from typing import assert_never

from msgspec.structs import replace

from stirfry.protocol import messages as wire
from stirfry.protocol.events import Abandoned, Events, Nudged, Said, Talk, Won
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.seats import waiting_for
from stirfry.protocol.settings import configured
from stirfry.protocol.talk import LINES
from stirfry.protocol.text import clean, clean_name
from stirfry.protocol.view import Settings, View
from stirfry.server.table import asking, joining, looks, removal, rotation, seating
from stirfry.server.table.pauses import BY_OWNER
from stirfry.server.table.people import Person
from stirfry.server.table.seats import Attendance, Seat
from stirfry.server.table.state import TableState

NUDGE_EVERY = 10.0

# The requests of a person that change the table. `Table.request` takes the others itself.
Change = (
    wire.OwnerRequest
    | wire.Chat
    | wire.Rename
    | wire.Nudge
    | wire.Sit
    | wire.AskSeat
    | wire.GoOn
    | wire.Ready
    | wire.AutoPass
)


def carry_out(state: TableState, person: Person, request: Change, view: View) -> Events:
    """Return the events that it causes, or raise Refusal having changed nothing."""
    seats, referee = state.seats, state.referee
    match request:
        case wire.Chat():
            return _said(person.name, request)
        case wire.Rename(name=name):
            return joining.rename(state, person, name)
        case wire.Nudge():
            return _nudge(state, person, view)
        case wire.Sit(on=on):
            return seating.sit(state, person, on)
        case wire.AskSeat(name=name):
            state.asked_for[person] = state.people.named(name) or seats.named(name).occupant
        case wire.GoOn():
            referee.go_on()
        case wire.Ready(on=on):
            seats.named(person.name).ready = on
        case wire.AutoPass(on=on):
            seat = seats.named(person.name)
            woke = seating.wake(referee, seat) if seat.covered else ()
            return woke + referee.pass_until_turn(seats.index(seat), on)
        case wire.Start():
            return seating.deal(state)
        case wire.Configure():
            _configure(state, request)
        case wire.MoveSeat(name=name, to=to):
            seats.move(seats.named(name), to)
            referee.abandon()
        case wire.Kick():
            return removal.kick(state, request, by=person)
        case wire.AddBot(level=level):
            return seating.add_bot(state, level)
        case wire.AnswerSeat(name=name, approve=approve):
            return asking.answer(state, name, approve, by=person)
        case wire.StandIn(name=name):
            seats.named(name).attend(Attendance.COVERED)
        case wire.MakeWay():
            return seating.make_way(state)
        case wire.ClearQueue():
            seating.clear_queue(state)
        case wire.PauseGame():
            referee.pause = BY_OWNER
        case wire.Abandon():
            referee.abandon()
            return (Abandoned(),)
        case wire.SwitchWeb(on=on):
            state.amend(venue=replace(state.setup.venue, web=on))
        case _:
            assert_never(request)
    return ()


def bot_says(seat: Seat, chat: wire.Chat, settings: Settings) -> Events:
    """A stand-in says nothing, because it would speak under a person's name."""
    if seat.level is None:
        return ()
    if chat.taunt not in LINES:
        return _said(seat.name, chat)
    return (Said(seat.name, LINES[chat.taunt], chat.taunt),) if settings.talk else ()


def _said(name: str, chat: wire.Chat) -> Events:
    if chat.taunt in wire.TAUNTS:
        return (Said(name, wire.TAUNTS[chat.taunt], chat.taunt),)
    is_visible = bool(clean_name(chat.text))
    return (Said(name, clean(chat.text)),) if is_visible else ()


def _configure(state: TableState, change: wire.Configure) -> None:
    old = state.referee.settings
    settings = configured(old, change)
    if change.first is not None:
        state.seats.pick_first(state.seats.named(change.first) if change.first else None)
    if change.bot_level:
        seating.level_bots(state, change.bot_level)
    if settings.match != old.match:
        state.scoreboard.go_on_to(settings.match)
    state.referee.configure(settings)
    rotation.sort_queue(state)


def _nudge(state: TableState, by: Person, view: View) -> Events:
    now, earlier = state.clock(), state.nudged_at.items()
    state.nudged_at = {person: when for person, when in earlier if now < when + NUDGE_EVERY}
    awaited = [state.seats[seat].person for seat in waiting_for(view) if not view.players[seat].bot]
    people = [p for p in awaited if p and p.guest and p is not by and p not in state.nudged_at]
    if not people:
        raise Refusal(Reason.JUST_NUDGED)
    state.nudged_at |= dict.fromkeys(people, now)
    return (Nudged(by.name, tuple(person.name for person in people)),)


def follow_up(state: TableState, events: Events) -> Events:
    """Return `events` with all that follows from them. Each step depends only on earlier ones."""
    referee, authority = state.referee, state.authority
    # Who is here, and who is in charge.
    joining.forget_surplus(state)
    # No seat may change hands before the game that it has just finished is counted.
    events += asking.review(state, may_grant=not any(isinstance(each, Won) for each in events))
    if referee.playing:
        state.scoreboard.note_holders(state.seats, len(referee.history))
    # Whether the game goes on, and who plays it. A rescuer has to say that it is to go on.
    events += referee.deal_missing()
    referee.review_pause(authority.attended or bool(authority.rescuer and not referee.pause))
    events += seating.review_stand_ins(state)
    # What the game's clocks have decided.
    events += referee.settle_race()
    while played_out := referee.play_out():
        events += played_out
    # The results.
    events += state.audience.hear(events)
    if state.audience.is_due:
        state.audience.count()
    goal = referee.settings.match
    if referee.game and any(isinstance(event, Won) for event in events):
        history = (*referee.history, *(each for each in events if not isinstance(each, Talk)))
        state.scoreboard.count(referee.game, history, state.setup, state.seats, goal)
        state.audience.end_game(history if state.setup.reveal else ())
        rotation.count_game(state)
        for seat in state.seats:
            seat.end_stand_in()
    looks.hand_out(state)
    return events if referee.playing else events + state.scoreboard.decide_match(goal)
