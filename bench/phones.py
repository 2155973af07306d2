"""What the benchmarks of real pages share: a host, a slow link and a phone, each for one block."""

import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from bench.driver import listening
from tests.web.browser import PHONE


@contextmanager
def web_host(stirfry, *options):
    """Yields the process, with `port` and `web_port` set."""
    where = ["--no-announce", "--bind", "127.0.0.1", "--port", "0", "--web", "--web-port", "0"]
    with listening([*stirfry, "host", "--headless", *where, *options]) as host:
        line = next(line for line in host.stdout if line.startswith(b"web on "))
        host.web_port = urlsplit(line.split()[-1]).port
        yield host


@contextmanager
def relay(port, *link):
    """Yields the port of a link to `port`. See bench/relay.py for its arguments."""
    command = [sys.executable, "-m", "bench.relay", "127.0.0.1", *map(str, (port, *link))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.terminate()


@contextmanager
def phone(browser, script=""):
    """Yields a page with nothing stored or cached, which runs `script` whenever it loads."""
    with browser.new_context(**PHONE, locale="en") as context:
        context.add_init_script(script)
        yield context.new_page()


def visit(page, port):
    page.goto(f"http://wok.local:{port}/")


def sit_down(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").tap()
    page.get_by_text("Seats").first.wait_for()
