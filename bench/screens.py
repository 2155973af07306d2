"""Programs in pseudo-terminals, on a private network, with the time at which each frame ended."""

import fcntl
import json
import os
import pty
import re
import selectors
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

from bench.figures import Figure
from tests.system import lan

TIMEOUT = 30  # Seconds after which a wait has failed.
GATEWAY = "10.18.0.1"
# A terminal that says it has synchronized output is told where each frame ends.
_QUERY, _ANSWER, _FRAME_END = b"\x1b[?2026$p", b"\x1b[?2026;2$y", b"\x1b[?2026l"
_ESCAPES = re.compile(r"\x1b\[[0-9;?<>=$]*[A-Za-z]")
_ALL_BUT_CURSOR_MOVES = re.compile(r"\x1b\[[0-9;?<>=$]*[A-GI-Za-z]")


def figures_of(module, quick):
    """Run a module that calls `report`, and yield its figures."""
    command = [sys.executable, "-m", module, *(["--quick"] if quick else [])]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        for line in process.stdout:
            yield Figure(**json.loads(line))
    if process.returncode:
        raise SystemExit(f"{module} failed")


def report(module, figures):
    """Print `figures(quick)` from a network namespace, so that no announcement gets out."""
    lan.enter(module)
    lan.sh(f"ip link set dev lo up; ip address add {GATEWAY}/24 dev switch")
    for name in ("COLUMNS", "LINES", "NO_COLOR", "PYTHONUNBUFFERED"):
        os.environ.pop(name, None)
    os.environ |= {
        "PYTHONPYCACHEPREFIX": str(Path(os.environ["STIRFRY_HOME"]) / "bytecode"),
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
        "LC_ALL": "C.UTF-8",
    }
    for figure in figures("--quick" in sys.argv):
        print(json.dumps(vars(figure)), flush=True)


class Loop:
    """One thread waits for every source, so times are comparable. Each source has a `read`."""

    def __init__(self):
        self.selector = selectors.SelectSelector()  # Its timeouts are finer than a millisecond.
        self.chores = []  # Each is called before every wait.

    def step(self, seconds):
        for chore in self.chores:
            chore()
        for key, _ in self.selector.select(min(max(0, seconds), 1)):
            key.data.read()

    def rest(self, seconds):
        until = time.perf_counter() + seconds
        while (left := until - time.perf_counter()) > 0:
            self.step(left)

    def until(self, outcome):
        given_up = time.perf_counter() + TIMEOUT
        while not (result := outcome()):
            if time.perf_counter() > given_up:
                raise TimeoutError(f"waited in vain for {outcome}")
            self.step(1)
        return result


class Screen:
    """Use it in a `with` block, which ends the program."""

    def __init__(self, loop, command, size=(80, 24), env=None):
        self.loop, self.size, self.frames = loop, size, []
        self._master, self._slave = pty.openpty()
        fcntl.ioctl(self._slave, termios.TIOCSWINSZ, struct.pack("HHHH", *size[::-1], 0, 0))
        loop.selector.register(self._master, selectors.EVENT_READ, self)
        self._pending, self._pattern, self.seen = b"", None, None
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self._slave)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(command, env=env, start_new_session=True, **streams)
        self.pid = self.process.pid

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        try:
            for _ in range(TIMEOUT * 100):
                if self.process.poll() is None:
                    self.loop.rest(0.01)
        finally:
            self.process.kill()
            self.loop.selector.unregister(self._master)
            os.close(self._master)
            os.close(self._slave)

    def read(self):
        self._pending += os.read(self._master, 65536)
        now = time.perf_counter()
        if _QUERY in self._pending:
            self._pending = self._pending.replace(_QUERY, b"")
            os.write(self._master, _ANSWER)
        *frames, self._pending = self._pending.split(_FRAME_END)
        for frame in frames:
            self.frames.append((now, frame))
            if self._pattern and re.search(self._pattern, _ESCAPES.sub("", frame.decode())):
                self._pattern, self.seen = None, now

    def pictures(self):
        """When each frame ended, and all that was then on the screen. This is slow."""
        terminal, rows = pyte.Screen(*self.size), [""] * self.size[1]
        stream = pyte.Stream(terminal)
        for ended, frame in self.frames:
            stream.feed(_ALL_BUT_CURSOR_MOVES.sub("", frame.decode()))
            for y in terminal.dirty:
                rows[y] = "".join(terminal.buffer[y][x].data for x in range(terminal.columns))
            terminal.dirty.clear()
            yield ended, "\n".join(rows)

    def expect(self, pattern):
        """From now on, `seen` is when the first frame that draws this text has ended."""
        self._pattern, self.seen = pattern, None

    def wait(self):
        try:
            return self.loop.until(lambda: self.seen)
        except TimeoutError:
            rest = _ESCAPES.sub("", self._pending.decode(errors="replace"))
            text = f"{self.process.args} never drew {self._pattern!r}. Outside a frame: {rest!r}"
            raise TimeoutError(text) from None

    def wait_for(self, pattern):
        self.expect(pattern)
        return self.wait()

    def press(self, key):
        now = time.perf_counter()
        os.write(self._master, key.encode())
        return now

    def answer_ms(self, key, pattern):
        """The time from a key to the end of the first frame that draws this text."""
        self.expect(pattern)
        pressed = self.press(key)
        return (self.wait() - pressed) * 1000
