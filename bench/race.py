"""The race, end to end: two real clients, one near and one far, taste the same lie."""

import math
import os
import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from bench.driver import Client
from bench.figures import STIRFRY, Figure
from bench.screens import GATEWAY, Loop, Screen, figures_of, report
from tests.system.lan import Laptop

NEAR = (5, 0)  # The round trip, and the jitter each way, in ms.
FAR = (150, 20)
REACTION = 0.45  # The quicker player's. It is well past the guard against false starts.
LEAD = 0.03
TURN_TIME = 0.35  # The racers' turns time out. Meanwhile a second passes since their last press.
SLOW_STIRFRY = [sys.executable, "-m", "bench.slow_drawing"]


class Chef(Client):
    """A scripted player who lies about a card, and ends the turn when caught."""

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
    def __init__(self, far_link, slow, laptops, cleanup):
        def start(*command):
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            process = cleanup.enter_context(subprocess.Popen(command, **pipes))
            cleanup.callback(process.terminate)
            return int(process.stdout.readline().rpartition(b":")[2])

        self.loop = loop = Loop()
        options = ["--headless", "--bind", "127.0.0.1", "--port", "0", "--turn-time", TURN_TIME]
        port = start(*STIRFRY, "host", *map(str, options))
        self.chef = Chef(port, loop.selector, name="Chef")
        self.screens = {}
        for name, link in (("near", NEAR), ("far", far_link)):
            relay = start(sys.executable, "-m", "bench.relay", GATEWAY, *map(str, (port, *link)))
            laptop = laptops[name]
            stirfry = SLOW_STIRFRY if name == slow else STIRFRY
            join = [*laptop.prefix, *stirfry, "join", f"{GATEWAY}:{relay}", "--name", name]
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
                self.screens[name].press("\x14")
                del reactions[name]

    def race(self, quicker):
        """Whether the quicker one got the taste."""
        self.loop.until(lambda: not self.chef.may_lie)
        self.loop.until(lambda: self.chef.may_lie)
        for screen in self.screens.values():
            screen.expect("TASTE")
        self.chef.lie()
        self._press({name: REACTION + (name != quicker) * LEAD for name in self.screens})
        return self.loop.until(lambda: self.chef.taster) == quicker


def figures(quick, scenes=((FAR, None),)):
    """A scene is the far link and who draws slowly. That player leads, or else each in turn."""
    races = 8 if quick else 100
    with ExitStack() as network:
        for scene, (link, slow) in enumerate(scenes):
            home = Path(os.environ["STIRFRY_HOME"]) / str(scene)
            laptops = {
                name: Laptop(f"{name}{scene}", f"10.18.0.{number}", home, network)
                for number, name in enumerate(("near", "far"), 2 + 2 * scene)
            }
            leaders = [slow] if slow else list(laptops)
            plan = random.sample(leaders * races, len(leaders) * races)
            with ExitStack() as cleanup:
                contest = Contest(link, slow, laptops, cleanup)
                won = Counter(name for name in plan if contest.race(name))
            for name in leaders:
                who = f"{name} player" + (", drawing 60 ms slower" if slow else "")
                yield Figure(f"{link[0]} ms link: {who}", won[name], unit=f"of {races}")


def measure(quick):
    return figures_of("bench.race", quick)


if __name__ == "__main__":
    report("bench.race", figures)
