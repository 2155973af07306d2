import queue
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
import trio
import wakepy
from trio.testing import MockClock

from stirfry.server import awake
from stirfry.server.awake import CHECK_EVERY, LINGER, keep_awake
from tests.host_process import WAIT_LIMIT


@pytest.fixture
def laptop(monkeypatch):
    """A queue of what the system is told."""
    told = queue.Queue()

    @contextmanager
    def running(on_fail):
        told.put("stay awake")
        yield
        told.put("may sleep")

    monkeypatch.setattr(
        wakepy.keep, "presenting" if sys.platform == "win32" else "running", running
    )
    return told


def test_the_laptop_stays_awake_while_people_are_there_and_a_little_longer(laptop):
    people = []

    async def evening():
        async with trio.open_nursery() as nursery:
            nursery.start_soon(keep_awake, lambda: people)
            await trio.sleep(3600)
            assert laptop.empty()
            for _ in range(2):
                people.append("Ann")
                await trio.sleep(CHECK_EVERY + 1)
                assert laptop.get(timeout=WAIT_LIMIT) == "stay awake"
                people.clear()  # Her phone locks.
                await trio.sleep(LINGER / 2)
                people.append("Ann")
                await trio.sleep(3600)
                assert laptop.empty()
                people.clear()
                await trio.sleep(LINGER + 1)
                assert laptop.get(timeout=WAIT_LIMIT) == "may sleep"
            people.append("Ann")
            await trio.sleep(CHECK_EVERY + 1)
            nursery.cancel_scope.cancel()

    trio.run(evening, clock=MockClock(autojump_threshold=0))
    assert [laptop.get(timeout=WAIT_LIMIT) for _ in range(2)] == ["stay awake", "may sleep"]


@pytest.mark.parametrize(("platform", "mode"), [("win32", "presenting"), ("darwin", "running")])
def test_only_windows_is_asked_to_keep_its_screen_on(monkeypatch, platform, mode):
    monkeypatch.setattr(awake, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(wakepy, "keep", keep := MagicMock())
    awake._hold_until(release=MagicMock())
    assert [name for name, _args, _options in keep.method_calls] == [mode]


ASK_FOR_A_MOMENT = """
import sys, threading
import stirfry.server.host
from stirfry.server import awake
assert "wakepy" not in sys.modules
release = threading.Event()
release.set()
awake._hold_until(release)
assert "wakepy" in sys.modules
"""


def test_the_host_starts_without_wakepy_and_a_missing_desktop_is_silent(monkeypatch):
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    done = subprocess.run([sys.executable, "-c", ASK_FOR_A_MOMENT], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
