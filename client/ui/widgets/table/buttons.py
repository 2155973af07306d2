"""Rows of buttons for what the player may do."""

from collections.abc import Sequence
from functools import lru_cache

from textual.content import Content
from textual.events import MouseEvent
from textual.style import Style

from stirfry.client.model.action import Action
from stirfry.client.model.play import Play
from stirfry.client.text.cells import cells
from stirfry.client.text.names import short_name
from stirfry.client.ui.widgets.table.drawing import Row, blank, width


def buttons(play: Play, actions: Sequence[Action], room: int, links: bool = False) -> Row:
    """Every action gets its button. If they do not fit in `room`, the longest labels are cut."""
    longest = max((cells(action.label) for action in actions), default=0)
    while True:
        row = []
        for action in actions:
            action = action._replace(label=short_name(action.label, longest), note="", request=None)
            face = _face(action, links, action.id == play.chosen, action.id == play.hovered)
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
def _face(action: Action, link: bool, chosen: bool, hovered: bool) -> Content:
    """The brackets show a button's state without colour: [on offer], (not possible), >chosen<."""
    key, label = action.key and f"{action.key} ", action.label
    if action.id == "confirm":
        face = Content.styled(f"[{key}{label}]", "$gold on $ground bold reverse")
    elif chosen:
        face = Content.styled(f">{key}{label}<", "$gold on $ground bold reverse")
    elif not action.possible:
        face = Content.styled(f"({key}{label})", "$muted on $ground")
    else:
        left, right = (" ", " ") if link else ("[", "]")
        ink = "$flame" if hovered else "$muted" if link else "$text"
        face = Content.assemble(
            (left, "$line"), (key, "$gold bold"), (label, ink), (right, "$line")
        )
        face = face if link else face.stylize_before("on $panel")
    return clickable(face, action.id)
