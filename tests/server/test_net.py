import errno
import socket
import ssl
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
import trio
import trio.testing

from stirfry.server.failure import HostError
from stirfry.server.net import addresses, tcp
from stirfry.server.net.addresses import ranked
from stirfry.server.net.tls import TlsStream
from stirfry.server.store import certificate
from tests.platforms.wine import UNDER_WINE


@pytest.mark.trio
async def test_the_tls_stream_is_a_proper_trio_stream(home):
    server_context, _ = certificate.identity(home)
    client_context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    client_context.check_hostname, client_context.verify_mode = False, ssl.CERT_NONE

    async def pair():
        # TCP, as at a real table: over a Unix socket pair this fails with some OpenSSLs.
        with socket.create_server(("127.0.0.1", 0)) as listener:
            dialled = socket.socket()
            for end in (listener, dialled):
                end.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
            dialled.connect(listener.getsockname())
            ends, secure = (listener.accept()[0], dialled), []

        async def shake(context, end, server_side):
            secure.append(await trio.to_thread.run_sync(context.wrap_socket, end, server_side))

        async with trio.open_nursery() as nursery:
            nursery.start_soon(shake, server_context, ends[0], True)
            nursery.start_soon(shake, client_context, ends[1], False)
        assert secure[0].version() == "TLSv1.3"
        return tuple(map(TlsStream, secure))

    async def clogged_pair():
        streams = await pair()
        for stream in streams:
            while stream.send_now(b"x"):
                pass
            # Shrink the full buffer, so that a late acknowledgement cannot make room in it.
            stream._sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        return streams

    # Under Wine, filling a socket a byte at a time takes minutes.
    await trio.testing.check_two_way_stream(pair, None if UNDER_WINE else clogged_pair)


def test_the_certificate_is_made_once_and_kept(home):
    assert certificate.identity(home)[1] == certificate.identity(home)[1]
    assert [path.name for path in home.iterdir()] == ["host-1.pem"]


def test_a_host_with_nowhere_to_write_still_gets_a_certificate(tmp_path):
    (tmp_path / "file").touch()
    assert len(certificate.identity(tmp_path / "file" / "home")[1]) == 64


def test_the_first_certificate_format_opens():
    stored = Path(__file__).parent.parent / "data/stored"
    assert certificate.identity(stored)[1].startswith("b6fc2c8f741d75d6")


def test_a_taken_port_gives_way_to_the_next_or_is_named():
    with tcp.listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        with tcp.listen("127.0.0.1", port, tries=20) as following:
            assert port < following.getsockname()[1] < port + 20
        with pytest.raises(HostError, match=f"Port {port} is in use"):
            tcp.listen("127.0.0.1", port)


@pytest.mark.parametrize(
    ("taken", "bind", "clash"),
    [
        ("127.0.0.1", "::", True),
        ("127.0.0.1", "0.0.0.0", True),
        ("192.168.1.23", "::", True),
        ("::", "127.0.0.1", True),
        ("0.0.0.0", "127.0.0.1", True),
        ("192.168.1.23", "127.0.0.1", False),
    ],
)
def test_on_macos_a_port_in_use_on_an_overlapping_address_is_taken(monkeypatch, taken, bind, clash):
    def bind_as_macos_does(address):
        if address == (taken, 18018):
            raise OSError(errno.EADDRINUSE, "in use")

    sockets = MagicMock()
    sockets.socket().__enter__().bind = bind_as_macos_does
    sockets.socket().__exit__.return_value = False
    monkeypatch.setattr(addresses, "socket", sockets)
    monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["192.168.1.23"])
    monkeypatch.setattr(socket, "create_server", lambda address, **options: address[1])
    assert tcp.listen(bind, 18018, tries=20) == (18019 if clash else 18018)


ADAPTERS = [
    ("lo", "127.0.0.1"),
    ("tun0", "10.8.0.2"),
    ("utun3", "100.101.1.2"),
    ("docker0", "172.17.0.1"),
    ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    ("eth0", "169.254.7.7"),
    ("wlan0", "fe80::1"),
    ("wlan0", "fd00::5"),
    ("wlan0", "192.168.1.23"),
]


@pytest.mark.parametrize("default_route", [None, "10.8.0.2", "192.168.1.23"])
def test_the_likeliest_lan_address_comes_first(default_route):
    found = ranked(ADAPTERS, default_route)
    assert found[:3] == ["192.168.1.23", "fd00::5", "169.254.7.7"]
    assert len(found) == 7


def test_between_two_real_networks_the_default_route_decides():
    assert ranked([("en0", "10.0.0.5"), ("en1", "10.1.0.5")], "10.1.0.5")[0] == "10.1.0.5"


def test_the_search_for_a_port_passes_over_those_that_windows_reserves(monkeypatch):
    create_server = socket.create_server

    def reserved(address, **options):
        if address[1]:
            raise PermissionError(10013, "forbidden by its access permissions")
        return create_server(address, **options)

    monkeypatch.setattr(socket, "create_server", reserved)
    with tcp.listen("127.0.0.1", 18018, 20) as listener:
        assert listener.getsockname()[1] not in range(18018, 18038)
    with pytest.raises(HostError, match="Cannot listen on port 18018"):
        tcp.listen("127.0.0.1", 18018)
