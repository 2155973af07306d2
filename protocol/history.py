"""Facts that are worked out from a finished game's record, for the recap, replay and stats."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal

from msgspec.structs import replace

from stirfry.protocol import events
from stirfry.protocol.cards import Card, Cards, Claim, in_order, is_true
from stirfry.protocol.messages import Holder, Record

Decision = events.Discarded | events.Cooked | events.Ended | events.Returned


@dataclass(frozen=True)
class Author:
    """Who held the seat for a move. With a `proxy`, it was made for them, and is not theirs."""

    holder: Holder
    proxy: Literal["stand_in", "timer"] | None = None

    @property
    def is_reader(self) -> bool:
        return self.holder.you and not self.proxy


@dataclass(frozen=True)
class Dish:
    seat: int
    cards: Cards
    points: int
    by: Author


@dataclass(frozen=True)
class Bluff:
    """A lie that nobody tasted. `turn` counts every player's turns, from 1."""

    turn: int
    seat: int
    claim: Claim
    cards: Cards
    drew: int
    by: Author


@dataclass(frozen=True)
class Catch:
    """A lie that was tasted."""

    chef: Author
    taster: Author
    cards: Cards


@dataclass(frozen=True)
class Hand:
    seen: Cards = ()
    hidden: int = 0


@dataclass(frozen=True)
class Moment:
    """The table just after `event`, which has the place `index` among the record's events."""

    index: int
    event: events.Event
    turn: int
    active: int | None
    hands: tuple[Hand, ...]
    scores: tuple[int, ...]


def holders(record: Record) -> tuple[Holder, ...]:
    """Return everyone who held a seat. Every seat has a holder from the first event on.

    A record of release 1.2 or earlier names only those who finished. If its reader took over a
    seat, its `not_own` begins with every event before that.
    """
    bots = record.bots or (None,) * len(record.names)
    unknown = [Holder(seat, 0, name, bots[seat]) for seat, name in enumerate(record.names)]
    known = record.holders
    if not known and record.seat is not None:
        listed = set(record.not_own or ())
        since = next(index for index in count() if index not in listed)
        known = (replace(unknown[record.seat], since=since, you=True),)
    from_the_deal = {holder.seat for holder in known if holder.since == 0}
    return (*(holder for holder in unknown if holder.seat not in from_the_deal), *known)


def authors(record: Record) -> list[Author | None]:
    """Return the author of each event, or None for an event that nobody's move caused.

    What follows from a move has the same author: the cards that a claim draws, or the penalty
    for a wrong taste. The author of `Tasted` is the taster, and that of `Untasted` the chef.
    """
    coming = sorted(holders(record), key=lambda holder: holder.since)[::-1]
    seated: dict[int, Holder] = {}
    last_move: dict[int, Author] = {}
    found: list[Author | None] = []
    timed_out = False
    for index, event in enumerate(record.events):
        while coming and coming[-1].since <= index:
            holder = coming.pop()
            seated[holder.seat] = holder
        author = None
        if isinstance(event, events.TimedOut | events.Turn):
            timed_out = isinstance(event, events.TimedOut)
        elif isinstance(event, Decision | events.Tasted):
            author = last_move[event.seat] = Author(
                seated[event.seat], "stand_in" if event.stand_in else "timer" if timed_out else None
            )
        elif isinstance(event, events.Untasted | events.Forfeited | events.Fined) or (
            isinstance(event, events.Drew) and event.why in ("discard", "cook")
        ):
            author = last_move.get(event.seat)
        found.append(author)
    return found


def reader(record: Record) -> Holder | None:
    """Return the last seat that the record's reader held, or None if they only watched."""
    return next((holder for holder in reversed(holders(record)) if holder.you), None)


def own_part_ends(record: Record) -> dict[int, int]:
    """Return, for each seat that the reader held, the index of the first event after they left."""
    ends: dict[int, int] = {}
    seated: dict[int, bool] = {}
    for holder in holders(record):
        if seated.get(holder.seat):
            ends[holder.seat] = holder.since
        seated[holder.seat] = holder.you
    return ends | {seat: len(record.events) for seat, you in seated.items() if you}


def not_own(record: Record) -> tuple[int, ...]:
    """Return the indexes of the events in which the reader had no say at `record.seat`."""
    changes = {holder.since: holder.you for holder in holders(record) if holder.seat == record.seat}
    found, seated = [], False
    for index, (event, author) in enumerate(zip(record.events, authors(record), strict=True)):
        seated = changes.get(index, seated)
        if isinstance(event, Decision):
            for_them = event.seat == record.seat and not (author and author.is_reader)
        else:
            for_them = record.seat in getattr(event, "unanswered", ())
        if for_them or not seated:
            found.append(index)
    return tuple(found)


def for_review(record: Record) -> Record:
    """Return the record with `seat` set even for a reader who lost their seat before the end.

    The cards that came to that seat afterwards are left out, since they were not their luck.
    """
    if record.seat is not None or (own := reader(record)) is None:
        return record
    seat, end = own.seat, own_part_ends(record)[own.seat]
    later = (
        replace(e, cards=None) if isinstance(e, events.Secret) else e for e in record.events[end:]
    )
    names = tuple(own.name if at == seat else name for at, name in enumerate(record.names))
    record = replace(record, seat=seat, names=names, events=(*record.events[:end], *later))
    return replace(record, not_own=not_own(record))


def is_lie(event: events.Event) -> bool:
    """Whether this is a discard whose cards are known, and are not what was claimed."""
    if not isinstance(event, events.Discarded) or not event.cards:
        return False
    return len(event.cards) != _size(event.claim) or not is_true(event.claim, event.cards)


def _size(claim: Claim) -> int:
    return 2 if claim is Claim.PAIR else 1


def bluffs(record: Record) -> list[Bluff]:
    """Return every lie that got through. An unrevealed record holds only its own seat's lies."""
    found, turn, lie = [], 0, None
    for event, by in zip(record.events, authors(record), strict=True):
        match event:
            case events.Turn():
                turn, lie = turn + 1, None
            case events.Discarded():
                lie = event if is_lie(event) else None
            case events.Tasted() | events.TakenBack():
                lie = None
            case events.Drew(why="discard") if lie and by:
                found.append(Bluff(turn, lie.seat, lie.claim, lie.cards or (), event.count, by))
                lie = None
    return found


def catches(record: Record) -> Iterator[Catch]:
    chef = None
    for event, by in zip(record.events, authors(record), strict=True):
        if isinstance(event, events.Discarded):
            chef = by
        elif isinstance(event, events.Tasted) and not event.honest and chef and by:
            yield Catch(chef, by, event.cards)


def best_dish(record: Record) -> Dish | None:
    """Return the dish that scored most, or the earliest of those that tie."""
    dishes = (
        Dish(event.seat, event.cards, event.points, by)
        for event, by in zip(record.events, authors(record), strict=True)
        if isinstance(event, events.Cooked) and by
    )
    return max(dishes, key=lambda dish: dish.points, default=None)


def moments(record: Record) -> Iterator[Moment]:
    hands, scores = [Hand()] * len(record.names), [0] * len(record.names)
    turn, active = 0, None
    for index, event in enumerate(record.events):
        match event:
            case events.Turn(seat):
                turn, active = turn + 1, seat
            case events.Drew(seat):
                seen, hidden = hands[seat].seen, hands[seat].hidden
                unseen = event.count if event.cards is None else 0
                hands[seat] = Hand(in_order(seen + (event.cards or ())), hidden + unseen)
            case events.Discarded(seat):
                hands[seat] = _without(hands[seat], event.cards, _size(event.claim))
            case events.Forfeited(seat) | events.Returned(seat):
                hands[seat] = _without(hands[seat], event.cards, event.count)
            case events.TakenBack(seat):
                hands[seat] = Hand(hands[seat].seen, hands[seat].hidden + _size(event.claim))
            case events.Redealt(seat):
                hands[seat] = Hand(in_order(event.cards or ()), 0 if event.cards else event.count)
            case events.Cooked(seat):
                hands[seat] = _without(hands[seat], event.cards, len(event.cards))
                scores[seat] = event.score
            case events.Fined(seat):
                scores[seat] = max(scores[seat] - event.points, 0)
        yield Moment(index, event, turn, active, tuple(hands), tuple(scores))


def is_cut_short(record: Record) -> bool:
    """Whether the record lacks its ending: a host keeps only the start of a very long game."""
    return bool(record.winners) and not any(isinstance(e, events.Won) for e in record.events)


def changed_host(record: Record) -> bool:
    """Whether the game changed host without its save, so that its hidden cards were lost."""
    return any(isinstance(event, events.Moved) and not event.whole for event in record.events)


def steps(record: Record) -> list[Moment]:
    """Return a replay's moments. They start at the first turn and always end with the result."""
    nobody = (Hand(),) * len(record.names)
    found = [moment for moment in moments(record) if moment.turn]
    if is_cut_short(record):
        turn = found[-1].turn if found else 0
        result = events.Won(record.winners)
        found.append(Moment(len(record.events), result, turn, None, nobody, record.scores))
    return found or [Moment(0, events.Started(0), 0, None, nobody, record.scores)]


def _without(hand: Hand, cards: tuple[Card, ...] | None, count: int) -> Hand:
    seen = list(hand.seen)
    for card in cards or ():
        if card in seen:
            seen.remove(card)
            count -= 1
    return Hand(tuple(seen), max(hand.hidden - count, 0))


def score_history(record: Record) -> list[tuple[int, ...]]:
    """Return everyone's score before the first turn, and after each turn."""
    scores = list({moment.turn: moment.scores for moment in moments(record)}.values())
    if is_cut_short(record) or not scores:
        scores.append(record.scores)
    return scores
