"""Fit a player's name into a column."""

from collections.abc import Collection, Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from stirfry.client.text.cells import graphemes

ALIKE = 4  # Names that begin with the same so many letters may look alike in a narrow seat.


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


def name_parts(name: str, among: Collection[str]) -> tuple[str, str]:
    """For a screen that cuts names itself: a start that may be cut, and an ending that must stay.

    The ending tells the name from the others that begin alike, and most names need none.
    """
    stem, _space, number = name.rpartition(" ")
    others = [other for other in among if other != name]
    if stem and number.isdecimal() and not any(each.endswith(f" {number}") for each in others):
        return stem, f" {number}"
    alike, least = (ALIKE, ALIKE - 1) if cell_len(name) == len(name) else (ALIKE // 2, 1)
    if not (similar := [each for each in others if each[:alike] == name[:alike]]):
        return name, ""
    own = graphemes(name)
    shared = [_shared(own, graphemes(each)) for each in similar]
    cut = max(alike, min(max(shared), len(own) - least))
    return "".join(own[:cut]), "".join(own[cut:])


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
    shared = max(_shared(own, other) for other in others)
    while shared > 0 and cell_len("".join(own[shared - 1 :])) <= cells // 2:
        shared -= 1
    tail = set_cell_size("".join(own[shared:]), cells // 2).strip()
    return _cut(name, cells - cell_len(tail)) + tail


def _shared(name: Sequence[str], other: Sequence[str]) -> int:
    """With how many characters both begin."""
    return max(n for n in range(len(name) + 1) if other[:n] == name[:n])


def _cut(text: str, cells: int) -> str:
    if cell_len(text) <= cells:
        return text
    return set_cell_size(text, cells - 1).rstrip() + "…" if cells > 0 else ""
