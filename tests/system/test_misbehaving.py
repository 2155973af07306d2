"""Connections that misbehave, against a real host process in the middle of a game."""

import random
import socket
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import msgpack
import pytest

from tests.host_process import WAIT_LIMIT, Peer, headless


def frame(body):
    return len(body).to_bytes(4) + body


class Game:
    """Two players who show, after each misbehaving connection, that their game still works."""

    def __init__(self, host):
        self.host = host
        self.players, self.tokens = [], []
        for name in ("Ana", "Bo"):
            self.players.append(peer := Peer(host.port, name=name))
            self.tokens.append(peer.expect("welcome")["token"])
        self.view = self.players[0].expect("update", phase="act")["view"]

    def rejoin(self):
        """Each test gets fresh connections: these blocking clients answer no pings meanwhile."""
        old, self.players = (
            self.players,
            [Peer(self.host.port, name="x", token=t) for t in self.tokens],
        )
        for peer in self.players:
            peer.expect("update", rev=self.view["rev"])
        for peer in old:
            peer.close()

    def goes_on(self):
        active, rev = self.players[self.view["active"]], self.view["rev"]
        active.send("end_turn", rev=rev)
        view = active.expect("update", rev=rev + 1, phase="put_back")["view"]
        active.send("put_back", rev=rev + 1, cards=view["hand"][3:])
        self.view = active.expect("update", rev=rev + 2)["view"]

    def megabytes(self):
        if sys.platform != "linux":
            return 0
        status = Path(f"/proc/{self.host.pid}/status").read_text(encoding="utf-8")
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def plain(self):
        return socket.create_connection(("127.0.0.1", self.host.port), WAIT_LIMIT)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STIRFRY_HOME", str(tmp_path_factory.mktemp("host")))
        patch.setenv("STIRFRY_NO_DISCOVERY", "1")
        with headless("--players", "2") as host:
            yield (game := Game(host))
            for peer in game.players:
                peer.close()
            host.terminate()
            status = 1 if sys.platform == "win32" else 0  # There, to terminate is to kill.
            assert (host.wait(WAIT_LIMIT), host.stderr.read()) == (status, "")


@pytest.fixture
def game(running):
    before = running.megabytes()
    running.rejoin()
    yield running
    running.goes_on()
    assert running.megabytes() < before + 30


def wait_until_dropped(sock):
    with suppress(ConnectionError):
        while sock.recv(4096):
            pass


def last_words(peer):
    codes = [message["code"] for message in iter(peer.receive, None) if "code" in message]
    peer.close()
    return codes[-1]


@pytest.mark.parametrize(
    "opening",
    [
        random.Random(0).randbytes(3000),
        b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n",
        frame(msgpack.packb({"type": "hello", "versions": [1], "name": "Eve"})),
    ],
    ids=["garbage", "http", "no tls"],
)
def test_what_is_not_tls_is_dropped(game, opening):
    with game.plain() as sock:
        sock.sendall(opening)
        wait_until_dropped(sock)


@pytest.mark.parametrize(
    "data",
    [
        b"\xff\xff\xff\xff" + bytes(50_000),
        b"GET / HTTP/1.1\r\n\r\n",
        frame(b"\x91" * 4000 + b"\x00"),
        frame(b"\x81\xa1a" * 1300 + b"\x00"),
        frame(b"\xdd\xff\xff\xff\xff"),
        frame(b""),
    ],
    ids=["4 GB", "https", "deep list", "deep map", "huge list", "empty"],
)
def test_a_bad_frame_is_refused(game, data):
    peer = Peer(game.host.port)
    peer.sock.sendall(data)
    assert last_words(peer) == "bad_frame"


def test_wrong_types_are_refused_and_the_connection_kept(game):
    peer = Peer(game.host.port)
    for fields in [{"versions": "1", "name": "Eve"}, {"versions": [1], "name": b"\xff"}, {}]:
        peer.send("hello", **fields)
        assert peer.receive()["code"] == "bad_message"
    peer.send("hello", versions=[1], name="Eve", watch=True)
    assert peer.receive()["type"] == "welcome"
    peer.close()


def test_a_flood_is_cut_off(game):
    peer = Peer(game.host.port, name="Eve", watch=True)
    peer.sock.sendall(frame(msgpack.packb({"type": "chat", "text": "spam"})) * 2000)
    peer.send = lambda *args, **fields: None  # It may have hung up before our pong.
    assert last_words(peer) == "too_fast"


def test_a_client_that_sends_for_ever_and_never_reads_is_dropped(game):
    peer = Peer(game.host.port, name="Eve", watch=True)

    def send_for_ever():
        while True:
            peer.sock.sendall(frame(msgpack.packb({"type": "x" * 4000})) * 100)

    # With some OpenSSLs, Python raises a failed write's error again at the thread's next read.
    with pytest.raises(OSError, match=r"EOF|reset|pipe|abort"), ThreadPoolExecutor() as thread:
        thread.submit(send_for_ever).result()
    peer.close()


def test_a_reset_before_the_refusal_harms_nobody(game):
    linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(20):
        peer = Peer(game.host.port, name="Eve")
        peer.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        peer.close()


@pytest.mark.slow
def test_idle_sockets_and_stalled_handshakes_keep_nobody_out_and_all_go(game):
    with ExitStack() as stack:
        idlers = [stack.enter_context(game.plain()) for _ in range(200)]
        for sock in idlers[1::2]:
            with suppress(ConnectionError):
                sock.sendall(b"\x16\x03\x01\x02\x00\x01")
        game.rejoin()
        game.goes_on()
        for sock in idlers:
            wait_until_dropped(sock)
    game.rejoin()
