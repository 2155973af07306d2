"""The client in a pseudo-terminal, beside a bare Textual app and the last release."""

import os
import random
import re
import socket
import sys
import time
from bisect import bisect_left
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from bench.figures import STIRFRY, Figure, cpu_seconds, released, rss_mib
from bench.screens import TIMEOUT, Loop, Screen, figures_of, report
from bench.stand_in import StandIn
from stirfry.client.text.game import card_name, claim_name
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Card
from stirfry.protocol.scoring import LARGEST_DISH
from stirfry.protocol.view import Phase
from stirfry.server.store import saves
from tests.system.lan import Laptop, wait_for

BARE_APP = [sys.executable, str(Path(__file__).parent / "baselines/bare_textual.py")]
SEATED = r"Mei \(you\)"
LARGE = (120, 40)
# Seconds before each sample, of either app. When hurried, the update before may still be drawing.
AT_REST, HURRIED = 0.08, 0.02
# Something from each band that a claim changes. The last says that the old note has gone.
CLAIM = (
    "TASTE",
    "Taste test: .* would draw",
    "Taste it or pass",
    "Pass: let it go",
    r"\A(?![\s\S]*(You are next|You play after))",
)
PANELS = {
    "log": ("l", "This game", r"Mei +\d+ +\d+ +\d+", r"\b(drew|claimed|first)\b", "Table talk"),
    "menu": ("m", "Rename|your name", "Pause", "Turn timer|Time for a move", r"Kai .*Remove"),
}


class Player:
    """The real client at a five-seat table, and the bare app.

    A sample ends with the first frame after which all of its patterns are on the screen. Each is
    paired with the time that the bare app took to answer a key just before it.
    """

    def __init__(self, loop, ours, bare, host, gap):
        self.loop, self.ours, self.bare, self.host = loop, ours, bare, host
        self.samples = defaultdict(list)
        self._gap, self._presses = gap, 0

    def _time_bare(self):
        self.host.client.catch_up()
        self.loop.rest(self._gap)
        self._presses += 1
        took = self.bare.answer_ms("x", f"{self._presses} presses")
        self.loop.rest(self._gap * random.uniform(0.5, 1))
        return took

    def key(self, kind, key, *patterns):
        bare = self._time_bare()
        self.ours.expect(patterns[0])
        pressed = self.ours.press(key)
        self.samples[kind].append((pressed, self.ours.wait(), patterns, bare))

    def pick_cards(self):
        """Pick every card in the hand, and put each down again, in any order."""
        hand, picks = self.host.client.view.hand, "Your picks|Your dish"
        digits = {card: str(place) for place, card in enumerate(Card, 1) if card in hand}
        names = {card: card_name(card, short=True) for card in digits}
        picked = 0  # The stage shows no more cards than a dish can hold.
        for card in random.sample(list(digits), len(digits)):
            on_stage = f"╭─* ?{names[card]}" if picked < LARGEST_DISH else picks
            picked += hand.count(card)
            self.key("card", digits[card], f"╔═* ?{names[card]}", picks, on_stage)
            for copy in range(2, hand.count(card) + 1):
                self.key("card", digits[card], f"pick {copy}/", picks)
        for left, card in reversed(list(enumerate(random.sample(list(digits), len(digits))))):
            self.key("card", digits[card], f"╭─* ?{names[card]}", picks if left else "The kitchen")

    def open_panels(self):
        for panel, (key, *patterns) in PANELS.items():
            self.key(panel, key, *patterns)
            self.ours.answer_ms(key, "The kitchen")

    def discard(self, seat, move):
        client, bare = self.host.client, self._time_bare()
        self.ours.expect(CLAIM[0])
        self.host.request(seat, move)
        if (window := client.view.window) and 0 in window.waiting:
            # A notice under the scores takes the place of the words at each seat.
            patterns = *CLAIM, f"claims {claim_name(window.claim)}|▌"
            self.samples["claim"].append((client.sent, self.ours.wait(), patterns, bare))

    def deal(self, seed):
        self.ours.expect("first to 50")
        self.host.deal(seed)
        self.ours.wait()

    def move(self, only_cards=False, only_claims=False):
        """Make the game's next move, and take the samples that it allows."""
        view = self.host.client.view
        seat, move = self.host.next_move()
        if view.active == 0 and view.phase is Phase.ACT and view.hand and not only_claims:
            self.pick_cards()
            if not only_cards and self.ours.size == LARGE:
                self.open_panels()
        if not only_cards and seat and isinstance(move, wire.DiscardPair | wire.DiscardProtein):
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

    def timed(self):
        """For each kind of sample: its ms, the bare app's, and whether it took several frames."""
        pictures, found = list(self.ours.pictures()), defaultdict(list)
        for kind, samples in self.samples.items():
            for began, first_seen, patterns, bare in samples:
                for ended, text in pictures[bisect_left(pictures, (first_seen,)) :]:
                    if all(re.search(pattern, text) for pattern in patterns):
                        found[kind].append(((ended - began) * 1000, bare, ended > first_seen))
                        break
                else:
                    raise AssertionError(f"{patterns} were never on the screen together")
        return found


@contextmanager
def joined(loop, size, stirfry=STIRFRY):
    """A client in the lobby, and its host."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(TIMEOUT)
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        with Screen(loop, [*stirfry, "join", address, "--name", "Mei"], size) as screen:
            screen.expect(SEATED)
            host = StandIn(listener, loop)

            def keep_alive():
                """A client leaves a silent host. It ignores a hint that it did not ask for."""
                if time.perf_counter() > host.client.sent + wire.SILENCE / 2:
                    host.client.send(wire.Hint(0, ()))

            loop.chores.append(keep_alive)
            screen.wait()
            loop.rest(1)
            yield screen, host
            loop.chores.remove(keep_alive)
            host.client.close()


@contextmanager
def seated(loop, size=(80, 24), gap=AT_REST, stirfry=STIRFRY):
    with Screen(loop, BARE_APP, size) as bare:
        bare.wait_for("0 presses")
        with joined(loop, size, stirfry) as (ours, host):
            yield Player(loop, ours, bare, host, gap)


def delays(size, seconds, gap=AT_REST):
    at = " at {}×{}".format(*size) + (", hurried" if gap == HURRIED else "")
    with seated(Loop(), size, gap) as player:
        player.deal(0)
        until = time.perf_counter() + seconds
        while time.perf_counter() < until:
            player.move()
        player.loop.rest(1)
    timed = player.timed()
    names = {"claim": "a claim", "card": "a card key", "log": "the log", "menu": "the menu"}
    for kind in (kind for kind in names if kind in timed):
        ours, bare, _torn = zip(*timed[kind], strict=True)
        yield Figure(f"{names[kind]}, wholly drawn{at}", median(ours), median(bare), "ms")
    torn = [torn for samples in timed.values() for _ours, _bare, torn in samples]
    yield Figure(f"of those, first shown in part{at}", sum(torn), unit=f"of {len(torn)}")


def claims(release, count):
    """This client and the release are shown the same claims, in a random order each time."""
    loop = Loop()
    with seated(loop, LARGE) as ours, seated(loop, LARGE, stirfry=release) as theirs:
        players, games = (ours, theirs), 0
        for player in players:
            player.deal(games)
        while len(ours.samples["claim"]) < count:
            if not ours.host.client.view.playing:
                games += 1
                for player in players:
                    player.hurry(games)
            for player in random.sample(players, 2):
                player.move(only_claims=True)
        loop.rest(1)
    medians = [median(ms for ms, _bare, _torn in each.timed()["claim"]) for each in players]
    yield Figure("a claim, wholly drawn at 120×40, against 1.2", *medians, "ms")


def game(release, target):
    """This client and the release play the same game side by side, at a brisk human pace.

    On its turns the player picks two cards, and three times it looks at the log and the help.
    """
    loop, looks = Loop(), ["l", "l", "?", "?"] * 3
    with joined(loop, LARGE) as ours, joined(loop, LARGE, release) as theirs:
        screens, hosts = zip(ours, theirs, strict=True)
        before = [cpu_seconds(screen.pid) for screen in screens]
        for host in hosts:
            host.request(0, wire.Configure(target=target))
            host.deal(0)
        while (view := hosts[0].client.view).playing:
            loop.rest(0.3 if view.window else 0.7)
            if view.active == 0 and view.phase is Phase.ACT:
                picks = [str(list(Card).index(card) + 1) for card in view.hand[:2]]
                keys, looks = [*picks, *looks[:4]], looks[4:]
                for key in keys:
                    for screen in screens:
                        screen.press(key)
                    loop.rest(0.5)
            for host in hosts:
                host.request(*host.next_move())
        loop.rest(1)
        used = [cpu_seconds(each.pid) - then for each, then in zip(screens, before, strict=True)]
        yield Figure("CPU for a game at 120×40, against 1.2", *used, "s")
        yield Figure("memory after it, against 1.2", *(rss_mib(s.pid) for s in screens), "MiB")


def evening(games):
    """Card keys are compared, move by move, with those of a client in its second game."""
    loop, memory = Loop(), []
    with seated(loop) as old:
        old.deal(0)
        for game in range(1, games + 1):
            old.hurry(game)
            memory.append(rss_mib(old.ours.pid))
        after = f"after {games} games"
        early = games // 3
        yield Figure(f"memory {after}, against after {early}", memory[-1], memory[early - 1], "MiB")
        with seated(loop) as new:
            new.deal(0)
            old.host.client.catch_up()
            new.hurry(games)
            while len(new.samples["card"]) < 60:
                for player in random.sample([old, new], 2):
                    player.move(only_cards=True)
            loop.rest(1)
    late, early = (median(ms for ms, *_rest in each.timed()["card"]) for each in (old, new))
    yield Figure(f"a card key {after}, against after 1", late, early, "ms")


def starts(versions, rounds):
    """The host is real, and announces itself. The first round compiles, so it is not counted."""
    loop, ms = Loop(), defaultdict(list)

    def start(kind, laptop, command, pattern):
        screen = Screen(loop, [*laptop.prefix, *command], env=laptop.env)
        ms[kind].append((screen.wait_for(pattern) - screen.started) * 1000)
        return screen

    for _ in range(1 + rounds):
        for version, (stirfry, home, away) in enumerate(versions):
            join = [*stirfry, "join", home.address, "--name", "Mei"]
            with start(("host", version), home, [*stirfry, "host", "--name", "Mei"], SEATED):
                loop.rest(0.6)
                with start(("join", version), away, join, "Mei 2"):
                    pass
            folder = Path(home.env["STIRFRY_HOME"])
            wait_for(lambda folder=folder: not saves.running(folder), TIMEOUT)
    for command in ("join", "host"):
        took = (median(ms[command, version][1:]) for version in range(2))
        yield Figure(f"`stirfry {command}` to the lobby, against 1.2", *took, "ms")


def idling(versions, seconds):
    """For each version, one client waits in a lobby and two sit in a game, all at the same time."""
    loop, lobby, table = Loop(), [], []
    with ExitStack() as cleanup:

        def start(laptop, *command):
            screen = cleanup.enter_context(Screen(loop, [*laptop.prefix, *command], env=laptop.env))
            screen.wait_for(r"\(you\)")
            return screen

        for stirfry, home, away in versions:
            lobby.append([start(away, *stirfry, "host", "--name", "Kai")])
            host = start(home, *stirfry, "host", "--players", "2")
            table.append([host, start(away, *stirfry, "join", home.address)])
        loop.rest(5)  # From now on, the one who waits sees the other's seconds counted.
        before = {each: cpu_seconds(each.pid) for screens in (*lobby, *table) for each in screens}
        loop.rest(seconds)
        used = {s: (cpu_seconds(s.pid) - then) / seconds * 100 for s, then in before.items()}
    for place, both in (("in the lobby", lobby), ("at the table", table)):
        busiest = (max(map(used.get, screens)) for screens in both)
        yield Figure(f"idle {place}, against 1.2", *busiest, "% of a core")


def figures(quick):
    release, seconds = released(), 8 if quick else 30
    yield from delays(LARGE, seconds)
    yield from delays(LARGE, seconds, HURRIED)
    yield from delays((80, 24), seconds / 2)
    yield from claims(release, 30 if quick else 100)
    yield from game(release, 15 if quick else 50)
    with ExitStack() as network:
        laptops = [
            Laptop(name, f"10.18.0.{number}", os.environ["STIRFRY_HOME"], network)
            for number, name in enumerate(("home", "away", "oldhome", "oldaway"), 2)
        ]
        versions = [(STIRFRY, *laptops[:2]), (release, *laptops[2:])]
        yield from starts(versions, 2 if quick else 15)
        yield from idling(versions, 5 if quick else 20)
    yield from evening(3 if quick else 12)


def measure(quick):
    return figures_of("bench.client", quick)


if __name__ == "__main__":
    report("bench.client", figures)
