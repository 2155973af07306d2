"""How the scores grew: a hill for each player, so that it reads without colour too."""

from stirfry.client.model import review
from stirfry.client.ui import ink
from stirfry.client.ui.ink import Line, gap, say
from stirfry.client.ui.seats import SEAT_INKS, short_name
from stirfry.protocol.messages import Record

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def score_chart(record: Record, cells: int, rows: int) -> list[Line]:
    history = review.score_history(record)
    top = max(record.target, *map(max, history))
    label = min(max(ink.width(say(name)) for name in record.names), cells // 4) + 1
    figure = len(str(max(record.scores))) + 3
    columns = cells - label - figure
    samples = [history[-(-(x + 1) * len(history) // columns) - 1] for x in range(columns)]
    share = max(rows // len(record.names), 1)
    tall = share - (share > 3)
    lines: list[Line] = []
    for seat in sorted(range(len(record.names)), key=lambda seat: -record.scores[seat]):
        colour = SEAT_INKS[seat]
        levels = [max(round(scores[seat] / top * tall * 8), 1) for scores in samples]
        for row in reversed(range(tall)):
            hill = "".join(_EIGHTHS[min(max(level - 8 * row, 0), 8)] for level in levels)
            name = say(short_name(record.names[seat], label - 1), f"{colour} bold")
            score = say(f" {record.scores[seat]:>{figure - 3}}", "text bold")
            score += say(" ★", "gold") if seat in record.winners else ()
            head, tail = (gap(label), ()) if row else (ink.fit(name, label), score)
            lines.append(head + say(hill, colour) + tail)
        lines += [()] * (share - tall)
    return lines
