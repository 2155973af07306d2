"""A move that the coach talks about, in words."""

from stirfry.client.text.game import card_names
from stirfry.client.text.i18n import N_, _
from stirfry.protocol.cards import Cards, without
from stirfry.protocol.review import Choice
from stirfry.protocol.rules import scored
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import View

# Each kind of move as a label, and as the subject of a sentence.
MOVES = {
    "cook": (N_("Cook {cards} for {points}"), N_("Cooking {cards}")),
    "end_turn": (N_("End the turn without cooking"), N_("Ending the turn")),
    "protein": (N_("Discard your {cards}"), N_("Discarding your {cards} first")),
    "pair": (N_("Discard your pair of {cards}"), N_("Discarding your pair of {cards} first")),
    "false_protein": (N_("Bluff with {cards} as {claim}"), N_("Bluffing with {cards} as {claim}")),
    "false_pair": (N_("Bluff with {cards} as a pair"), N_("Bluffing with {cards} as a pair")),
    "keep": (N_("Keep {cards}"), N_("Keeping {cards}")),
    "challenge": (N_("Taste it"), N_("Tasting")),
    "pass": (N_("Let it pass"), N_("Passing")),
}


def kind_of(move: Choice) -> str:
    """The move's key in MOVES."""
    if move.type == "discard_protein":
        return "protein" if move.card == move.claim else "false_protein"
    if move.type == "discard_pair":
        return "pair" if len(set(move.cards)) == 1 else "false_pair"
    return "keep" if move.type == "put_back" else move.type


def cards_of(move: Choice, view: View) -> Cards:
    """The cards to show beside the move: those that it plays or, in putting back, keeps."""
    if move.type == "put_back":
        return without(view.hand, move.cards)
    return (move.card,) if move.card else move.cards


def move_label(move: Choice, view: View) -> str:
    points = 0
    if move.type == "cook" and view.me:
        points = scored(dish_points(move.cards), view.me.score, view.target, view.variants)
    return _worded(MOVES[kind_of(move)][0], move, cards_of(move, view), points)


def move_subject(move: Choice) -> str:
    """For a line of the coach's, which names the cards that are kept and not those put back."""
    return _worded(MOVES[kind_of(move)][1], move, (move.card,) if move.card else move.cards, 0)


def _worded(template: str, move: Choice, cards: Cards, points: int) -> str:
    names = card_names(cards[:1] if kind_of(move) == "pair" else cards)
    claim = card_names((move.claim,)) if move.claim else ""
    return _(template).format(cards=names, claim=claim, points=points)
