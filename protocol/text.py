"""Make what people type safe to show: it stays text, on one line."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

NAME_LENGTH = 20
CHAT_LENGTH = 300

# Controls, line and paragraph separators, bidirectional controls, and lone surrogates.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
# Characters that draw nothing, or a blank. Joiners and variation selectors shape their neighbours.
_BLANK = re.compile(
    "[\xad\u034f\u115f\u1160\u17b4\u17b5\u180e\u200b\u2060-\u206f\u2800\u3164\ufeff\uffa0"
    "\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a]"
)
_SELECTORS = re.compile("[\u180b-\u180f\ufe00-\ufe0f\U000e0000-\U000e0fff]")
# Cyrillic and Greek letters, and the Latin ones that they pass for.
_LOOK_ALIKES = str.maketrans(
    "АВЕКМНОРСТУХІЈЅаеорсухіјѕһԁΑΒΕΖΗΙΚΜΝΟΡΤΥΧον", "ABEKMHOPCTYXIJSaeopcyxijshdABEZHIKMNOPTYXov"
)


def clean(text: str, length: int = CHAT_LENGTH) -> str:
    return _UNSAFE.sub("", text).strip()[:length].rstrip()


def clean_name(text: str) -> str:
    """The name as a table would show it, or "" if nothing of it would be visible."""
    words = clean(_BLANK.sub("", text)).split()
    name = clean(unicodedata.normalize("NFC", " ".join(words)), NAME_LENGTH)
    visible = any(unicodedata.category(char) not in ("Cf", "Mn", "Me", "Zs") for char in name)
    return name if visible else ""


@lru_cache(maxsize=1024)
def look_of(name: str) -> str:
    """The same for two names that a reader could not tell apart, or only by letter case."""
    plain = unicodedata.normalize("NFKD", _SELECTORS.sub("", _BLANK.sub("", name)))
    seen = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    return " ".join(seen.translate(_LOOK_ALIKES).casefold().split())


def unique_name(name: str, taken: Collection[str]) -> str:
    """Number a name that looks like one in use."""
    looks = set(map(look_of, taken))
    candidate, number = name, 1
    while look_of(candidate) in looks:
        number += 1
        suffix = f" {number}"
        candidate = name[: NAME_LENGTH - len(suffix)].rstrip() + suffix
    return candidate
