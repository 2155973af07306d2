"""The race of bench/race.py between three real pages: sealed, polling, and in the last release."""

import random
from collections import Counter
from contextlib import ExitStack

from bench.figures import STIRFRY, Figure, released
from bench.phones import phone, relay, sit_down, visit, web_host
from bench.race import FAR, LEAD, NEAR, REACTION, TURN_TIME, Chef
from bench.screens import Loop
from tests.web.browser import chromium

LINKS = {"near": NEAR, "middle": (60, 10), "far": FAR}
# A finger lands on Taste `reaction` ms after that button is painted.
FINGER = """{
    const taste = () => document.getElementById("taste");
    const press = () => taste()?.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    new MutationObserver(() => {
        const wait = window.reaction;
        if (!wait || !taste()) return;
        window.reaction = 0;
        requestAnimationFrame(() => setTimeout(() => setTimeout(press, wait)));
    }).observe(document, { childList: true, subtree: true });
}"""


class PatientChef(Chef):
    """Browsers keep the computer so busy that its short turn can end before its move arrives."""

    too_late = False

    def refused(self, message):
        self.too_late = True
        if message["code"] != "stale":
            super().refused(message)

    def lie_until_caught(self, loop):
        self.taster = None
        while not self.taster:
            loop.until(lambda: self.may_lie)
            self.too_late = False
            self.lie()
            loop.until(lambda: self.taster or self.too_late)
        return self.taster


def contest(browser, stirfry, races, *spoiler):
    """How many races each player wins of those in which they are the quicker."""
    with ExitStack() as stack:
        host = stack.enter_context(web_host(stirfry, "--turn-time", str(TURN_TIME)))
        loop, pages = Loop(), {}
        chef = PatientChef(host.port, loop.selector, name="Chef")
        for name, link in LINKS.items():
            port = stack.enter_context(
                relay(host.web_port, *link, "inf", *spoiler * (name != "near"))
            )
            pages[name] = stack.enter_context(phone(browser, FINGER))
            visit(pages[name], port)
            sit_down(pages[name], name)
            loop.rest(0.5)
        chef.send({"type": "start"})
        loop.rest(1)
        won = Counter()
        for quicker in random.sample([*LINKS] * races, len(LINKS) * races):
            loop.until(lambda: not chef.may_lie)
            loop.rest(TURN_TIME)  # By now the last claim has left every screen.
            for name, page in pages.items():
                page.evaluate(f"reaction = {1000 * (REACTION + (name != quicker) * LEAD)}")
            won[quicker] += chef.lie_until_caught(loop) == quicker
        return won


def measure(quick):
    races = 4 if quick else 20
    with chromium() as browser:
        ours, base = (contest(browser, stirfry, races) for stirfry in (STIRFRY, released()))
        for name in LINKS:
            yield Figure(f"{LINKS[name][0]} ms phone", ours[name], base[name], f"of {races}")
        polled = contest(browser, STIRFRY, races, "drop")
        for name in LINKS:
            yield Figure(
                f"{LINKS[name][0]} ms phone, while all but the near one poll",
                polled[name],
                unit=f"of {races}",
            )
