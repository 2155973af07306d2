"""Measure and wrap text in terminal cells."""

import re
from collections.abc import Sequence
from itertools import zip_longest

# Chinese may break between any two characters, but not before closing or after opening marks.
_WIDE = "\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60"
_WORD = rf"[（「]*(?:[{_WIDE}]|[^ {_WIDE}]+)[，。、；：？！）」]* *"


def cells(text: str) -> int:
    """The width by Rich's measure, which is the one that the screens are drawn with."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # Imported late, so that `--help` starts quickly.

    return cell_len(text)


def graphemes(text: str) -> list[str]:
    """Split text into what readers see as characters. An emoji with joiners is one of them."""
    from rich.cells import split_graphemes

    return [text[start:end] for start, end, _width in split_graphemes(text)[0]]


def pad(text: str, width: int) -> str:
    return text + " " * (width - cells(text))


def columns(rows: Sequence[Sequence[str]], numbers: bool = False) -> list[str]:
    """Lay rows out as a table. With `numbers`, all columns but the first are right-aligned."""
    widths = [max(map(cells, column)) for column in zip_longest(*rows, fillvalue="")]

    def fitted(text: str, column: int) -> str:
        gap = " " * (widths[column] - cells(text))
        return gap + text if numbers and column else text + gap

    return ["  ".join(fitted(text, n) for n, text in enumerate(row)).rstrip() for row in rows]


def wrap(text: str, width: int) -> list[str]:
    """Returns at least one line. A word longer than `width` is broken, so nothing is lost."""
    if cells(text) <= width:
        return [text]
    lines = [""]
    for word in re.findall(_WORD, text):
        for piece in graphemes(word) if cells(word.rstrip()) > width else (word,):
            if lines[-1] and cells(lines[-1] + piece.rstrip()) > width:
                lines.append("")
            lines[-1] += piece
    return [line.rstrip() for line in lines]
