"""The coach's review, in words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stirfry.client.text.game import card_names, claim_name, listed
from stirfry.client.text.i18n import N_, _, ngettext
from stirfry.client.text.moves import cards_of, move_label, move_subject
from stirfry.client.text.reasons import REASONS
from stirfry.protocol.cards import Cards
from stirfry.protocol.review import Line, Mistake, PlayedOut, Rated, Review
from stirfry.protocol.rules import Variant
from stirfry.protocol.view import View

ORDINALS = {1: N_("{n}st"), 2: N_("{n}nd"), 3: N_("{n}rd"), 0: N_("{n}th")}
REVIEW = REASONS | {
    # The headline
    "clean": N_("No real mistake in this game."),
    "unjudged": N_("None of your decisions in this game could be judged."),
    "one_mistake": N_("One mistake, in {when}. It took {number}% off your chance to win."),
    "mistakes": N_(
        "{other} mistakes. The costliest, in {when}, took {number}% off your chance to win."
    ),
    # Which did most: the player, the cards or the others
    "unweighed": N_("There is too little here to weigh your play against your luck."),
    "won_well_cards": N_("You gave little away, and the cards did the rest."),
    "won_well_rivals": N_("You gave little away, and the others' play did the rest."),
    "won_fairly_cards": N_("Some close calls cost you, but the cards made up for them."),
    "won_fairly_rivals": N_("Some close calls cost you, but the others' play made up for them."),
    "won_despite_cards": N_("You won all the same, thanks mostly to the cards."),
    "won_despite_rivals": N_("You won all the same, thanks mostly to how the others played."),
    "lost_play": N_("Your choices cost you more than the cards did."),
    "lost_close_calls": N_("No one move lost it, but several close calls added up."),
    "lost_cards": N_("The cards did most to lose you this game."),
    "lost_rivals": N_("The others' play did most to lose you this game."),
    # When a mistake was made. A replay counts everyone's turns.
    "your_turn": N_("Your {nth} turn"),
    "their_turn": N_("{name}'s {nth} turn"),
    "heading": N_("Turn {turn}: -{number}% chance to win"),
    # What could not be judged
    "unmarked": N_(
        "This record does not say whether a bot ever played for you, so every move counts as yours."
    ),
    "not_own": N_("Moves that a bot, the timer or another player made for you are left out."),
    "new_host": N_(
        "This game changed host, so only decisions for which the record has your "
        "whole hand are judged."
    ),
    "hidden_deck": N_(
        "This record does not show every hidden card, so your luck is an estimate, and the "
        "others' draws count as their play."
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
FINDINGS = {
    "holds": N_("The advice holds."),
    "leans": N_("That favours the advice, though it is too close to be sure."),
    "fails": N_("The advice does not hold. The coach withdraws it, and it costs you nothing."),
    "unsettled": N_("Those are too few games to tell. Try again when the computer is less busy."),
}


class Side(NamedTuple):
    """One of two moves that stand side by side."""

    label: str  # Such as "You played".
    move: str
    cards: Cards
    chance: str  # Such as "41% to win".
    percent: float


class Case(NamedTuple):
    """All the words for a mistake, or for an answer in practice."""

    heading: str
    situation: list[str]  # The scores, then any open claim. The hand is drawn as cards.
    sides: list[Side]
    why: list[str]
    proof: list[str]  # Empty until it has been played out.


def case(mistake: Mistake) -> Case:
    view, names = mistake.view, names_in(mistake.view)
    heading, advised = sentence(mistake.heading, names), _("Better")
    why = sentences(mistake.lines, names)
    if mistake.withdrawn:
        heading, advised, why = _("{when}: withdrawn").format(when=heading), _("Not better"), []
    sides = [side(_("You played"), mistake.played, view), side(advised, mistake.best, view)]
    if mistake.withdrawn and (total := mistake.played_out):  # The chances have been disproved.
        sides = [_tested(sides[0], total.played, total), _tested(sides[1], total.best, total)]
    proof = played_out(mistake.played_out, mistake.cost) if mistake.played_out else []
    return Case(heading, situation(view), sides, why, proof)


def side(label: str, rated: Rated, view: View) -> Side:
    chance = _("{percent}% to win").format(percent=figure(rated.percent))
    move = rated.move
    return Side(label, move_label(move, view), cards_of(move, view), chance, rated.percent)


def _tested(side: Side, wins: int, total: PlayedOut) -> Side:
    chance = _("won {wins} of {games}").format(wins=wins, games=total.games)
    return side._replace(chance=chance, percent=100 * wins / total.games)


def situation(view: View) -> list[str]:
    """What a player needs to know of a position, besides their hand."""
    assert view.me is not None
    others = (each for seat, each in enumerate(view.players) if seat != view.seat)
    scores = [_("You {score}").format(score=view.me.score)]
    scores += (f"{each.name} {each.score}" for each in sorted(others, key=lambda p: -p.score))
    text = _("{scores}. Last round.") if view.turns_left else _("{scores}. Playing to {target}.")
    if Variant.BULLSEYE in view.variants:
        text = _("{scores}. Playing to exactly {target}.")
    lines = [text.format(scores=listed(scores), target=view.target)]
    if view.window and view.active is not None:
        name, claim = view.players[view.active].name, claim_name(view.window.claim)
        lines.append(_("{name} claims {claim}.").format(name=name, claim=claim))
    elif view.caught:
        lines.append(_("You have been caught, so you draw no more this turn."))
    return lines


def ledger(review: Review) -> list[tuple[str, str]]:
    """Rows of a label and a figure, which add up to the last. Empty if nothing was weighed."""
    if review.balance.kind == "unweighed":
        return []
    start, cost, luck, rivals = review.whole_figures()
    return [
        (_("Your chance before the deal"), f"{start}%"),
        (_("Your choices"), _signed(-cost)),
        (_("The luck of the cards"), _signed(luck)),
        (_("The others' play"), _signed(rivals)),
        (_("You won") if review.won else _("You lost"), f"{100 * review.won}%"),
    ]


def ledger_notes(review: Review) -> list[str]:
    """What a newcomer needs in order to square the ledger with the list of mistakes."""
    if not ledger(review):
        return []
    start, cost, *_rest = review.whole_figures()
    shown = [each for each in review.mistakes if not each.withdrawn]
    listed_cost, notes = round(sum(each.cost for each in shown)), []
    if shown and cost > listed_cost:
        text = ngettext(
            "Of the {cost} that your choices cost, {shown} is the mistake shown here.",
            "Of the {cost} that your choices cost, {shown} are the mistakes shown here.",
            len(shown),
        )
        notes.append(text.format(cost=f"{cost}%", shown=f"{listed_cost}%"))
    if cost > start:
        notes.append(
            _("You can lose more than you began with: the game kept giving you new chances.")
        )
    return notes


def playing_out(total: PlayedOut) -> str:
    """For a play-out that is under way. `total.progress` fills a bar."""
    text = _("Playing both moves out: {games} games each so far…")
    return text.format(games=total.games)


def played_out(total: PlayedOut, cost: float) -> list[str]:
    text = _("In {games} games each way, your move won {played} and the coach's won {best}.")
    lines = [text.format(games=total.games, played=total.played, best=total.best)]
    if total.target:
        lines.append(_("To save time, they were played to {target}.").format(target=total.target))
    return [*lines, _(FINDINGS[total.finding(cost)])]


def names_in(view: View) -> list[str]:
    return [player.name for player in view.players]


def figure(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")


def _signed(percent: int) -> str:
    return f"{percent:+}%" if percent else "0%"


def _times(count: float) -> str:
    return ngettext("{count} time", "{count} times", round(count)).format(count=figure(count))


def sentence(line: Line, names: Sequence[str]) -> str:
    """The line in the player's language, or "" if it comes from a later release."""
    if line.kind not in REVIEW:
        return ""
    name = names[line.seat] if line.seat is not None and line.seat < len(names) else ""
    last = 0 if line.turn % 100 in (11, 12, 13) else line.turn % 10
    nth = _(ORDINALS.get(last, ORDINALS[0])).format(n=line.turn)
    when = _("your {nth} turn") if line.seat is None else _("{name}'s {nth} turn")
    return _(REVIEW[line.kind]).format(
        cards=card_names(line.cards),
        claim=claim_name(line.claim) if line.claim else "",
        move=move_subject(line.move) if line.move else "",
        name=name,
        turn=line.turn,
        nth=nth,
        when=when.format(name=name, nth=nth),
        number=figure(line.number),
        other=figure(line.other),
        turns=f"{line.number:.1f}",
        other_turns=f"{line.other:.1f}",
        number_times=_times(line.number),
        other_times=_times(line.other),
    )


def sentences(lines: Iterable[Line], names: Sequence[str]) -> list[str]:
    return [text for line in lines if (text := sentence(line, names))]
