"""What the fuzzers call. Each raises only on a fault, and goes on to use what it has parsed."""

import random
import zlib
from contextlib import suppress
from functools import cache

import msgspec
from msgspec.structs import replace

from stirfry.client.model.table import TableModel
from stirfry.protocol import decode, page
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Card
from stirfry.protocol.framing import FrameDecoder, encode
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.succession import CanHost
from stirfry.protocol.view import Phase, Settings
from stirfry.server.failure import HostError
from stirfry.server.store import journal
from stirfry.server.table import Table, Venue, new_table
from stirfry.server.table.saved import token_hash
from tests.system.ledger import assert_all_cards
from tests.system.player import choose

LIMIT = 64
SCREEN = wire.Hello((1,), "", screen=True)
pack = msgspec.msgpack.encode


class Outlet:
    """Whatever a table says must be something that a client accepts."""

    round_trip, quiet, view = 0.0, False, None

    def __init__(self):
        self.heard = []

    def send(self, message):
        self.heard.append(message)
        decode.from_host(encode(message)[4:])
        if isinstance(message, wire.Update):
            self.view = message.view

    def close(self):
        pass


class Bench:
    """A table with everyone back in their seats, a watcher and a big screen."""

    def __init__(self, saved):
        self.now, self.entries = 0.0, []
        people = [replace(p, token_hash=token_hash(p.name)) for p in saved.setup.people]
        saved = replace(saved, setup=replace(saved.setup, people=tuple(people)))
        self.table = Table(saved, lambda: self.now, lambda *_: Outlet(), save=self._save)
        seated = [people[seat.person] for seat in saved.setup.seats if not seat.level]
        hellos = [wire.Hello((1,), "", person.name) for person in seated]
        self.guests = []
        for hello in [*hellos, wire.Hello((1,), "Dee", watch=True), SCREEN]:
            self.join(hello)

    def _save(self, entry):
        self.entries.append(entry)
        if entry.game:
            assert_all_cards(entry.game)
        return True

    def join(self, hello):
        with suppress(Refusal):
            self.guests.append(self.table.join(Outlet(), hello))

    def play_on(self, rng):
        moves = [(g, move) for g in self.guests if (move := choose(g.outlet.view, rng))]
        for guest, move in moves:
            self.table.request(guest, move)
        return [move for _guest, move in moves]

    def wait(self, seconds):
        self.now += seconds
        self.table.tick()


@cache
def real_game():
    """Its journal entries, what was said to the table, and what the table said."""
    saved = new_table(Settings(target=12), Venue(seed=5))
    bench, rng = Bench(saved), random.Random(5)
    for name in ("Ana", "Bo", "Cho"):
        bench.join(wire.Hello((1,), name))
    owner = bench.guests[2]
    bench.table.request(owner, wire.Configure(match=1))
    bench.table.request(owner, wire.Start())
    for request in (wire.AskHint(), wire.Chat("hi"), wire.Rename("Anna")):
        bench.table.request(owner, request)
    bench.table.request(bench.guests[0], wire.Nudge())
    moves = []
    while bench.table.playing:
        moves += bench.play_on(rng)
    return bench.entries, moves, owner.outlet.heard


@cache
def stages():
    """That game as saved in the lobby, and in each phase."""
    entries, found = real_game()[0], {}
    for count in range(4, len(entries) + 1):
        saved = journal.parse(_file([pack(entry) for entry in entries[:count]])).saved
        found[saved.game.phase if saved.game else Phase.LOBBY] = replace(saved, rev=1, history=())
    return list(found.values())


def frames(data):
    """However the bytes are split, the frames are those that slicing the whole would give."""
    step, stream = 1 + data[0] if data else 1, data[1:]
    expected, rest = [], stream
    while len(rest) >= 4 and (size := int.from_bytes(rest[:4])) <= min(LIMIT, len(rest) - 4):
        expected.append(rest[4 : 4 + size])
        rest = rest[4 + size :]
    oversized = len(rest) >= 4 and int.from_bytes(rest[:4]) > LIMIT

    decoder, found, refused = FrameDecoder(LIMIT), [], False
    try:
        for start in range(0, len(stream), step):
            decoder.feed(stream[start : start + step])
            found += iter(decoder.next_frame, None)
    except Refusal:
        refused = True
    assert (found, refused) == (expected, oversized)


def frame_seeds():
    return [bytes([step]) + b"".join(map(encode, real_game()[1][:6])) for step in (0, 2, 200)]


def messages(data):
    """A frame is refused, or else both a client and a table in any phase can take it."""
    with suppress(Refusal):
        message = decode.from_host(data)
        if isinstance(message, wire.Update | wire.Record):
            TableModel().hear(message)
    try:
        message = decode.from_client(data)
    except Refusal as refusal:
        Outlet().send(wire.Refused.of(refusal))
        return
    if isinstance(message, wire.Pong | wire.Close | wire.Unlock | page.PageOnly):
        return
    rng = random.Random(data)
    bench = Bench(rng.choice(stages()))
    if isinstance(message, wire.Hello):
        bench.join(message)
    else:
        for guest in bench.guests:
            bench.table.request(guest, message)
    bench.table.request(bench.guests[0], wire.Start())
    bench.wait(7)
    assert journal.parse(_file([pack(entry) for entry in bench.entries])).damage is None


def message_seeds():
    _entries, moves, heard = real_game()
    return map(
        pack,
        [
            *(replace(move, rev=1) for move in moves),
            *heard,
            wire.Hello((1,), "Eve", password="pw", watch=True),
            wire.Hello((1,), "Eve", "0" * 32),
            wire.Hello((1,), "Ana", knock="k" * 16, can_host=CanHost("f" * 64, 18018, 18080)),
            wire.Hello((1,), "", "Bo", just_watch=True, hand=(Card.SOY,)),
            SCREEN,
            *(kind(1) for kind in (wire.Shown, wire.Pong, wire.EndTurn, wire.Challenge, wire.Pass)),
            wire.DiscardProtein(1, Card.SOY, Card.PORK),
            wire.DiscardPair(1, (Card.SOY, Card.SOY)),
            wire.PutBack(1, (Card.SOY,)),
            wire.Configure(match=2, pace="quick", talk=False, bot_level="sharp"),
            wire.Chat("hi", "liar"),
            wire.Configure(20, ("bullseye",), 2.0, 3.0, True, True, False, "Bo"),
            wire.Configure(window=1.0, turn_time=1.0),
            wire.MoveSeat("Bo", 0),
            wire.AnswerSeat("Dee", True),
            wire.AddBot("easy"),
            wire.Refused("version", "No.", (2,)),
            *(kind("Bo") for kind in (wire.Kick, wire.AskSeat, wire.Close)),
            *(kind("Bo") for kind in (wire.Rename, wire.StandIn)),
            *(kind() for kind in (wire.Nudge, wire.AskHint, wire.AskReview, wire.MakeWay)),
            wire.Sit(False),
            wire.ClearQueue(),
            *(wire.Guess(1, lie) for lie in (True, False)),
            wire.Kick("", token_hash("Bo")[:12]),
            wire.Unlock("key"),
            wire.Configure(rotate=False),
            wire.Hello((1,), "Eve", watch=True, former=("Bo", "Cho")),
            wire.Hello((1,), "", "0" * 32, screen=True),
            wire.Configure(locked=True),
            wire.Hello((1,), "Liar", program=True),
            page.Display("zh-TW", "http://wok.local", "menu", ("turn",)),
            page.Choose(1, "cook", (Card.NOODLES,)),
            page.AskCoach("prove", "game", 12),
            *(kind(True) for kind in (wire.Ready, wire.AutoPass, wire.Sit, wire.SwitchWeb)),
            *(kind() for kind in (wire.Start, wire.Leave, wire.GoOn, wire.PauseGame, wire.Abandon)),
        ],
    )


def _file(bodies):
    parts = [journal.FIRST_LINE]
    for body in bodies:
        head = len(body).to_bytes(4) + zlib.crc32(body).to_bytes(4)
        parts += [head, zlib.crc32(head).to_bytes(4), body]
    return b"".join(parts)


def journal_file(data):
    """A file is refused by name, or else a table opens on it and plays on.

    Random changes never pass a checksum, so a msgpack list is taken as the records of a sound file.
    """
    if isinstance(records := _unpacked(data), list):
        data = _file(map(pack, records))
    try:
        saved = journal.parse(data).saved
    except HostError:
        return
    bench, rng = Bench(replace(saved, rev=saved.rev + journal.REV_JUMP)), random.Random(0)
    bench.play_on(rng)
    bench.wait(40)
    bench.play_on(rng)


def journal_seeds():
    entries = real_game()[0]
    setup = next(entry.setup for entry in reversed(entries) if entry.setup)
    seeds = [pack([replace(entry, setup=setup)]) for entry in entries]
    return [*seeds, pack(entries[:8]), _file(map(pack, entries[:8]))]


_ODD = [None, True, "", "x" * 300, "\x1b", b"\xff", [], {}, -1, 0, 1, 4, 5, 19, 2**31, 2**64 - 1]
_ODD += [-(2**63), 1e-320, -1.0, 1e308, float("inf"), float("nan"), "pair", "shrimp", "over"]


def mutated(data, seed):
    """Half of the time, change one value inside well-formed msgpack; else None."""
    rng, root = random.Random(seed), [_unpacked(data)]
    if rng.random() < 0.5 or not isinstance(root[0], list | dict):
        return None
    slots, pending = [], [root]
    while pending:
        parent = pending.pop()
        for key in parent if isinstance(parent, dict) else range(len(parent)):
            slots.append((parent, key))
            if isinstance(parent[key], list | dict):
                pending.append(parent[key])
    (parent, key), (donor, at) = rng.choice(slots), rng.choice(slots)
    copy, how = _unpacked(pack(donor[at])), rng.random()
    if how < 0.15 and parent is not root:
        del parent[key]
    elif how < 0.3 and isinstance(parent, list):
        parent.append(parent[key])
    else:
        parent[key] = copy if how < 0.5 else rng.choice(_ODD)
    return pack(root[0])


def _unpacked(data):
    with suppress(ValueError, TypeError, OverflowError, RecursionError, msgspec.DecodeError):
        value = msgspec.msgpack.decode(data)
        if pack([[[[value]]]]) and data.count(b"\x91") < 100:  # Shallow enough to pack again.
            return value
    return None


TARGETS = {
    "frames": (frames, frame_seeds),
    "messages": (messages, message_seeds),
    "journal": (journal_file, journal_seeds),
}
