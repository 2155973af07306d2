from itertools import product

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct, to_builtins
from msgspec.structs import replace

from stirfry.protocol import decode
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.events import Drew, Ended, Said, Turn
from stirfry.protocol.framing import TO_HOST_LIMIT, FrameDecoder, encode, encode_padded
from stirfry.protocol.messages import Chat, Cook, DiscardProtein, Hello, Pong, Update
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.text import clean_name, unique_name
from stirfry.protocol.view import Phase, Room, Settings, Window
from stirfry.server.engine import plain_view

MESSAGES = [Hello((1,), "小林"), Cook(7, (Card.NOODLES, Card.SOY)), Chat("x" * 300), Pong(1)]
PLAYER = {"name": "Mei", "score": 0, "cards": 3, "bonus": 0, "connected": True}
VIEW = {
    "rev": 1,
    "phase": "act",
    "seat": 0,
    "active": 1,
    "hand": ["soy"],
    "deck": 12,
    "players": [PLAYER, PLAYER],
    "used": [],
    "caught": False,
    "window": None,
    "target": 50,
    "variants": [],
    "winners": [],
}


def update(events=(), **view):
    return msgpack.packb({"type": "update", "view": {**VIEW, **view}, "events": list(events)})


def test_frames_split_at_every_byte_arrive_whole():
    data = b"".join(map(encode, MESSAGES))
    splits = [[data[:cut], data[cut:]] for cut in range(len(data))]
    for chunks in [*splits, [bytes([byte]) for byte in data]]:
        decoder, got = FrameDecoder(TO_HOST_LIMIT), []
        for chunk in chunks:
            decoder.feed(chunk)
            got += map(decode.from_client, iter(decoder.next_frame, None))
        assert got == MESSAGES


def test_an_oversized_frame_is_refused_on_its_header():
    decoder = FrameDecoder(TO_HOST_LIMIT)
    decoder.feed((4096).to_bytes(4) + bytes(4096) + (4097).to_bytes(4))
    assert decoder.next_frame() == bytes(4096)
    with pytest.raises(Refusal, match="4097-byte"):
        decoder.next_frame()


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", "bad_frame"),
        (b"\xc1", "bad_frame"),
        (b"\x91" * 4000, "bad_frame"),
        (b"\xdd\xff\xff\xff\xff", "bad_frame"),
        (b"\x81\xa4type\xa1\xff", "bad_frame"),
        (msgpack.packb([1]), "bad_frame"),
        (msgpack.packb({1: 2}), "bad_frame"),
        (msgpack.packb({"type": "start"}) + b"\0", "bad_frame"),
        (msgpack.packb({}), "bad_message"),
        (msgpack.packb({"type": ["start"]}), "bad_message"),
        (msgpack.packb({"type": "pass"}), "bad_message"),
        (msgpack.packb({"type": "pass", "rev": True}), "bad_message"),
        (msgpack.packb({"type": "pass", "rev": "1"}), "bad_message"),
        (msgpack.packb({"type": "cook", "rev": 1, "cards": ["tofu"]}), "bad_message"),
        (msgpack.packb({"type": "hello", "versions": [1], "name": b"Mei"}), "bad_message"),
        (msgpack.packb({"type": "dance"}), "unknown"),
    ],
    ids=lambda value: value[:24].hex() if isinstance(value, bytes) else value,
)
def test_each_malformed_frame_has_its_code(body, code):
    with pytest.raises(Refusal) as refusal:
        decode.from_client(body)
    assert refusal.value.reason.code == code


def test_the_host_ignores_unknown_fields_and_takes_nil_for_absent():
    body = {"type": "hello", "versions": [1, 9], "name": "Bo", "token": None, "watch": None, "x": 1}
    assert decode.from_client(msgpack.packb(body)) == Hello((1, 9), "Bo")


def test_a_client_ignores_what_a_later_host_adds():
    assert decode.from_host(msgpack.packb({"type": "fireworks"})) is None
    events = [{"type": "fireworks"}, {"type": "turn", "seat": 1, "mood": "calm"}]
    message = decode.from_host(update(events, weather="fine", variants=["tofu"]))
    assert message.events == (Turn(1),)


def test_a_client_takes_nil_for_every_field_that_may_be_absent():
    def with_nils(value):
        """`value` as the wire has it, but with every default spelt as nil."""
        if isinstance(value, tuple):
            return [with_nils(item) for item in value]
        if not isinstance(value, Struct):
            return value
        sent = to_builtins(value)
        nils = {field: None for field in value.__struct_fields__ if field not in sent}
        return sent | nils | {f: with_nils(getattr(value, f)) for f in sent if f != "type"}

    view = replace(plain_view("AB"), phase=Phase.TASTE, active=0, window=Window(Claim.PAIR, 5, ()))
    events = Turn(0), Drew(0, "turn", 1), Ended(0), Said("A", "hi")
    message = Update(view, events, Room(Settings(), wins=(0, 0)))
    fields = with_nils(message)
    fields["room"]["wins"] = None
    assert fields["view"]["players"][0]["ready"] is fields["room"]["queue"] is None
    assert decode.from_host(msgpack.packb(fields)) == message


def test_a_hosts_text_cannot_reach_the_terminal_as_codes():
    said = {"type": "said", "name": "\x1b[2JBo", "text": "a\nb\x9b"}
    assert decode.from_host(update([said])).events == (Said("[2JBo", "ab"),)


@pytest.mark.parametrize(
    "body",
    [
        update(seat=2),
        update(active=None),
        update(winners=[3]),
        update(phase="taste"),
        update(deck=10**9),
        update(target=0),
        update([{"type": "turn", "seat": 4}]),
    ],
    ids=range(7),
)
def test_a_view_that_cannot_be_drawn_is_refused(body):
    with pytest.raises(Refusal):
        decode.from_host(body)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Mei \n", "Mei"),
        ("x" * 25, "x" * 20),
        ("\x1b[2J\u202eBo\udc80", "[2JBo"),
        ("[/] {0} %s\\", "[/] {0} %s\\"),
        ("👨\u200d👩\u200d👧", "👨\u200d👩\u200d👧"),
        ("\u200b\u3000\t", ""),
        *((blank, "") for blank in ("\u3164", "\u2800\uffa0", "\u115f\u1160", "\ufe0f", "\xad")),
        ("Mei\u200b", "Mei"),
        ("A \u3164\xa0 B", "A B"),
        ("Zoe\u0301", "Zoé"),
    ],
)
def test_names_are_cleaned(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    "twin", ["mei", "Mei\u200d", "Me\ufe0fi", "Ｍｅｉ", "\u041c\u0435i", "M\U000e0041ei", "𝖬𝖾𝗂"]
)
def test_names_that_look_alike_are_told_apart(twin):
    assert unique_name(clean_name(twin), ["Mei"]).endswith(" 2")
    assert unique_name(clean_name(twin), ["Méi", "May"]) == clean_name(twin)


@given(st.text(min_size=1, max_size=30).map(clean_name).filter(bool))
def test_twins_get_numbers_that_fit(name):
    taken = []
    for _ in range(11):
        taken.append(unique_name(name, taken))
    assert len(set(taken)) == 11
    assert all(each == clean_name(each) for each in taken)
    assert taken[1].endswith(" 2")


def test_a_padded_frame_is_as_long_whichever_cards_it_names():
    pairs = list(product(Card, repeat=2))
    requests = [DiscardProtein(7, card, claim) for card, claim in pairs]
    updates = [
        Update(replace(plain_view("AB"), hand=pair), (Drew(0, "turn", 2, 0, pair),))
        for pair in pairs
    ]
    for sent, read in ((requests, decode.from_client), (updates, decode.from_host)):
        frames = list(map(encode_padded, sent))
        assert len(set(map(len, frames))) == 1
        assert [read(frame[4:]) for frame in frames] == sent
