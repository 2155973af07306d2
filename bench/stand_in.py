"""The real table behind a TLS socket in the benchmark's own loop, so its times are exact."""

import os
import random
import selectors
import socket
import ssl
import time
from contextlib import suppress
from pathlib import Path

from stirfry.protocol import messages as wire
from stirfry.protocol.cards import PROTEINS
from stirfry.protocol.decode import from_client
from stirfry.protocol.framing import TO_HOST_LIMIT, FrameDecoder, encode
from stirfry.protocol.view import Phase, Settings
from stirfry.server import engine
from stirfry.server.store import certificate
from stirfry.server.table import Table, new_table

WINDOW = 4.0  # At this length and below, the countdown's bar is redrawn most often.
TASTED = 0.2  # The share of windows in which a scripted player challenges.


class Script:
    """A scripted player's outlet. It keeps only the latest view."""

    round_trip, quiet = 0.0, False

    def send(self, message):
        if isinstance(message, wire.Update):
            self.view = message.view
        elif isinstance(message, wire.Refused):
            raise ConnectionError(message)

    def close(self):
        pass


class Client(Script):
    """The outlet to the real client. `sent` is when the last message left."""

    def __init__(self, listener, loop):
        context, _fingerprint = certificate.identity(Path(os.environ["STIRFRY_HOME"]))
        plain, _ = listener.accept()
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.sock = context.wrap_socket(plain, server_side=True)
        self.sock.setblocking(False)
        self._loop, self._frames = loop, FrameDecoder(TO_HOST_LIMIT)
        self._pings = self._pongs = 0
        self.hello = self.sent = None
        loop.selector.register(self.sock, selectors.EVENT_READ, self)

    def send(self, message):
        super().send(message)
        frame = encode(message)
        self.sent = time.perf_counter()
        self.sock.sendall(frame)

    def read(self):
        with suppress(ssl.SSLWantReadError):
            self._frames.feed(self.sock.recv(16384))
        while frame := self._frames.next_frame():
            match from_client(frame):
                case wire.Hello() as hello:
                    self.hello = hello
                case wire.Pong(n=n):
                    self._pongs = n

    def catch_up(self):
        """Wait until the client has dealt with all that it was sent."""
        self._pings += 1
        self.send(wire.Ping(self._pings))
        self._loop.until(lambda: self._pongs == self._pings)

    def close(self):
        self._loop.selector.unregister(self.sock)
        self.sock.close()


class StandIn:
    """Five seats, of which the real client has the first. The script can move for any."""

    def __init__(self, listener, loop):
        saved = new_table(Settings(window=WINDOW))
        self.random = random.Random()
        # The table's clock stands still, so no window expires.
        self.table = Table(saved, lambda: 0.0, hire=None, dealer=self.random.sample)
        self.table.post(addresses=("127.0.0.1",), port=listener.getsockname()[1])
        self.client = client = Client(listener, loop)
        name = loop.until(lambda: client.hello).name  # Any token is from an earlier table.
        self.outlets = [client, Script(), Script(), Script(), Script()]
        self.guests = [
            self.table.join(outlet, wire.Hello(wire.VERSIONS, each))
            for outlet, each in zip(self.outlets, (name, "Bo", "Ana", "小林", "Kai"), strict=True)
        ]

    def request(self, seat, request):
        self.table.request(self.guests[seat], request)

    def deal(self, seed):
        """The same seed gives the same games from here on, at any table."""
        self.random = random.Random(seed)
        self.table.state.referee.dealer = self.random.sample
        self.request(0, wire.Configure(first=self.guests[0].name))
        self.request(0, wire.Start())

    def next_move(self):
        """Scripted players discard when they can, cook their best dish, and always answer."""
        view = self.client.view
        if not view.playing:
            return 0, wire.Start()
        if view.window:
            seat, *others = view.window.waiting
            tastes = not others and self.random.random() < TASTED
            return seat, (wire.Challenge if tastes else wire.Pass)(view.rev)
        view = self.guests[view.active].outlet.view
        hand, rev = view.hand, view.rev
        may_discard = not view.caught and view.deck > 1
        if view.phase is Phase.PUT_BACK:
            move = wire.PutBack(rev, engine.safe_move(self.table.game).cards)
        elif may_discard and "pair" not in view.used and len(hand) > 2:
            move = wire.DiscardPair(rev, hand[1:3])
        elif may_discard and "protein" not in view.used and hand:
            move = wire.DiscardProtein(rev, hand[len(hand) // 2], self.random.choice(PROTEINS))
        elif dish := view.best_dish():
            move = wire.Cook(rev, dish)
        else:
            move = wire.EndTurn(rev)
        return view.seat, move
