"""Charts made of block characters. They are drawn as hills, so that they read without colour."""

from bisect import bisect_left
from collections.abc import Sequence

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from stirfry.client.text.cells import cells, pad
from stirfry.client.text.levels import level_name
from stirfry.client.text.names import short_name
from stirfry.client.ui.art import stacked
from stirfry.protocol import history
from stirfry.protocol.messages import Record
from stirfry.protocol.review import LEVEL_COSTS, Chance, Review

_EIGHTHS = " ▁▂▃▄▅▆▇█"
Column = tuple[float | None, str]  # Its height from 0 to 1, or None for a gap, and its colour.


def hills(columns: Sequence[Column], rows: int, ruled: Sequence[int] = ()) -> list[Content]:
    """Draw columns, top row first. A dashed line runs behind them in each row that is `ruled`."""

    def cell(row: int, share: float | None, colour: str) -> tuple[str, str]:
        eighths = 0 if share is None else max(round(share * rows * 8), 1) - 8 * (rows - 1 - row)
        if eighths <= 0:
            return ("╌", "$line") if row in ruled else (" ", "")
        return _EIGHTHS[min(eighths, 8)], colour

    return [Content.assemble(*(cell(row, *column) for column in columns)) for row in range(rows)]


class ScoreChart(Widget):
    def __init__(self, record: Record, colours: Sequence[str]) -> None:
        super().__init__()
        self.record, self.by_seat = record, colours

    def render(self) -> Content:
        return stacked(score_chart(self.record, self.by_seat, *self.size))


def score_chart(record: Record, colours: Sequence[str], width: int, height: int) -> list[Content]:
    steps, names = history.score_history(record), record.names
    top = max(record.target, *map(max, steps))
    label = min(max(map(cells, names)), width // 3) + 1
    digits = len(str(max(record.scores)))
    columns = max(width - label - digits - 3, 0)
    samples = [steps[-(-(x + 1) * len(steps) // columns) - 1] for x in range(columns)]
    share = max(height // len(names), 1)
    tall = share - 1 if share > 3 else share
    lines = []
    for seat in sorted(range(len(names)), key=lambda seat: -record.scores[seat]):
        colour = colours[seat]
        *upper, base = hills([(scores[seat] / top, colour) for scores in samples], tall)
        name = pad(short_name(names[seat], label - 1, names), label), f"bold {colour}"
        score = f" {record.scores[seat]:>{digits}}", "bold"
        star = " ★" if seat in record.winners else "", "$gold"
        lines += [row.pad_left(label) for row in upper]
        lines += [Content.assemble(name, base, score, star), *[Content()] * (share - tall)]
    return lines


class ChanceChart(Widget):
    """The chance to win across a game. Each explained mistake has its number beneath it."""

    chosen = reactive(0)

    def __init__(self, review: Review) -> None:
        super().__init__()
        self.review = review

    def render(self) -> Content:
        chances, width, rows = self.review.chances, self.size.width - 5, self.size.height - 1
        if not chances or width < 9 or rows < 1:
            return Content()
        rows -= 1 - rows % 2  # An odd number of rows has a middle one, for the line at 50%.
        first = chances[0].event
        step = max(chances[-1].event - first, 1) / (width - 1)
        marks: dict[int, int] = {}
        for number, mistake in enumerate(self.review.mistakes):
            x = min(max(round((mistake.event - first) / step), 1), width - 2)
            free = (each for each in range(1, width - 1) if all(abs(each - m) > 2 for m in marks))
            marks[min(free, key=lambda each: abs(each - x), default=x)] = number
        columns = [(_chance_at(chances, first + x * step) / 100, "$gold") for x in range(width)]
        for x, number in marks.items():  # A mistake stands as high as the chance was before it.
            columns[x] = _chance_at(chances, self.review.mistakes[number].event - 1) / 100, "$bad"
        labels = {rows // 2: "50%", rows - 1: "0%", 0: "100%"}
        lines = [
            Content.assemble((f"{labels.get(row, ''):>4} ", "$muted"), line)
            for row, line in enumerate(hills(columns, rows, (0, rows // 2)))
        ]
        foot = Content()
        for x, number in sorted(marks.items()):
            mark = (f" {number + 1} ", "bold $bad reverse" if number == self.chosen else "$bad")
            foot = Content.assemble(foot.truncate(x + 4, pad=True), mark)
        return stacked([*lines, foot])


def _chance_at(chances: Sequence[Chance], event: float) -> float:
    """Return the chance on the straight line between the two nearest points."""
    place = min(bisect_left(chances, event, key=lambda chance: chance.event), len(chances) - 1)
    before, after = chances[max(place - 1, 0)], chances[place]
    along = (event - before.event) / max(after.event - before.event, 1)
    return before.percent + (after.percent - before.percent) * min(max(along, 0), 1)


class CostChart(Widget):
    """A bar for each game's cost per decision, against a line for each level of the bots."""

    costs = reactive[tuple[float | None, ...]](())

    def render(self) -> Content:
        width, rows = self.size
        known = [cost for cost in self.costs if cost is not None]
        worst = max(LEVEL_COSTS.values())
        top = min(max([worst, *known]), 1.5 * worst)  # One bad game must not flatten the rest.
        labels: dict[int, str] = {}
        for level, usual in sorted(LEVEL_COSTS.items(), key=lambda item: item[1]):
            row = min(rows - 1 - int(usual / top * (rows - 0.5)), min(labels, default=rows) - 1)
            labels[row] = f" {usual:.1f} {level_name(level)}"
        room = width - max(map(cells, labels.values()))
        slot = min(max(room // max(len(self.costs), 1), 1), 4)
        columns: list[Column] = []
        for cost in self.costs:
            beaten = sum((cost or 0) < each for each in LEVEL_COSTS.values())
            colour = "$bad" if beaten == 0 else "$gold" if beaten < 3 else "$good"
            bar = None if cost is None else cost / top, colour
            columns += [bar] if slot == 1 else [*[bar] * (slot - 1), (None, "")]
        columns += [(None, "")] * (room - len(columns))
        return stacked(
            [
                Content.assemble(line, (labels.get(row, ""), "$muted"))
                for row, line in enumerate(hills(columns, rows, list(labels)))
            ]
        )
