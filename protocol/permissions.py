"""What a person may ask of the table, and why not, from their view and their room alone.

The host enforces these answers, the terminal calls them, and the pages are sent them.
"""

from collections.abc import Collection
from typing import Protocol, assert_never

from stirfry.protocol import messages as wire
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.rules import MAX_PLAYERS, MIN_PLAYERS
from stirfry.protocol.seats import absent, waiting_for
from stirfry.protocol.settings import FIXED_IN_A_GAME, configured
from stirfry.protocol.view import Phase, Player, Room, View


class Turn(Protocol):
    """The public state of a turn. A view has these fields, and so has the engine's game."""

    @property
    def phase(self) -> Phase: ...
    @property
    def active(self) -> int | None: ...
    @property
    def used(self) -> Collection[str]: ...
    @property
    def caught(self) -> bool: ...


def in_charge(view: View, room: Room) -> bool:
    """Whether the reader owns the table, or acts for its absent owner."""
    return room.you in (room.owner, room.rescuer)


def may(request: wire.Request, view: View, room: Room) -> bool:
    return why_not(request, view, room) is None


def why_not(request: wire.Request, view: View, room: Room) -> Reason | None:
    """Why the host would refuse this request from the reader, or None if it would accept it.

    The host may still refuse for what no view shows: a request that comes too late or too often,
    the cards of a move, or a name that is not at the table.
    """
    if isinstance(request, wire.AnswerSeat) and _is_for_players(request.name, room):
        return _why_not_answer_as_player(request, view, room)
    if isinstance(request, wire.OwnerRequest):
        if in_charge(view, room):
            return _why_not_manage(request, view, room)
        return Reason.NOT_OWNER
    if isinstance(request, wire.PlayerRequest):
        return _why_not_play(request, view, room)
    match request:
        case wire.Sit(on=True) if view.me and not (view.me.leaving or view.me.idle):
            return Reason.SEATED
        case wire.AskSeat(name=name) if name != room.namesake:
            return _why_not_take_seat(name, view)
        case wire.Guess():
            return _why_not_guess(request, view, room)
        case wire.GoOn():
            return _why_not_go_on(view, room)
        case wire.Nudge():
            return _why_not_nudge(view)
        case wire.Sit() | wire.AskSeat() | wire.Chat() | wire.Rename():
            return None
        case wire.Leave() | wire.AskReview():
            return None
        case _:
            assert_never(request)


def why_not_move(move: wire.TurnMove, seat: int, turn: Turn) -> Reason | None:
    """Why this seat may not make a move of this kind now, whichever cards it names."""
    if turn.phase is Phase.OVER:
        return Reason.NO_GAME
    if seat != turn.active:
        return Reason.NOT_YOUR_TURN
    if turn.phase is Phase.TASTE:
        return Reason.WINDOW_OPEN
    if isinstance(move, wire.PutBack) != (turn.phase is Phase.PUT_BACK):
        return Reason.NOT_PUTTING_BACK if turn.phase is Phase.ACT else Reason.PUT_BACK_FIRST
    if turn.caught and isinstance(move, wire.DiscardPair | wire.DiscardProtein):
        return Reason.CAUGHT
    if isinstance(move, wire.DiscardPair) and "pair" in turn.used:
        return Reason.PAIR_USED
    if isinstance(move, wire.DiscardProtein) and "protein" in turn.used:
        return Reason.PROTEIN_USED
    return None


def _why_not_play(request: wire.PlayerRequest, view: View, room: Room) -> Reason | None:
    if isinstance(request, wire.Shown):
        return None
    if view.seat is None:
        return Reason.WATCHING
    if isinstance(request, wire.Ready):
        return None
    if not view.playing:
        return Reason.NO_GAME
    if isinstance(request, wire.AutoPass):
        return None
    if isinstance(request, wire.AskHint):
        return None if room.settings.hints else Reason.NO_HINTS
    if view.pause:
        return Reason.PAUSED
    if isinstance(request, wire.TurnMove):
        return why_not_move(request, view.seat, view)
    if view.window is None:
        return Reason.NO_WINDOW
    if view.seat in view.window.waiting:
        return None
    if view.seat == view.active:
        return Reason.OWN_DISCARD
    return Reason.ANSWERED if view.seat in view.window.passed else Reason.CANNOT_TASTE


def _why_not_guess(guess: wire.Guess, view: View, room: Room) -> Reason | None:
    if not room.you:
        return Reason.SCREEN
    if view.seat is not None:
        return Reason.NOT_AUDIENCE
    if guess.rev != view.rev:
        return Reason.STALE
    if view.window is None:
        return Reason.NO_WINDOW
    if room.guess and room.guess.rev == view.rev:
        return Reason.ANSWERED
    return Reason.PAUSED if view.pause else None


def _is_for_players(asker: str, room: Room) -> bool:
    return any(each.for_players and each.name == asker for each in room.requests)


def _why_not_answer_as_player(answer: wire.AnswerSeat, view: View, room: Room) -> Reason | None:
    """Whoever is in charge may take such a request back, but only another player may grant it."""
    if in_charge(view, room) or room.you == answer.name:
        return Reason.OWN_WORD if answer.approve else None
    return Reason.WATCHING if view.seat is None else None


def _why_not_take_seat(name: str, view: View) -> Reason | None:
    if view.seat is not None:
        return Reason.SEATED
    if (player := _player(name, view)) is None:
        return Reason.NOBODY
    return None if player.away or player.is_hosts_bot else Reason.NOT_VACANT


def _why_not_go_on(view: View, room: Room) -> Reason | None:
    manages = in_charge(view, room)
    if view.seat is None and not manages:
        return Reason.WATCHING
    if view.pause is None:
        return Reason.NOT_PAUSED
    return Reason.NOT_OWNER if view.pause.why == "owner" and not manages else None


def _why_not_nudge(view: View) -> Reason | None:
    awaited = [view.players[seat] for seat in waiting_for(view) if seat != view.seat]
    people = [player for player in awaited if not player.bot]
    if not people:
        return Reason.NO_WAIT
    return None if any(player.connected for player in people) else Reason.AWAY


def _why_not_manage(request: wire.OwnerRequest, view: View, room: Room) -> Reason | None:
    if view.playing and isinstance(
        request, wire.Start | wire.MoveSeat | wire.AddBot | wire.MakeWay
    ):
        return Reason.PLAYING
    if not view.playing and isinstance(request, wire.PauseGame | wire.Abandon | wire.StandIn):
        return Reason.NO_GAME
    match request:
        case wire.Start():
            staying = [each.name for each in view.players if not each.leaving]
            present = {*staying, *room.queue} - {*absent(view, room)}
            return Reason.TOO_FEW if len(present) < MIN_PLAYERS else None
        case wire.AddBot():
            has_room = len(view.players) < MAX_PLAYERS or any(each.away for each in view.players)
            return None if has_room else Reason.NO_ROOM
        case wire.MakeWay():
            return None if room.last_place else Reason.NO_QUEUE
        case wire.ClearQueue():
            return None if room.queue else Reason.EMPTY_QUEUE
        case wire.StandIn(name=name) | wire.MoveSeat(name=name):
            if (player := _player(name, view)) is None:
                return Reason.NOBODY
            needs_none = isinstance(request, wire.StandIn) and player.is_played_by_host
            return Reason.A_BOT if needs_none else None
        case wire.Kick():
            return _why_not_remove(request, view, room)
        case wire.Configure():
            return _why_not_configure(request, view, room)
        case wire.AnswerSeat() | wire.PauseGame() | wire.Abandon() | wire.SwitchWeb():
            return None
        case _:
            assert_never(request)


def _why_not_remove(kick: wire.Kick, view: View, room: Room) -> Reason | None:
    name: str | None = kick.name
    if kick.id is not None:
        name = next((v.name for v in room.visitors if v.id == kick.id and not v.left), None)
    if name == room.you or name in room.unremovable:
        return Reason.KEEPS_SEAT
    player = _player(name, view) if name else None
    is_person = not (player and player.is_hosts_bot)
    return Reason.ONLY_ACTING if is_person and room.removal_waits else None


def _why_not_configure(change: wire.Configure, view: View, room: Room) -> Reason | None:
    if view.playing and any(getattr(change, name) is not None for name in FIXED_IN_A_GAME):
        return Reason.PLAYING
    try:
        configured(room.settings, change)
    except Refusal as refusal:
        return refusal.reason
    return Reason.NOBODY if change.first and not _player(change.first, view) else None


def _player(name: str, view: View) -> Player | None:
    return next((player for player in view.players if player.name == name), None)
