"""How soon a real page is drawn and connected, beside the last release's."""

import time
from statistics import median

from bench.figures import STIRFRY, Figure, released
from bench.phones import phone, relay, sit_down, visit, web_host
from tests.web.browser import chromium

LINK = (100, 0, 2)  # The round trip and the jitter in ms, and Mbit/s.
SLOWER = 4  # How many times slower than this computer a cheap phone is taken to be.
WHEN_DRAWN = """window.drawn = new Promise(resolve => {
    const painted = () => setTimeout(() => resolve(performance.now()));
    new MutationObserver((_, observer) => {
        if (!document.querySelector("#app input")) return;
        observer.disconnect();
        requestAnimationFrame(painted);
    }).observe(document, { childList: true, subtree: true });
})"""
# From asking for a WebSocket until the host answers the hello.
HANDSHAKE = """window.WebSocket = class extends WebSocket {
    constructor(url) {
        const began = performance.now();
        super(url);
        this.addEventListener("message", () => {
            if (this.spoke) window.handshake ??= performance.now() - began;
        });
    }
    send(data) {
        this.spoke = true;
        super.send(data);
    }
}"""


def loads(browser, port):
    """The milliseconds, kilobytes and requests of a first load, and then those of a reload."""
    with phone(browser, WHEN_DRAWN) as page:
        sizes, fetched = [], set()
        devtools = page.context.new_cdp_session(page)

        def asked(event):
            if event["request"]["url"].startswith("http"):
                fetched.add(event["requestId"])

        def arrived(event):
            if event["requestId"] in fetched:
                sizes.append(event["encodedDataLength"])

        devtools.on("Network.requestWillBeSent", asked)
        devtools.on("Network.loadingFinished", arrived)
        devtools.send("Network.enable")
        for load in (lambda: visit(page, port), page.reload):
            load()
            yield page.evaluate("drawn")
            page.wait_for_load_state("networkidle")
            yield from (sum(sizes) / 1000, len(sizes))
            sizes.clear()


def handshakes(browser, port):
    """The milliseconds of a new page's first handshake on loopback, and with a slower CPU."""
    for rate in (1, SLOWER):
        with phone(browser, HANDSHAKE) as page:
            visit(page, port)
            devtools = page.context.new_cdp_session(page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
            sit_down(page, "Mei")
            yield page.evaluate("handshake")


def sample(browser, stirfry):
    with web_host(stirfry) as host, relay(host.web_port, *LINK) as port:
        return [*loads(browser, port), *handshakes(browser, host.web_port)]


def seconds_to_sit(browser, upgrade):
    with (
        web_host(STIRFRY) as host,
        relay(host.web_port, *LINK, upgrade) as port,
        phone(browser) as page,
    ):
        began = time.perf_counter()
        visit(page, port)
        sit_down(page, "Mei")
        return time.perf_counter() - began


def measure(quick):
    sizes = ("drawn", "ms"), ("received", "kB"), ("requests", "")
    names = [(f"{load}: {what}", unit) for load in ("first load", "reload") for what, unit in sizes]
    names += [("handshake", "ms"), (f"handshake, CPU {SLOWER} times slower", "ms")]
    release = released()
    with chromium() as browser:
        rounds = [
            [sample(browser, one) for one in (STIRFRY, release)] for _ in range(1 if quick else 5)
        ]
        for at, (name, unit) in enumerate(names):
            ours, base = (median(both[side][at] for both in rounds) for side in (0, 1))
            yield Figure(name, ours, base, unit)
        for upgrade in ("drop", "hang"):
            yield Figure(
                f"seated if upgrades {upgrade}", seconds_to_sit(browser, upgrade), unit="s"
            )
