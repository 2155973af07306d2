"""`stirfry review`"""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from stirfry.client.text.i18n import N_, _

if TYPE_CHECKING:
    from stirfry.protocol.coaching import Coaching
    from stirfry.protocol.messages import Record
    from stirfry.protocol.review import Review

JSON_VERSION = 1


@click.command(
    "review",
    short_help=N_("Review a finished game: your mistakes, and your luck."),
    help=N_(
        "Review your last game, or FILE: your costliest decisions, and your play against your "
        "luck. Costs and luck are in percentage points of your chance to win."
    ),
)
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help=N_("Print every decision as JSON."))
@click.option(
    "--play-out",
    is_flag=True,
    help=N_("Test each mistake shown, by playing both moves out. Takes up to 10 s for each."),
)
def command(file: Path | None, as_json: bool, play_out: bool) -> None:
    from stirfry.client.store import records
    from stirfry.protocol.history import for_review
    from stirfry.server.coach.review import review

    file = file or records.latest()
    record = for_review(records.load(file))
    if record.seat is None:
        text = _(
            "{path} is a watcher's record, so it has no decisions to review: "
            "choose a game that you played, or use `stirfry replay`."
        )
        raise click.ClickException(text.format(path=file))
    found = review(record)
    if play_out:
        found = _played_out(found, record)
    click.echo(_as_json(found) if as_json else "\n".join(_as_text(found, record)))


def coaching() -> "Coaching":
    """The coach, for a screen. It is imported on first use, so that the screens start quickly."""
    from stirfry.server.coach import coaching

    return coaching


def _played_out(review: "Review", record: "Record") -> "Review":
    from stirfry.protocol.coaching import finish
    from stirfry.server.coach.playout import play_out
    from stirfry.server.coach.replay import position

    for number, mistake in enumerate(review.mistakes, 1):
        label = _("Playing out mistake {number} of {count}")
        label = label.format(number=number, count=len(review.mistakes))
        at = finish(position(record, mistake.event))
        with click.progressbar(
            length=100, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as bar:
            for total in filter(None, play_out(at, mistake.played.move, mistake.best.move)):
                bar.update(int(total.progress) - bar.pos)
        review = review.with_play_out(mistake.event, total)
    return review


def _as_json(review: "Review") -> str:
    from msgspec import to_builtins

    totals = {each.event: each for each in review.mistakes}
    decisions = []
    for decision in review.decisions:
        names = "event", "cost", "chance", "mistake", "played", "best"
        fields = {name: getattr(decision, name) for name in names}
        if (mistake := totals.get(decision.event)) and (it := mistake.played_out):
            fields["played_out"] = {"games": it.games, "played": it.played, "best": it.best}
            if mistake.withdrawn:
                fields["withdrawn"] = mistake.best.move
        decisions.append(fields)
    figures = {name: getattr(review, name) for name in ("seat", "start", "cost", "luck", "rivals")}
    caveats = [line.kind for line in review.caveats]
    rest = {"decisions": decisions, "chances": review.chances, "caveats": caveats}
    return json.dumps(to_builtins({"version": JSON_VERSION} | figures | rest), indent=2)


def _as_text(review: "Review", record: "Record") -> Iterator[str]:
    from stirfry.client.text.cells import cells, pad
    from stirfry.client.text.game import card_names
    from stirfry.client.text.review import case, ledger, ledger_notes, sentences
    from stirfry.protocol.events import Turn, Won

    def columns(rows: Sequence[tuple[str, str]]) -> Iterator[str]:
        width = max((cells(label) for label, _text in rows), default=0)
        return (f"  {pad(label, width)}  {text}" for label, text in rows)

    yield from sentences((review.headline, review.balance), record.names)
    yield from columns([(label, f"{figure:>5}") for label, figure in ledger(review)])
    yield from ledger_notes(review)
    by_turn = {c.event: c for c in review.chances if isinstance(record.events[c.event], Turn | Won)}
    if chances := [f"{chance.percent:.0f}%" for chance in by_turn.values()]:
        yield _("Chance to win, turn by turn: {chances}").format(chances=" ".join(chances))
    for mistake in review.mistakes:
        words = case(mistake)
        yield from ("", words.heading, *(f"  {text}" for text in words.situation))
        if mistake.hand:
            yield "  " + _("Your hand: {cards}").format(cards=card_names(mistake.hand))
        yield from columns([(it.label, f"{it.chance:>10}  {it.move}") for it in words.sides])
        yield from (f"  {text}" for text in (*words.why, *words.proof))
    if review.caveats:
        yield ""
        yield from sentences(review.caveats, record.names)
