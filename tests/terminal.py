"""A real program in a pseudo-terminal, read as a person would read it. Unix only."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import threading
import time
from contextlib import suppress

import pyte

WAIT_LIMIT = 60  # Seconds
KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "space": " ",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
}
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=][0-9;]*[a-z]|\x1b\[\?[0-9;]*\$p")
_PARTIAL = re.compile(rb"\x1b(\[[0-9;?<>=$]*)?\Z")
_MODE = re.compile(rb"\x1b\[\?([0-9;]+)([hl])")
# Opening the terminal in a new session makes it the controlling one, so that Ctrl+C can signal.
_LAUNCH = ["sh", "-c", ': <>"$0"; exec "$@"']


class Terminal:
    """Use it in a `with` block, which ends the program.

    A thread reads all the while, so the program never blocks on its output. `chunks` holds each
    read with its `time.perf_counter()`; the slow part, drawing, waits until `text` is asked for.
    """

    def __init__(self, command, *, env=None, columns=80, rows=24):
        self._master, self._slave = pty.openpty()
        fcntl.ioctl(self._slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self._settings = termios.tcgetattr(self._master)
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self._drawn, self._held = 0, b""
        self._news = threading.Event()
        self.chunks = []
        env = {**(env or os.environ), "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        for size in ("COLUMNS", "LINES"):
            env.pop(size, None)
        self.process = subprocess.Popen(
            [*_LAUNCH, os.ttyname(self._slave), *command],
            env=env,
            start_new_session=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self._slave),
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        while True:
            ended = self.process.poll() is not None
            if select.select([self._master], [], [], 0.05)[0]:
                try:
                    data = os.read(self._master, 65536)
                except OSError:
                    return
                self.chunks.append((time.perf_counter(), data))
                self._news.set()
            elif ended:
                return

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.process.kill()
        self.process.wait()
        self._reader.join()
        os.close(self._master)
        os.close(self._slave)

    @property
    def output(self):
        return b"".join(data for _when, data in self.chunks)

    @property
    def text(self):
        fresh = self.chunks[self._drawn :]
        self._drawn += len(fresh)
        data = self._held + b"".join(data for _when, data in fresh)
        end = partial.start() if (partial := _PARTIAL.search(data[-32:])) else 32
        cut = min(len(data), max(0, len(data) - 32) + end)
        self._held = data[cut:]
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data[:cut]))
        screen = self._screen  # Its own `display` trips over half of a wide character.
        return "\n".join(
            "".join(screen.buffer[y][x].data for x in range(screen.columns)).rstrip()
            for y in range(screen.lines)
        )

    def press(self, *keys):
        """Each is a name from KEYS, `ctrl+` and a letter, or text to type."""
        for key in keys:
            code = chr(ord(key[-1]) & 31) if key.startswith("ctrl+") else KEYS.get(key, key)
            os.write(self._master, code.encode())

    def wait_for(self, pattern, limit=WAIT_LIMIT):
        """The match, once the screen shows this regular expression."""
        deadline = time.monotonic() + limit
        while True:
            self._news.clear()
            if match := re.search(pattern, text := self.text, re.MULTILINE):
                return match
            assert time.monotonic() < deadline, f"never saw {pattern!r} in:\n{text}"
            self._news.wait(0.05)

    def wait_for_exit(self):
        try:
            status = self.process.wait(WAIT_LIMIT)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"it is still running:\n{self.text}") from None
        self._reader.join()
        return status

    def assert_left_clean(self):
        """Echo and line editing are back, the cursor shows, and every special mode is off."""
        assert termios.tcgetattr(self._master) == self._settings
        modes = {}
        for numbers, switch in _MODE.findall(self.output):
            modes.update(dict.fromkeys(map(int, numbers.split(b";")), switch == b"h"))
        usual = {7, 25}  # Wrapping, and the cursor.
        assert {mode for mode, on in modes.items() if on != (mode in usual)} == set()
        assert b"Traceback" not in self.output
