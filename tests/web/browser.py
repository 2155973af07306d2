"""The system's Chromium as a phone, allowed to reach one origin only."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

AXE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"
WAIT_LIMIT_MS = int(os.environ.get("STIRFRY_WAIT_MS", 40_000))  # Lower it to see a failure sooner.
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
STOPPED_CLOCK = """{
    const start = Date.now();
    window.clock = 0;
    performance.now = () => clock;
    Date.now = () => start + clock;
}"""
# An element that has just appeared ignores taps for a moment. Most tests need not wait for that.
NO_SHIELD = """addEventListener("animationstart", () => {
    for (const one of document.getAnimations()) if (one.animationName === "shield") one.finish();
})"""
IN_VIEW = """element => {
    for (const animation of document.getAnimations()) animation.finish();
    const { left, right, top, bottom, height } = element.getBoundingClientRect();
    const rows = [top + 2, (top + bottom) / 2, bottom - 2];
    const uncovered = y => element.contains(document.elementFromPoint((left + right) / 2, y));
    return height > 0 && left >= 0 && right <= innerWidth && rows.every(uncovered);
}"""
# Like Chrome's translator, it swaps each new text node for two nested elements, and changes `lang`.
TRANSLATE = """root => {
    const walker = document.createTreeWalker(root ?? document.body, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes) {
        if (!node.parentElement.translate || node.parentElement.closest("font")) continue;
        const [outer, inner] = [0, 1].map(() => document.createElement("font"));
        outer.appendChild(inner).textContent = `«${node.data}»`;
        node.replaceWith(outer);
    }
    document.documentElement.lang = "fr";
}"""
# Loopback is a secure context and a phone's page is not, so the tests reach the page by a name.
NAMES = "MAP wok.local 127.0.0.1, MAP wok.example 127.0.0.1, MAP * ~NOTFOUND"
# Even with no window, Chromium loads its own address bar as web pages for every new context. This
# list replaces Playwright's own, so its last lines repeat those of Playwright's that matter here.
UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "HttpsUpgrades,PaintHolding,Translate,OptimizationHints,MediaRouter,LensOverlay,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,NetworkTimeServiceQuerying"
)
FLAGS = ["--disable-gpu", f"--disable-features={UNUSED}", f"--host-resolver-rules={NAMES}"]
OUT_OF_REACH = re.compile("WebSocket connection|Failed to load resource: net::")


def missing(what):
    """Skip the test because a tool is missing. In CI, where nothing may be skipped, fail it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}: see docs/dev/testing.md")


@contextmanager
def chromium():
    names = (
        os.environ.get("STIRFRY_CHROMIUM", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        missing("Chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("Playwright")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


class Phone:
    """One page. `faults` gathers script errors, policy violations and foreign requests."""

    def __init__(self, browser, port, context=None, **options):
        self.url = f"http://wok.local:{port}/"
        self.faults = []
        self._devtools = None
        self.context = context or browser.new_context(**PHONE | {"locale": "en"} | options)
        self.context.set_default_timeout(WAIT_LIMIT_MS)
        self.page = page = self.context.new_page()
        page.on("request", self._check)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note)

    def _check(self, request):
        if not request.url.startswith(self.url):
            self.faults.append(request.url)

    def _note(self, message):
        if message.type == "error" and not OUT_OF_REACH.search(message.text):
            self.faults.append(message.text)

    def open(self):
        self.page.goto(self.url)
        return self

    def join(self, name, how="Take a seat"):
        self.page.get_by_label("Your name").fill(name)
        self.tap(how)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def tap(self, name):
        self.button(name).first.tap()

    def pick(self, *cards):
        for card in cards:
            self.page.locator(f".hand .{card}").tap()

    def wait(self, ms):
        """Move a stopped clock on, and draw what is then due."""
        self.page.evaluate(f"clock += {ms}; import('/state.js').then(m => m.state.redraw())")

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate(
            "new Promise(painted => requestAnimationFrame(() => setTimeout(painted)))"
        )

    def until_answerable(self):
        """Wait until a claim has been painted, and move a stopped clock past the guard."""
        self.until("guard.rev === state.game.rev")
        self.wait(1000)

    def set_text_size(self, pixels):
        """Change the default text size, as the browser's own settings do. It is 16 at first."""
        self._devtools = self._devtools or self.context.new_cdp_session(self.page)
        self._devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})

    @contextmanager
    def replacing(self, name, script):
        """Give one of the browser's globals another value for a while."""
        self.page.evaluate(f"window.replaced = {name}; {name} = {script}; 0")
        try:
            yield
        finally:
            self.page.evaluate(f"{name} = replaced; 0")

    def find(self, selector):
        return self.page.locator(selector).first

    def text(self, selector="#app"):
        return self.page.locator(selector).inner_text()

    def stored(self):
        return self.page.evaluate("JSON.parse(localStorage.stirfry)")

    def in_view(self, selector):
        """Whether all of this element is on screen, with nothing over it."""
        return self.page.locator(selector).first.evaluate(IN_VIEW)

    def view(self):
        """The game in the page's scene, with the number of the `active` seat."""
        game = self.page.evaluate("import('/state.js').then(({ state }) => state.game)")
        active = [n for n, seat in enumerate(game["seats"]) if seat.get("active")]
        return game | {"active": next(iter(active), None)}

    def hand(self):
        return self.page.eval_on_selector_all(
            ".hand .held",
            "cards => cards.flatMap(card => Array(+card.dataset.held).fill(card.classList[1]))",
        )

    def sees(self, text, within="#app"):
        self.page.locator(within).get_by_text(text).locator("visible=true").first.wait_for()

    def until(self, condition):
        """Wait for a JavaScript condition on the page's `state`."""
        self.page.evaluate(
            f"""async () => {{
                const {{ state, guard }} = await import("/state.js");
                for (let waited = 0; !(state.scene && ({condition})); waited += 10) {{
                    if (waited > {WAIT_LIMIT_MS}) throw Error(JSON.stringify(state));
                    await new Promise(again => setTimeout(again, 10));
                }}
            }}"""
        )

    def violations(self):
        """What axe-core objects to, at any level of impact."""
        if not AXE.exists():
            missing("axe-core from npm")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        # axe-core leaves contrast unjudged over a gradient, so show it the colour beneath.
        self.page.locator("body, .stage, .taste, .card").evaluate_all(
            "all => all.forEach(one => { one.style.backgroundImage = 'none' })"
        )
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        return [(v["id"], v["impact"], [node["html"] for node in v["nodes"]]) for v in found]
