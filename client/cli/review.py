"""`stirfry review`"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from stirfry.client.text.i18n import N_, _

if TYPE_CHECKING:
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
def command(file: Path | None, as_json: bool) -> None:
    from stirfry.client.store import records
    from stirfry.protocol.history import for_review

    file = file or records.latest()
    record = for_review(records.load(file))
    if record.seat is None:
        text = _(
            "{path} is a watcher's record, so it has no decisions to review: "
            "choose a game that you played, or use `stirfry replay`."
        )
        raise click.ClickException(text.format(path=file))
    found = review_of(record)
    click.echo(_as_json(found) if as_json else "\n".join(_as_text(found, record)))


def review_of(record: "Record") -> "Review":
    """Review a record. The coach is imported on first use, so that the screens start quickly."""
    from stirfry.server.coach.review import review

    return review(record)


def _as_json(review: "Review") -> str:
    from msgspec import to_builtins

    fields = {
        name: getattr(review, name) for name in ("seat", "cost", "luck", "decisions", "chances")
    }
    caveats = [line.kind for line in review.caveats]
    return json.dumps(
        {"version": JSON_VERSION, **to_builtins(fields), "caveats": caveats}, indent=2
    )


def _as_text(review: "Review", record: "Record") -> Iterator[str]:
    from stirfry.client.text.game import card_names
    from stirfry.client.text.review import sentence, sentences
    from stirfry.protocol.events import Turn, Won

    names = record.names
    by_turn = {c.event: c for c in review.chances if isinstance(record.events[c.event], Turn | Won)}
    yield from sentences((review.headline, review.balance), names)
    if chances := [f"{chance.percent:.0f}%" for chance in by_turn.values()]:
        yield _("Chance to win, turn by turn: {chances}").format(chances=" ".join(chances))
    for mistake in review.mistakes:
        yield ""
        yield sentence(mistake.heading, names)
        if mistake.hand:
            yield "  " + _("Your hand: {cards}").format(cards=card_names(mistake.hand))
        yield from ("  " + text for text in sentences(mistake.lines, names))
    if review.caveats:
        yield ""
        yield from sentences(review.caveats, names)
