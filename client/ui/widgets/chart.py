"""How the scores grew: a hill for each player, so that it reads without colour too."""

from textual.content import Content
from textual.widget import Widget

from stirfry.client.text.cells import cells, pad
from stirfry.client.text.names import short_name
from stirfry.client.ui.theme import SEAT_COLOURS
from stirfry.protocol import history
from stirfry.protocol.messages import Record

_EIGHTHS = " ▁▂▃▄▅▆▇█"


class ScoreChart(Widget):
    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record = record

    def render(self) -> Content:
        return Content("\n").join(score_chart(self.record, *self.size))


def score_chart(record: Record, width: int, height: int) -> list[Content]:
    steps = history.score_history(record)
    top = max(record.target, *map(max, steps))
    label = min(max(map(cells, record.names)), width // 3) + 1
    digits = len(str(max(record.scores)))
    columns = max(width - label - digits - 3, 0)
    samples = [steps[-(-(x + 1) * len(steps) // columns) - 1] for x in range(columns)]
    share = max(height // len(record.names), 1)
    tall = share - (share > 3)
    lines = []
    for seat in sorted(range(len(record.names)), key=lambda seat: -record.scores[seat]):
        colour = f"${SEAT_COLOURS[seat]}"
        levels = [max(round(scores[seat] / top * tall * 8), 1) for scores in samples]
        *upper, base = (
            Content.styled("".join(_EIGHTHS[min(max(n - 8 * row, 0), 8)] for n in levels), colour)
            for row in reversed(range(tall))
        )
        name = pad(short_name(record.names[seat], label - 1), label), f"bold {colour}"
        score = f" {record.scores[seat]:>{digits}}", "bold"
        star = " ★" if seat in record.winners else "", "$gold"
        lines += [row.pad_left(label) for row in upper]
        lines += [Content.assemble(name, base, score, star), *[Content()] * (share - tall)]
    return lines
