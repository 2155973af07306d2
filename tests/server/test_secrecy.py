"""Two games that differ only in cards hidden from a seat tell it the same, byte for byte."""

import math
import random
from itertools import islice

import pytest
from msgspec.structs import replace

from stirfry.protocol.cards import Card
from stirfry.protocol.events import Cooked, Secret, Tasted
from stirfry.protocol.framing import encode
from stirfry.protocol.messages import (
    AskHint,
    Challenge,
    Cook,
    DiscardPair,
    Guess,
    Hello,
    Nudge,
    Pass,
    PutBack,
    Record,
    Rename,
    Shown,
    Sit,
    StandIn,
    Start,
    Update,
)
from stirfry.protocol.view import Phase, Settings
from stirfry.server.table import Table, Venue, new_table
from tests.server.games import random_move


class Ear:
    round_trip, quiet = 0.0, False

    def __init__(self, clock):
        self.clock, self.heard = clock, []

    def send(self, message):
        if type(message).__name__ != "Welcome":  # Its id and token are random.
            self.heard.append((self.clock(), message))

    def close(self):
        pass

    def frames(self):
        """All but the record, whose id is random and which has a test of its own."""
        return [(when, encode(m)) for when, m in self.heard if not isinstance(m, Record)]


class Echo:
    """A coach that answers with all that it is given, so that the comparison covers it."""

    def hint(self, view, log, answer):
        answer(Update(view, (), log=log))


class Evening:
    """One table whose every draw, request and wait is noted, so that it can be played again."""

    def __init__(self, players, dealer, **settings):
        self.now = 0.0
        saved = new_table(Settings(target=20, **settings), Venue(seed=0))
        saved = replace(saved, setup=replace(saved.setup, key="the same tokens in every game"))
        hooks = {"dealer": dealer, "coach": Echo()}
        self.table = Table(saved, lambda: self.now, lambda *_: Ear(float), **hooks)
        self.ears = [Ear(lambda: self.now) for _ in range(players + 2)]  # A watcher, and a screen.
        self.guests = []
        for n, ear in enumerate(self.ears):
            hello = Hello((1,), f"P{n}", watch=n == players, screen=n > players, knock=f"{n:16}")
            self.guests.append(self.table.join(ear, hello))
        self.table.request(self.guests[0], Start())

    def do(self, seat, request):
        if request == "wait":
            self.now = self.table.deadline
            self.table.tick()
        elif request == "rejoin":
            old = self.guests[seat]
            hello = Hello((1,), "again", old.token)
            self.table.drop(old)
            self.guests[seat] = self.table.join(self.ears[seat], hello)
        else:
            self.table.request(self.guests[seat], request)

    @property
    def game(self):
        return self.table.game


def play(players, seed, **settings):
    """Play a random game. Return the evening, each step with the state after it, and the draws."""
    rng, draws = random.Random(seed), []

    def dealer(deck, count):
        draws.append(rng.sample(deck, count))
        return draws[-1]

    evening, steps = Evening(players, dealer, **settings), []
    while evening.game.phase is not Phase.OVER:
        rev, seat = evening.table.rev, rng.randrange(players + 1)
        if rng.random() < 0.1:  # Illegal or stale, mostly: refusals must tell nothing either.
            request = rng.choice(["rejoin", Cook(rev, (Card.NOODLES,)), Challenge(rev - 1)])
        elif rng.random() < 0.15:
            name = f"P{rng.randrange(players)}"
            request = rng.choice([AskHint(), Nudge(), Shown(rev), Rename(name), StandIn(name)])
            request = Sit(True) if seat < players and rng.random() < 0.1 else request
        elif evening.game.phase is Phase.TASTE and seat == players:
            request = Guess(rev, lie=rng.random() < 0.5)
        elif evening.game.phase is Phase.TASTE:
            request = rng.choice([Pass(rev)] * 4 + ["wait", Challenge(rev)])
        else:
            seat, request = evening.game.active, random_move(evening.game, rng, rev)
        evening.do(seat, request)
        steps.append((seat, request, (len(draws), evening.table.rev, evening.game.deck)))
    return evening, steps, draws


def pieces(evening, viewer):
    """Split the game's cards into stays in a hand; yield those that `viewer` never saw.

    Each is (the draw's number, the card, the number of the event that let it go or None).
    """
    held = {}
    draws = 0
    history = evening.table.whole().events
    for number, event in enumerate(history):
        kind = type(event).__name__
        if kind == "Drew":
            held.setdefault(event.seat, []).extend((draws, card) for card in event.cards)
            draws += 1
        elif isinstance(event, Secret | Cooked):
            verdict = next(
                (e for e in history[number:] if hasattr(e, "claim") and e is not event), None
            )
            shown = kind == "Cooked" or (kind == "Discarded" and isinstance(verdict, Tasted))
            for card in event.cards:
                stay = next(stay for stay in held[event.seat] if stay[1] is card)
                held[event.seat].remove(stay)
                if not shown and event.seat != viewer:
                    yield (*stay, event)
    for seat, stays in held.items():
        if seat != viewer:
            yield from ((*stay, None) for stay in stays)


def swapped(cards, old, new):
    cards = list(cards)
    cards[cards.index(old)] = new
    return tuple(cards)


def twin(players, steps, draws, piece, new, **settings):
    """The same game with one hidden card changed, or None if the deck does not allow that."""
    draw, old, event = piece
    draws = [*draws[:draw], swapped(draws[draw], old, new), *draws[draw + 1 :]]
    queue = iter(draws)
    try:
        evening = Evening(players, lambda deck, count: next(queue), **settings)
        for seat, request, _ in steps:
            if (
                event is not None
                and getattr(request, "rev", None) == event.rev
                and seat == event.seat
            ):
                if isinstance(request, DiscardPair | PutBack):
                    request = replace(request, cards=swapped(request.cards, old, new))
                elif hasattr(request, "card"):
                    request = replace(request, card=new)
            evening.do(seat, request)
    except ValueError:  # The new card was not in the deck when it was to be drawn.
        return None
    return evening


class When:
    def __init__(self, seat, rev):
        self.seat, self.rev = seat, rev


def dated(evening):
    """For each secret event, the `rev` of the move that caused it."""
    revs = {}
    for ear in evening.ears:
        for _, message in ear.heard:
            if isinstance(message, Update):
                revs |= {id(event): message.view.rev - 1 for event in message.events}
    return revs


def pairs(players, viewer, **settings):
    """Games, each with a twin that differs in one card which `viewer` never saw."""
    for seed in range(20):
        evening, steps, draws = play(players, seed, **settings)
        revs, rng = dated(evening), random.Random(seed)
        hidden = list(pieces(evening, viewer))
        for draw, old, event in rng.choices(hidden, k=30):
            piece = draw, old, event and When(event.seat, revs[id(event)])
            last = revs[id(event)] if event else math.inf
            decks = [deck for _, _, (drawn, rev, deck) in steps if drawn > draw and rev <= last]
            spare = [c for c in Card if c is not old and all(c in deck for deck in decks)]
            if spare and (
                other := twin(players, steps, draws, piece, rng.choice(spare), **settings)
            ):
                yield evening, other


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize(("viewer", "variants"), [(0, ()), (1, ("close-the-kitchen",))])
def test_hidden_cards_change_nothing_that_a_seat_watcher_or_screen_is_told(
    players, viewer, variants
):
    for ear in (viewer, players + viewer):
        compared = list(islice(pairs(players, ear, variants=variants, reveal=False), 8))
        assert len(compared) == 8
        for evening, other in compared:
            assert other.table.whole().events != evening.table.whole().events
            assert other.ears[ear].frames() == evening.ears[ear].frames()


def test_a_game_that_reveals_its_bluffs_does_so_only_at_the_end():
    """The award for the best liar is all that an update ever owes to a hidden card."""
    (open_, _, _), (secret, _, _) = (play(3, 0, reveal=reveal) for reveal in (True, False))
    told = [
        [(m.view, m.events, m.room and m.room.evening) for _, m in ear.heard if type(m) is Update]
        for ear in (open_.ears[3], secret.ears[3])
    ]
    assert told[0][:-1] == told[1][:-1]
    assert [updates[-1][2].awards[0].kind == "liar" for updates in told] == [True, False]


@pytest.mark.parametrize("reveal", [True, False])
def test_the_record_comes_only_at_the_end_and_hides_what_was_agreed(reveal):
    evening, _, _ = play(3, 0, reveal=reveal)
    for seat, ear in enumerate(evening.ears):
        messages = [message for _, message in ear.heard]
        assert [isinstance(m, Record) for m in messages].index(True) == len(messages) - 1
        secrets = [event for event in messages[-1].events if isinstance(event, Secret)]
        assert {e.seat for e in secrets if e.cards is not None} == (
            {0, 1, 2} if reveal else {seat} - {3, 4}
        )
