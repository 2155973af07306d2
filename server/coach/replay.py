"""Rebuilds, from a game's events, the views that one seat had while it was played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from stirfry.protocol import events as ev
from stirfry.protocol.cards import DECK, Cards, Claim, in_order
from stirfry.protocol.coaching import Position, Steps
from stirfry.protocol.messages import Record
from stirfry.protocol.rules import MIN_PLAYERS
from stirfry.protocol.view import Phase, Player, View, Window
from stirfry.server.bots.tracker import claimed_cards


class Moment(NamedTuple):
    """One event as the seat saw it, and the seat's view before and after."""

    number: int  # The event's index.
    turn: int
    event: ev.Event
    before: View
    after: View


def knows_hand(view: View) -> bool:
    """Whether the view shows the seat's whole hand. A change of host loses it for a while."""
    return view.seat is not None and len(view.hand) == view.players[view.seat].cards


def seen_by(seat: int | None, event: ev.Event) -> ev.Event:
    """The event without any cards that were hidden from this seat."""
    hidden = isinstance(event, ev.Secret) and event.seat != seat
    return replace(event, cards=None) if hidden else event


class Replay:
    """Follows a game from its start, for one seat.

    Other players' hidden cards are removed here, so nothing that comes later can depend on them.
    """

    def __init__(self, seat: int | None, seats: int, target: int, variants: Sequence[str]) -> None:
        if seats < MIN_PLAYERS:
            raise ValueError("too few players")
        players = tuple(Player(str(number), 0, 0, 0, True) for number in range(seats))
        rules = target, tuple(variants)
        self._view = View(0, Phase.ACT, (), players, len(DECK), (), False, *rules, (), seat)
        self._number = self._turn = 0
        self._closer: int | None = None

    def follow(self, event: ev.Event) -> Moment:
        """Raises ValueError if the event cannot have happened."""
        view, event = self._view, seen_by(self._view.seat, event)
        after, seats = _after(view, event), len(view.players)
        if isinstance(event, ev.LastRound):
            self._closer = event.seat
        self._turn += isinstance(event, ev.Turn)
        if self._closer is not None and after.active is not None:
            after = replace(after, turns_left=(self._closer - after.active) % seats or seats - 1)
        if after.deck < 0 or after.out < 0 or Counter(after.hand) - Counter(DECK):
            raise ValueError("more cards than the deck has")
        self._view, self._number = after, self._number + 1
        return Moment(self._number - 1, self._turn, event, view, after)


def moments(
    events: ev.Events, seat: int | None, seats: int, target: int, variants: Sequence[str]
) -> Iterator[Moment]:
    """Every event in turn. Raises ValueError at the first one that cannot have happened."""
    return map(Replay(seat, seats, target, variants).follow, events)


def decided_in(moment: Moment, names: Sequence[str]) -> View:
    """The view that a table showed when the seat made the decision which this moment records."""
    view = moment.before
    players = (replace(each, name=name) for each, name in zip(view.players, names, strict=True))
    phase = Phase.PUT_BACK if isinstance(moment.event, ev.Returned) else Phase.ACT
    return as_asked(replace(view, phase=phase, players=tuple(players)))


def as_asked(view: View) -> View:
    """The view with any open claim waiting for this seat alone, and with no clock."""
    if view.window is None or view.seat is None:
        return view
    return replace(view, phase=Phase.TASTE, window=Window(view.window.claim, 0, (view.seat,)))


def position(record: Record, event: int) -> Steps[Position]:
    """Where the record's own seat stood just before the event with this index."""
    rules = len(record.names), record.target, record.variants
    log: list[ev.Event] = []
    for moment in moments(record.events, record.seat, *rules):
        if moment.number == event:
            yield Position(decided_in(moment, record.names), tuple(log))
            return
        log.append(moment.event)
        yield None
    raise ValueError("the record has no such event")


def _after(view: View, event: ev.Event) -> View:
    match event:
        case ev.Discarded() | ev.Cooked() | ev.Ended() | ev.Returned() if event.seat != view.active:
            raise ValueError("a move out of turn")
        case ev.Turn(seat):
            return replace(_with(view, seat, bonus=0), active=seat, used=(), caught=False)
        case ev.Drew(seat, count=count):
            return replace(_given(view, seat, count, event.cards), deck=view.deck - count)
        case ev.Discarded(seat, claim):
            used = (*view.used, "pair" if claim is Claim.PAIR else "protein")
            view = _taken(view, seat, claimed_cards(claim), event.cards)
            return replace(view, used=used, window=Window(claim, 0, ()))
        case ev.Tasted(seat, honest=False):
            view = _with(view, seat, bonus=view.players[seat].bonus + 1)
            return replace(view, window=None, caught=True)
        case ev.Tasted() | ev.Untasted():
            return replace(view, window=None)
        case ev.Forfeited(seat, count):
            return _taken(view, seat, count, event.cards or view.hand)
        case ev.Fined(seat, points):
            return _with(view, seat, score=view.players[seat].score - points)
        case ev.Cooked(seat, cards):
            return _cleaned_up(
                _with(_taken(view, seat, len(cards), cards), seat, score=event.score)
            )
        case ev.Returned(seat, count):
            return _cleaned_up(_taken(view, seat, count, event.cards))
        case ev.Ended():
            return _cleaned_up(view)
        case ev.TakenBack(seat, claim):
            view = _given(view, seat, claimed_cards(claim), None)
            return replace(view, used=view.used[:-1], window=None)
        case ev.Redealt(seat) if seat == view.seat:
            return replace(view, hand=in_order(event.cards or ()))
    return view


def _with(view: View, seat: int, **changes: int) -> View:
    players = list(view.players)
    players[seat] = replace(players[seat], **changes)
    return replace(view, players=tuple(players))


def _given(view: View, seat: int, count: int, cards: Cards | None) -> View:
    if cards is not None and len(cards) != count:
        raise ValueError("the cards and their count disagree")
    view = _with(view, seat, cards=view.players[seat].cards + count)
    return replace(view, hand=in_order(view.hand + (cards or ())))


def _taken(view: View, seat: int, count: int, cards: Cards | None) -> View:
    """Take cards from a hand. If they are not named, the rest of it is no longer known either."""
    left, hand = view.players[seat].cards - count, view.hand
    if seat == view.seat:
        hand = () if cards is None else in_order((Counter(hand) - Counter(cards)).elements())
    if left < (len(hand) if seat == view.seat else 0):
        raise ValueError("the cards are not in the hand")
    return replace(_with(view, seat, cards=left), hand=hand)


def _cleaned_up(view: View) -> View:
    return replace(view, deck=view.deck + view.out)
