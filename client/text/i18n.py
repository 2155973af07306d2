"""Every string that a player reads goes through `_` or `ngettext`, when it is shown."""

import gettext
from pathlib import Path

from stirfry.protocol.refusals import N_

__all__ = ["LANGUAGES", "N_", "_", "catalogue", "language", "ngettext", "set_language"]

LANGUAGES = {"en": "English", "zh-TW": "繁體中文"}

_language = "en"
_translations = gettext.NullTranslations()


def catalogue(language: str) -> gettext.NullTranslations:
    folder = Path(__file__).parent / "locale"
    return gettext.translation("stirfry", folder, [language.replace("-", "_")], fallback=True)


def set_language(language: str) -> None:
    global _language, _translations
    _language, _translations = language, catalogue(language)


def language() -> str:
    return _language


def _(text: str) -> str:
    return _translations.gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return _translations.ngettext(one, many, count)
