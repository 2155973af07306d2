"""A headless host, and five light players who play real games at it."""

import random
import selectors
import socket
import ssl
import struct
import subprocess
import time
from contextlib import contextmanager, suppress

import msgpack

from bench.figures import STIRFRY
from stirfry.protocol.cards import Card
from stirfry.protocol.scoring import dishes

ANSWER_WITHIN = 30  # Seconds, after which the host is taken to be stuck.
TASTED = 0.2  # The share of windows that end in a challenge.


@contextmanager
def listening(command):
    """Start a server that prints its port. Yields the process, with `port` and `start_ms` set."""
    began = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **pipes) as process:
        try:
            process.port = int(process.stdout.readline().rpartition(b":")[2])
            with socket.create_connection(("127.0.0.1", process.port)):
                process.start_ms = (time.perf_counter() - began) * 1000
            yield process
        finally:
            process.terminate()


def host(*options):
    where = ["--no-announce", "--bind", "127.0.0.1", "--port", "0"]
    return listening([*STIRFRY, "host", "--headless", *where, *options])


class Client:
    def __init__(self, port, selector, **hello):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        plain = socket.create_connection(("127.0.0.1", port))
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.sock = context.wrap_socket(plain)
        self.sock.setblocking(False)
        self.buffer, self.update, self._shown = bytearray(), None, None
        self.last_taster = None
        selector.register(self.sock, selectors.EVENT_READ, self)
        self.send({"type": "hello", "versions": [1], **hello})

    def send(self, message):
        body = msgpack.packb(message)
        self.sock.send(len(body).to_bytes(4) + body)

    def read(self):
        """Read what has arrived, answer pings, and return the number of updates."""
        buffer, updates = self.buffer, 0
        with suppress(ssl.SSLWantReadError):
            if not (data := self.sock.recv(65536)):
                raise ConnectionError("the host hung up")
            buffer += data
        while len(buffer) >= 4 and len(buffer) >= (end := 4 + int.from_bytes(buffer[:4])):
            message = msgpack.unpackb(buffer[4:end])
            if message["type"] == "update":
                self.update, updates = message, updates + 1
                self._say_shown(message["view"])
                for event in message["events"]:
                    if event["type"] == "tasted":
                        self.last_taster = event["seat"]
            elif message["type"] == "ping":
                self.send({"type": "pong", "n": message["n"]})
            elif message["type"] == "refused":
                self.refused(message)
            del buffer[:end]
        return updates

    def refused(self, message):
        raise ConnectionError(message)

    def _say_shown(self, view):
        """Send `shown` once for each claim that this seat may taste, as the real clients do."""
        waiting = view.get("window", {}).get("waiting", ())
        if view["rev"] != self._shown and view.get("seat") in waiting:
            self._shown = view["rev"]
            self.send({"type": "shown", "rev": view["rev"]})

    def wire_bytes(self):
        """The bytes sent and received, including TLS, as the kernel has counted them."""
        info = self.sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 208)
        return struct.unpack_from("Q", info, 200)[0] + struct.unpack_from("Q", info, 128)[0]


class Players:
    """These players discard when they can, cook their best dish, and answer every window."""

    def __init__(self, port, seats=5):
        self.selector = selectors.DefaultSelector()
        self.random = random.Random(18)
        self.seats = []
        for name in ("Mei", "Bo", "Ana", "小林", "Kai")[:seats]:
            self.seats.append(Client(port, self.selector, name=name))
            self.rest(0.05)
        self.rest(0.3)

    @property
    def view(self):
        return self.seats[0].update["view"]

    def rest(self, seconds):
        """Answer pings, and nothing else."""
        until = time.perf_counter() + seconds
        while (left := until - time.perf_counter()) > 0:
            for key, _ in self.selector.select(left):
                key.data.read()

    def next_move(self):
        view = self.view
        if view["phase"] in ("lobby", "over"):
            return self.seats[0], {"type": "start"}
        rev = view["rev"]
        if view["phase"] == "taste":
            # The last to answer challenges, so that the race's deliberate wait is not timed.
            first, *others = view["window"]["waiting"]
            tastes = not others and self.random.random() < TASTED
            return self.seats[first], {"type": "challenge" if tastes else "pass", "rev": rev}
        chef = self.seats[view["active"]]
        hand = chef.update["view"]["hand"]
        may_discard = not view["caught"] and view["deck"] > 1
        if view["phase"] == "put_back":
            move = {"type": "put_back", "cards": hand[1:-2]}
        elif may_discard and "pair" not in view["used"] and len(hand) > 2:
            move = {"type": "discard_pair", "cards": hand[1:3]}
        elif may_discard and "protein" not in view["used"] and hand:
            move = {"type": "discard_protein", "card": hand[len(hand) // 2], "claim": "pork"}
        elif possible := dishes([Card(card) for card in hand]):
            move = {"type": "cook", "cards": possible[0]}
        else:
            move = {"type": "end_turn"}
        return chef, {**move, "rev": rev}

    def move(self):
        """Make one move. Returns the milliseconds until all five hold its result."""
        client, message = self.next_move()
        began = time.perf_counter()
        client.send(message)
        self.await_updates()
        return (time.perf_counter() - began) * 1000

    def await_updates(self):
        behind = set(self.seats)
        while behind:
            if not (ready := self.selector.select(ANSWER_WITHIN)):
                raise TimeoutError("the host stopped answering")
            for key, _ in ready:
                if key.data.read():
                    behind.discard(key.data)

    def play_game(self):
        """Deal and play to a winner. Returns the number of moves."""
        moves = 0
        while not moves or self.view["phase"] != "over":
            self.move()
            moves += 1
        return moves

    def wire_bytes(self):
        return sum(seat.wire_bytes() for seat in self.seats)
