"""How to play, as it reads at this table."""

from collections.abc import Collection

from stirfry.client.present.blocks import Blocks, Grid, GridRow, Text
from stirfry.client.text.game import card_name, listed
from stirfry.client.text.i18n import _
from stirfry.client.text.rules import RULES, TIPS, VARIANTS, rule_text
from stirfry.protocol.cards import COPIES, Card
from stirfry.protocol.rules import TARGET
from stirfry.protocol.scoring import VALUES


def rules(target: int = TARGET, variants: Collection[str] = ()) -> Blocks:
    blocks: Blocks = ()
    for variant, (name, effect) in VARIANTS.items():
        if variant in variants:
            blocks += Text(_(name), "heading"), Text(_(effect))
    for heading, paragraphs in RULES:
        texts = (Text(rule_text(each, target, variants)) for each in paragraphs)
        blocks += Text(_(heading), "heading"), *texts
    blocks += Text(_("Tips"), "heading"), *(Text(_(tip)) for tip in TIPS)
    credit = _("Stir Fry Eighteen is a game by Marshall Britt. This version is unofficial.")
    return *blocks, _cards(), Text(credit, "quiet")


def bonus_words(card: Card) -> str:
    """What a card is worth beside others."""
    return listed(
        _("{points} with {cards}").format(
            points=points, cards="+".join(card_name(each, short=True) for each in partners)
        )
        for partners, points in VALUES[card].items()
        if partners
    )


def _cards() -> Grid:
    rows = (
        GridRow(
            (f"{card_name(card, True)} ×{COPIES[card]}", str(VALUES[card][()]), bonus_words(card)),
            card,
        )
        for card in Card
    )
    return Grid((_("Cards"), _("Points"), _("With partners")), tuple(rows))
