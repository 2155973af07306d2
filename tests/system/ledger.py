"""What must hold of an evening whatever goes wrong, checked from outside the table.

Whatever name someone takes, its first two characters say which human they are.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from msgspec.structs import replace

from stirfry.protocol import events as happened
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import DECK, in_order
from stirfry.protocol.history import authors
from stirfry.protocol.view import Phase

BOT = "a bot"
_CAUSES = {
    happened.Discarded: (wire.DiscardPair, wire.DiscardProtein),
    happened.Cooked: wire.Cook,
    happened.Ended: wire.EndTurn,
    happened.Returned: wire.PutBack,
    happened.Tasted: wire.Challenge,
}


def human(name):
    return name[:2]


def assert_shows(view, game):
    """The view is this game, as its seat should see it. Newcomers sit down after a game."""
    players = view.players[: len(game.hands)]
    assert view.hand == (game.hands[view.seat] if view.seat in range(len(players)) else ())
    assert (view.phase, view.deck, view.winners) == (game.phase, len(game.deck), game.winners)
    assert view.phase is Phase.OVER or (view.active, players) == (game.active, view.players)
    assert [(p.score, p.cards, p.bonus) for p in players] == list(
        zip(game.scores, map(len, game.hands), game.bonuses, strict=True)
    )


def assert_all_cards(game):
    assert in_order(sum(game.hands, game.deck + game.out + game.discard)) == DECK


def seen_from(seat, events):
    return [
        replace(e, cards=None) if isinstance(e, happened.Secret) and e.seat != seat else e
        for e in events
    ]


@dataclass
class Played:
    """One game, as it reached the disk."""

    history: list = field(default_factory=list)
    record: wire.Record | None = None  # With every card, and no seat.
    makers: dict = field(default_factory=dict)  # By an event's index: who may have asked for it.


class Ledger:
    def __init__(self):
        self.rev, self.game, self.setup = 0, None, None
        self.current = Played()
        self.finished = {}  # By the game's id.
        self.moves = 0
        self._at = {}  # By rev: the state that reached the disk whole, its game, and how far in.
        self._decided = defaultdict(list)  # By rev.

    def decided(self, move, who):
        """`who` is a human, or BOT for one of the host's bots or stand-ins."""
        if isinstance(move, wire.Move):
            self._decided[move.rev].append((move, who))

    def stored(self, entry):
        assert entry.rev >= self.rev
        self.setup = entry.setup or self.setup
        if entry.game is None or happened.Started in map(type, entry.events):
            self.current = Played()
        self.current.history += entry.events
        self._note(entry.rev, entry.game)
        if entry.events and (causes := _CAUSES.get(type(event := entry.events[0]))):
            # A move acts only on the rev that it was made for, and so at most once.
            made = self._decided.pop(self.rev, ())
            makers = {
                who for move, who in made if isinstance(move, causes) and _explains(move, event)
            }
            assert makers, f"nobody asked for {event}"
            self.current.makers[len(self.current.history) - len(entry.events)] = makers
            self.moves += 1
        if happened.Won in map(type, entry.events):
            self._finish(entry.game)
        self.rev, self.game = entry.rev, entry.game
        self._check_people()

    def _note(self, rev, game):
        if game:
            assert_all_cards(game)
            known = self._at.setdefault(rev, (game, self.current, len(self.current.history)))
            assert known[0] == game, "a rev was reused"

    def _finish(self, game):
        setup, played = self.setup, self.current
        names = tuple(seat.name for seat in setup.seats)
        levels = tuple(seat.level for seat in setup.seats)
        result = game.target, game.variants, game.scores, game.winners
        bots = levels if any(levels) else ()
        played.record = wire.Record(setup.game_id, names, *result, setup.reveal, (), None, bots)
        self.finished[setup.game_id] = played

    def _check_people(self):
        """Each person has one name and at most one seat."""
        setup = self.setup
        names = [each.name for each in setup.people] + [s.name for s in setup.seats if s.level]
        assert len({name.casefold() for name in names}) == len(names), "two have one name"
        seated = [seat for seat in setup.seats if not seat.level]
        assert all(seat.name == setup.people[seat.person].name for seat in seated)
        places = [seat.person for seat in seated] + list(setup.queue)
        assert len(set(places)) == len(places), "someone has two places"

    def resumed(self, saved):
        stored = self.game, self.current.history
        assert (saved.game, list(saved.history)) == stored, "a move was lost"
        assert saved.setup == self.setup, "a person or a seat was lost"
        assert [game.record.game for game in saved.finished] == list(self.finished), (
            "a game was lost"
        )
        assert saved.rev > self.rev
        self.rev = saved.rev
        self._note(saved.rev, saved.game)

    def told(self, client, who):
        """`client` has just taken in an update."""
        view, you = client.view, client.room.you
        assert human(you) == who, "a token led to another person"
        assert [p.name == you for p in view.players] == [
            seat == view.seat for seat in range(len(view.players))
        ]
        if view.phase is Phase.LOBBY:
            return
        assert view.rev in self._at, "a client heard of a move that was not saved"
        game, played, length = self._at[view.rev]
        assert_shows(view, game)
        if view.playing or client.log:  # A late challenge is timed under the verdict's rev.
            expected = played.history[: max(length, len(client.log))]
            assert list(client.log) == seen_from(view.seat, expected), "a log is wrong"

    def recorded(self, record, view, who):
        """`who` has been sent this record, and last saw this view."""
        played = self.finished[record.game]
        events = played.history[: list(map(type, played.history)).index(happened.Won) + 1]
        if view.phase is Phase.OVER and played is self._at[view.rev][1]:
            assert record.seat in (view.seat, None), "a record is of another seat"
        assert all(human(each.name) == who for each in record.holders if each.you)
        if not record.revealed:
            events = [_seen_by_reader(record, index, event) for index, event in enumerate(events)]
        expected = replace(played.record, events=tuple(events), seat=record.seat)
        assert replace(record, not_own=None, holders=(), ended=None) == expected, (
            "a record is wrong"
        )
        _check_authors(record, played.makers)


def _seen_by_reader(record, index, event):
    """Someone who takes a seat is shown its earlier cards, but none that come after they left."""
    if not isinstance(event, happened.Secret):
        return event
    holders = [each for each in record.holders if each.seat == event.seat]
    ends = [*(each.since for each in holders[1:]), len(record.events)]
    seen = any(each.you and index < end for each, end in zip(holders, ends, strict=True))
    return event if seen else replace(event, cards=None)


def _check_authors(record, makers):
    """Each move is put down to whoever really sent it, and to the timer only if nobody did."""
    for index, author in enumerate(authors(record)):
        if index in makers:
            by_bot = author.holder.bot or author.proxy == "stand_in"
            named = BOT if by_bot else human(author.holder.name)
            assert named in makers[index] and author.proxy != "timer", "a move has the wrong author"
        elif isinstance(record.events[index], happened.Discarded | happened.Cooked):
            raise AssertionError("the timer made a claim or cooked")


def _explains(move, event):
    if isinstance(move, wire.EndTurn | wire.Challenge):
        return True
    cards = (move.card,) if isinstance(move, wire.DiscardProtein) else move.cards
    return in_order(cards) == in_order(event.cards)
