"""The coach's review, in words. The table is plain data, so that the pages can be given it too."""

from collections.abc import Iterable, Sequence

from stirfry.client.text.game import card_names, claim_name
from stirfry.client.text.i18n import N_, _
from stirfry.protocol.review import Line

REVIEW = {
    "clean": N_("No real mistake in this game."),
    "heading": N_("Turn {turn}: a {number}% chance to win, where you could have had {other}%"),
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
