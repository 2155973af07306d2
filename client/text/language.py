"""Which language this player reads, and whether their terminal can show it."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

from stirfry.client.text.i18n import LANGUAGES


def named(text: str) -> str | None:
    """Our language for a locale or a language's name. Any Chinese becomes Traditional Chinese."""
    word = re.split(r"[-_.@ ]", text.strip().casefold())[0]
    if word in ("zh", "chinese", "中文", LANGUAGES["zh-TW"]):
        return "zh-TW"
    return "en" if word in ("en", "english") else None


def detect() -> str:
    """Read the variables as text, so that the locale need not be installed."""
    for wish in os.environ.get("LANGUAGE", "").split(":"):
        if language := named(wish):
            return language
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return named(value) or "en"
    return next(filter(None, map(named, _system_languages())), "en")


def resolve(wanted: str, output: IO[str] | None) -> str:
    """`wanted` is a language or `auto`. If the output cannot show it, English is used."""
    language = detect() if wanted == "auto" else wanted
    return language if can_show(LANGUAGES[language], output) else "en"


def can_show(text: str, output: IO[str] | None) -> bool:
    try:
        text.encode(getattr(output, "encoding", None) or "utf-8")
    except UnicodeError:
        return False
    return True


def _system_languages() -> list[str]:
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(Exception):  # If the file cannot be read, English will do.
            stored = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return [str(name) for name in plistlib.loads(stored)["AppleLanguages"]]
    return []
