"""What the presenter costs the pages, against the last release: time to phones, and bytes."""

import multiprocessing
import time
from contextlib import ExitStack, contextmanager
from statistics import median

import msgpack
import trio

from bench.driver import Players
from bench.figures import STIRFRY, Figure, released
from bench.phones import phone, sit_down, visit, web_host
from bench.race import TURN_TIME, Chef
from bench.screens import Loop
from tests.web.browser import chromium
from tests.web.sealed import PageStream

WATCHERS = 50
APART = 0.04  # Seconds between moves, at the least.
# The time is that of the first task after the frame in which Taste is painted.
STOPWATCH = """new MutationObserver(() => {
    if (!window.armed || !document.getElementById("taste")) return;
    window.armed = false;
    const stop = () => { window.drawn = performance.timeOrigin + performance.now() };
    requestAnimationFrame(() => setTimeout(stop));
}).observe(document, { childList: true, subtree: true })"""


class Page:
    """A phone without a browser. The last release's had a plain link, and sent no `display`."""

    @classmethod
    async def open(cls, nursery, port, new, name, **hello):
        self = cls()
        self.stream, self.told = await PageStream.open(port, sealed=new), trio.Event()
        if new:
            await self.send(type="display", language="en")
        await self.send(type="hello", versions=[1], name=name, page=True, **hello)
        nursery.start_soon(self._read)
        await self.told.wait()
        return self

    async def send(self, **message):
        body = msgpack.packb(message)
        await self.stream.send_all(len(body).to_bytes(4) + body)

    async def _read(self):
        while data := await self.stream.receive_some():
            while data:
                end = 4 + int.from_bytes(data[:4])
                message, data = msgpack.unpackb(data[4:end]), data[end:]
                assert message["type"] != "refused", message
                if message["type"] == "ping":
                    await self.send(type="pong", n=message["n"])
                elif message["type"] in ("update", "short"):
                    self.told.set()


def script(stirfry, seats, games):
    """The moves of some seeded games, each with the seat that makes it."""
    with web_host(stirfry, "--seed", "18") as host:
        players, moves = Players(host.port, seats), []
        choose = players.next_move

        def note():
            client, message = choose()
            moves.append((players.seats.index(client), message))
            return client, message

        players.next_move = note
        for _ in range(games):
            players.play_game()
        return moves


def _watch(port, new, ready):
    async def main():
        async with trio.open_nursery() as nursery:
            for number in range(WATCHERS):
                await Page.open(nursery, port, new, f"Watcher {number}", watch=True)
            ready.set()

    trio.run(main)


@contextmanager
def watched(port, new):
    """The watchers have a process of their own, so that their reading is not timed."""
    ready = multiprocessing.Event()
    crowd = multiprocessing.Process(target=_watch, args=(port, new, ready))
    crowd.start()
    try:
        assert ready.wait(60)
        yield
    finally:
        crowd.terminate()


def replay(stirfry, seats, games, crowd):
    """The milliseconds until each move has reached every seat, and one seat's bytes for a game."""
    moves, new, times, sizes = script(stirfry, seats, games), stirfry is STIRFRY, [], []

    async def main(port):
        async with trio.open_nursery() as nursery:
            pages = [await Page.open(nursery, port, new, f"Player {n}") for n in range(seats)]
            await trio.sleep(2)
            for seat, message in moves:
                await trio.sleep(APART)
                for page in pages:
                    page.told = trio.Event()
                began = time.perf_counter()
                await pages[seat].send(**message)
                for page in pages:
                    await page.told.wait()
                times.append(1000 * (time.perf_counter() - began))
            await trio.sleep(1)  # The recap, and the review.
            sizes.extend(page.stream.received for page in pages)
            nursery.cancel_scope.cancel()

    with web_host(stirfry, "--seed", "18") as host, ExitStack() as stack:
        if crowd:
            stack.enter_context(watched(host.web_port, new))
        trio.run(main, host.web_port)
    return times, sum(sizes) / seats / games / 1000


def claims_drawn(browser, stirfry, count):
    """Milliseconds from the sending of a lie until a real page has painted it."""
    with web_host(stirfry, "--turn-time", str(TURN_TIME), "--window", "0.3") as host:
        loop, times = Loop(), []
        chef = Chef(host.port, loop.selector, name="Chef")
        with phone(browser, STOPWATCH) as page:
            visit(page, host.web_port)
            sit_down(page, "Mei")
            loop.rest(0.5)
            chef.send({"type": "start"})
            loop.rest(1)
            for _ in range(count):
                loop.until(lambda: not chef.may_lie)
                loop.rest(TURN_TIME / 2)
                page.evaluate("armed = true; drawn = 0")
                loop.until(lambda: chef.may_lie)
                sent = 1000 * time.time()
                chef.lie()
                loop.rest(0.2)
                times.append(page.evaluate("drawn") - sent)
        return times


def measure(quick):
    both, games = (STIRFRY, released()), 1 if quick else 3
    (ours, _), (base, _) = (replay(each, 5, games, crowd=True) for each in both)
    yield Figure(
        f"a move reaches five phones, {WATCHERS} watching", median(ours), median(base), "ms"
    )
    slowest = (sorted(times)[len(times) * 9 // 10] for times in (ours, base))
    yield Figure("the same, the 90th percentile", *slowest, "ms")
    for seats in (2, 5):
        (_, ours), (_, base) = (replay(each, seats, games, crowd=False) for each in both)
        yield Figure(f"bytes to a phone in a game of {seats}", ours, base, "kB")
    with chromium() as browser:
        drawn = [], []
        for _ in range(1 if quick else 4):  # In turns, because the machine's speed drifts.
            for times, each in zip(drawn, both, strict=True):
                times += claims_drawn(browser, each, 15)
        yield Figure("a claim wholly drawn on a phone", *map(median, drawn), "ms")
