"""The whole table as rows of text: a pure picture of its state."""

from functools import lru_cache

from stirfry.client.text.i18n import _, language
from stirfry.client.ui.ink import Block, Line, block, fit, gap, on, say, wrap
from stirfry.client.ui.table import bands, cards, history, scenes, seats
from stirfry.client.ui.table.layout import SEAT_ROWS, Layout, Look
from stirfry.client.ui.table.state import TableState
from stirfry.protocol.events import Events
from stirfry.protocol.view import View


def paint(state: TableState, layout: Layout, look: Look) -> list[Line]:
    """One line for each row of the terminal, each exactly as wide as it."""
    if not layout.fits or not state.view.players:
        return [gap(layout.columns)] * layout.rows
    rows = [gap(layout.width)] * layout.rows

    def put(top: int, lines: Block) -> None:
        rows[top : top + len(lines)] = lines

    title, stage = scenes.scene(state, layout, look)
    rows[layout.seats : layout.status] = [gap(layout.main)] * (layout.status - layout.seats)
    put(layout.seats, _seats_and_advice(state, layout, look))
    put(layout.title, (bands.title(state, title, layout.main),))
    put(layout.stage, stage)
    if layout.side:
        side = history.side_column(state, layout.side - 1, layout.status - layout.seats)
        put(layout.seats, tuple(rows[y] + gap(1) + row for y, row in enumerate(side, layout.seats)))
    rows[layout.header] = bands.top_bar(state, layout.width)
    rows[layout.status] = bands.status(state, layout.width)
    put(layout.hand, cards.hand(state, layout, look))
    rows[layout.actions] = bands.action_row(state, layout.width)
    rows[layout.note] = bands.note_row(state, layout.width)
    rows[layout.chat] = bands.chat_row(state, layout.width)
    if state.panel:
        panel = layout.panel(state.stage_is_needed)
        rows[panel.y - 1] = rows[layout.status]
        if state.panel == "log":
            put(panel.y, history.log_panel(state, panel.width, panel.height))
        else:
            put(panel.y, block([], panel.width, panel.height))  # The help widget goes here.
    if layout.width < layout.columns:
        before, after = gap(layout.left), gap(layout.columns - layout.width - layout.left)
        return [before + row + after for row in rows]
    return rows


def _seats_and_advice(state: TableState, layout: Layout, look: Look) -> Block:
    """A hint or the coach borrows rows from the seats, and so never covers the stage."""
    press = ""
    if state.hinting and state.hidden:
        advice: tuple[str, ...] = (_("Show your hand to see the hint."),)
    elif state.hinting:
        advice = _hint(state.view, tuple(state.sitting.log), language())
    else:
        why, _break, press = state.coach.partition("\n")
        advice = (why,) if why else ()
    rows = seats.seat_rows(state, layout.main, look)
    if not advice:
        return block(rows, layout.main, SEAT_ROWS, middle=True)
    lines = [line for text in advice for line in wrap(text, layout.main - 4, "bold")]
    if press:
        lines.append(say(press, "shrimp bold"))
    lines = lines[: SEAT_ROWS - 1]
    if len(rows) + len(lines) > SEAT_ROWS:
        rows = (seats.summary(state, layout.main),)
    air = (gap(layout.main),) * (SEAT_ROWS - len(rows) - len(lines))
    edge = gap(1) + say("▌ ", "shrimp")
    return (*rows, *air, *(on(fit(edge + line, layout.main), "card") for line in lines))


@lru_cache(1)
def _hint(view: View, log: Events, _language: str) -> tuple[str, ...]:
    from stirfry.client.text.hints import hint

    return tuple(hint(view, log))
