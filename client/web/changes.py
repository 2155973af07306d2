"""Keeps what a page is sent small. `page/changes.js` undoes both steps."""

from msgspec import Struct

MOST_WORDS = 3000


def changes(old: object, new: object) -> object:
    """A map of the fields or places that differ, or else the new value whole.

    A list's map has its length under "#". A whole value that is a map either has a `type`, or
    takes the place of nothing.
    """
    if isinstance(new, Struct) and type(old) is type(new):
        return {
            name: changes(was, value)
            for name in new.__struct_fields__
            if (was := getattr(old, name)) != (value := getattr(new, name))
        }
    if type(new) is tuple and type(old) is tuple and old and new and isinstance(new[0], Struct):
        pairs = enumerate(zip((*old, *[None] * len(new)), new, strict=False))
        return {"#": len(new)} | {
            str(n): changes(was, now) for n, (was, now) in pairs if was != now
        }
    return new


class Vocabulary:
    """The strings that one page has been sent. Most sentences come again and again.

    A string is sent once, and is then known by its place `n`: as the number -1 - n if it is a
    value, and as the character with the code `n` if it is a key. So a scene has no negative number.
    """

    def __init__(self) -> None:
        self._places: dict[str, int] = {}
        self._new: list[str] = []

    def shorten(self, value: object) -> tuple[list[str], object]:
        """The strings to add, and this value of plain maps and lists in its short form."""
        self._new = []
        return self._new, self._short(value)

    def _short(self, value: object) -> object:
        places = self._places
        if type(value) is str:
            if value in places:
                return ~places[value]
            return ~self._add(value) if len(places) < MOST_WORDS else value
        if type(value) is dict:
            return {
                chr(places[key] if key in places else self._add(key)): self._short(item)
                for key, item in value.items()
            }
        if type(value) is list or type(value) is tuple:
            return [self._short(item) for item in value]
        return value

    def _add(self, word: str) -> int:
        self._new.append(word)
        return self._places.setdefault(word, len(self._places))
