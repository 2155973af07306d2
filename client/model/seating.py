"""What a player may do about the people at the table, and about their own place at it."""

from stirfry.client.model.action import Action
from stirfry.client.model.play import Play
from stirfry.client.text.i18n import _
from stirfry.client.text.names import short_name
from stirfry.protocol import messages
from stirfry.protocol.view import Player

PATIENCE = 5  # Seconds before a player's thinking is counted aloud, and a bot is offered.
TURN_TIMES = (0, 15, 30, 60, 120)


def while_waiting(play: Play) -> list[Action]:
    """A nudge for the people whom the table waits for; for the owner, then, a bot."""
    view = play.view
    seats = view.window.waiting if view.window else () if view.active is None else (view.active,)
    awaited = [view.players[seat] for seat in seats if seat != view.seat]
    awaited = [player for player in awaited if not player.bot]
    found = []
    if any(player.connected for player in awaited):
        note = _("Ring the bell of whoever the table is waiting for.")
        found.append(Action("nudge", "W", _("Nudge"), note, messages.Nudge()))
    if awaited and play.table.owns and not view.window and play.now - play.moved_at >= PATIENCE:
        found.append(_stand_in(awaited[0])._replace(key="A"))
    return found


def for_watcher(play: Play) -> list[Action]:
    """The queue, and the seats of bots and of absent players."""
    queued, seats = play.table.is_queued, enumerate(play.view.players, start=1)
    label = _("Just watch") if queued else _("Play next game")
    note = _("Give up your place.") if queued else _("You get a free seat when this game ends.")
    found = [Action("sit", "S", label, note, messages.Sit(not queued))]
    vacant = [(n, p.name) for n, p in seats if (p.bot or not p.connected) and not p.idle]
    for number, name in vacant:
        note = _("Ask the owner to let you play in place of {name}.")
        if play.table.owns or play.is_rescuer:
            note = _("Play in place of {name}.")
        label = _("Ask for {name}'s seat").format(name=short_name(name, 8))
        label = label if len(vacant) == 1 else short_name(name, 30 // len(vacant) - 1)
        note = note.format(name=name)
        found.append(Action(f"ask {name}", str(number), label, note, messages.AskSeat(name)))
    return found


def come_back() -> Action:
    note = _("Take your hand back from the bot.")
    return Action("sit", "S", _("I'm back"), note, messages.Sit(on=True))


def pause(play: Play) -> list[Action]:
    if not play.table.owns or not play.view.playing or play.view.pause:
        return []
    note = _("Pause the game for everyone. You can then end it early.")
    return [Action("pause", "P", _("Pause"), note, messages.PauseGame())]


def end_game() -> Action:
    question = _("End this game with no winner, and go back to the lobby?")
    return Action("abandon", "X", _("End the game"), question, messages.Abandon(), final=True)


def menu(play: Play) -> list[tuple[str, list[Action]]]:
    """Rows of actions, each under the name of what they are about."""
    room, view, rename = (
        play.table.room,
        play.view,
        Action("rename", "R", _("Rename")),
    )
    rows = [(_("You"), [*_own_seat(play), rename])]
    if not play.table.owns or not view.playing:
        return rows
    rows += [(_("This game"), [*pause(play), end_game()]), (_("Turn timer"), _turn_times(play))]
    for seat, player in enumerate(view.players):
        if seat != view.seat and not (player.bot and player.connected):
            rows.append((player.name, [_stand_in(player), _kick(player.name)]))
    return rows + [(name, [_kick(name)]) for name in room.watchers if name != room.you]


def row_start(play: Play, step: int) -> str:
    """The first action in the menu's row that is `step` from the chosen one."""
    rows = [[action.id for action in actions] for _about, actions in menu(play)]
    here = next((n for n, row in enumerate(rows) if play.chosen in row), min(0, -step))
    return rows[(here + step) % len(rows)][0]


def _own_seat(play: Play) -> list[Action]:
    if play.me is None or not play.view.playing:
        return []
    if play.me.leaving:
        note = _("Play the next game after all.")
        return [Action("stand", "U", _("Keep my seat"), note, messages.Sit(on=True))]
    note = _("Finish this game, then give up your seat and watch.")
    return [Action("stand", "U", _("Stand up after this game"), note, messages.Sit(on=False))]


def _turn_times(play: Play) -> list[Action]:
    now, found = play.table.room.settings.turn_time, []
    for limit in TURN_TIMES:
        label, note = _("Off"), _("A player may think for as long as they like.")
        if limit:
            label = _("{seconds} s").format(seconds=limit)
            note = _("After {seconds} s the table plays a safe move.").format(seconds=limit)
        request = messages.Configure(turn_time=float(limit))
        found.append(Action(f"timer {limit}", "●" * (limit == now), label, note, request))
    return found


def _stand_in(player: Player) -> Action:
    name = player.name
    note = _("A bot plays for {name} until they act again.").format(name=name)
    request = messages.StandIn(name)
    return Action(f"stand in {name}", "", _("Let a bot play"), note, request, not player.bot)


def _kick(name: str) -> Action:
    question = _("Remove {name} from the table? A bot finishes any hand of theirs.")
    question = question.format(name=name)
    return Action(f"kick {name}", "", _("Remove"), question, messages.Kick(name), final=True)
