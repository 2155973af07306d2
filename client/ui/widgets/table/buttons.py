"""Rows of buttons for what the player may do."""

from collections.abc import Sequence
from functools import lru_cache

from textual.content import Content
from textual.events import MouseEvent
from textual.style import Style

from stirfry.client.model.button import Button
from stirfry.client.model.play import Play
from stirfry.client.text.cells import cells
from stirfry.client.text.names import short_name
from stirfry.client.ui.widgets.table.drawing import Row, blank, width


def buttons(play: Play, offered: Sequence[Button], room: int, links: bool = False) -> Row:
    """Every button is drawn. If they do not fit in `room`, the longest labels are cut."""
    longest = max((cells(button.label) for button in offered), default=0)
    while True:
        row = []
        for button in offered:
            id, label = button.id, short_name(button.label, longest)
            state = button.possible, links, id == play.chosen, id == play.hovered
            face = _face(id, button.key, label, *state)
            row += [face] if links else [blank(1), face]
        if width(row) <= room or longest <= 0:
            return row
        longest -= 1


def clickable(text: Content, id: str) -> Content:
    return text.stylize(Style.from_meta({"action": id}))


def action_at(event: MouseEvent) -> str:
    """The id of the button under the mouse, if there is one."""
    return str(event.style.meta.get("action", ""))


@lru_cache(128)
def _face(
    id: str, key: str, label: str, possible: bool, link: bool, chosen: bool, hovered: bool
) -> Content:
    """The brackets show a button's state without colour: [on offer], (not possible), >chosen<."""
    key = key and f"{key} "
    if id == "confirm":
        face = Content.styled(f"[{key}{label}]", "$gold on $ground bold reverse")
    elif chosen:
        face = Content.styled(f">{key}{label}<", "$gold on $ground bold reverse")
    elif not possible:
        face = Content.styled(f"({key}{label})", "$muted on $ground")
    else:
        left, right = (" ", " ") if link else ("[", "]")
        ink = "$flame" if hovered else "$muted" if link else "$text"
        face = Content.assemble(
            (left, "$line"), (key, "$gold bold"), (label, ink), (right, "$line")
        )
        face = face if link else face.stylize_before("on $panel")
    return clickable(face, id)
