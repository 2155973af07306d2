"""Make what people type safe to show: it stays text, on one line."""

import re
import unicodedata
from collections.abc import Collection

NAME_LENGTH = 20
CHAT_LENGTH = 300

# Controls, line and paragraph separators, bidirectional controls, and lone surrogates.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def clean(text: str, length: int = CHAT_LENGTH) -> str:
    return _UNSAFE.sub("", text).strip()[:length].rstrip()


def clean_name(text: str) -> str:
    """The name as a table would show it, or "" if nothing of it would be visible."""
    name = clean(text, NAME_LENGTH)
    visible = any(unicodedata.category(char) not in ("Cf", "Mn", "Me", "Zs") for char in name)
    return name if visible else ""


def unique_name(name: str, taken: Collection[str]) -> str:
    """Number a name that is in use already, in any letter case."""
    folded = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in folded:
        number += 1
        suffix = f" {number}"
        candidate = name[: NAME_LENGTH - len(suffix)].rstrip() + suffix
    return candidate
