"""Type every documented key into the real `stirfry join`, on Windows: `kitty.py PORT REPORT`.

Textual's Windows driver asks the terminal for kitty's keyboard mode, and ours turns it off again.
This program starts itself again in a hidden console, and plays a terminal that obeys both.
What arrived, and what the screen then did, goes to the JSON file REPORT.
"""

import ctypes
import json
import msvcrt
import os
import queue
import re
import struct
import subprocess
import sys
import threading
import time
from pathlib import Path

from stirfry.client.cli import main
from stirfry.client.model.keys import Key

WAIT_LIMIT = 60
NUM_LOCK = 128  # A terminal reports it among the modifiers.
TEXT = {"space": " ", "slash": "/", "question_mark": "?", "exclamation_mark": "!"}
CODES = {"escape": "27u", "enter": "13u", "tab": "9u", "pageup": "5~", "pagedown": "6~"}
CODES |= {"up": "1A", "down": "1B", "right": "1C", "left": "1D", "home": "1H", "end": "1F"}
CODES |= {"f1": "1P", "f2": "1Q", "f3": "13~", "f4": "1S", "f5": "15~", "f6": "17~"}
CODES |= {"f7": "18~", "f8": "19~", "f9": "20~"}
PLAIN = {"escape": "\x1b", "enter": "\r", "tab": "\t", "shift+tab": "\x1b[Z"}
PLAIN |= {"f1": "\x1bOP", "f2": "\x1bOQ", "f3": "\x1bOR", "f4": "\x1bOS"}
# What a terminal sends under other layouts: without kitty's mode, and in it.
LAYOUTS = {
    "German AltGr+Q": ("@", "\x1b[113;7u"),
    "Polish AltGr+L": ("ł", "\x1b[108;7u"),
    "Russian Ctrl+T": ("\x14", "\x1b[1077;5u"),
}


def plain_sequence(name):
    if name.startswith("ctrl+"):
        return chr(ord(name[-1]) & 31)
    return PLAIN.get(name) or sequence(name)


def sequence(name, locks=0):
    """What the terminal sends for a key in kitty's mode, where text stays text."""
    modifier, _plus, key = name.rpartition("+")
    if not modifier and key not in CODES:
        return TEXT.get(key, key)
    *number, final = CODES.get(key) or f"{ord(key)}u"
    modifiers = 1 + locks + {"": 0, "shift": 1, "ctrl": 4}[modifier]
    if modifiers > 1:
        return f"\x1b[{''.join(number)};{modifiers}{final}"
    return f"\x1b[{'' if number == ['1'] else ''.join(number)}{final}"


def write_to_console(text):
    key_down = struct.Struct("<HxxiHHHHI")  # An INPUT_RECORD that holds a KEY_EVENT_RECORD.
    records = b"".join(key_down.pack(1, 1, 1, 0, 0, ord(character), 0) for character in text)
    console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.__stdin__.fileno()))
    written = ctypes.byref(ctypes.c_ulong())
    assert ctypes.windll.kernel32.WriteConsoleInputW(console, records, len(text), written)


class Typist:
    def __init__(self, report):
        self.report, self.found = report, {"wrong": {}, "typed": 0, "effects": []}
        self.app, self.arrived, self.only_listens = None, queue.Queue(), True
        self.kitty_mode = False

    def watch_the_app(self):
        """Textual is imported only now, after `main` has set its environment."""
        from textual import events
        from textual.app import App
        from textual.drivers.windows_driver import WindowsDriver

        handle, send = App.on_event, WindowsDriver.write

        def write(driver, data):
            for flags in re.findall(r"\x1b\[[>=](\d+)u", data):
                self.kitty_mode = flags != "0"
            send(driver, data)

        async def on_event(app, event):
            self.app = app
            if isinstance(event, events.Key) and self.only_listens:
                self.arrived.put(event.key)
            else:
                await handle(app, event)

        App.on_event, WindowsDriver.write = on_event, write

    def wait_for(self, screen, condition=lambda screen: True):
        deadline = time.monotonic() + WAIT_LIMIT
        while True:
            top = self.app.screen_stack[-1:] if self.app else []
            if top and type(top[0]).__name__ == screen and top[0].is_mounted and condition(top[0]):
                return
            assert time.monotonic() < deadline, f"{top} is showing, not {screen}"
            time.sleep(0.05)

    def keys_from(self, text):
        write_to_console(text)
        first = self.arrived.get(timeout=WAIT_LIMIT)  # A lone Esc must not run into the tilde.
        write_to_console("~")  # It marks the end.
        return [first, *iter(lambda: self.arrived.get(timeout=WAIT_LIMIT), "tilde")]

    def type_every_key(self):
        self.found["layouts"] = {
            name: self.keys_from(forms[self.kitty_mode]) for name, forms in LAYOUTS.items()
        }
        for name in sorted({"shift+tab", *(name for key in Key for name in key.names)}):
            for text in (plain_sequence(name), sequence(name), sequence(name, NUM_LOCK)):
                keys = self.keys_from(text)
                self.found["typed"] += 1
                if keys != [name]:
                    self.found["wrong"][name] = keys

    def use_some_keys(self):
        self.only_listens = False
        for name, *effect in (
            ("ctrl+t", "LobbyScreen", lambda lobby: lobby._tasted),
            ("f1", "HelpScreen"),
            ("escape", "LobbyScreen"),
            ("ctrl+l", "LobbyScreen", lambda lobby: self.app.theme == "light"),
        ):
            write_to_console(plain_sequence(name))
            self.wait_for(*effect)
            self.found["effects"].append(name)

    def work(self):
        try:
            self.wait_for("LobbyScreen")
            self.found["driver"] = self.app.driver_class.__name__
            self.type_every_key()
            if not self.found["wrong"]:
                self.use_some_keys()
        except Exception as error:
            self.found["error"] = repr(error)
        self.report.write_text(json.dumps(self.found))
        if not self.only_listens:
            write_to_console(plain_sequence("ctrl+q"))
            time.sleep(WAIT_LIMIT)
        os._exit(1)


def join_in_this_console(port, report):
    typist, run = Typist(Path(report)), main.run

    def watched_run(_arguments):
        typist.watch_the_app()
        threading.Thread(target=typist.work, daemon=True).start()
        return run(["join", f"127.0.0.1:{port}", "--name", "Winnie"])

    main.run = watched_run
    main.main()


if __name__ == "__main__":
    if sys.argv[1] == "--in-console":
        join_in_this_console(*sys.argv[2:])
    command = [sys.executable, "-P", __file__, "--in-console", *sys.argv[1:]]
    sys.exit(subprocess.call(command, creationflags=subprocess.CREATE_NO_WINDOW))
