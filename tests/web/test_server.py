"""The web server: what it serves, whom it refuses, and how it handles bad input."""

import gzip
import re
import socket
from contextlib import asynccontextmanager

import pytest
import trio
import wsproto
from wsproto import events as ws
from wsproto.extensions import PerMessageDeflate

from stirfry.server.failure import HostError
from stirfry.server.web import answers, site

pytestmark = pytest.mark.trio
NAME = "laptop.tail1234.ts.net"
PLAIN = b"GET / HTTP/1.1\r\nHost: a\r\n"
UPGRADE = (
    b"GET /table HTTP/1.1\r\nHost: a\r\nOrigin: http://a\r\n"
    b"Connection: upgrade\r\nUpgrade: websocket\r\n"
)
FILES = {
    "/": ("text/html", b"<p>page"),
    "/tv": ("text/html", b"<p>big screen"),
    "/edition": ("text/plain", b"new"),
    "/big.js": ("text/javascript", b" " * 2**20),
}


class Server:
    """Echoes each WebSocket, and notes how each ended."""

    def __init__(self):
        self.ended, self.endings = trio.open_memory_channel(100)

    async def echo(self, stream, address):
        try:
            async for data in stream:
                if data == b"fault":
                    raise RuntimeError
                await stream.send_all(b" " * 2**25 if data == b"flood" else data)
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            pass
        self.ended.send_nowait(address)

    async def connect(self):
        return await trio.open_tcp_stream("127.0.0.1", self.port)

    async def get(self, path, host="127.0.0.1", method="GET"):
        async with await self.connect() as stream:
            head = f"{method} {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"
            await stream.send_all(head.encode())
            return (await drain(stream)).decode()

    async def websocket(self, host="127.0.0.1:80", origin="http://127.0.0.1"):
        client = Client(await self.connect())
        headers = [(b"origin", origin.encode())] if origin else []
        await client.send(ws.Request(host, "/table", [PerMessageDeflate()], headers))
        client.answer = await client.receive()
        return client


class Client:
    def __init__(self, stream):
        self.stream = stream
        self.wire = wsproto.WSConnection(wsproto.ConnectionType.CLIENT)

    async def send(self, event):
        await self.stream.send_all(self.wire.send(event))

    async def receive(self):
        while not (event := next(self.wire.events(), None)):
            self.wire.receive_data(await self.stream.receive_some() or None)
        return event

    async def echoes(self):
        await self.send(ws.BytesMessage(b"hello"))
        return (await self.receive()).data == b"hello"


async def drain(stream):
    data = b""
    try:
        async for chunk in stream:
            data += chunk
    except trio.BrokenResourceError:
        pass
    return data


@asynccontextmanager
async def serving(port=0):
    server = Server()
    with trio.fail_after(3 * site.PENDING_SECONDS):
        async with trio.open_nursery() as nursery:
            server.port = await nursery.start(
                site.serve, FILES, server.echo, "127.0.0.1", port, [NAME]
            )
            yield server
            nursery.cancel_scope.cancel()


async def test_the_page_comes_under_a_strict_policy():
    async with serving() as server:
        answer = await server.get("/", "192.168.1.20:18080")
    assert answer.startswith("HTTP/1.1 200") and answer.endswith("<p>page")
    assert "default-src 'none'; script-src 'self' data:; style-src 'self';" in answer
    assert "require-trusted-types-for 'script'; trusted-types 'none'" in answer
    assert "connect-src 'self' ws://192.168.1.20:18080 wss://192.168.1.20:18080;" in answer
    assert "nosniff" in answer and "unsafe" not in answer and "server:" not in answer


@pytest.mark.parametrize("path", ["/tv", "/tv/", "/TV", "/tv?lang=en"])
async def test_the_big_screen_is_found_however_it_is_typed(path):
    async with serving() as server:
        assert (await server.get(path)).endswith("<p>big screen")


async def test_one_connection_serves_many_requests_and_head_has_no_body():
    async with serving() as server, await server.connect() as stream:
        await stream.send_all(
            b"HEAD / HTTP/1.1\r\nHost: a\r\n\r\nGET /tv HTTP/1.1\r\nHost: a\r\n\r\n"
        )
        await stream.send_eof()
        answers = await drain(stream)
    assert answers.count(b"HTTP/1.1 200") == 2
    assert b"<p>page" not in answers and answers.endswith(b"<p>big screen")


async def test_a_file_is_compressed_if_wanted_and_sent_again_only_if_it_has_changed(monkeypatch):
    async def get(headers):
        async with serving() as server, await server.connect() as stream:
            await stream.send_all(PLAIN + headers + b"\r\nConnection: close\r\n\r\n")
            return (await drain(stream)).split(b"\r\n\r\n", 1)

    head, body = await get(b"Accept-Encoding: br, gzip")
    assert gzip.decompress(body) == b"<p>page" and b"cache-control: no-cache" in head
    assert (await get(b"Accept-Encoding: gzip;q=0"))[1] == b"<p>page"
    kept = b"If-None-Match: " + re.search(rb"etag: (\S+)", head)[1]
    head, body = await get(kept)
    assert head.startswith(b"HTTP/1.1 304") and not body
    monkeypatch.setitem(FILES, "/", ("text/html", b"<p>newer"))
    assert (await get(kept))[1] == b"<p>newer"


async def test_a_knock_tells_a_page_of_another_release_that_it_is_stale():
    async with serving() as server:
        assert (await server.get("/knock?at=http://a&edition=old", "a")).endswith("stale")
        assert (await server.get("/knock?at=http://a&edition=new", "a")).endswith("open")


async def test_qr_codes_are_drawn_for_local_addresses_alone_and_sparingly(mock_clock):
    async with serving() as server:
        assert (await server.get("/qr.svg?at=rebound.example")).startswith("HTTP/1.1 400")
        for port in (*range(answers.QR_BURST), 0):
            assert "<svg" in await server.get(f"/qr.svg?at=192.168.1.20%3A{port}")
        assert (await server.get("/qr.svg?at=192.168.1.20")).startswith("HTTP/1.1 429")


@pytest.mark.parametrize("path", ["/bundle.py", "/../web.py", "/%2e%2e/web.py", "//", "/table"])
async def test_nothing_else_is_served(path):
    async with serving() as server:
        assert (await server.get(path)).startswith("HTTP/1.1 404")
        assert (await server.get("/", method="POST")).startswith("HTTP/1.1 405")


@pytest.mark.parametrize(
    ("host", "allowed"),
    [
        ("10.0.0.5:18080", True),
        ("[fe80::1]:18080", True),
        ("localhost", True),
        ("Laptop.local:18080", True),
        ("laptop", True),
        (f"{NAME.upper()}.:18080", True),
        (f"other.{NAME}", False),
        ("rebound.example:18080", False),
        ("10.0.0.5.example", False),
        ("laptop.local.example", False),
        ("laptop;script-src", False),
    ],
)
async def test_a_name_that_a_stranger_could_point_here_is_refused(host, allowed):
    async with serving() as server:
        assert (await server.get("/", host)).startswith(f"HTTP/1.1 {200 if allowed else 421}")
        client = await server.websocket(host, f"http://{host}")
    assert isinstance(client.answer, ws.AcceptConnection) == allowed


@pytest.mark.parametrize("origin", [None, "null", "http://other.example", "http://127.0.0.1:81"])
async def test_the_websocket_refuses_other_origins(origin):
    async with serving() as server:
        assert (await server.websocket(origin=origin)).answer.status_code == 403


async def test_a_websocket_is_an_uncompressed_stream_that_ends():
    async with serving() as server:
        client = await server.websocket()
        assert client.answer.extensions == []
        assert await client.echoes()
        await client.stream.aclose()
        assert await server.endings.receive() == "127.0.0.1"


async def test_a_websocket_joins_fragments_answers_pings_and_says_goodbye():
    async with serving() as server:
        client = await server.websocket()
        await client.send(ws.BytesMessage(b"hel", message_finished=False))
        await client.send(ws.Ping(b"there?"))
        await client.send(ws.BytesMessage(b"lo"))
        assert await client.receive() == ws.Pong(b"there?")
        assert (await client.receive()).data == b"hello"
        await client.send(ws.CloseConnection(1001))
        assert isinstance(await client.receive(), ws.CloseConnection)
        assert await server.endings.receive()


@pytest.mark.parametrize(
    "message", [ws.BytesMessage(b" " * 9000, message_finished=False), ws.TextMessage("{}")]
)
async def test_an_oversized_or_text_message_ends_the_stream(message):
    async with serving() as server:
        client = await server.websocket()
        await client.send(message)
        assert isinstance(await client.receive(), ws.CloseConnection)
        await drain(client.stream)
        assert await server.endings.receive()


async def test_bad_input_costs_only_its_own_connection_and_prints_nothing(capfd):
    upgrade = b"Connection: upgrade\r\nUpgrade: h2c\r\nHTTP2-Settings: \xff!\r\n"
    async with serving() as server:
        seated = await server.websocket()
        assert await seated.echoes()
        for junk in (
            b"\x16\x03\x01\x02\x00\x01" * 50,
            b"GET /\xff HTTP/1.1\r\nHost: \xff\r\n\r\n",
            b"GET / HTTP/1.1\r\nHost: a\r\n" + upgrade + b"\r\n",
            b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + b"\xff" * 50,
            b"GET / HTTP/1.1\r\nCookie: " + b"a" * 20_000,
        ):
            async with await server.connect() as stream:
                await stream.send_all(junk)
                await stream.send_eof()
                await drain(stream)
        faulty = await server.websocket()
        await faulty.send(ws.BytesMessage(b"fault"))
        await drain(faulty.stream)
        assert await seated.echoes()
    assert capfd.readouterr() == ("", "")


async def test_idle_sockets_make_way_for_newcomers_but_players_do_not(mock_clock):
    async with serving() as server:
        seated = await server.websocket()
        assert await seated.echoes()
        idle = [await server.connect() for _ in range(site.PENDING_PER_ADDRESS + 1)]
        assert await drain(idle[0]) == b""
        assert await (await server.websocket()).echoes()
        mock_clock.jump(site.PENDING_SECONDS)
        assert [await drain(stream) for stream in idle] == [b""] * len(idle)
        assert await seated.echoes()


async def test_a_crowd_of_addresses_is_limited_too(mock_clock, monkeypatch):
    monkeypatch.setattr(site, "PENDING", 3)
    async with serving() as server:
        unseated = [await server.websocket() for _ in range(4)]
        assert await drain(unseated[0].stream) == b""
        assert await server.endings.receive()
        assert await unseated[1].echoes()


async def test_each_request_gives_a_slow_browser_more_time_but_silence_does_not(mock_clock):
    async with serving() as server:
        silent, slow = await server.connect(), await server.connect()
        unseated = await server.websocket()
        for _ in range(2):
            mock_clock.jump(site.PENDING_SECONDS - 1)
            await slow.send_all(PLAIN + b"\r\n")
            assert (await slow.receive_some()).startswith(b"HTTP/1.1 200")
        assert await drain(silent) == await drain(unseated.stream) == b""


async def test_stopping_does_not_wait_for_slow_readers_and_ends_their_sessions():
    async with serving() as server:
        deaf = await server.websocket()
        await deaf.send(ws.BytesMessage(b"flood"))
        await deaf.stream.receive_some(1)
        greedy = await server.connect()
        await greedy.send_all(b"GET /big.js HTTP/1.1\r\nHost: a\r\n\r\n" * 30)
        await greedy.receive_some(1)
    assert server.endings.receive_nowait()


async def test_a_taken_default_port_is_replaced_but_a_chosen_one_is_an_error(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(site, "PORT", port)
        async with serving(None) as server:
            assert port < server.port < port + site.PORTS_TO_TRY
        with pytest.raises(HostError):
            await site.serve(FILES, server.echo, "127.0.0.1", port)


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (b"GET / nonsense\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\n\r\n", 400),
        (b"HEAD / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nnonsense\r\n", 400),
        (PLAIN + b"Cookie: " + b"a" * 21_000 + b"\r\n\r\n", 200),
        (PLAIN + b"Cookie: " + b"a" * 50_000 + b"\r\n\r\n", 431),
        (UPGRADE + b"Sec-WebSocket-Version: 13\r\n\r\n", 400),
        (UPGRADE + b"Sec-WebSocket-Key: YQ==\r\nSec-WebSocket-Version: 8\r\n\r\n", 426),
    ],
    ids=["garbled", "no host", "bad body", "cookies", "too many cookies", "no key", "version 8"],
)
async def test_a_request_that_cannot_be_served_is_still_answered(request_, status):
    async with serving() as server, await server.connect() as stream:
        await stream.send_all(request_)
        await stream.send_eof()
        answer = (await drain(stream)).decode()
    assert answer.startswith(f"HTTP/1.1 {status}") and answer.partition("\r\n\r\n")[2]
    assert ("sec-websocket-version: 13" in answer) == (status == 426)


async def test_the_refusal_of_a_name_says_which_option_would_allow_it():
    async with serving() as server:
        assert "\n--web-name laptop.fritz.box\n" in await server.get("/", "Laptop.fritz.box:18080")
        assert "<b>" not in await server.get("/", "<b>.example")


@pytest.mark.parametrize(
    ("host", "origin", "answer"),
    [
        (f"{NAME}:18080", f"http://{NAME}:18080", "open"),
        (NAME, f"https://{NAME}", "open"),
        (f"{NAME}:443", f"https://{NAME}", "open"),
        ("127.0.0.1:18080", f"https://{NAME}", "proxy"),
        (NAME, f"https://{NAME}:8443", "proxy"),
    ],
)
async def test_a_knock_foretells_whether_a_proxy_will_spoil_the_websocket(host, origin, answer):
    async with serving() as server:
        assert (await server.get(f"/knock?at={origin}", host)).endswith(answer)
        client = await server.websocket(host, origin)
    assert isinstance(client.answer, ws.AcceptConnection) == (answer == "open")


async def test_ten_browsers_at_one_address_lose_no_connection(mock_clock):
    async with serving() as server:
        streams = [await server.connect() for _ in range(10 * 7)]
        for stream in reversed(streams):
            await stream.send_all(PLAIN + b"Connection: close\r\n\r\n")
            assert (await drain(stream)).endswith(b"<p>page")
