"""The coach's review of a finished game: the figures, and each mistake with its case."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from stirfry.client.present.blocks import (
    Action,
    Actions,
    Blocks,
    Box,
    Buttons,
    Chart,
    Curve,
    Grid,
    GridRow,
    Meter,
    Side,
    Sides,
    Spread,
    Text,
)
from stirfry.client.present.situation import Situation, played
from stirfry.client.present.study import Study
from stirfry.client.text import review as words
from stirfry.client.text.game import one_line
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.names import short_name
from stirfry.protocol.cards import Cards
from stirfry.protocol.messages import Record
from stirfry.protocol.page import AskCoach, Errand
from stirfry.protocol.review import Mistake, Review
from stirfry.protocol.view import View

Namer = Callable[[str], str]  # It gives a name as it goes into a sentence.
MOST_POINTS = 100  # On one curve of a chart.
WAITING = N_("The coach is going over your game…")
FAIR = N_("The coach judges by what you could know at the time.")
_BUTTONS: dict[Errand, tuple[str, str]] = {
    "retry": (N_("Try it again"), N_("Go back to the table, and look for a better move.")),
    "show": (N_("Show the answer"), N_("See the better move, and why it is better.")),
    "prove": (N_("Prove it"), N_("Bots play on after each move, many times. It takes 10 s.")),
    "cancel": (N_("Cancel"), N_("Stop playing the moves out.")),
}


def review(now: Situation, record: Record) -> Blocks:
    if not played(record):
        return ()
    blocks: Blocks = (Text(_(WAITING), "quiet"),)
    if record.game in now.studies:
        study = now.studies[record.game]
        blocks = _folded(study, now.verbatim) if study else ()
    return (Box("coach", _("Review"), blocks, stands_out=True),) if blocks else ()


def _folded(study: Study, name: Namer) -> Blocks:
    """The headline, with the rest folded beneath it."""
    found = study.review
    figures = Text(balance(found), "strong"), *_chances(found), *ledger(found)
    return (
        Text(headline(found, name), "strong"),
        *(replace(each, folds=True) for each in mistakes(study, name)),
        Box("review", _("Was it me, or the cards?"), figures, folds=True),
        *(Text(text, "quiet") for text in (*caveats(found), _(FAIR))),
    )


def headline(found: Review, name: Namer) -> str:
    names = words.names_in(named(found.mistakes[0].view, name)) if found.mistakes else ()
    return words.sentence(found.headline, names)


def balance(found: Review) -> str:
    return words.sentence(found.balance, ())


def caveats(found: Review) -> list[str]:
    return words.sentences(found.caveats, ())


def ledger(found: Review) -> Blocks:
    """The figures that add up to the result, and what a newcomer needs in order to read them."""
    if not (rows := words.ledger(found)):
        return ()
    head = _("What moved your chance"), _("In all")
    notes = (Text(text, "quiet") for text in words.ledger_notes(found))
    return Grid(head, tuple(map(GridRow, rows)), sums=True), *notes


def mistakes(study: Study, name: Namer) -> tuple[Box, ...]:
    numbered = enumerate(study.review.mistakes, 1)
    return tuple(_mistake(study, number, each, name) for number, each in numbered)


def _mistake(study: Study, number: int, mistake: Mistake, name: Namer) -> Box:
    """The better move stays covered until the reader has tried to find it, or asks for it."""
    case = words.case(replace(mistake, view=named(mistake.view, name)))
    if mistake.event not in study.answered:
        played, best = case.sides
        covered = best._replace(move=_("Can you find it?"), cards=())
        case = case._replace(sides=[played, covered], why=[], proof=[])
    proof: Blocks = ()
    if total := study.proving.get(mistake.event):
        case = case._replace(proof=[])
        proof = (Meter(words.playing_out(total), round(total.progress)),)
    elif study.turned_away == mistake.event:
        proof = (Text(_("The coach is busy with other proofs. Try again in 10 s."), "problem"),)
    heading = case.heading
    if not mistake.withdrawn:
        text = _("{when}: it cost {cost}%")
        heading = text.format(when=heading, cost=words.figure(mistake.cost))
    shown = laid_out(case, mistake.hand, best=None if mistake.withdrawn else 1)
    blocks = *shown, *proof, Buttons(_actions(study, mistake))
    return Box(f"mistake-{number}", f"{number}. {heading}", blocks)


def laid_out(case: words.Case, hand: Cards, best: int | None) -> Blocks:
    """The position, the moves side by side, and the reason. `best` is a place among the sides."""
    sides = (
        Side(each.label, each.move, each.chance, round(each.percent), each.cards, place == best)
        for place, each in enumerate(case.sides)
    )
    return (
        Text(one_line(*case.situation)),
        Spread(hand) if hand else Text(_("You hold no cards."), "quiet"),
        Sides(tuple(sides)),
        *([Text(one_line(*case.why))] if case.why else ()),
        *([Text(one_line(*case.proof), "strong")] if case.proof else ()),
    )


def _actions(study: Study, mistake: Mistake) -> Actions:
    errands: Sequence[Errand] = "retry", "prove"
    if mistake.event in study.proving:
        errands = ("cancel",)
    elif mistake.event not in study.answered:
        errands = "retry", "show"
    elif mistake.withdrawn:
        errands = ()
    elif mistake.played_out and mistake.played_out.finding(mistake.cost) != "unsettled":
        errands = ("retry",)
    return tuple(
        Action(
            f"{errand} {mistake.event}",
            _(_BUTTONS[errand][0]),
            (AskCoach(errand, study.game, mistake.event),),
            about=_(_BUTTONS[errand][1]),
            main=errand == "retry" and mistake.event not in study.answered,
            closes=errand == "retry",
        )
        for errand in errands
    )


def named(view: View, name: Namer) -> View:
    """The view with each name as it goes into a sentence. Its players may have left long ago."""
    names = words.names_in(view)
    players = (replace(each, name=name(short_name(each.name, 12, names))) for each in view.players)
    return replace(view, players=tuple(players))


def _chances(found: Review) -> Blocks:
    if len(found.chances) < 2:
        return ()
    first, last = found.chances[0], found.chances[-1]

    def point(event: int) -> tuple[int, int]:
        place = bisect_left(found.chances, event, key=lambda chance: chance.event)
        chance = found.chances[min(place, len(found.chances) - 1)]
        across = 100 * (chance.event - first.event) // max(1, last.event - first.event)
        return across, round(chance.percent)

    some = found.chances[:: -(len(found.chances) // MOST_POINTS + 1)][::-1]
    curve = Curve(sum((point(each.event) for each in some), ()), 0, filled=True)
    pins = tuple(point(mistake.event) for mistake in found.mistakes)
    label = _("Your chance to win")
    return Text(label, "heading"), Chart(label, ("100%", "50%", "0%"), (curve,), pins)
