"""Games between Windows Python, under Wine, and Linux. `.ci/wine --games` runs them."""

import json
import os
import random
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import anyio
import pytest

from stirfry.client.model.keys import Key
from stirfry.client.net.address import Address
from stirfry.client.net.connection import Connection
from stirfry.client.net.link import Offline
from stirfry.protocol.messages import Update
from stirfry.protocol.view import Phase
from tests.host_process import STIRFRY, WAIT_LIMIT
from tests.system.player import choose, until

PYTHONS = {"Windows": ["wine", os.environ["STIRFRY_WINDOWS_PYTHON"]], "Linux": [sys.executable]}
WINDOWS_GUEST = Path(__file__).with_name("guest.py")


@contextmanager
def running(system, home, *arguments):
    """The process is killed when the block ends."""
    with subprocess.Popen(
        [*PYTHONS[system], *arguments],
        env=os.environ | {"STIRFRY_HOME": str(home)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def hosting(system, home, *options):
    command = [*STIRFRY[1:], "host", "--headless", "--bind", "127.0.0.1", *options]
    with running(system, home, *command) as host:
        for line in host.stdout:
            print(line, end="")
            if line.startswith("listening on "):
                yield int(line.rpartition(":")[2])
                return
        pytest.fail("the host did not start")


class LinuxGuest:
    def __init__(self, port):
        self.link = Connection(Address("127.0.0.1", port), "Linus")
        self.view = None
        self._rng = random.Random(0)

    def hear(self, notice):
        if isinstance(notice, Update):
            self.view = notice.view
        elif isinstance(notice, Offline):
            self.view = None

    async def play_until(self, done):
        while True:
            await until(lambda: self.view)
            if done(view := self.view):
                return view
            if move := choose(view, self._rng):
                self.link.send(move)
            await until(lambda view=view: self.view is not view)


def scores(view):
    return [player.score for player in view.players]


def mid_game(view):
    """The game then waits for the Linux guest, so its state holds still."""
    return view.phase is Phase.ACT and view.active == view.seat and any(scores(view))


@pytest.mark.anyio
@pytest.mark.parametrize("system", PYTHONS, ids="{} hosts".format)
async def test_windows_and_linux_finish_a_game_across_a_kill(system, tmp_path):
    options = "--port", "0", "--players", "2", "--target", "30", "--window", "60", "--seed", "1"
    with ExitStack() as first_host:
        port = first_host.enter_context(hosting(system, tmp_path / "host", *options))
        linux = LinuxGuest(port)
        with running("Windows", tmp_path / "guest", "-P", WINDOWS_GUEST, str(port)) as windows:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(linux.link.run, linux.hear)
                before = await linux.play_until(mid_game)
                first_host.close()
                await until(lambda: linux.view is None)

                with hosting(system, tmp_path / "host", "--resume") as resumed_port:
                    assert resumed_port == port
                    after = await linux.play_until(lambda view: not view.pause)
                    assert (after.hand, scores(after)) == (before.hand, scores(before))
                    end = await linux.play_until(lambda view: view.phase is Phase.OVER)
                    assert max(scores(end)) >= 30
                    said, _ = windows.communicate(timeout=WAIT_LIMIT)
                    assert (windows.returncode, said.strip()) == (0, f"win32 {scores(end)}")
                    tasks.cancel_scope.cancel()


def test_every_documented_key_works_on_windows_and_so_do_other_layouts(tmp_path):
    report, typist = tmp_path / "report.json", Path(__file__).with_name("kitty.py")
    with (
        hosting("Linux", tmp_path / "host", "--port", "0") as port,
        running("Windows", tmp_path / "guest", "-P", typist, str(port), report) as windows,
    ):
        said, _ = windows.communicate(timeout=3 * WAIT_LIMIT)
    assert report.exists(), said
    assert json.loads(report.read_text()) == {
        "driver": "TerminalDriver",
        "layouts": {
            "German AltGr+Q": ["at"],
            "Polish AltGr+L": ["ł"],
            "Russian Ctrl+T": ["ctrl+t"],
        },
        "typed": 3 * len({"shift+tab", *(name for key in Key for name in key.names)}),
        "wrong": {},
        "effects": ["ctrl+t", "f1", "escape", "ctrl+l"],
    }
    assert windows.returncode == 0  # Ctrl+Q ended it.
