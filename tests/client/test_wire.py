"""The real dialer, on loopback, against hosts that are absent, foreign, broken or hostile."""

import errno
import socket
import ssl
import sys
import threading
import tracemalloc
from types import SimpleNamespace

import anyio
import pytest

from stirfry.client.net import connection, errors
from stirfry.client.net.address import Address
from stirfry.client.net.connection import Connection
from stirfry.client.net.dial import dial_tls
from stirfry.client.net.discovery import NearbyTable
from stirfry.client.net.link import Disconnected, Offline
from stirfry.protocol.framing import encode
from stirfry.protocol.messages import Chat, Leave, Ping, Refused, Welcome
from stirfry.server.store.certificate import identity
from tests.client.scripted import LOBBY, closed_port, one_call
from tests.system.player import until

pytestmark = pytest.mark.anyio
GREETING = encode(Welcome(1, "t", "secret")) + encode(LOBBY)


@pytest.fixture(params=["asyncio", "trio"])
def anyio_backend(request):
    return request.param


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(connection, "JOIN_TIME", 60)


@pytest.fixture
def tls(home):
    return identity(home)[0]


async def ending(link):
    with pytest.raises(Disconnected) as caught:
        await link.run(lambda notice: None)
    return caught.value


async def test_a_closed_port_is_reported_as_no_host():
    with closed_port() as address:
        error = await ending(Connection(address, "Ana"))
    assert error.code == "no_host"
    assert str(address) in str(error) and "stirfry host" in str(error)


async def test_a_web_server_is_not_a_table():
    with one_call(lambda sock: sock.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")) as address:
        assert (await ending(Connection(address, "Ana"))).code == "not_stirfry"


async def test_an_older_tls_is_not_spoken(tls):
    tls.minimum_version = tls.maximum_version = ssl.TLSVersion.TLSv1_2
    with one_call(lambda sock: sock.sendall(GREETING), tls) as address:
        assert (await ending(Connection(address, "Ana"))).code == "not_stirfry"


async def test_a_handshake_that_stalls_is_given_up():
    with one_call(lambda sock: None) as address, pytest.raises(Disconnected) as caught:
        await dial_tls(address, anyio.current_time() + 0.2)
    assert caught.value.code in ("not_stirfry", "timed_out")  # The latter on a very busy machine.


@pytest.mark.parametrize("hangs", [False, True])
async def test_an_unknown_name_is_reported_even_if_the_look_up_hangs(monkeypatch, hangs):
    over = threading.Event()

    def look_up(*args, flags=0, **options):
        if hangs and not flags:
            over.wait()
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    with pytest.raises(Disconnected, match=r"No computer is called laptop\.local"):
        await dial_tls(Address("laptop.local"), anyio.current_time() + 0.1)
    over.set()


@pytest.mark.parametrize(
    ("platform", "number", "remedy"),
    [
        ("linux", errno.EHOSTUNREACH, "same Wi-Fi"),
        ("linux", errno.EAFNOSUPPORT, "Check the address"),
        ("darwin", errno.ETIMEDOUT, "firewall"),
    ],
)
async def test_each_failure_has_its_own_remedy(monkeypatch, platform, number, remedy):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        error = errors.connect_failure(OSError(number, ""), Address("laptop"))
    assert remedy in str(error)


@pytest.mark.parametrize(("terminal", "asks"), [("Apple_Terminal", False), ("iTerm.app", True)])
def test_macos_adds_its_permission_to_the_advice_except_in_apples_terminal(
    monkeypatch, terminal, asks
):
    monkeypatch.setenv("TERM_PROGRAM", terminal)
    monkeypatch.setattr(errors, "sys", SimpleNamespace(platform="darwin"))
    advice = str(errors.connect_failure(OSError(errno.EHOSTUNREACH, ""), Address("laptop")))
    assert "switch off any VPN" in advice
    assert ("Local Network" in advice) == asks


async def test_a_table_is_tried_on_all_its_addresses_and_hears_a_goodbye(tls):
    heard = bytearray()

    def host(sock):
        sock.sendall(GREETING)
        while not heard.endswith(encode(Leave())):
            heard.extend(sock.recv(4096))
        sock.close()

    with closed_port() as dead, one_call(lambda s: None) as mute, one_call(host, tls) as live:
        link = Connection.to(NearbyTable("t", "Bo", 1, False, False, (dead, mute, live)), "Ana")
        await link.run(lambda notice: link.send(Leave()))
        await until(lambda: heard.endswith(encode(Leave())))
    assert link.address == live


async def test_last_words_are_read_though_the_pong_before_them_fails(tls):
    def host(sock):
        sock.recv(4096)
        sock.sendall(GREETING)
        for message in [*map(Ping, range(5)), Refused("closed", "")]:
            sock.sendall(encode(message))
        sock.close()
        gone.set()

    gone = threading.Event()
    with one_call(host, tls) as address, pytest.raises(Disconnected, match="closed the table"):
        await Connection(address, "Ana").run(lambda notice: gone.wait(60))


async def test_a_host_that_never_reads_is_dropped_and_send_never_blocks(tls):
    notices = []
    with one_call(lambda sock: sock.sendall(GREETING), tls) as address:
        link = Connection(address, "Ana")
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(link.run, notices.append)
            await until(lambda: notices)
            assert not all(link.send(Chat("字" * 300)) for _ in range(100_000))
            await until(lambda: Offline() in notices)
            tasks.cancel_scope.cancel()


async def test_a_flood_of_the_largest_frames_costs_bounded_memory(tls):
    body = b"\x82\xa4type\xa1x\xa1y\xc6" + (1_000_000).to_bytes(4) + bytes(1_000_000)
    frame = len(body).to_bytes(4) + body

    def host(sock):
        sock.sendall(GREETING)
        for _ in range(50):
            sock.sendall(frame)
        sock.sendall(encode(Refused("closed", "")))

    with one_call(host, tls) as address:
        tracemalloc.start()
        try:
            assert (await ending(Connection(address, "Ana"))).code == "closed"
            assert tracemalloc.get_traced_memory()[1] < 10_000_000
        finally:
            tracemalloc.stop()
