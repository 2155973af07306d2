"""What has happened and what was said: beside the stage, and in full in the log."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from stirfry.client.text.game import sentence
from stirfry.client.text.i18n import _, language
from stirfry.client.ui.ink import Block, Line, beside, block, box, fit, gap, say, wrap
from stirfry.client.ui.table.seats import short_name
from stirfry.client.ui.table.state import TableState
from stirfry.protocol import events

_INKS = {
    events.Turn: "muted bold",
    events.Cooked: "gold",
    events.Won: "gold bold",
    events.LastRound: "gold bold",
    events.Tasted: "flame",
    events.Discarded: "text",
    events.Said: "text",
}


def discreet(state: TableState, event: events.Event) -> events.Event:
    """The event as a neighbour may see it, while the hand is hidden."""
    return (
        replace(event, cards=None) if state.hidden and isinstance(event, events.Secret) else event
    )


def happened(state: TableState, cells: int, rows: int, skip: int = 0) -> Block:
    """The game's latest events, less the last `skip`."""
    return _tail(state, islice(reversed(state.sitting.log), skip, None), cells, rows)


def side_column(state: TableState, cells: int, rows: int) -> Block:
    talk_rows = rows // 3
    return (
        *_pane(_("History"), happened(state, cells - 4, rows - talk_rows - 2)),
        *_pane(_("Table talk"), _said(state, cells - 4, talk_rows - 2)),
    )


def log_panel(state: TableState, cells: int, rows: int) -> Block:
    records = _pane(_("On the record"), _records(state, cells - 4)) if rows > 14 else ()
    rows -= len(records) + 2
    talk = cells // 3
    story = happened(state, cells - talk - 4, rows, state.scroll)
    return records + beside(
        _pane(_("This game"), story, _("Up and Down scroll, Esc closes")),
        _pane(_("Table talk"), _said(state, talk - 4, rows)),
    )


def tally(log: Iterable[events.Event]) -> Counter[tuple[int, str]]:
    """Each seat's claims and tastes, from public events alone."""
    counts: Counter[tuple[int, str]] = Counter()
    for event in log:
        if isinstance(event, events.Discarded):
            counts[event.seat, "claims"] += 1
        elif isinstance(event, events.Tasted):
            counts[event.chef, "honest" if event.honest else "caught"] += 1
            counts[event.seat, "tastes"] += 1
            counts[event.seat, "right"] += not event.honest
    return counts


def _records(state: TableState, cells: int) -> Block:
    counts = tally(state.sitting.log)
    counts.update({(seat, "wins"): wins for seat, wins in enumerate(state.sitting.room.wins)})
    columns = {
        "claims": _("Claims"),
        "honest": _("Proved"),
        "caught": _("Caught"),
        "tastes": _("Tastes"),
        "right": _("Right"),
        "wins": _("Wins"),
    }

    def row(name: str, figures: Iterable[str], ink: str) -> Line:
        cells = (fit(say(figure, ink), 9, "right") for figure in figures)
        return sum(cells, fit(say(short_name(name, 20), "bold"), 21))

    rows = [
        row(name, (str(counts[seat, column]) for column in columns), "text")
        for seat, name in enumerate(state.names)
    ]
    return block([row("", columns.values(), "muted"), *rows], cells, len(rows) + 1)


def _said(state: TableState, cells: int, rows: int) -> Block:
    if not state.sitting.talk:
        return block(wrap(_("Press / to chat, or F4-F9 to taunt."), cells, "muted"), cells, rows)
    return _tail(state, reversed(state.sitting.talk), cells, rows)


def _tail(state: TableState, newest_first: Iterable[events.Event], cells: int, rows: int) -> Block:
    lines: Block = ()
    reader = (state.names, state.view.seat, language())
    for event in newest_first:
        if len(lines) >= rows:
            break
        if isinstance(event, events.Drew) and event.why == "deal":
            continue
        told = _told(discreet(state, event), cells, *reader)
        if lines and len(lines) + len(told) > rows:
            break
        lines = told + lines
    return block(lines, cells, rows)


@lru_cache(256)
def _told(
    event: events.Event, cells: int, names: tuple[str, ...], you: int | None, _language: str
) -> Block:
    indent = int(not isinstance(event, events.Turn | events.Said | events.Presence))
    lines = wrap(sentence(event, names, you), cells - indent, _INKS.get(type(event), "muted"))
    return tuple(gap(indent) + line for line in lines)


@lru_cache(8)
def _pane(title: str, inside: Block, footnote: str = "") -> Block:
    padded = tuple(gap(1) + line + gap(1) for line in inside)
    bottom = say(f" {footnote} ", "muted") if footnote else ()
    return box(padded, "line", top=say(f" {title} ", "muted bold"), bottom=bottom, lead=1)
