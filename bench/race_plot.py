"""The race's results as an SVG: one panel with the credit for delay, and one without."""

import math

from stirfry.client.ui.theme import ROLES

INK = {role: shades[0] for role, shades in ROLES.items()}
SIDES = {
    "near": (INK["shrimp"], "the near player is quicker (5 ms round trip)"),
    "far": (INK["flame"], "the far player is quicker (150 ms, and jitter)"),
}
PANELS = {"with": (72, "With the credit for delay"), "without": (512, "Without it")}
WIDTH, HEIGHT, TOP = 372, 250, 128


def interval(wins, races, z=1.96):
    """Wilson's 95% interval for a share."""
    middle = (wins + z * z / 2) / (races + z * z)
    half = z * math.sqrt(wins * (races - wins) / races + z * z / 4) / (races + z * z)
    return middle - half, middle + half


def _tag(name, text="", **attributes):
    pairs = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name} {pairs}>{text}</{name}>"


def _text(x, y, words, ink="muted", size=13, anchor="start", **more):
    return _tag("text", words, x=x, y=y, fill=INK[ink], font_size=size, text_anchor=anchor, **more)


def _panel(left, title, outcomes):
    def x(lead):
        return round(left + WIDTH * lead / 100, 1)

    def y(share):
        return round(TOP + HEIGHT * (1 - share), 1)

    def points(pairs):
        return " ".join(f"{x(lead)},{y(share)}" for lead, share in pairs)

    races = sum(map(len, outcomes.values()))
    yield _text(left, TOP - 20, title, "text", 15, font_weight=600)
    yield _text(x(100), TOP - 20, f"{races} races", anchor="end")
    for percent in range(0, 101, 25):
        yield _tag("path", d=f"M{left} {y(percent / 100)}h{WIDTH}", stroke=INK["panel"])
        yield _text(left - 12, y(percent / 100) + 4, f"{percent}%", anchor="end")
    for lead in range(0, 101, 20):
        yield _text(x(lead), y(0) + 24, lead, anchor="middle")
    yield _text(x(50), y(0) + 46, "lead of the quicker player, in ms", anchor="middle")

    for side, (colour, _label) in SIDES.items():
        rows = sorted((lead, won) for (name, lead), won in outcomes.items() if name == side)
        shares = [(lead, sum(won) / len(won)) for lead, won in rows]
        thick = side == "near"  # So that both show where they coincide.
        for lead, won in rows:
            low, high = interval(sum(won), len(won))
            whisker = f"M{x(lead) + (-1.5 if thick else 1.5)} {y(low)}V{y(high)}"
            yield _tag("path", d=whisker, stroke=colour, stroke_width=2, opacity=0.35)
        line = {"fill": "none", "stroke": colour, "stroke_width": 4 if thick else 2}
        yield _tag("polyline", points=points(shares), stroke_linejoin="round", **line)
        for lead, share in shares:
            yield _tag("circle", cx=x(lead), cy=y(share), r=5.5 if thick else 3.5, fill=colour)

    goal = f"M{x(40)} {y(0.6)}V{y(0.95)}H{x(100)}"
    yield _tag("path", d=goal, fill="none", stroke=INK["gold"], stroke_dasharray="3 4")
    yield _text(x(40) + 8, y(0.6), "target: 95% from 40 ms on", "gold")


def draw(results):
    """`results[credit][side, lead]` lists whether the quicker one won each race."""
    parts = [
        _tag("rect", width=920, height=448, rx=14, fill=INK["ground"]),
        _text(28, 42, "How often the quicker player gets the taste", "text", 20, font_weight=700),
        _text(892, 42, "whiskers: 95% intervals", anchor="end"),
    ]
    for number, (colour, label) in enumerate(SIDES.values()):
        parts.append(_tag("circle", cx=34 + 340 * number, cy=66, r=5, fill=colour))
        parts.append(_text(46 + 340 * number, 70, label))
    for credit, (left, title) in PANELS.items():
        parts += _panel(left, title, results[credit])
    svg = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": "0 0 920 448", "width": 920}
    body = "\n".join(["", *parts, ""])
    return _tag("svg", body, font_family="system-ui, Helvetica, Arial, sans-serif", **svg) + "\n"
