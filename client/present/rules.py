"""How to play, as it reads at this table."""

from collections.abc import Collection

from stirfry.client.present.blocks import Blocks, Grid, GridRow, Spread, Text
from stirfry.client.text.game import card_name, card_names, claim_name, listed
from stirfry.client.text.i18n import _
from stirfry.client.text.rules import RULES, TIPS, VARIANTS, rule_text
from stirfry.protocol.cards import COPIES, DECK, DRAWS, PROTEINS, Card, Claim
from stirfry.protocol.rules import TARGET
from stirfry.protocol.scoring import VALUES, card_points, dish_points

# The worked examples. The dish's last card has a bonus with the one before it.
DISH = Card.NOODLES, Card.GINGER, Card.SHRIMP
SPARE, LIE = Card.SOY, Claim.SHRIMP


def rules(target: int = TARGET, variants: Collection[str] = ()) -> Blocks:
    blocks = (*_the_cards(), *_a_dish(), *_a_bluff())
    for variant, (name, effect) in VARIANTS.items():
        if variant in variants:
            blocks += Text(_(name), "heading"), Text(_(effect))
    for heading, paragraphs in RULES:
        texts = (Text(rule_text(each, target, variants)) for each in paragraphs)
        blocks += Text(_(heading), "heading"), *texts
    blocks += Text(_("Tips"), "heading"), *(Text(_(tip)) for tip in TIPS)
    credit = _("Stir Fry Eighteen is a game by Marshall Britt. This version is unofficial.")
    return *blocks, _cards(), Text(credit, "quiet")


def _the_cards() -> Blocks:
    text = _(
        "The whole deck is {count} cards, of these kinds. There are {noodles} Noodles, but only "
        "one of each protein: {proteins}."
    ).format(count=len(DECK), noodles=COPIES[Card.NOODLES], proteins=card_names(PROTEINS))
    return Text(_("The cards"), "heading"), Spread(tuple(Card)), Text(text)


def _a_dish() -> Blocks:
    *partners, star = DISH
    terms = " + ".join(str(card_points(card, DISH)[0]) for card in DISH)
    text = _(
        "Lay down Noodles and at least two other cards, all different, and add them up: {sum}. "
        "Some cards go well together. {card} is worth {alone} without {partner}, and {points} "
        "beside it."
    ).format(
        sum=f"{terms} = {dish_points(DISH)}".replace(" ", "\N{NO-BREAK SPACE}"),
        card=card_name(star),
        alone=VALUES[star][()],
        partner=card_name(partners[-1]),
        points=card_points(star, DISH)[0],
    )
    return Text(_("Cook a dish to score"), "heading"), Spread(DISH, dish=True), Text(text)


def _a_bluff() -> Blocks:
    fields = {"card": card_name(SPARE), "claim": claim_name(LIE), "count": DRAWS[LIE]}
    told = _("You have no use for your {card}. Discard it face down, and say “{claim}!”")
    believed = _("If nobody doubts you, you draw {count} cards, as a real {claim} would.")
    caught = _("If somebody tastes, it is turned over. It is {card}: you draw no more this turn.")
    true = _("Had it really been {claim}, the taster would have lost their whole hand.")
    return (
        Text(_("Bluff to draw more"), "heading"),
        Spread(face_down=1, caption=told.format_map(fields)),
        Spread(face_down=DRAWS[LIE], caption=believed.format_map(fields)),
        Spread((SPARE,), caption=caught.format_map(fields)),
        Spread((Card(LIE),), caption=true.format_map(fields)),
    )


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
