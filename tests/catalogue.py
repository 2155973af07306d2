"""Bring the translation catalogue up to date with the source: `python -m tests.catalogue`."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
PO = ROOT / "client/text/locale/zh_TW/LC_MESSAGES/stirfry.po"
MO = PO.with_suffix(".mo")


def wanted():
    """Every string that the source marks for translation."""
    template = Catalog()
    for folder in ("protocol", "server", "client"):
        for _file, _line, message, comments, context in extract_from_dir(ROOT / folder):
            template.add(message, auto_comments=comments, context=context)
    return template


def stored():
    with PO.open("rb") as file:
        return read_po(file, locale="zh_TW")


def compiled(catalogue):
    data = io.BytesIO()
    write_mo(data, catalogue)
    return data.getvalue()


def store(catalogue):
    with PO.open("wb") as file:
        write_po(file, catalogue, width=100, sort_output=True, ignore_obsolete=True)
    MO.write_bytes(compiled(stored()))


def updated():
    catalogue = stored()
    catalogue.update(wanted(), no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def untranslated(catalogue):
    return [m.id for m in catalogue if m.id and not (m.string and all(m.string))]


if __name__ == "__main__":
    store(updated())
    for text in untranslated(stored()):
        print("To translate:", text)
