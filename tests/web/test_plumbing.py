"""What both pages share: loading, translation, sound, and being reached by another name."""

import re

import pytest

from stirfry.client.web import files
from stirfry.client.web.loader import MESSAGES
from stirfry.server.web.answers import Pages
from tests.web.big_screen import BigScreen, codes
from tests.web.browser import TRANSLATE, WAIT_LIMIT_MS
from tests.web.players import web_host
from tests.web.scenes import page_server
from tests.web.tls_proxy import tls_proxy

NAME = "wok.example"
DRAWN = "#app > *"
TRANSFERRED = """["navigation", "resource"]
    .flatMap(type => performance.getEntriesByType(type))
    .map(entry => [entry.name, entry.transferSize])"""
# The loader's waits pass a hundred times faster, but for the one that gives up on a slow file.
HURRY = """{
    const usual = setTimeout;
    window.setTimeout = (act, ms) => {
        if (ms === 15000) window.stall = act;
        else return usual(act, ms / 100);
    };
}"""


@pytest.fixture(scope="module")
def unmapped_port():
    """Here a page fetches each module, as it does in a browser that is too old for import maps."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "_import_map", lambda modules: "{}")
        with page_server() as port:
            patch.undo()
            yield port


@pytest.fixture
def visit(browser, unmapped_port):
    """Opens a page, with some of its requests answered by `routes`."""
    context = browser.new_context(locale="en")
    context.set_default_timeout(WAIT_LIMIT_MS)
    context.add_init_script(HURRY)

    def open_page(path, routes=(), port=unmapped_port):
        page = context.new_page()
        page.route_web_socket("**/sealed", lambda _: None)
        for pattern, handler in dict(routes).items():
            page.route(pattern, handler)
        page.goto(f"http://wok.local:{port}{path}", wait_until="commit")
        return page

    yield open_page
    context.close()


def says(page, key):
    page.locator("#loader").get_by_text(MESSAGES[key]).wait_for()


@pytest.mark.parametrize("path", ["/", "/tv/"])
def test_a_page_brings_its_scripts_and_styles_and_a_reload_fetches_nothing_anew(
    browser, page_port, path
):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://wok.local:{page_port}{path}")
        for most_bytes in (120_000, 15_000):
            page.locator(f"#loader[hidden] + {DRAWN}").first.wait_for()
            sizes = dict(page.evaluate(TRANSFERRED))
            assert not [url for url in sizes if url.endswith((".js", ".css"))]
            assert 0 < sum(sizes.values()) < most_bytes
            assert page.evaluate("getComputedStyle(document.body).marginTop") == "0px"
            page.reload()


def test_a_page_that_was_open_before_an_upgrade_loads_the_new_release(new_phone, page_port):
    phone = new_phone(page_port).open()
    phone.page.route(
        re.compile("/knock"), lambda route: route.continue_(url=f"{route.request.url}0"), times=1
    )
    with phone.page.expect_navigation():
        phone.join("Mei")
    assert phone.stored()["stay"] == "sit"


def test_a_page_that_is_cut_short_is_loaded_again(visit, page_port, monkeypatch):
    whole = Pages._file

    def cut_once(pages, request, media_type, body):
        monkeypatch.undo()
        return whole(pages, request, media_type, body[: len(body) // 2])

    monkeypatch.setattr(Pages, "_file", cut_once)
    page = visit("/", port=page_port)
    page.locator(f"#loader[hidden] + {DRAWN}").first.wait_for()
    assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"


def test_a_fault_in_a_script_that_the_page_carries_is_reported_too(visit, monkeypatch):
    carried = files._import_map
    monkeypatch.setattr(
        files, "_import_map", lambda all_: carried(all_ | {"/dom.js": "newer syntax"})
    )
    with page_server() as port:
        says(visit("/", port=port), "broken")


def test_a_page_loads_although_the_request_for_one_module_is_reset(visit):
    asked = []

    def reset_once(route):
        asked.append(route)
        route.abort("connectionreset") if len(asked) == 1 else route.continue_()

    page = visit("/", {"**/dom.js": reset_once})
    page.locator(f"#loader[hidden] + {DRAWN}").first.wait_for()
    assert len(asked) == 2


@pytest.mark.slow
def test_a_page_that_cannot_load_says_so_then_tries_again_then_says_what_to_do(visit):
    asked = []

    def hang_then_fail(route):
        if asked:
            route.abort()
        asked.append(route)

    page = visit("/tv", {"**/dom.js": hang_then_fail})
    says(page, "loading")
    assert any(page.evaluate("performance.getEntriesByType('resource')[0]") for _ in range(10_000))
    page.evaluate("stall()")  # Other files have arrived, so the network may only be slow.
    assert page.locator("#loader .loading").is_visible()
    page.evaluate("while (document.querySelector('.again').hidden) stall()")
    says(page, "stuck")
    assert len(asked) == 4
    page.unroute("**/dom.js")
    page.get_by_role("button", name="Reload").click()
    page.locator(f"#loader[hidden] + {DRAWN}").first.wait_for()


@pytest.mark.slow
def test_a_page_whose_host_is_out_of_reach_stays_up_and_loads_when_it_is_back(visit):
    def lose_host(route):
        page.route("**/tv", lambda route: route.abort())
        route.abort()

    page = visit("/knock")
    page.route("**/main.js", lose_host, times=1)
    page.goto(page.url.replace("knock", "tv"), wait_until="commit")
    says(page, "stuck")
    page.unroute("**/tv")
    page.locator(f"#loader[hidden] + {DRAWN}").first.wait_for()


@pytest.mark.parametrize(
    ("path", "script"), [("/", "newer syntax"), ("/tv", "Promise.resolve().then(() => [].newer())")]
)
def test_a_browser_that_cannot_run_the_scripts_is_told_to_update(visit, path, script):
    def fulfil(route):
        route.fulfill(body=script, content_type="text/javascript")

    says(visit(path, {"**/main.js": fulfil}), "broken")


def test_a_translation_stays_until_its_text_changes_and_spares_what_is_verbatim(visit):
    page = visit("/knock")
    page.evaluate(f"window.translate = {TRANSLATE}; 0")
    shown = page.evaluate(
        """async () => {
            const { h, patch, verbatim } = await import("/dom.js");
            const root = document.createElement("div");
            const lines = [
                ["turn of ", verbatim("bo")],
                ["turn of ", verbatim("bo")],
                ["turn of ", verbatim("mei")],
                ["won by ", verbatim("mei"), h("b", "", "again")],
                [h("b", "", "over"), "!"],
                [],
            ];
            return lines.map(line => {
                patch(root, h("p", "", line));
                const drawn = root.textContent;
                translate(root);
                return drawn;
            });
        }"""
    )
    assert shown == ["turn of bo", "«turn of »bo", "«turn of »mei", "won by meiagain", "over!", ""]


def test_the_next_tap_brings_back_sound_that_the_system_suspended_but_not_muted_sound(visit):
    page = visit("/knock")
    page.evaluate(
        """async () => {
            const Usual = AudioContext;
            window.AudioContext = function () { return window.audio = new Usual(); };
            window.sounds = await import("/sounds.js");
            sounds.enable(true);
        }"""
    )
    for _ in range(2):
        page.evaluate("audio.suspend()")
        page.mouse.click(5, 5)
        assert any(page.evaluate("audio.state") == "running" for _ in range(10_000))
    page.evaluate("window.resumed = false; audio.resume = () => { resumed = true }; 0")
    page.evaluate("sounds.enable(false); audio.suspend()")
    page.mouse.click(5, 5)
    assert not page.evaluate("resumed")


@pytest.mark.slow
def test_an_allowed_name_works_directly_and_behind_a_tls_proxy(browser, new_phone, tmp_path):
    with web_host("--web-name", NAME) as host, tls_proxy(host.web_port, tmp_path) as port:
        phone = new_phone(port, ignore_https_errors=True)
        phone.url = f"https://{NAME}:{port}/"
        phone.open().join("Mei")
        phone.until("state.scene.you === 'Mei'")
        screen = BigScreen(browser, port, ignore_https_errors=True)
        for screen.url in (phone.url, f"http://{NAME}:{host.web_port}/"):
            screen.open().sees("Mei", ".counter")
            assert codes(screen) == [screen.url]
        screen.context.close()
        assert screen.faults == []


@pytest.mark.slow
def test_a_proxy_that_rewrites_the_host_header_is_named(new_phone, page_port, tmp_path):
    with tls_proxy(page_port, tmp_path, rewrite_host=True) as port:
        phone = new_phone(port, ignore_https_errors=True)
        phone.url = f"https://{NAME}:{port}/"
        phone.open().join("Mei").sees("rewrites the Host header")
        phone.page.goto(f"{phone.url}tv")
        phone.sees("rewrites the Host header")
