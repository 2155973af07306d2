"""However a real `stirfry join` ends, it leaves a clean terminal and no traceback."""

import os
import re
import select
import signal
import socket
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest

from tests.host_process import STIRFRY, WAIT_LIMIT, Peer, headless

termios = pytest.importorskip("termios")
fcntl = pytest.importorskip("fcntl")
LEAVE_SCREEN = b"\x1b[?1049l"


class Terminal:
    def __init__(self, process, master, slave):
        self.process, self.master, self.slave, self.output = process, master, slave, b""

    def see(self, text):
        while text not in self.output:
            assert select.select([self.master], [], [], WAIT_LIMIT)[0], self.output
            self.output += os.read(self.master, 65536)

    def end(self):
        """The exit code, and what is left on the terminal."""
        while select.select([self.master], [], [], 0.05)[0] or self.process.poll() is None:
            if select.select([self.master], [], [], 0)[0]:
                self.output += os.read(self.master, 65536)
        assert termios.tcgetattr(self.slave)[3] & termios.ECHO
        assert LEAVE_SCREEN in self.output
        assert b"Traceback" not in self.output
        return self.process.returncode, self.output.rpartition(LEAVE_SCREEN)[2].decode()


@contextmanager
def join(port, command=STIRFRY, **environment):
    master, slave = os.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    process = subprocess.Popen(
        [*command, "join", f"127.0.0.1:{port}", "--name", "Zed"],
        stdin=slave,
        stdout=slave,
        stderr=slave,
        env=os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"} | environment,
    )
    try:
        yield Terminal(process, master, slave)
    finally:
        process.kill()
        process.wait()
        with suppress(OSError):  # A test may have closed it.
            os.close(master)
        os.close(slave)


@pytest.mark.parametrize("how", ["ctrl+c", pytest.param("sigterm", marks=pytest.mark.slow)])
def test_an_interrupt_says_goodbye(how):
    def two_changes():
        changes = []
        while len(changes) < 2:
            changes += [event["change"] for event in mei.expect("update")["events"]]
        return changes

    with ThreadPoolExecutor() as pool, headless() as host:
        mei = Peer(host.port, name="Mei")
        mei.expect("update")
        heard = pool.submit(two_changes)  # Mei answers pings, however slowly Zed starts.
        with join(host.port, TERM="xterm", COLORTERM="") as zed:
            zed.see(b"Seats")
            if how == "sigterm":
                zed.process.send_signal(signal.SIGTERM)
            else:
                os.write(zed.master, b"\x03")
            assert zed.end()[0] == 0
            assert b"38;2;" not in zed.output and b"38;5;" not in zed.output  # 16 colours
        assert heard.result() == ["joined", "left"]
        mei.close()


def test_a_failed_join_exits_1_with_one_sentence():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with join(port := unheard.getsockname()[1]) as zed:
            code, left = zed.end()
    assert (code, left.count("\n")) == (1, 1)
    assert str(port) in left


@pytest.mark.slow
def test_a_crash_in_a_screen_is_one_sentence(home):
    broken = "from stirfry.client.ui.screens.lobby import *; LobbyScreen.redraw = lambda _: 1 / 0; "
    with headless() as host, join(host.port, [sys.executable, "-c", broken + STIRFRY[-1]]) as zed:
        code, left = zed.end()
    assert (code, left.count("\n")) == (1, 1)
    assert "crash.txt" in left
    assert "ZeroDivisionError" in (home / "crash.txt").read_text()


@pytest.mark.slow
def test_stray_bytes_and_a_stale_width_do_no_harm():
    with headless() as host, join(host.port, COLUMNS="40") as zed:
        zed.see(b"Seats")
        os.write(zed.master, b"/")
        zed.see(b"Enter sends")
        os.write(zed.master, b"\xff\x1b[M \xe8!")  # The second is a click in a far column.
        while b"Zed: " not in zed.output:  # Keys that are read with those bytes are lost too.
            assert zed.process.poll() is None
            os.write(zed.master, b"/hi\r")
            while select.select([zed.master], [], [], 0.2)[0]:
                zed.output += os.read(zed.master, 65536)
        assert not re.search(rb"\x1b\[>\d+u", zed.output)  # Kitty's keyboard mode.
        os.write(zed.master, b"\x03")
        assert zed.end()[0] == 0


@pytest.mark.slow
def test_it_ends_with_its_terminal_even_if_sighup_is_ignored():
    deaf = "import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN); "
    with headless() as host, join(host.port, [sys.executable, "-c", deaf + STIRFRY[-1]]) as zed:
        zed.see(b"Seats")
        os.close(zed.master)
        assert zed.process.wait(WAIT_LIMIT) == -signal.SIGHUP
