"""The host's end of the sealed link, over a WebSocket and over plain requests."""

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from stirfry.server.web import polling, site
from stirfry.server.web.seal import Seal
from stirfry.server.web.stream import MESSAGE_LIMIT, MessageStream
from tests.web.sealed import PageStream
from tests.web.test_server import drain, serving

pytestmark = pytest.mark.trio


class Poller:
    """A page that polls, with the methods of a `PageStream`."""

    def __init__(self, port, id_="1-2"):
        self.port, self.id, self.sent, self.asked, self.unread = port, id_, 0, 0, b""

    @classmethod
    async def open(cls, port, id_="1-2"):
        self = cls(port, id_)
        self.seal = Seal()
        self.seal.agree((await self.post("open"))[4:], as_page=True)
        await self.send_message(self.seal.public_key)
        return self

    async def post(self, action, body=b"", host="a", origin="http://a"):
        async with await trio.open_tcp_stream("127.0.0.1", self.port) as stream:
            head = f"POST /poll/{self.id}/{action} HTTP/1.1\r\nHost: {host}\r\nOrigin: {origin}\r\n"
            head += f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
            await stream.send_all(head.encode() + body)
            head, _, body = (await drain(stream)).partition(b"\r\n\r\n")
        self.status = int(head.split()[1])
        return body

    async def send_message(self, message):
        self.sent += 1
        await self.post(f"send/{self.sent - 1}", message)

    async def send_all(self, data):
        await self.send_message(self.seal.wrap(data))

    async def receive_some(self):
        self.asked += not self.unread
        unread = self.unread or await self.post(f"receive/{self.asked}")
        end = 4 + int.from_bytes(unread[:4])
        self.unread = unread[end:]
        return unread and self.seal.unwrap(unread[4:end])


either = pytest.mark.parametrize("kind", [PageStream, Poller])


async def echoes(page):
    await page.send_all(b"hello")
    return await page.receive_some() == b"hello"


@either
@pytest.mark.parametrize("fault", ["changed", "repeated", "reordered", "plain"])
async def test_a_message_that_was_tampered_with_ends_the_connection(kind, fault):
    async with serving() as server:
        page = await kind.open(server.port)
        first, second, third = (page.seal.wrap(text) for text in (b"one", b"two", b"three"))
        await page.send_message(first)
        assert await page.receive_some() == b"one"
        changed = bytes([second[0] ^ 1]) + second[1:]
        wrong = {"changed": changed, "repeated": first, "reordered": third, "plain": b"two"}
        await page.send_message(wrong[fault])
        assert await page.receive_some() == b""
        assert await server.endings.receive() == "127.0.0.1"


@either
async def test_a_reader_that_was_behind_gets_everything_once_and_in_order(kind):
    """The sender keeps to the rule of `send_now`, as the table's does."""
    chunks = [bytes([number]) * 100_000 for number in range(200)]
    behind = trio.Event()

    async def pour(stream: MessageStream, address):
        for chunk in chunks:
            if not stream.send_now(chunk):
                behind.set()
                await stream.send_all(chunk + b"later")
        await stream.send_all(b"end")
        await stream.receive_some()

    async with trio.open_nursery() as nursery:
        page = await kind.open(await nursery.start(site.serve, {}, pour, "127.0.0.1", 0))
        await behind.wait()
        received = [data async for data in _until_end(page)]
        nursery.cancel_scope.cancel()
    assert b"later" in received and [one for one in received if one != b"later"] == chunks


async def _until_end(page):
    while (data := await page.receive_some()) != b"end":
        assert data
        yield data


async def test_requests_that_overtake_each_other_are_read_in_order_and_goodbye_ends_it():
    async with serving() as server:
        page = await Poller.open(server.port)
        first, second = page.seal.wrap(b"one"), page.seal.wrap(b"two")
        await page.post("send/2", second)
        await page.post("send/1", first)
        assert [await page.receive_some() for _ in range(2)] == [b"one", b"two"]
        await page.post("send/3")
        assert await server.endings.receive()
        assert await page.receive_some() == b""


@pytest.mark.parametrize("number", [0, 1 + polling.AHEAD])
async def test_a_request_that_is_repeated_or_far_ahead_ends_the_connection(number):
    async with serving() as server:
        page = await Poller.open(server.port)
        await page.post(f"send/{number}", b"anything")
        assert await page.receive_some() == b""


@pytest.mark.parametrize("messages", [[b"turn", b"claim"], [b"goodbye", b""]])
async def test_requests_that_wait_together_are_answered_by_number(messages):
    link, answers = polling.Polling(), {}

    async def collect(number):
        answers[number] = (await link.collect(number))[4:]

    async with trio.open_nursery() as nursery:
        for number in (1, 0):
            nursery.start_soon(collect, number)
        for message in filter(None, messages):
            await wait_all_tasks_blocked()
            link.put(message)
        link.abort()
    assert answers == dict(enumerate(messages))


@pytest.mark.parametrize("number", [0, 1 + polling.WAITING])
async def test_asking_for_an_answer_that_is_past_or_far_ahead_ends_the_connection(number):
    async with serving() as server:
        page = await Poller.open(server.port)
        assert await page.post(f"receive/{number}") == b""
        assert await server.endings.receive()


async def test_polling_has_the_websockets_checks_and_a_refusal_harms_no_connection():
    async with serving() as server:
        page = await Poller.open(server.port)
        for status, request in (
            (403, {"origin": "http://other.example"}),
            (403, {"origin": "null"}),
            (421, {"host": "rebound.example", "origin": "http://rebound.example"}),
            (413, {"body": bytes(MESSAGE_LIMIT + 1)}),
        ):
            for action in ("open", "receive/1", "send/1"):
                await page.post(action, **request)
                assert page.status == status
        assert await Poller(server.port, "unknown").post("receive/1") == b""
        assert await echoes(page)


async def test_pollers_that_the_table_has_not_spoken_to_are_limited_in_number_and_time(
    mock_clock, monkeypatch
):
    monkeypatch.setattr(site, "PENDING_PER_ADDRESS", 5)
    async with serving() as server:
        seated = await Poller.open(server.port, "seated")
        assert await echoes(seated)
        idle = [await Poller.open(server.port, str(number)) for number in range(6)]
        assert await idle[0].receive_some() == b""
        assert await echoes(idle.pop())
        mock_clock.jump(site.PENDING_SECONDS)
        assert [await page.receive_some() for page in idle] == [b""] * 5
        assert await echoes(seated)


async def test_stopping_ends_the_session_of_a_poller():
    async with serving() as server:
        assert await echoes(await Poller.open(server.port))
    assert server.endings.receive_nowait()
