"""The card table and the rules as translated text, for `?` and `stirfry rules`."""

from stirfry.client.text.game import card_name
from stirfry.client.text.i18n import _
from stirfry.client.text.rules import RULES, TIPS, VARIANTS, rule_text
from stirfry.protocol.cards import COPIES, DRAWS, PROTEINS, Card, Claim
from stirfry.protocol.scoring import VALUES
from stirfry.protocol.view import Settings

COLUMNS = (14, 8, 8, 32, 8)  # Each column's width in cells, with the gap after it.


def card_table() -> list[tuple[str, ...]]:
    """A row of headings, then one for each card."""
    rows: list[tuple[str, ...]] = [
        (_("Card"), _("Copies"), _("Points"), _("Or, in a dish with"), _("Discard"))
    ]
    for card in Card:
        bonuses = ",  ".join(
            " + ".join(card_name(partner, short=True) for partner in partners) + f" {points}"
            for partners, points in VALUES[card].items()
            if partners
        )
        if card is Card.NOODLES:
            bonuses = _("(every dish needs it)")
        draw = _("draw {count}").format(count=DRAWS[Claim(card)]) if card in PROTEINS else ""
        rows.append((card_name(card), str(COPIES[card]), str(VALUES[card][()]), bonuses, draw))
    return rows


def sections(rules: Settings | None = None) -> list[tuple[str, list[str]]]:
    """The rules, tips and variants. Each heading comes with its paragraphs."""
    rules = rules or Settings()
    variants = [
        "- " + _("{name}: {text}").format(name=_(name), text=_(text))
        for name, text in VARIANTS.values()
    ]
    return [
        *(
            (
                _(heading),
                [_listed(rule_text(text, rules.target, rules.variants), texts) for text in texts],
            )
            for heading, texts in RULES
        ),
        (_("Tips"), [f"- {_(tip)}" for tip in TIPS]),
        (_("Variants"), variants),
    ]


def _listed(paragraph: str, among: tuple[str, ...]) -> str:
    return paragraph if len(among) == 1 or hanging(paragraph)[0] else f"- {paragraph}"


def hanging(paragraph: str) -> tuple[str, str]:
    """A paragraph's number or dash, if it has one, and the rest."""
    mark, space, rest = paragraph.partition(" ")
    return (mark + space, rest) if mark == "-" or mark.rstrip(".").isdecimal() else ("", paragraph)
