"""The real page and the real engine with a stacked deck, to put any state on screen at once."""

import threading
import time
from contextlib import contextmanager

import msgspec
import trio
from msgspec.structs import replace

from stirfry.client.cli import pages
from stirfry.client.web.bundle import facts
from stirfry.client.web.desk import Desk
from stirfry.client.web.files import files
from stirfry.protocol import decode, events, messages
from stirfry.protocol.cards import DECK, Card, in_order, without
from stirfry.protocol.coaching import finish
from stirfry.protocol.page import AskCoach, Display, KeptGame, Seek
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.view import Phase, Room, Settings, Window
from stirfry.server.coach.hint import hint
from stirfry.server.coach.judge import Judge
from stirfry.server.engine.observe import observe, plain_view
from stirfry.server.engine.play import close_window, play, tasters
from stirfry.server.engine.state import Game
from stirfry.server.web import site
from tests.web.browser import WAIT_LIMIT_MS
from tests.web.sealed import answer_sockets

NAMES = ("Mei", "Bo", "Ana", "小林", "Kai")
LONG_NAMES = (
    "Wolfgang Hammerstein",
    "Wolfgang Hammersmith",
    "歐陽美玲愛吃蝦仁炒麵不加蔥",
    "WWWWWWWWWWWWWWWWWW 2",
    "Christopher O'Malley",
)
HANDS = (
    "noodles noodles soy mushrooms ginger onion shrimp",
    "noodles soy ginger pork",
    "noodles mushrooms",
    "onion",
    "",
)


def cards(names):
    return in_order(map(Card, names.split()))


@contextmanager
def page_server():
    """Yields a port on which the page is served, with no table behind it."""
    ready, found = threading.Event(), []
    patient = facts() | {"silence": 3600}  # A script sends no regular pings.
    served = files() | {"/facts.json": ("application/json", msgspec.json.encode(patient))}

    async def hang_up(stream, address):
        pass

    async def main():
        async with trio.open_nursery() as nursery:
            port = await nursery.start(site.serve, served, hang_up, "127.0.0.1", 0)
            found.extend((port, nursery.cancel_scope, trio.lowlevel.current_trio_token()))
            ready.set()

    thread = threading.Thread(target=trio.run, args=(main,), daemon=True)
    thread.start()
    assert ready.wait(60)
    port, scope, token = found
    try:
        yield port
    finally:
        token.run_sync_soon(scope.cancel)
        thread.join()


class Script:
    """Plays the host for one phone, which sits in `seat`. What the phone says is in `heard`."""

    def __init__(self, phone, names=NAMES):
        self.phone = phone
        self.names = names
        self.seat = 0
        self.heard = []
        self.shown = []  # The `rev` of each claim that the phone says it has painted.
        self.questions = []  # The type of each request for a hint or a review.
        self.pongs = 0
        self.down = False
        self.bookmark = ""
        pages.DESK = Desk(pages.coaching)
        self.greeting = None  # If set, the reason with which a hello is refused.
        self.table = replace(plain_view(names), owner=0, target=50)
        self.room = Room(Settings(), names[0], (0,) * len(names), owner=names[0])
        self.log = []
        self.latest = messages.Update(replace(self.table, seat=0), ())
        answer_sockets(phone.page, self._connect, self._hear)

    def _connect(self, socket):
        self.socket, self.reader = socket, None

    def _hear(self, frame):
        message = decode.from_client(frame[4:])
        if isinstance(message, messages.Pong):
            self.pongs += 1
        elif isinstance(message, Display) and self.reader is None:
            self.reader = pages.open_page(message, self)
        elif isinstance(message, messages.Hello):
            self.request(message)
            self._greet()
        else:
            bookmark = self.bookmark
            try:
                self.reader.ask(message)
            except Refusal as refusal:
                self.refuse(refusal.reason)
            if isinstance(message, AskCoach) or self.bookmark:
                self.let_coach_work()
            if isinstance(message, Display | Seek) or self.bookmark != bookmark or self.bookmark:
                self.reader.work()

    def let_coach_work(self):
        """Until it is done, or has done far more than anything but a proof takes."""
        for _step in range(20_000):
            if not self.reader.errands.step():
                break
        self.reader.work()

    def reviewed(self, record, review):
        """This game has just ended, and the coach has reviewed it."""
        self.record = record
        self.send(record)
        self.send(messages.Reviewed(record.game, review=review))
        self.sync()

    def _greet(self):
        if self.down:
            return
        if self.greeting:
            self.refuse(self.greeting)
        else:
            self.send(messages.Welcome(1, "table", "token"))
            self.send(replace(self.latest, room=self.room, events=(), log=tuple(self.log)))

    def request(self, request):
        fields = msgspec.json.decode(msgspec.json.encode(request))
        if isinstance(request, messages.AskHint | messages.AskReview):
            self.questions.append(fields["type"])
        elif isinstance(request, messages.Shown):
            self.shown.append(request.rev)
        else:
            self.heard.append(fields)

    def admit_learner(self):
        pass

    def finished_games(self):
        it = self.record
        return (KeptGame(it.game, it.names, it.scores, it.winners, True),)

    def record_of(self, game):
        return self.record

    def flush(self):
        if frames := self.reader.frames():
            self.socket.send(frames)

    def send(self, message):
        """The page gets it through the real presenter."""
        self.reader.hear(message)
        self.reader.work()

    def refuse(self, reason):
        self.send(messages.Refused.of(Refusal(reason)))

    def wait_for(self, condition):
        end = time.monotonic() + WAIT_LIMIT_MS / 1000
        while not condition():
            assert time.monotonic() < end, f"gave up waiting, having heard {self.heard}"
            self.phone.page.wait_for_timeout(15)

    def last(self, kind):
        """Wait for the phone's next message, which must be of this kind."""
        self.wait_for(lambda: self.heard and self.heard[-1]["type"] == kind)
        return self.heard.pop()

    def sync(self):
        """Wait until the phone has read all that was sent, and been heard. Returns `heard`."""
        pongs = self.pongs
        self.send(messages.Ping(pongs))
        self.wait_for(lambda: self.pongs > pongs)
        return self.heard

    def hint(self):
        """Wait to be asked for a hint, and give the coach's."""
        self.wait_for(lambda: "ask_hint" in self.questions)
        self.questions.clear()
        given = finish(hint(Judge(), self.latest.view, tuple(self.log)))
        self.send(given)
        self.sync()
        return given

    def change_room(self, *happened, **changes):
        self.room = replace(self.room, **changes)
        self.update(*happened)

    def change_player(self, seat, **changes):
        players = list(self.latest.view.players)
        players[seat] = replace(players[seat], **changes)
        self.update(players=tuple(players))

    def update(self, *happened, **changes):
        """Change the view, but not the game."""
        self.latest = messages.Update(replace(self.latest.view, **changes), happened, self.room)
        self.send(self.latest)
        self.sync()

    def deal(self, active, hands=HANDS, scores=(21, 38, 17, 26, 3), variants=(), target=50):
        hands = tuple(map(cards, hands))
        deck = without(DECK, sum(hands, ()))
        game = Game(target, variants, Phase.ACT, active, hands, scores, (0,) * len(hands), deck)
        self._show(game, (events.Started(active), events.Turn(active)))

    def play(self, move):
        self._show(*play(self.game, self.game.active, move, self._top))

    def claim(self, card, claim):
        self.play(messages.DiscardProtein(0, Card(card), Card(claim)))

    def settle(self, taster=None):
        self._show(*close_window(self.game, taster, self._top))

    def _top(self, deck, count):
        return deck[len(deck) - count :]

    def _show(self, game, happened):
        self.game = game
        self.log += happened
        window = game.claim and Window(game.claim, 6000, tasters(game))
        self.table = replace(self.table, rev=self.table.rev + 1, window=window)
        [self.latest] = observe(game, happened, self.table, [self.seat])
        self.update(*self.latest.events)
        if window and self.seat in window.waiting:
            self.wait_for(lambda: self.table.rev in self.shown)

    def finish(self):
        """Play the last dish of a short game, and make that game's record."""
        self.log = [events.Started(0)]
        totals = [0] * 5
        for turn, points in enumerate((9, 0, 6, 12, 0, 0, 16, 11, 0, 7, 21, 20, 0, 14, 0)):
            seat = turn % 5
            self.log.append(events.Turn(seat))
            if points:
                totals[seat] += points
                dish = cards("noodles soy ginger onion shrimp")
                self.log.append(events.Cooked(seat, dish, points, totals[seat]))
        self.deal(0, scores=tuple(totals))
        self.claim("noodles", "pork")
        self.settle()
        self.play(messages.Cook(0, cards("noodles soy ginger onion shrimp")))
        self.record = messages.Record(
            "game", self.names, 50, (), self.game.scores, (0,), True, tuple(self.log), self.seat
        )
