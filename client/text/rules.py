"""The rules and tips, as untranslated data for the terminal and the phone alike."""

from collections.abc import Collection

from stirfry.client.text.i18n import N_, _
from stirfry.protocol.rules import TARGET, Variant

# A section is a heading and its paragraphs.
Section = tuple[str, tuple[str, ...]]

TITLE = N_("Stir Fry Eighteen")
GIST = N_("Cook dishes for points. Bluff to draw more cards. Catch the others lying.")

AIM = N_("Be the first to {target} points.")
DRAW = N_("1. Draw a card, and one more for each bluff that you caught since your last turn.")

RULES: tuple[Section, ...] = (
    (
        N_("The aim"),
        (
            AIM,
            N_(
                "You score by cooking a dish: 3 to 5 different cards, with Noodles among them. "
                "Each card scores the highest figure that fits the dish."
            ),
        ),
    ),
    (
        N_("A turn"),
        (
            DRAW,
            N_(
                "2. If you like, discard face down to draw more: a pair draws 3; one card called "
                "Chicken, Pork or Shrimp draws 2, 3 or 4. You get one pair and one protein a "
                "turn, and you may lie about both."
            ),
            N_("3. If you can and want to, cook one dish. Then draw 1, unless you were caught."),
            N_("4. Keep three cards. All the rest are shuffled back into the deck."),
        ),
    ),
    (
        N_("The taste test"),
        (
            N_(
                "After a discard, everyone else has a few seconds to taste it, which says "
                '"that is a lie". Only the quickest counts. You need a card or 5 points to taste.'
            ),
            N_(
                "It was a lie: the taster draws an extra card next turn. The liar loses the "
                "discard and draws nothing more this turn, but may still cook."
            ),
            N_(
                "It was true: the taster loses their whole hand, or 5 points if it is empty. "
                "The discarder draws as claimed."
            ),
            N_("Nobody tastes: the discarder draws, and the cards stay secret."),
        ),
    ),
    (
        N_("Small print"),
        (
            N_("Two Noodles are a pair. Pork called Shrimp is a lie. Proteins may share a dish."),
            N_(
                "Discards return to the deck only when the turn ends, so the deck can run out. "
                "You draw what is there, and are owed nothing."
            ),
        ),
    ),
)

# What a variant puts in the place of a paragraph.
CHANGES: dict[str, dict[Variant, str]] = {
    AIM: {
        Variant.BULLSEYE: N_("Be the first to score exactly {target} points."),
        Variant.CLOSE_THE_KITCHEN: N_(
            "Have the top score after the last round, which begins when someone reaches {target}."
        ),
    },
    DRAW: {
        Variant.EMPTY_PANTRY: N_(
            "1. Draw a card if you hold none, and one for each bluff that you caught since your "
            "last turn."
        )
    },
}

# These are facts, not orders: what is best depends on the race, which only the coach can weigh.
TIPS: tuple[str, ...] = (
    N_("Every dish needs Noodles, so a hand without one has to draw it first."),
    N_("Cooking ends your turn and uses up cards. A true discard before it draws more at no risk."),
    N_("There is one of each protein. If you hold the Shrimp, anyone who claims it is lying."),
    N_("For the same reason, the safest lie names a protein that is in your own hand."),
    N_("A wrong taste costs your whole hand, so the better your hand, the more a guess risks."),
    N_("It is a race: near the end, the chance to finish this turn counts for more than points."),
)

# Each variant's name and what it changes.
VARIANTS: dict[Variant, tuple[str, str]] = {
    Variant.MASTER_CHEF: (N_("Master chef"), N_("A long game, to 300 points.")),
    Variant.CLOSE_THE_KITCHEN: (
        N_("Close the kitchen"),
        N_("At the target, everyone else gets one more turn. The top score wins."),
    ),
    Variant.BULLSEYE: (
        N_("Bullseye"),
        N_("Hit the target exactly. A dish that goes over, or ends 1-3 short, scores 0."),
    ),
    Variant.EMPTY_PANTRY: (
        N_("Empty pantry"),
        N_("No free card at the start of a turn, unless your hand is empty."),
    ),
}


def rule_text(text: str, target: int = TARGET, variants: Collection[str] = ()) -> str:
    """A paragraph of RULES, translated, as it reads at a table with this target and variants."""
    changed = (new for variant, new in CHANGES.get(text, {}).items() if variant in variants)
    return _(next(changed, text)).format(target=target)
