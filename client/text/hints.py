"""A hint, in words. The table is plain data, so that the phone's page can be given it too."""

from stirfry.client.text.game import card_names, claim_name
from stirfry.client.text.i18n import N_, _
from stirfry.protocol.hints import Advice

HINTS = {
    "odds": N_("A random hand of {size} holds {claim} {percent}% of the time."),
    "lie": N_("From the cards that you have seen, it cannot be {claim}: it is a lie."),
    "record": N_("Their claims tasted in this game: {true} true, {false} false."),
    "stands": N_("If the claim stands: a dish {percent}% of the time, {points} points on average."),
    "keep": N_("Best for your next turn: keep {cards}."),
    "next_turn": N_(
        "Next turn, before discards: a dish {percent}% of the time, {points} points on average."
    ),
    "dish": N_("Best dish: {cards}, for {points}."),
    "no_dish": N_("No dish scores yet. A dish is noodles and two to four other ingredients."),
    "discard": N_("Discard {cards}: a dish {percent}% of the time, {points} points on average."),
    "bluff": N_("Bluff with {cards} as {claim}: {points} points on average if untasted."),
}


def advice_line(line: Advice) -> str:
    return _(HINTS[line.kind]).format(
        cards=card_names(line.cards),
        claim=line.claim and claim_name(line.claim),
        percent=line.percent,
        points=f"{line.points:.{0 if line.kind == 'dish' else 1}f}",
        size=line.size,
        true=line.honest,
        false=line.lies,
    )
