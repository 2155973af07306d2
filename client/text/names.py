"""Fit a player's name into a column."""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size

from stirfry.client.text.cells import graphemes


def short_name(name: str, cells: int, among: Iterable[str] = ()) -> str:
    """A name cut to fit, so that it differs from each name `among` them when that is cut too.

    Names that would look the same lose their middle in place of their end: `Wolfg…stein` and
    `Wolfg…smith`. If that does not tell them apart either, they are numbered.
    """
    short = _cut_end(name, cells)
    alike = sorted({name, *(other for other in among if _cut_end(other, cells) == short)})
    if len(alike) == 1:
        return short
    cut = [_cut_middle(each, cells, alike) for each in alike]
    if len(set(cut)) == len(cut):
        return cut[alike.index(name)]
    number = str(alike.index(name) + 1)
    return _cut(name, cells - len(number)) + number


def centred(name: str, cells: int) -> str:
    spare = max(cells - cell_len(name), 0)
    return " " * (spare // 2) + name + " " * (spare - spare // 2)


def _cut_end(name: str, cells: int) -> str:
    """The number that the host adds to a second `Ann` is always kept."""
    stem, _space, number = name.rpartition(" ")
    if stem and number.isdecimal() and len(number) < 3:
        return f"{_cut(stem, cells - len(number) - 1)} {number}"
    return _cut(name, cells)


def _cut_middle(name: str, cells: int, alike: list[str]) -> str:
    """Half of the cells show where the name first differs from the one that is most like it."""
    if cell_len(name) <= cells:
        return name
    own, others = graphemes(name), [graphemes(other) for other in alike if other != name]
    shared = max(n for n in range(len(own) + 1) for other in others if other[:n] == own[:n])
    while shared > 0 and cell_len("".join(own[shared - 1 :])) <= cells // 2:
        shared -= 1
    tail = set_cell_size("".join(own[shared:]), cells // 2).strip()
    return _cut(name, cells - cell_len(tail)) + tail


def _cut(text: str, cells: int) -> str:
    if cell_len(text) <= cells:
        return text
    return set_cell_size(text, cells - 1).rstrip() + "…" if cells > 0 else ""
