"""The evening's finished games on a page: their list, and the replay of one."""

from collections.abc import Sequence

from stirfry.client.present.blocks import (
    Action,
    Blocks,
    Box,
    Buttons,
    Entries,
    Entry,
    Hands,
    Spread,
    Text,
)
from stirfry.client.present.replay import Replay
from stirfry.client.present.situation import Situation
from stirfry.client.text.game import listed, sentence
from stirfry.client.text.i18n import _
from stirfry.protocol.events import Won
from stirfry.protocol.page import Jump, KeptGame, Seek


def listing(now: Situation, games: Sequence[KeptGame]) -> Blocks:
    """`games` has the oldest first, and the list has the latest."""
    rows = tuple(_row(now, game) for game in reversed(games))
    inside = Entries(rows) if rows else Text(_("None yet."))
    return (Box("past", _("Past games"), (inside,), _("latest first")),)


def _row(now: Situation, game: KeptGame) -> Entry:
    names = [now.name(name) for name in game.names]
    ranked = sorted(zip(game.scores, names, strict=True), key=lambda each: -each[0])
    scores = listed(f"{name}\N{NO-BREAK SPACE}{score}" for score, name in ranked)
    result = sentence(Won(game.winners), names)
    open_it = Action(f"open {game.id}", _("Open"), opens=f"game {game.id}", about=scores)
    note = " · ".join((scores, _("you played"))) if game.yours else scores
    return Entry(text=result, note=note, actions=(open_it,))


def step(now: Situation, replay: Replay) -> Blocks:
    frame = replay.frame(now)
    blocks: Blocks = (
        Hands(frame.hands),
        Text(f"{frame.verdict} {frame.text}".strip(), "told"),
    )
    if frame.cards or frame.face_down:
        blocks += (Spread(frame.cards, frame.is_dish, frame.face_down),)
    if frame.mistake:
        blocks += (Text(f"✗ {frame.mistake}", "problem"),)
    if frame.why:
        why: Blocks = (Spread(frame.held, caption=_("You held these.")), *map(Text, frame.why))
        blocks += (Box(f"why-{replay.place}", _("Why?"), why, folds=True),)
    if replay.caveat:
        blocks += (Text(replay.caveat, "quiet"),)
    return (Box("replay", frame.heading, blocks, frame.progress),)


def controls(replay: Replay) -> Blocks:
    def jump(to: Jump, label: str, main: bool = False) -> Action:
        return Action(to, label, (Seek(to),), main=main, repeats=True)

    far: dict[Jump, str] = {"bluff": _("Next bluff"), "mistake": _("Next mistake")}
    near = (
        jump("last_turn", _("« Turn")),
        jump("last", _("‹ Step")),
        jump("next", _("Step ›"), main=True),
        jump("next_turn", _("Turn »")),
    )
    close = Action("close", _("Close"), closes=True)
    offered = (jump(to, label) for to, label in far.items() if replay.stops(to))
    return Buttons((close, *offered)), Buttons(near)
