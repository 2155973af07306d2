"""Every string that a player reads goes through `_` or `ngettext`, when it is shown."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from stirfry.protocol.refusals import N_

__all__ = ["LANGUAGES", "N_", "_", "catalogue", "language", "ngettext", "set_language", "speaking"]

LANGUAGES = {"en": "English", "zh-TW": "繁體中文"}

_own = "en"  # The language of whoever runs this program.
_readers: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    folder = Path(__file__).parent / "locale"
    return gettext.translation("stirfry", folder, [language.replace("-", "_")], fallback=True)


def set_language(language: str) -> None:
    global _own
    _own = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word things for another reader. Other tasks and threads keep their own language."""
    before = _readers.set(language)
    try:
        yield
    finally:
        _readers.reset(before)


def language() -> str:
    return _readers.get() or _own


def _(text: str) -> str:
    return catalogue(_readers.get() or _own).gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue(language()).ngettext(one, many, count)
