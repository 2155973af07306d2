"""The client in a pseudo-terminal, turn by turn with a bare Textual app."""

import os
import random
import socket
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from bench.figures import STIRFRY, Figure, cpu_seconds, percentile, rss_mib
from bench.screens import PATIENCE, Loop, Screen, figures_of, report
from bench.stand_in import StandIn
from stirfry.client.text.game import card_name
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Card
from stirfry.protocol.view import Phase
from stirfry.server import saves
from tests.system.lan import Laptop, wait_for

BARE_APP, BARE_CLICK = (
    [sys.executable, str(Path(__file__).parent / f"baselines/bare_{name}.py")]
    for name in ("textual", "click")
)
SEATED = r"Mei \(you\)"
GAP = 0.02  # Before each sample. It outlasts a frame of Textual's, so neither app is held back.
GUARD, REST = 0.32, 1.02  # The client ignores a taste sooner after the prompt, or after the last.


class Player:
    """The real client at a five-seat table, and the bare app.

    `ms` holds samples by kind, each with the bare app's key to repaint from just before it.
    """

    def __init__(self, loop, ours, bare, host):
        self.loop, self.ours, self.bare, self.host = loop, ours, bare, host
        self.ms = defaultdict(list)
        self._presses, self._tasted = 0, 0.0

    def _time_bare(self):
        self.host.client.catch_up()
        self.loop.rest(GAP)
        self._presses += 1
        took = self.bare.answer_ms("x", f"{self._presses} presses")
        self.loop.rest(GAP * random.uniform(0.5, 1))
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

    def chat(self, line="who has noodles"):
        self.ours.answer_ms("/", "Say something")
        for typed, letter in enumerate(line, 1):
            self.key("chat", letter, line[:typed])
        self.ours.answer_ms("\r", "Chat")

    def tour_lobby(self, presses):
        """Tab from one control to the next. Nothing else is drawn meanwhile."""
        for _ in range(presses):
            self.key("lobby", "\t", r"\w")

    def discard(self, seat, move):
        """Time the prompt, and whenever the key has rested, the taste."""
        client, bare = self.host.client, self._time_bare()
        self.ours.expect("TASTE")
        self.host.request(seat, move)
        if not (window := client.view.window) or 0 not in window.waiting:
            return
        self.ms["prompt"].append(((self.ours.wait() - client.sent) * 1000, bare))
        if time.perf_counter() + GUARD > self._tasted + REST:
            self.loop.rest(GUARD + random.uniform(0, 1 / 15))  # At any phase of the animation.
            client.challenged = None
            self._tasted = self.ours.press("\x14")
            arrived = self.loop.until(lambda: client.challenged)
            self.ms["taste"].append(((arrived - self._tasted) * 1000, bare))
            # Who always tasted would seldom hold a card, so most tastes are played as passes.
            answer = wire.Pass if len(self.ms["taste"]) % 4 else wire.Challenge
            self.host.request(0, answer(client.view.rev))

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

    def figure(self, name, kind, percent=50, at_most=None):
        ours, bare = (percentile(each, percent) for each in zip(*self.ms[kind], strict=True))
        rank = "median" if percent == 50 else f"p{percent}"
        return Figure(f"{name}, {rank} of {len(self.ms[kind])}", ours, bare, "ms", at_most)


@contextmanager
def seated(loop, size=(80, 24)):
    with socket.create_server(("127.0.0.1", 0)) as listener, Screen(loop, BARE_APP, size) as bare:
        bare.wait_for("0 presses")
        listener.settimeout(PATIENCE)
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        with Screen(loop, [*STIRFRY, "join", address, "--name", "Mei"], size) as ours:
            ours.expect(SEATED)
            host = StandIn(listener, loop)
            ours.wait()
            loop.rest(1)
            yield Player(loop, ours, bare, host)
            host.client.close()


def delays(size, seconds):
    at = "at {}x{}: ".format(*size)
    with seated(Loop(), size) as player:
        player.tour_lobby(seconds)
        player.deal(0)
        for _ in range(seconds // 10):
            until = time.perf_counter() + 10
            while time.perf_counter() < until:
                player.move()
            player.chat()
        yield player.figure(at + "card key to repaint", "card", 50, 1.5)
        yield player.figure(at + "card key to repaint", "card", 99, 1.5)
        yield player.figure(at + "chat key to repaint", "chat", 50, 1.5)
        yield player.figure(at + "lobby key to repaint", "lobby", 50, 1.5)
        yield player.figure(at + "discard to taste prompt", "prompt", 50, 1.5)
        yield player.figure(at + "discard to taste prompt", "prompt", 99)
        yield player.figure(at + "taste key to the wire", "taste", 50, 0.5)
        yield player.figure(at + "taste key to the wire", "taste", 95)
        yield Figure(at + "memory", rss_mib(player.ours.pid), rss_mib(player.bare.pid), "MiB", 1.5)


def evening(games):
    """Repaints are compared, move by move, with those of a client in its second game."""
    loop, memory = Loop(), []
    with seated(loop) as old:
        old.deal(0)
        for game in range(1, games + 1):
            old.hurry(game)
            memory.append(rss_mib(old.ours.pid))
        after = f"after {games} games"
        yield Figure(f"memory {after}", memory[-1], rss_mib(old.bare.pid), "MiB", 1.5)
        yield Figure(
            f"the same, against after {games // 10}",
            memory[-1],
            memory[games // 10 - 1],
            "MiB",
            1.1,
        )
        with seated(loop) as new:
            new.deal(0)
            old.host.client.catch_up()
            new.hurry(games)
            while len(new.ms["card"]) < 120:
                for player in random.sample([old, new], 2):
                    player.move(windows=False)
        late, early = (player.figure("", "card").ours for player in (old, new))
        yield Figure(f"card key to repaint {after}, against after 1", late, early, "ms", 1.1)


def starts(home, away, rounds):
    """With the real host, which announces itself. The first round compiles, and is dropped."""
    loop, ms = Loop(), defaultdict(list)

    def start(kind, laptop, command, pattern):
        screen = Screen(loop, [*laptop.prefix, *command], env=laptop.env)
        ms[kind].append((screen.wait_for(pattern) - screen.started) * 1000)
        return screen

    def run(kind, command):
        began = time.perf_counter()
        subprocess.run([*command, "--help"], stdout=subprocess.DEVNULL, check=True)
        ms[kind].append((time.perf_counter() - began) * 1000)

    for _ in range(1 + rounds):
        with start("host", home, [*STIRFRY, "host", "--name", "Mei"], SEATED):
            loop.rest(0.6)
            with start("bare", away, BARE_APP, "0 presses"):
                pass
            with start("join", away, [*STIRFRY, "join", home.address, "--name", "Mei"], "Mei 2"):
                pass
        wait_for(lambda: not saves.running(Path(home.env["STIRFRY_HOME"])), PATIENCE)
        for _ in range(2):
            run("help", STIRFRY)
            run("click", BARE_CLICK)
    took = {kind: median(samples[len(samples) // (1 + rounds) :]) for kind, samples in ms.items()}
    yield Figure("`stirfry join` to the lobby", took["join"], took["bare"], "ms", 1.5)
    yield Figure("`stirfry host` to the lobby", took["host"], took["bare"], "ms", 2)
    yield Figure("`stirfry --help`", took["help"], took["click"], "ms", 1.5)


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
    yield Figure("idle in the lobby", used[waiting], unit="% of a core", at_most=1)
    yield Figure("idle at the table", max(map(used.get, players)), unit="% of a core", at_most=1)


def figures(quick):
    with ExitStack() as network:
        home, away = (
            Laptop(name, f"10.18.0.{number}", os.environ["STIRFRY_HOME"], network)
            for number, name in enumerate(("home", "away"), 2)
        )
        yield from starts(home, away, 5 if quick else 13)
        yield from idling(home, away, 5 if quick else 15)
    yield from delays((80, 24), 20 if quick else 60)
    yield from delays((120, 40), 10 if quick else 20)
    yield from evening(10 if quick else 100)


def measure(quick):
    return figures_of("bench.client", quick)


if __name__ == "__main__":
    report("bench.client", figures)
