"""The coach's review, in words. The table is plain data, so that the pages can be given it too."""

from collections.abc import Iterable, Sequence

from stirfry.client.text.game import card_names, claim_name
from stirfry.client.text.i18n import N_, _
from stirfry.protocol.review import Line

REVIEW = {
    # The headline
    "clean": N_("No real mistake in this game."),
    "unjudged": N_("None of your decisions in this game could be judged."),
    "one_mistake": N_("One mistake, in turn {turn}. It took {number}% off your chance."),
    "mistakes": N_(
        "{other} mistakes. The costliest, in turn {turn}, took {number}% off your chance."
    ),
    # Play against luck. `good` and `bad` give the sign of the luck.
    "unweighed": N_("There is too little here to weigh your play against your luck."),
    "won_good": N_("You earned this win. Play -{number}%, luck +{other}%."),
    "won_bad": N_("You earned this win. Play -{number}%, luck -{other}%."),
    "won_lucky_good": N_("Luck helped you win. Play -{number}%, luck +{other}%."),
    "won_despite_good": N_("You won, with room to improve. Play -{number}%, luck +{other}%."),
    "won_despite_bad": N_("You won, with room to improve. Play -{number}%, luck -{other}%."),
    "lost_play_good": N_("It was more your play than the cards. Play -{number}%, luck +{other}%."),
    "lost_play_bad": N_("It was more your play than the cards. Play -{number}%, luck -{other}%."),
    "lost_luck_bad": N_("It was more bad luck than your play. Play -{number}%, luck -{other}%."),
    "lost_neither_good": N_("Mostly, a rival just did better. Play -{number}%, luck +{other}%."),
    "lost_neither_bad": N_("Mostly, a rival just did better. Play -{number}%, luck -{other}%."),
    # A mistake, and what the player did
    "heading": N_("Turn {turn}: -{number}% chance to win"),
    "cooked": N_("You cooked for {number}."),
    "ended": N_("You ended your turn without cooking."),
    "discarded": N_("You discarded {cards}."),
    "discarded_pair": N_("You discarded two {cards}."),
    "bluffed": N_("You bluffed with {cards} as {claim}."),
    "kept": N_("You kept {cards}."),
    "tasted": N_("You tasted {name}'s claim of {claim}."),
    "passed": N_("You let {name}'s claim of {claim} pass."),
    # What was better, and why
    "pair_more": N_(
        "Discarding your two {cards} first draws {number}, and makes about {other} on average."
    ),
    "pair_spare": N_(
        "Discarding your two {cards} first still makes about {other} on average, "
        "and leaves you more cards for next turn."
    ),
    "pair_first": N_(
        "Discarding your two {cards} first was better: you see {number} new cards "
        "before you give up any others."
    ),
    "pair_swap": N_("Discarding your two {cards} first draws {number} new cards, at no risk."),
    "pair_safe": N_(
        "Discarding your two {cards} honestly draws {number}, and no taste can hurt you."
    ),
    "protein_more": N_(
        "Discarding your {cards} first draws {number}, and makes about {other} on average."
    ),
    "protein_spare": N_(
        "Discarding your {cards} first still makes about {other} on average, and "
        "leaves you more cards for next turn."
    ),
    "protein_first": N_(
        "Discarding your {cards} first was better: you see {number} new cards "
        "before you give up any others."
    ),
    "protein_swap": N_("Discarding your {cards} first draws {number} new cards, at no risk."),
    "protein_safe": N_(
        "Discarding your {cards} honestly draws {number}, and no taste can hurt you."
    ),
    "bluff": N_(
        "Bluffing with {cards} as {claim} draws {number}, and gets through about "
        "{other} times in 10."
    ),
    "bluff_vouched": N_(
        "You held the only {claim}, so nobody could be sure of a lie: calling "
        "{cards} {claim} draws {number}."
    ),
    "cook_wins": N_("Cooking {cards} would have won the game on the spot."),
    "cook": N_("Cooking {cards} scores more: a sure {number}."),
    "cook_sure": N_("Cooking {cards} was a sure {number}, which was worth more than the draw."),
    "cook_safe": N_(
        "Cooking {cards} was a sure {number}, and such a bluff is caught about {other} times in 10."
    ),
    "cook_less": N_("Cooking {cards}, for {number}, leaves you better cards for next turn."),
    "cook_aim": N_(
        "That left exactly {number} to score, which few dishes make. Cooking "
        "{cards} leaves an easier target."
    ),
    "end_aim": N_(
        "That left exactly {number} to score, which few dishes make. Not cooking "
        "keeps an easier target."
    ),
    "end_saves": N_(
        "Not cooking was better: it keeps three cards to build a bigger dish on next turn."
    ),
    "end_keeps": N_(
        "Ending the turn was better: the cards that you gave up were worth more than the draw."
    ),
    "end_safe": N_(
        "Ending the turn keeps your cards, and such a bluff is caught about {other} times in 10."
    ),
    "keep": N_("Keeping {cards} gives you better dishes to aim for next turn."),
    "keep_protein": N_(
        "Keeping {cards} was better: a protein scores most in a dish, or swaps for new cards."
    ),
    "keep_noodles": N_("Keeping {cards} was better: every dish needs Noodles."),
    "keep_pair": N_("Keeping {cards} was better: a true pair draws three cards at no risk."),
    "pass_hand": N_(
        "Passing was better: such a claim is true about {number} times in 10, and "
        "then you lose your hand."
    ),
    "pass_fine": N_(
        "Passing was better: such a claim is true about {number} times in 10, and "
        "then you lose 5 points."
    ),
    "taste": N_(
        "Tasting was better: such a claim is a lie about {number} times in 10, and "
        "you had more to gain than to lose."
    ),
    "taste_sure": N_(
        "You had seen the only {claim}, so it was a lie, and tasting it could not fail."
    ),
    # What could not be judged
    "unmarked": N_(
        "This record does not say whether a bot ever played for you, so every move counts as yours."
    ),
    "not_own": N_("Moves that a bot, the timer or another player made for you are left out."),
    "new_host": N_(
        "This game changed host, so only decisions for which the record has your "
        "whole hand are judged."
    ),
    "rough": N_("With an empty pantry, the coach's figures are only rough."),
    "cut_short": N_("This record is cut short, so only the start of the game is reviewed."),
    "damaged": N_(
        "This record holds something that cannot have happened, so the review stops there."
    ),
    # The turning point, which is public
    "turning_dish": N_(
        "Turning point: in turn {turn}, {name}'s dish took their chance from {number}% to {other}%."
    ),
    "turning_caught": N_(
        "Turning point: a bluff caught in turn {turn} took {name}'s chance from "
        "{number}% to {other}%."
    ),
    "turning_wrong_taste": N_(
        "Turning point: a wrong taste in turn {turn} took {name}'s chance from "
        "{number}% to {other}%."
    ),
    "turning_slip": N_(
        "Turning point: turn {turn} took {name}'s chance from {number}% to {other}%."
    ),
    "turning_last_round": N_(
        "Turning point: the closing turns took {name}'s chance from {number}% to {other}%."
    ),
}


def sentence(line: Line, names: Sequence[str]) -> str:
    """The line in the player's language, or "" if it comes from a later release."""
    if line.kind not in REVIEW:
        return ""
    return _(REVIEW[line.kind]).format(
        cards=card_names(line.cards),
        claim=claim_name(line.claim) if line.claim else "",
        name=names[line.seat] if line.seat is not None and line.seat < len(names) else "",
        turn=line.turn,
        number=line.number,
        other=line.other,
    )


def sentences(lines: Iterable[Line], names: Sequence[str]) -> list[str]:
    return [text for line in lines if (text := sentence(line, names))]
