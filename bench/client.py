"""The client in a pseudo-terminal, turn by turn with a bare Textual app."""

import os
import random
import socket
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from bench.figures import STIRFRY, Figure, cpu_seconds, rss_mib
from bench.screens import PATIENCE, Loop, Screen, figures_of, report
from bench.stand_in import StandIn
from stirfry.client.text.game import card_name
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Card
from stirfry.protocol.view import Phase
from stirfry.server.store import saves
from tests.system.lan import Laptop, wait_for

BARE_APP = [sys.executable, str(Path(__file__).parent / "baselines/bare_textual.py")]
SEATED = r"Mei \(you\)"
# Seconds before each sample, of either app. An update takes several frames to draw: the first gap
# lets a quick machine finish them, and the second does not.
AT_REST, HURRIED = 0.08, 0.02


class Player:
    """The real client at a five-seat table, and the bare app.

    `ms` holds samples by kind, each with the bare app's key to repaint from just before it.
    """

    def __init__(self, loop, ours, bare, host, gap):
        self.loop, self.ours, self.bare, self.host = loop, ours, bare, host
        self.ms = defaultdict(list)
        self._gap, self._presses = gap, 0

    def _time_bare(self):
        self.host.client.catch_up()
        self.loop.rest(self._gap)
        self._presses += 1
        took = self.bare.answer_ms("x", f"{self._presses} presses")
        self.loop.rest(self._gap * random.uniform(0.5, 1))
        return took

    def key(self, kind, key, pattern):
        bare = self._time_bare()
        self.ms[kind].append((self.ours.answer_ms(key, pattern), bare))

    def pick_cards(self):
        """Pick every card in the hand, and put each down again, in any order."""
        hand = self.host.client.view.hand
        digits = {card: str(place) for place, card in enumerate(Card, 1) if card in hand}
        names = {card: card_name(card, short=True) for card in digits}
        for card in random.sample(list(digits), len(digits)):
            self.key("card", digits[card], f"╔═* ?{names[card]}")
            for copy in range(2, hand.count(card) + 1):
                self.key("card", digits[card], f"{copy}/{hand.count(card)}")
        for card in random.sample(list(digits), len(digits)):
            self.key("card", digits[card], f"╭─* ?{names[card]}")

    def discard(self, seat, move):
        """Time the prompt."""
        client, bare = self.host.client, self._time_bare()
        self.ours.expect("TASTE")
        self.host.request(seat, move)
        if not (window := client.view.window) or 0 not in window.waiting:
            return
        self.ms["prompt"].append(((self.ours.wait() - client.sent) * 1000, bare))

    def deal(self, seed):
        self.ours.expect("first to 50")
        self.host.deal(seed)
        self.ours.wait()

    def move(self, windows=True):
        """Make the game's next move, and take the samples that it allows."""
        view = self.host.client.view
        seat, move = self.host.next_move()
        if view.active == 0 and view.phase is Phase.ACT:
            self.pick_cards()
        if windows and seat and isinstance(move, wire.DiscardPair | wire.DiscardProtein):
            self.discard(seat, move)
        else:
            self.host.request(seat, move)
            self.host.client.catch_up()

    def hurry(self, next_seed):
        """Finish a game amid chat, see its recap, and deal the next."""
        host = self.host
        while host.client.view.playing:
            host.request(*host.next_move())
            if random.random() < 0.1:
                host.request(random.randrange(5), wire.Chat(f"I make it {random.random()} to one"))
            host.client.catch_up()
        self.loop.rest(1.02)  # An Enter that comes sooner is taken for the one that won.
        self.ours.answer_ms("\r", "Rematch")
        self.deal(next_seed)

    def figure(self, name, kind):
        ours, bare = map(median, zip(*self.ms[kind], strict=True))
        return Figure(name, ours, bare, "ms")


@contextmanager
def seated(loop, size=(80, 24), gap=AT_REST):
    with socket.create_server(("127.0.0.1", 0)) as listener, Screen(loop, BARE_APP, size) as bare:
        bare.wait_for("0 presses")
        listener.settimeout(PATIENCE)
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        with Screen(loop, [*STIRFRY, "join", address, "--name", "Mei"], size) as ours:
            ours.expect(SEATED)
            host = StandIn(listener, loop)
            ours.wait()
            loop.rest(1)
            yield Player(loop, ours, bare, host, gap)
            host.client.close()


def delays(size, seconds, gap=AT_REST):
    at = " at {}×{}".format(*size) + (", hurried" if gap == HURRIED else "")
    with seated(Loop(), size, gap) as player:
        player.deal(0)
        until = time.perf_counter() + seconds
        while time.perf_counter() < until:
            player.move()
        yield player.figure("card key to repaint" + at, "card")
        yield player.figure("claim to prompt" + at, "prompt")
        if gap == AT_REST:
            yield Figure("memory" + at, rss_mib(player.ours.pid), rss_mib(player.bare.pid), "MiB")


def evening(games):
    """Repaints are compared, move by move, with those of a client in its second game."""
    loop, memory = Loop(), []
    with seated(loop) as old:
        old.deal(0)
        for game in range(1, games + 1):
            old.hurry(game)
            memory.append(rss_mib(old.ours.pid))
        after = f"after {games} games"
        early = games // 10
        yield Figure(f"memory {after}, against after {early}", memory[-1], memory[early - 1], "MiB")
        with seated(loop) as new:
            new.deal(0)
            old.host.client.catch_up()
            new.hurry(games)
            while len(new.ms["card"]) < 120:
                for player in random.sample([old, new], 2):
                    player.move(windows=False)
        late, early = (player.figure("", "card").ours for player in (old, new))
        yield Figure(f"card key to repaint {after}, against after 1", late, early, "ms")


def starts(home, away, rounds):
    """With the real host, which announces itself. The first round compiles, and is dropped."""
    loop, ms = Loop(), defaultdict(list)

    def start(kind, laptop, command, pattern):
        screen = Screen(loop, [*laptop.prefix, *command], env=laptop.env)
        ms[kind].append((screen.wait_for(pattern) - screen.started) * 1000)
        return screen

    for _ in range(1 + rounds):
        with start("host", home, [*STIRFRY, "host", "--name", "Mei"], SEATED):
            loop.rest(0.6)
            with start("bare", away, BARE_APP, "0 presses"):
                pass
            with start("join", away, [*STIRFRY, "join", home.address, "--name", "Mei"], "Mei 2"):
                pass
        wait_for(lambda: not saves.running(Path(home.env["STIRFRY_HOME"])), PATIENCE)
    took = {kind: median(samples[1:]) for kind, samples in ms.items()}
    yield Figure("`stirfry join` to the lobby", took["join"], took["bare"], "ms")
    yield Figure("`stirfry host` to the lobby", took["host"], took["bare"], "ms")


def idling(home, away, seconds):
    loop = Loop()
    with ExitStack() as cleanup:

        def start(laptop, *arguments):
            command = [*laptop.prefix, *STIRFRY, *arguments]
            screen = cleanup.enter_context(Screen(loop, command, env=laptop.env))
            screen.wait_for(r"\(you\)")
            return screen

        waiting = start(away, "host", "--name", "Kai")
        players = start(home, "host", "--players", "2"), start(away, "join", home.address)
        loop.rest(5)  # From now on, the one who waits sees the other's seconds counted.
        before = {screen: cpu_seconds(screen.pid) for screen in (waiting, *players)}
        loop.rest(seconds)
        used = {s: (cpu_seconds(s.pid) - then) / seconds * 100 for s, then in before.items()}
    yield Figure("idle in the lobby", used[waiting], unit="% of a core")
    yield Figure("idle at the table", max(map(used.get, players)), unit="% of a core")


def figures(quick):
    with ExitStack() as network:
        home, away = (
            Laptop(name, f"10.18.0.{number}", os.environ["STIRFRY_HOME"], network)
            for number, name in enumerate(("home", "away"), 2)
        )
        yield from starts(home, away, 5 if quick else 13)
        yield from idling(home, away, 5 if quick else 15)
    seconds = 10 if quick else 30
    yield from delays((80, 24), seconds)
    yield from delays((120, 40), seconds)
    yield from delays((80, 24), seconds, HURRIED)
    yield from evening(10 if quick else 100)


def measure(quick):
    return figures_of("bench.client", quick)


if __name__ == "__main__":
    report("bench.client", figures)
