"""The standings and awards, worked out afresh from what a big screen is sent.

This shares no code with the host's scoreboard. It keeps every finished game, and adds them all up
again for each update.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from stirfry.protocol import events as happened
from stirfry.protocol.messages import Record


@dataclass(eq=False)
class Result:
    """One player's time in one seat of one game. It is filled in when the game ends."""

    counted: bool = False
    finished: bool = False  # They held the seat at the end.
    disputed: bool = False  # It dates from after they were last recognised.
    match: int = 0
    won: bool = False
    points: int = 0
    bluffs: int = 0
    catches: int = 0
    dishes: list = field(default_factory=list)  # As (points, cards).
    times: list = field(default_factory=list)  # Of the tastes that were right.


@dataclass(eq=False)
class Entrant:
    name: str
    bot: bool = False
    results: list = field(default_factory=list)

    @property
    def games(self):
        return sum(result.finished for result in self.results)

    @property
    def has_results(self):
        return any(result.counted for result in self.results)


class Scorekeeper:
    def __init__(self, counts):
        self._counts = counts
        self._entrants = {}  # By name.
        self._holders = []  # By seat: who plays it.
        self._stints = []  # In this game, as (seat, first event, result).
        self._events = 0  # In this game so far.
        self._match, self._champions = 0, []
        self._counted = set()
        self._room = None
        self._held = []  # Updates that cannot be checked until a game's record has come.
        self._checked = defaultdict(list)  # By rev: the evenings that were found to be right.
        self._unchecked = []  # What guests were shown, as (rev, evening).

    def hear(self, message):
        if isinstance(message, Record):
            if self._held and message.game not in self._counted:
                self._counted.add(message.game)
                self._take_in(self._held.pop(0), message)
        else:
            self._held.append(message)
        while self._held and happened.Won not in map(type, self._held[0].events):
            self._take_in(self._held.pop(0))

    def shown(self, rev, evening):
        """A guest has been sent these standings with a view of this rev."""
        self._unchecked.append((rev, evening))
        while self._unchecked and not self._held:
            rev, evening = self._unchecked.pop()
            assert evening in self._checked[rev], "a guest was shown other standings"

    def _take_in(self, update, record=None):
        view, room = update.view, update.room or self._room
        self._room = room
        if update.log is not None:
            self._events = len(update.log)
        here = {*room.watchers, *(player.name for player in view.players)}
        for event, following in zip(update.events, (*update.events[1:], None), strict=False):
            if isinstance(event, happened.Renamed):
                self._rename(event, following, here)
            elif isinstance(event, happened.Started):
                self._deal(view)
            elif isinstance(event, happened.TookSeat) and len(view.players) == len(self._holders):
                self._notice_new_holders(view)
            elif isinstance(event, happened.Won):
                self._count(record)
            if not isinstance(event, happened.Talk):
                self._events += 1
        if view.playing:
            self._notice_new_holders(view)
        elif goal := room.settings.match:
            everyone = self._entrants.values()
            self._champions = self._champions or [e for e in everyone if self._wins(e) >= goal]
        self._compare(view, room)
        self._counts["standings compared"] += 1
        self._checked[view.rev].append(room.evening)

    # Who is who

    def _named(self, name):
        return self._entrants.setdefault(name, Entrant(name))

    def _rename(self, event, following, here):
        old = self._named(event.was)
        if following == happened.Presence(event.name, "back"):  # They are recognised again.
            person = self._named(event.name)
            self._counts["recognitions"] += 1
            if person.games and old.games:
                self._counts["recognitions that added two rows"] += 1
            for result in (*person.results, *old.results):
                result.disputed = result in old.results
            self._begin_stint_of(person)
            person.results += self._entrants.pop(event.was).results
            self._holders = [person if each is old else each for each in self._holders]
            self._champions = list({person if each is old else each for each in self._champions})
        elif event.was in here:  # The old token is back, so whoever was recognised is someone else.
            claimant = self._named(event.name)
            assert not claimant.has_results, "someone was given a name that has results"
            claimant.results = [result for result in old.results if result.disputed]
            old.results = [result for result in old.results if not result.disputed]
            self._begin_stint_of(old)
            self._counts["recognitions undone"] += 1
            if old in self._champions and self._wins(claimant) > self._wins(old):
                self._champions[self._champions.index(old)] = claimant
        else:
            assert not self._named(event.name).has_results, "someone took a name that has results"
            old.name = event.name
            self._entrants[event.name] = self._entrants.pop(event.was)

    def _deal(self, view):
        self._holders, self._stints, self._events = [None] * len(view.players), [], 0
        self._notice_new_holders(view)
        if self._champions:
            self._match, self._champions = self._match + 1, []

    def _notice_new_holders(self, view):
        for seat, player in enumerate(view.players):
            if (holder := self._named(player.name)) is not self._holders[seat]:
                self._holders[seat] = holder
                self._begin_stint_of(holder)

    def _begin_stint_of(self, holder):
        if holder in self._holders:
            holder.results.append(Result(disputed=True))
            self._stints.append((self._holders.index(holder), self._events, holder.results[-1]))

    # The sums

    def _count(self, record):
        """A move counts for whoever held the seat then, unless a stand-in made it."""
        seated, bluffer = {}, None
        for index, event in enumerate(record.events):
            seated |= {seat: result for seat, since, result in self._stints if since == index}
            result = seated.get(getattr(event, "seat", None))
            if getattr(event, "stand_in", False):
                result = Result()
                self._counts["moves of stand-ins"] += 1
            if isinstance(event, happened.Discarded):
                bluffer = result if record.revealed and _is_lie(event) else None
            elif isinstance(event, happened.Untasted) and bluffer:
                bluffer.bluffs += 1
            elif isinstance(event, happened.Cooked):
                result.dishes.append((event.points, event.cards))
            elif isinstance(event, happened.Tasted) and not event.honest:
                result.catches += 1
                if event.ms is not None:
                    result.times.append(event.ms)
        for seat, name in enumerate(record.names):
            result = seated[seat]
            result.finished, result.match = True, self._match
            result.won, result.points = seat in record.winners, record.scores[seat]
            assert result in self._named(name).results, "a record names the wrong player"
            self._named(name).bot = bool(record.bots and record.bots[seat])
        for _, _, result in self._stints:
            result.counted = result.finished or bool(result.dishes)
            self._counts.update(bluffs=result.bluffs, catches=result.catches)
            self._counts["dishes before a takeover"] += 0 if result.finished else len(result.dishes)

    def _wins(self, entrant, in_match=True):
        return sum(r.won for r in entrant.results if r.match == self._match or not in_match)

    def _standings(self, played, in_match):
        merit = {e: (self._wins(e, in_match), Fraction(_points(e), e.games)) for e in played}
        places = {e: 1 + sum(other > own for other in merit.values()) for e, own in merit.items()}
        return sorted((places[e], e.name, merit[e][0], _points(e), e.games, e.bot) for e in played)

    def _compare(self, view, room):
        played = [entrant for entrant in self._entrants.values() if entrant.games]
        evening, in_match = room.evening, room.settings.match > 0
        if not played:
            assert evening is None, "there are standings before any game has ended"
            return
        assert evening, "the standings are gone"
        _assert_same("standings", _rows(evening.standings), self._standings(played, in_match))
        podium = self._standings(played, in_match=bool(self._champions))
        _assert_same("closing standings", _rows(evening.closing.standings), podium)
        champions = {each.name for each in self._champions}
        _assert_same("match winners", set(room.match_winners), champions)
        awards = {award.kind: (award.number, sorted(award.names)) for award in evening.awards}
        awards.pop("nose", None)  # A big screen is not told who guessed what.
        _assert_same("awards", awards, _awards(self._entrants.values()))
        for award in evening.awards:
            if award.kind == "dish":
                _check_best_dish(award, [self._entrants[name] for name in award.names])


def _assert_same(what, shown, expected):
    assert shown == expected, f"the {what} are wrong: {shown}, and not {expected}"


def _rows(standings):
    places = [row.place for row in standings]
    assert places == sorted(places), "the standings are out of order"
    return sorted((r.place, r.name, r.wins, r.points, r.games, r.bot) for r in standings)


def _is_lie(discard):
    if discard.claim == "pair":
        return discard.cards[0] != discard.cards[1]
    return discard.cards[0].value != discard.claim.value


def _points(entrant):
    return sum(result.points for result in entrant.results)


def _dishes(entrant):
    return [dish for result in entrant.results for dish in result.dishes]


def _awards(played):
    numbers = defaultdict(dict)
    for entrant in played:
        name, results = entrant.name, entrant.results
        numbers["liar"][name] = sum(result.bluffs for result in results)
        numbers["taster"][name] = sum(result.catches for result in results)
        numbers["dish"][name] = max((points for points, _ in _dishes(entrant)), default=0)
        if times := [ms for result in results for ms in result.times]:
            numbers["quick"][name] = max(10, round(min(times), -1))  # Shown in hundredths.
    awards = {}
    for kind, by_name in numbers.items():
        if best := min(by_name.values()) if kind == "quick" else max(by_name.values()):
            awards[kind] = best, sorted(name for name in by_name if by_name[name] == best)
    return awards


def _check_best_dish(award, cooks):
    """The award shows a dish that all its holders cooked, or none if different dishes tie."""
    best = [{cards for points, cards in _dishes(each) if points == award.number} for each in cooks]
    if award.cards:
        assert all(award.cards in cooked for cooked in best), "the best dish is wrong"
    else:
        assert len(cooks) > 1 and len(set.union(*best)) > 1, "the best dish is not shown"
