"""Each browser asks the system to keep the screen on while seated. `.ci/browsers --awake`."""

import queue
import shutil
import threading
from contextlib import contextmanager, suppress

import pytest
from jeepney import HeaderFields, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from playwright.sync_api import sync_playwright
from selenium import webdriver

from tests.host_process import WAIT_LIMIT
from tests.platforms import drivers
from tests.platforms.browsers import LAPTOP
from tests.web.players import web_host


@pytest.fixture(scope="module")
def requests():
    """What is asked of a stand-in screen saver, on the session bus that the script has started."""
    asked = queue.Queue()

    def serve(bus):
        with suppress(OSError):
            while call := bus.receive():
                member = call.header.fields.get(HeaderFields.member)
                if member in ("Inhibit", "UnInhibit"):
                    bus.send(new_method_return(call, *(("u", (1,)) if member == "Inhibit" else ())))
                    asked.put(member)

    with open_dbus_connection() as bus:
        bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))
        threading.Thread(target=serve, args=(bus,), daemon=True).start()
        yield asked


@contextmanager
def in_chromium(url):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), headless=False
        )
        page = chromium.new_page()
        page.goto(url)
        page.fill("[name=name]", "Ann")
        yield page.click


def firefox_in_a_window():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


@contextmanager
def driven(url, driver):
    with driver:
        page = drivers.Page(driver)
        page.open(url)
        page.wait(lambda: page.find("[name=name]")).send_keys("Ann")
        yield lambda selector: page.wait(lambda: page.find(selector).click() or True)


@pytest.mark.parametrize("name", ["chromium", "firefox", "webkit"])
def test_the_screen_is_kept_on_from_sitting_down_to_leaving(requests, name, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SE_OFFLINE", "true")
    browsers = {
        "chromium": in_chromium,
        "firefox": lambda url: driven(url, firefox_in_a_window()),
        "webkit": lambda url: driven(url, drivers.webkit()),
    }
    with (
        web_host("--bind", LAPTOP) as host,
        browsers[name](f"http://{LAPTOP}:{host.web_port}/") as click,
    ):
        assert requests.empty()
        click("#join")
        assert requests.get(timeout=WAIT_LIMIT) == "Inhibit"
        for selector in ("#menu", "#leave"):
            click(selector)
        assert requests.empty()
        click("#confirm")
        assert requests.get(timeout=WAIT_LIMIT) == "UnInhibit"
