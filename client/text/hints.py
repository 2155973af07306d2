"""Hints, and the tips of a first game, in words. Both name only moves that the coach rated."""

from stirfry.client.text.game import card_names, claim_name
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.moves import kind_of, move_label
from stirfry.protocol.hints import Advice
from stirfry.protocol.messages import Hint
from stirfry.protocol.review import Choice, Rated
from stirfry.protocol.view import Phase, View

MOST_LINES = 3
HINTS = {
    "odds": N_("A random hand of {size} holds {claim} {percent}% of the time."),
    "lie": N_("From the cards that you have seen, it cannot be {claim}: it is a lie."),
    "record": N_("Their claims tasted in this game: {true} true, {false} false."),
    "stands": N_("If the claim stands: a dish {percent}% of the time, {points} points on average."),
    "next_turn": N_(
        "Next turn, before discards: a dish {percent}% of the time, {points} points on average."
    ),
    "dish": N_("Your hand makes a dish of {points}: {cards}."),
    "no_dish": N_("No dish scores yet. A dish is noodles and two to four other ingredients."),
}
# For each tip: its words if it can name a good move, and if it cannot.
TIPS = {
    "dish": (
        N_("You have a dish! {move}. That ends your turn."),
        N_("You have a dish. Cooking ends your turn, so any discard comes first."),
    ),
    "discard": (N_("A true discard draws new cards at no risk. {move}."), ""),
    "lie": (
        N_("You may lie! {move}: you draw more cards, unless you are caught."),
        N_("A discard draws more cards, and may be a lie. A liar who is caught draws nothing."),
    ),
    "keep": (
        N_("Only three cards stay for your next turn. {move}."),
        N_("Only three cards stay for your next turn. Every dish needs Noodles."),
    ),
    "taste": (
        N_("To taste is to call it a lie. Wrong, and you lose your hand. This time: {move}."),
        N_("To taste is to call it a lie. Right, and you earn a card. Wrong, you lose your hand."),
    ),
}
_TIP_FOR = {"cook": "dish", "protein": "discard", "pair": "discard", "keep": "keep"}
_TIP_FOR |= {"false_protein": "lie", "false_pair": "lie", "challenge": "taste", "pass": "taste"}


def hint_lines(hint: Hint, view: View) -> list[tuple[str, Choice | None]]:
    """The hint for this view, each line with any move that it names. The best move comes first."""
    moves = hint.moves[: 1 if view.window else MOST_LINES]
    lines: list[tuple[str, Choice | None]] = [
        (_rated_line(each, each is moves[0], view), each.move) for each in moves
    ]
    if view.window or not moves:
        lines += ((advice_line(each), None) for each in hint.advice if each.kind in HINTS)
    return lines[:MOST_LINES]


def _rated_line(rated: Rated, best: bool, view: View) -> str:
    if best:
        text = _("Best, {percent}% to win: {move}")
    elif rated.mistake:
        text = _("Worse, {percent}%: {move}")
    else:
        text = _("Close, {percent}%: {move}")
    percent = rated.percent if rated.percent in (0, 100) else min(max(rated.percent, 1), 99)
    return text.format(percent=round(percent), move=move_label(rated.move, view))


def tips(view: View, hint: Hint | None) -> dict[str, str]:
    """The tips that suit the decision which is due, by their ids, the most useful first.

    `hint` is the host's for this view, or None at a table without hints. A tip names a move only
    if a review would not call it a mistake.
    """
    found: dict[str, str] = {}
    for rated in hint.moves if hint else ():
        if (tip := _TIP_FOR.get(kind_of(rated.move))) and not rated.mistake:
            found.setdefault(tip, _(TIPS[tip][0]).format(move=move_label(rated.move, view)))
    acting = view.phase is Phase.ACT
    suited = {
        "taste": view.phase is Phase.TASTE,
        "keep": view.phase is Phase.PUT_BACK and not view.turns_left,
        "dish": acting and view.best_dish(),
        "lie": acting and view.hand and view.deck and not (view.caught or "protein" in view.used),
    }
    return found | {tip: _(TIPS[tip][1]) for tip in suited if suited[tip] and tip not in found}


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
