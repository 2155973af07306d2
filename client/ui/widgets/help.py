"""The help's three pages: the card table, the rules and the keys."""

from collections.abc import Sequence

from textual.content import Content

from stirfry.client.text import guide
from stirfry.client.text.cells import cells, pad
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.rules import GIST
from stirfry.client.ui.widgets.controls import Paragraph
from stirfry.protocol.cards import Card
from stirfry.protocol.view import Settings

TABS = (N_("Cards"), N_("Rules"), N_("Keys"))


def page(number: int, keys: Sequence[tuple[str, str]], rules: Settings) -> list[Paragraph]:
    """The text under one of the `TABS`. `keys` are translated."""
    if number == 0:
        return _cards()
    return _rules(rules) if number == 1 else _keys(keys)


def _keys(keys: Sequence[tuple[str, str]]) -> list[Paragraph]:
    column = max(cells(key) for key, _meaning in keys) + 2
    return [
        Paragraph(meaning, head=Content.styled(pad(key, column), "bold $gold"))
        for key, meaning in keys
    ]


def _cards() -> list[Paragraph]:
    headings, *rows = guide.card_table()
    table = [Content.styled("".join(map(pad, headings, guide.COLUMNS)), "$muted")]
    for card, row in zip(Card, rows, strict=True):
        styles = (f"bold ${card}", "$muted", "bold", "", "$gold")
        table.append(Content.assemble(*zip(map(pad, row, guide.COLUMNS), styles, strict=True)))
    return [
        *(Paragraph("", head=row) for row in table),
        Paragraph(""),
        Paragraph(_("A dish is 3 to 5 different cards. A bonus replaces the card's plain points.")),
        Paragraph(_("Any two cards, called a pair, draw 3. Any one card can be called a protein.")),
        Paragraph(""),
        Paragraph(_(GIST), "$gold"),
    ]


def _rules(rules: Settings) -> list[Paragraph]:
    lines = []
    for heading, paragraphs in guide.sections(rules):
        lines += [Paragraph(""), Paragraph(heading, "bold $gold")]
        for mark, text in map(guide.hanging, paragraphs):
            lines.append(Paragraph(text, head=Content.styled(mark, "$flame")))
    return lines[1:]
