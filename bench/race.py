"""The race, end to end: two real clients, one near and one far, taste the same lie."""

import math
import os
import random
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from bench import race_plot
from bench.driver import Client
from bench.figures import STIRFRY, Figure, percentile
from bench.screens import GATEWAY, Loop, Screen, figures_of, report
from tests.system.lan import Laptop

PICTURE = Path(__file__).parent.parent / "docs/pictures/race.svg"
LINKS = {"near": (5, 0), "far": (150, 20)}  # Round trip, and jitter each way, in ms.
REACTION = 0.35  # Of the quicker one: just over the client's guard against false starts.
TURN_TIME = 0.35  # The racers' turns time out, which rests the taste key for its second.
# How many races each side leads, by its lead in ms.
CREDITED = {**dict.fromkeys((0, 5, 10, 15, 20, 30, 60, 80, 100), 20), 40: 100}
UNCREDITED = dict.fromkeys((0, 20, 40, 60, 80, 100), 10)
WITHOUT_CREDIT = [
    sys.executable,
    "-c",
    "from stirfry.server.table import race; race.MAX_CREDIT = 0;"
    "from stirfry.client.cli.main import main; main()",
]


class Chef(Client):
    """Calls a card what it is not, and ends the turn when caught."""

    taster = None  # Who caught the last lie.

    @property
    def view(self):
        return self.update["view"]

    @property
    def may_lie(self):
        return self.view.get("active") == self.view["seat"] and not self.view["used"]

    def lie(self):
        self.taster, card = None, self.view["hand"][0]
        claim = random.choice([meat for meat in ("chicken", "pork", "shrimp") if meat != card])
        self.send(
            {"type": "discard_protein", "rev": self.view["rev"], "card": card, "claim": claim}
        )

    def read(self):
        if super().read() and self.view["caught"] and not self.taster:
            # The one who is right draws one more card next turn.
            self.taster = next(p["name"] for p in self.view["players"] if p["bonus"])
            self.send({"type": "end_turn", "rev": self.view["rev"]})


class Contest:
    def __init__(self, host_command, laptops, cleanup):
        def start(*command):
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            process = cleanup.enter_context(subprocess.Popen(command, **pipes))
            cleanup.callback(process.terminate)
            return int(process.stdout.readline().rpartition(b":")[2])

        self.loop = loop = Loop()
        self.lateness = []  # Of the benchmark's own key presses, in ms.
        options = ["--headless", "--bind", "127.0.0.1", "--port", "0", "--turn-time", TURN_TIME]
        port = start(*host_command, "host", *map(str, options))
        self.chef = Chef(port, loop.selector, name="Chef")
        self.screens = {}
        for name, link in LINKS.items():
            relay = start(sys.executable, "-m", "bench.relay", GATEWAY, *map(str, (port, *link)))
            laptop = laptops[name]
            join = [*laptop.prefix, *STIRFRY, "join", f"{GATEWAY}:{relay}", "--name", name]
            self.screens[name] = cleanup.enter_context(Screen(loop, join, env=laptop.env))
            self.screens[name].wait_for(rf"{name} \(you\)")
        loop.rest(2)
        self.chef.send({"type": "start"})
        loop.rest(2)

    def _press(self, reactions):
        """Each racer presses a set time after the prompt is on their own screen."""

        def due(name):
            return (self.screens[name].seen or math.inf) + reactions[name]

        while reactions:
            self.loop.until(lambda: min(map(due, reactions)) < math.inf)
            name = min(reactions, key=due)
            if (left := due(name) - time.perf_counter()) > 0:
                self.loop.step(left)
            else:
                self.lateness.append((self.screens[name].press("\x14") - due(name)) * 1000)
                del reactions[name]

    def race(self, quicker, lead):
        """Whether the quicker one got the taste."""
        self.loop.until(lambda: not self.chef.may_lie)
        self.loop.until(lambda: self.chef.may_lie)
        for screen in self.screens.values():
            screen.expect("TASTE")
        self.chef.lie()
        self._press({name: REACTION + (name != quicker) * lead / 1000 for name in LINKS})
        return self.loop.until(lambda: self.chef.taster) == quicker

    def run(self, counts):
        """For each side and lead, the outcomes. The order is shuffled, so drift favours none."""
        plan = [(name, lead) for name in LINKS for lead, n in counts.items() for _ in range(n)]
        outcomes = defaultdict(list)
        for name, lead in random.sample(plan, len(plan)):
            outcomes[name, lead].append(self.race(name, lead))
        return outcomes


def figures(quick):
    results, lateness = {}, []
    with ExitStack() as network:
        laptops = {
            name: Laptop(name, f"10.18.0.{number}", os.environ["STIRFRY_HOME"], network)
            for number, name in enumerate(LINKS, 2)
        }
        for credit, command, counts in (
            ("with", STIRFRY, CREDITED),
            ("without", WITHOUT_CREDIT, UNCREDITED),
        ):
            with ExitStack() as cleanup:
                contest = Contest(command, laptops, cleanup)
                results[credit] = contest.run({40: 8} if quick else counts)
            lateness += contest.lateness
            for name in LINKS:
                won = results[credit][name, 40]
                yield Figure(
                    f"{name} player wins with a lead of 40 ms, {credit} credit, of {len(won)}",
                    100 * sum(won) / len(won),
                    unit="%",
                    at_least=95 if credit == "with" else None,
                )
    yield Figure(
        "the benchmark's own lateness in pressing, p99", percentile(lateness, 99), unit="ms"
    )
    if not quick:
        PICTURE.write_text(race_plot.draw(results), encoding="utf-8")


def measure(quick):
    return figures_of("bench.race", quick)


if __name__ == "__main__":
    report("bench.race", figures)
