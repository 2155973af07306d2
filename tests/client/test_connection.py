"""A connection against a scripted host, on a mock clock."""

import time
from itertools import pairwise
from types import SimpleNamespace

import pytest
import trio
import trio.testing
from msgspec.structs import replace

from stirfry.client.net import channel, finder
from stirfry.client.net.address import Address
from stirfry.client.net.discovery import NearbyTable
from stirfry.client.net.link import Offline
from stirfry.client.net.ticket import Ticket
from stirfry.protocol.messages import (
    Challenge,
    Chat,
    Close,
    Hello,
    Leave,
    Ping,
    Pong,
    Refused,
    Rename,
    Sit,
)
from stirfry.protocol.refusals import Reason
from tests.client.scripted import CERT, HERE, LOBBY, guest

pytestmark = pytest.mark.trio
GARBAGE = b"\0\0\0\1\xc1"


async def token_offered(**options):
    async with guest(**options) as again:
        return (await again.call()).heard[0].token


async def test_a_move_and_a_pong_go_out_at_once(autojump_clock):
    async with guest() as ana:
        assert not ana.link.send(Challenge(1))
        call = await ana.call()
        await call.say(Ping(7))
        await call.welcome()
        assert ana.link.send(Challenge(2))
        await trio.testing.wait_all_tasks_blocked()
        assert call.heard == [Hello((1,), "Ana"), Pong(7), Challenge(2)]
        assert ana.notices == [LOBBY]


async def test_text_that_cannot_be_encoded_is_cleaned(autojump_clock):
    async with guest("A\udc80na", password="p\udc80") as ana:
        call = await ana.joined()
        ana.link.send(Chat("\udc80" + "字" * 5000))
        await trio.testing.wait_all_tasks_blocked()
        assert call.heard == [Hello((1,), "Ana", password="p?"), Chat("字" * 300)]


@pytest.mark.parametrize("drip", [False, True])
async def test_silence_is_noticed_within_ten_seconds_and_the_seat_retaken(autojump_clock, drip):
    async with guest() as ana:
        first = await ana.joined()
        for second in range(10):
            assert ana.notices == [LOBBY] or second == 9
            await first.say(*([b"\0\0\xff\xff"] if drip else []))
            await trio.sleep(0.999)
        assert ana.notices == [LOBBY, Offline()]
        assert first.aborted
        assert not ana.link.send(Challenge(1))
        assert (await ana.joined()).heard == [Hello((1,), "Ana", "secret", last_record=True)]
        assert ana.notices == [LOBBY, Offline(), LOBBY]


async def test_pings_alone_keep_the_link(autojump_clock):
    async with guest() as ana:
        call = await ana.joined()
        for n in range(30):
            await trio.sleep(2)
            await call.say(Ping(n))
        assert ana.notices == [LOBBY]


async def test_a_laptop_that_wakes_notices_within_a_second(autojump_clock, monkeypatch):
    async with guest() as ana:
        await ana.joined()
        monkeypatch.setattr(channel, "time", SimpleNamespace(time=lambda: time.time() + 600))
        await trio.sleep(1.01)
        assert ana.notices == [LOBBY, Offline()]


async def test_it_waits_for_a_host_that_is_resumed_much_later(autojump_clock):
    async with guest() as ana:
        call = await ana.joined()
        ana.hosts.clear()
        await call.hang_up()
        await trio.sleep(600)
        assert max(b - a for a, b in pairwise(ana.dials)) <= 1.001
        assert len(ana.dials) < 610
        ana.hosts[HERE] = CERT
        assert (await ana.joined()).heard[0].token == "secret"
        assert ana.notices == [LOBBY, Offline(), LOBBY]


async def test_another_certificate_hears_nothing(autojump_clock):
    async with guest(password="pw") as ana:
        call = await ana.joined()
        ana.hosts[HERE] = "d" * 64
        await call.hang_up()
        await ana.done.wait()
        assert ana.error.code == "certificate"
        assert all(call.closed and not call.heard for call in ana.calls[1:])
    async with guest() as again:
        again.hosts[HERE] = "d" * 64
        assert (await again.call()).heard[0].token is None
    async with guest(ticket=Ticket(HERE, "d" * 64, "key", "mine")) as hosting:
        await hosting.done.wait()
        assert (hosting.error.code, hosting.calls[0].heard) == ("certificate", [])
    assert await token_offered() == "secret"


async def test_a_moved_host_is_found_by_its_table_id(autojump_clock, monkeypatch):
    moved, impostor, other = (Address("127.0.0.1", port) for port in (2, 3, 4))

    async def browse(on_change):
        on_change(
            [
                NearbyTable("t", "Bo", 2, True, False, (impostor, moved)),
                NearbyTable("u", "Bo", 2, True, False, (other,)),
            ]
        )

    monkeypatch.setattr(finder, "browse", browse)
    async with guest() as ana:
        call = await ana.joined()
        ana.hosts = {moved: CERT, impostor: "d" * 64, other: CERT}
        await call.hang_up()
        assert (await ana.call()).heard == []
        call = await ana.joined()
        assert (call.address, call.heard[0].token) == (moved, "secret")
        assert ana.link.address == moved


async def test_a_bad_token_is_forgotten_and_the_join_starts_afresh(autojump_clock):
    async with guest() as ana:
        await (await ana.joined()).hang_up()
        await (await ana.call()).refuse(Reason.BAD_TOKEN)
        assert (await ana.call()).heard == [Hello((1,), "Ana", former=("secret",))]
    assert await token_offered() is None


async def test_a_client_that_meets_another_table_waits_for_its_own(autojump_clock):
    async with guest() as ana:
        await (await ana.joined()).hang_up()
        for _attempt in range(50):
            await (call := await ana.call()).refuse(Reason.BAD_TOKEN, "u")
            assert call.heard == [Hello((1,), "Ana", "secret", last_record=True)]
        assert (await ana.joined()).heard == [Hello((1,), "Ana", "secret", last_record=True)]
        assert ana.notices == [LOBBY, Offline(), Offline(other_table=True), LOBBY]


async def test_the_other_table_is_joined_by_choice_and_the_old_token_kept(autojump_clock):
    async with guest() as ana:
        await (await ana.joined()).hang_up()
        await (await ana.call()).refuse(Reason.BAD_TOKEN, "u")
        ana.link.join_other()
        await (await ana.call()).refuse(Reason.BAD_TOKEN, "u")
        assert (await ana.joined("second", "u")).heard == [Hello((1,), "Ana")]
        assert ana.link.table == "u"
    async with guest() as again:
        await (await again.call()).refuse(Reason.BAD_TOKEN, "t")
        assert (await again.call()).heard[0].token == "secret"
    assert await token_offered() == "second"


async def test_a_token_is_found_again_under_a_new_name_too(autojump_clock):
    async with guest() as ana:
        await (await ana.joined()).say(replace(LOBBY, room=replace(LOBBY.room, you="Annie")))
    assert await token_offered() == await token_offered(name="annie") == "secret"


async def test_a_token_is_found_under_a_name_that_the_table_has_numbered(autojump_clock):
    async with guest() as ana:
        call = await ana.joined()
        ana.link.send(Rename("Bo"))
        await call.say(replace(LOBBY, room=replace(LOBBY.room, you="Bo 2")))
    assert await token_offered(name="Bo") == await token_offered() == "secret"


async def test_a_new_name_shows_this_hosts_tokens_that_nobody_is_using(autojump_clock):
    async def former(cert=CERT):
        async with guest("Mel") as mel:
            mel.hosts[HERE] = cert
            return (await mel.call()).heard[0].former

    async with guest("Mal") as mal:
        await mal.joined()
        assert await former() is None
    assert (await former(), await former("d" * 64)) == (("secret",), None)


async def test_the_password_is_not_sent_with_a_token(autojump_clock):
    async with guest(password="wok") as ana:
        await (first := await ana.joined()).hang_up()
        hellos = first.heard[0], (await ana.call()).heard[0]
    assert [(each.token, each.password) for each in hellos] == [(None, "wok"), ("secret", None)]


async def test_just_watching_keeps_the_token_and_playing_again_asks_to_sit(autojump_clock):
    async with guest() as ana:
        await ana.joined()
    async with guest(watch=True) as ana:
        await (first := await ana.joined()).hang_up()
        hello = Hello((1,), "Ana", "secret", watch=True, last_record=True)
        assert first.heard == [replace(hello, just_watch=True)]
        assert (await ana.joined()).heard == [hello]
    async with guest() as ana:
        assert (await ana.joined()).heard == [
            Hello((1,), "Ana", "secret", last_record=True),
            Sit(True),
        ]


async def test_the_hosting_player_closes_the_table_on_their_own_connection(autojump_clock):
    async with guest(ticket=Ticket(HERE, CERT, "key", "mine")) as hosting:
        call = await hosting.joined("mine")
        hosting.link.close_table()
        await call.refuse(Reason.CLOSED)
        assert (call.heard[-1], hosting.done.is_set(), hosting.error) == (Close("key"), True, None)


async def test_a_seat_at_the_same_computers_other_table_is_kept(autojump_clock):
    async with guest() as ana:
        await ana.joined("first")
    async with guest(address=Address("127.0.0.1", 2)) as ana:
        await (await ana.call()).refuse(Reason.BAD_TOKEN, "u")
        await ana.joined("second", "u")
    assert await token_offered() == "first"
    assert await token_offered(address=Address("127.0.0.2", 2)) == "second"


async def test_the_hosting_player_rejoins_like_any_guest(autojump_clock):
    async with guest(ticket=Ticket(HERE, CERT, "key", "mine")) as hosting:
        await hosting.joined("mine")
        assert await token_offered() is None
    assert await token_offered(address=Address("127.0.0.9", 1)) == "mine"


@pytest.mark.parametrize(
    ("reason", "kept"),
    [(Reason.REPLACED, "secret"), (Reason.CLOSED, "secret"), (Reason.KICKED, None)],
)
@pytest.mark.parametrize("while_rejoining", [False, True])
async def test_a_final_refusal_ends_the_stay(autojump_clock, reason, kept, while_rejoining):
    async with guest() as ana:
        call = await ana.joined()
        if while_rejoining:
            await call.hang_up()
            call = await ana.call()
        await call.refuse(reason)
        assert (ana.error.code, str(ana.error), call.closed) == (reason.code, reason.text, True)
    assert await token_offered() == kept


async def test_other_refusals_do_not_end_the_stay(autojump_clock):
    async with guest() as ana:
        call = await ana.joined()
        await call.refuse(Reason.STALE)
        await call.refuse(Reason.TOO_FAST)
        await ana.joined()
        assert [type(notice) for notice in ana.notices][1:3] == [Refused, Offline]
        assert ana.error is None


@pytest.mark.parametrize(
    ("answer", "password", "code", "said"),
    [
        (Refused("version", "", (2, 3)), None, "version", "3 and you speak 1. Upgrade your"),
        (Refused("version", "", (0,)), None, "version", "0 and you speak 1. Ask the host"),
        (Refused("password", ""), None, "password", "needs its password"),
        (Refused("password", ""), "guess", "password", "is wrong"),
        (Refused("full", "", reason="from_the_future"), None, "full", "You can still watch"),
        (Refused("locked", "", reason="locked"), None, "locked", "Ask its owner to unlock it"),
        (Refused("novel", "No\x1b[2J."), None, "novel", "No[2J."),
        (b"HTTP/1.1 400 Bad Request\r\n", None, "not_stirfry", "does not answer like"),
        (b"", None, "not_stirfry", "127.0.0.1:1"),
        (Ping(1), None, "not_stirfry", "Check the address"),
        (LOBBY, None, "not_stirfry", "Check the address"),
    ],
)
async def test_a_failed_join_is_explained_within_six_seconds(
    autojump_clock, answer, password, code, said
):
    started = trio.current_time()
    async with guest(password=password) as ana:
        await (call := await ana.call()).say(answer)
        await ana.done.wait()
    assert (ana.error.code, call.closed, ana.notices) == (code, True, [])
    assert said in str(ana.error)
    assert trio.current_time() - started < 6


@pytest.mark.parametrize("nonsense", [GARBAGE, b"\xff\xff\xff\xff"])
async def test_a_host_that_keeps_sending_nonsense_is_given_up(autojump_clock, nonsense):
    async with guest() as ana:
        for _attempt in range(3):
            await (await ana.joined()).say(nonsense)
        assert ana.error.code == "lost"
    assert await token_offered() == "secret"


async def test_a_message_from_a_later_release_is_passed_over(autojump_clock):
    async with guest() as ana:
        await (await ana.joined()).say(b"\0\0\0\x08\x81\xa4type\xa1x", LOBBY)
        assert ana.notices == [LOBBY, LOBBY]


@pytest.mark.parametrize("online", [True, False])
async def test_leaving_ends_the_link_within_a_second(autojump_clock, online):
    async with guest() as ana:
        call = await ana.joined()
        if not online:
            ana.hosts.clear()
            await call.hang_up()
        assert ana.link.send(Leave()) == online
        with trio.fail_after(1):
            await ana.done.wait()
        assert (ana.error, call.closed) == (None, True)
        assert (Leave() in call.heard and not call.aborted) == online
