"""The player's preferences, kept in a file of `key = value` lines that people may edit."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path

from stirfry.client.store.folders import config_folder
from stirfry.client.text import language
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import _
from stirfry.protocol.text import clean, clean_name

VERSION = 2
# These two are spelt out because importing the protocol would slow down every command's start.
BOT_LEVELS = ("easy", "normal", "sharp", "hard")
BOT_COUNTS = range(1, 5)
RECENT_HOSTS = 5
THEMES = ("dark", "light")
_YES = ("on", "yes", "true", "1", "y", "開", "是")
_NO = ("off", "no", "false", "0", "n", "關", "否")
_QUOTES = ('""', "''", "“”", "‘’", "「」")
_COMMENT = re.compile(r"(?<!\s)\s+(?:[#;＃；]|//)")
# "Mei #1" is a name. No name holds a tab or two spaces together, so those set its comment apart.
_COMMENT_AFTER_NAME = re.compile(rf"(?=\s\s|\t){_COMMENT.pattern}")


@dataclass
class Preferences:
    name: str = ""
    language: str = "auto"
    theme: str = "dark"
    sound: bool = True
    motion: bool = True
    ascii_only: bool = False
    recent_hosts: list[str] = field(default_factory=list)
    bot_level: str = "normal"  # This and `bots` are what "Play the bots" deals.
    bots: int = 2

    def visit(self, host: str) -> None:
        others = (other for other in self.recent_hosts if other != host)
        self.recent_hosts = [host, *others][:RECENT_HOSTS]


_KEYS = tuple(setting.name for setting in fields(Preferences))


def path() -> Path:
    return config_folder() / "settings.txt"


def default_name(prefs: Preferences) -> str:
    """Return the remembered name, or else the player's login name."""
    import getpass

    try:
        return prefs.name or clean_name(getpass.getuser()) or _("Chef")
    except (OSError, KeyError, ImportError):
        return _("Chef")


def load() -> Preferences:
    """Read the settings file. Raises Failure, naming the line that is wrong."""
    return _parse(_read())


def save(prefs: Preferences) -> None:
    """Write the settings, keeping the file's comments.

    Raises Failure rather than overwrite a file that it cannot understand.
    """
    lines = _read()
    if _is_newer(lines):
        text = _("{path} is from a newer stirfry, so this change lasts only until you quit.")
        raise Failure(text.format(path=path()))
    _parse(lines)
    wanted = {"version": str(VERSION)} | {key: _written(getattr(prefs, key)) for key in _KEYS}
    keys = set()
    for number, (key, _value, comment) in enumerate(map(_split, lines)):
        if key in wanted:
            keys.add(key)
            lines[number] = f"{key} = {wanted[key]}".rstrip() + comment
    lines += [f"{key} = {value}" for key, value in wanted.items() if key not in keys]
    target = path().resolve()  # If the file is a symbolic link, write to what it points at.
    draft = target.with_suffix(f".{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text("".join(f"{line.rstrip()}\n" for line in lines), encoding="utf-8")
        draft.replace(target)
    except OSError as error:
        text = _("{path} cannot be written ({why}), so this change lasts only until you quit.")
        raise Failure(text.format(path=path(), why=error.strerror)) from None


def _read() -> list[str]:
    try:
        data = path().read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        text = _("{path} cannot be read ({why}): fix that, or delete it.")
        raise Failure(text.format(path=path(), why=error.strerror)) from None
    try:
        text = data.decode(json.detect_encoding(data))  # An editor may save UTF-8, -16 or -32.
    except UnicodeDecodeError as error:
        number = data[: error.start].count(b"\n") + 1
        raise _fault(number, _("save the file as UTF-8")) from None
    return text.replace("\ufeff", "").rstrip("\x1a").splitlines()


def _split(line: str) -> tuple[str, str | None, str]:
    """Return a line's key, its value, and any comment after that with the space before it.

    A blank line, a comment or a `[section]` has an empty key.
    """
    key, *rest = re.split("[=:＝：]", line, maxsplit=1)
    key = re.sub(r"[\s-]+", "_", _plain(key))
    if key.startswith(("#", ";", "//", "[")):
        return "", None, ""
    if not rest:
        return key, None, ""
    comment = (_COMMENT_AFTER_NAME if key == "name" else _COMMENT).search(rest[0])
    end = comment.start() if comment else len(rest[0])
    return key, rest[0][:end].strip(), rest[0][end:]


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] + text[-1] in _QUOTES else text


def _plain(text: str) -> str:
    return _unquoted(unicodedata.normalize("NFKC", text).strip()).strip().casefold()


def _word(value: str) -> str:
    return _plain(value).rstrip(".")


def _is_newer(lines: list[str]) -> bool:
    versions = (_word(value or "") for key, value, _rest in map(_split, lines) if key == "version")
    return any(number.isdecimal() and float(number) > VERSION for number in versions)


def _parse(lines: list[str]) -> Preferences:
    prefs, newer = Preferences(), _is_newer(lines)
    for number, line in enumerate(lines, 1):
        key, value, _comment = _split(line)
        if not key and value is None:
            continue
        try:
            if value is None:
                raise ValueError(_("write it as `setting = value`, or start it with #"))
            _set(prefs, key, value)
        except ValueError as error:
            if not newer:  # A later release may know more settings and values.
                raise _fault(number, str(error)) from None
    return prefs


def _set(prefs: Preferences, key: str, value: str) -> None:
    word = _word(value)
    if key not in (*_KEYS, "version"):
        text = _("there is no setting {key!r}, only {keys}")
        raise ValueError(text.format(key=clean(key, 30), keys=", ".join(_KEYS)))
    if key == "name":
        prefs.name = clean_name(unicodedata.normalize("NFC", _unquoted(value)))
    elif not word:
        return
    elif key == "version":
        _choose(key, word, range(1, VERSION + 1))
    elif key == "recent_hosts":
        prefs.recent_hosts = re.findall(r"[^\s,;、'\"]+", clean(word))[:RECENT_HOSTS]
    elif key == "language":
        prefs.language = _choose(key, language.named(word) or word, ("auto", "en", "zh-TW"))
    elif key == "theme":
        prefs.theme = _choose(key, word, THEMES)
    elif key == "bot_level":
        prefs.bot_level = _choose(key, word, BOT_LEVELS)
    elif key == "bots":
        prefs.bots = int(_choose(key, word, BOT_COUNTS))
    else:
        word = "on" if word in _YES else "off" if word in _NO else word
        setattr(prefs, key, _choose(key, word, ("on", "off")) == "on")


def _choose(key: str, word: str, allowed: Iterable[object]) -> str:
    choices = list(map(str, allowed))
    if word not in choices:
        text = _("{key} can be {choices}, but not {value!r}")
        raise ValueError(text.format(key=key, choices=" / ".join(choices), value=clean(word, 30)))
    return word


def _written(value: str | int | list[str]) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, list):
        return ", ".join(value)
    return value if _unquoted(value) == value else f'"{value}"'


def _fault(number: int, remedy: str) -> Failure:
    text = _("Line {number} of {path} needs a change: {remedy}.")
    return Failure(text.format(number=number, path=path(), remedy=remedy))
