"""Fit a player's name into a column."""

from rich.cells import cell_len, set_cell_size


def short_name(name: str, cells: int) -> str:
    """A name cut to fit, that keeps the number which tells twins apart."""
    stem, _space, number = name.rpartition(" ")
    if stem and number.isdecimal() and len(number) < 3:
        return f"{_cut(stem, cells - len(number) - 1)} {number}"
    return _cut(name, cells)


def centred(name: str, cells: int) -> str:
    spare = max(cells - cell_len(name), 0)
    return " " * (spare // 2) + name + " " * (spare - spare // 2)


def _cut(text: str, cells: int) -> str:
    if cell_len(text) <= cells:
        return text
    return set_cell_size(text, cells - 1).rstrip() + "…" if cells > 0 else ""
