"""What a player may do about the people at the table, and about their own place at it."""

from stirfry.client.model.action import Action
from stirfry.client.model.keys import Key
from stirfry.client.model.play import Play
from stirfry.client.text.i18n import N_, _
from stirfry.protocol import messages
from stirfry.protocol.seats import SLOW_AFTER, waiting_for
from stirfry.protocol.settings import CHOICES

STANDING_UP = N_("You finish this game, then give up your seat and watch.")


def while_waiting(play: Play) -> list[Action]:
    """A nudge for the people whom the table waits for. After a while, a bot in their place."""
    view = play.view
    note = _("Ring the bell of whoever the table is waiting for.")
    found = [Action("nudge", Key.NUDGE, _("Nudge"), note, messages.Nudge())]
    if not view.window and play.now - play.moved_at >= SLOW_AFTER:
        slow = [view.players[seat].name for seat in waiting_for(view)]
        found += [_stand_in(name)._replace(hotkey=Key.STAND_IN) for name in slow]
    return _allowed(play, *found)


def for_watcher(play: Play) -> list[Action]:
    """The queue, and the seats of bots and of absent players."""
    queued = play.table.is_queued
    label = _("Just watch") if queued else _("Play next game")
    note = _("Give up your place.") if queued else _("You get a free seat when this game ends.")
    found = [Action("sit", Key.SIT, label, note, messages.Sit(not queued))]
    note = _("Ask the owner to let you play in place of {name}.")
    if play.table.owns or play.is_rescuer:
        note = _("Play in place of {name}.")
    requests = enumerate(map(messages.AskSeat, play.names))
    vacant = [(seat, request) for seat, request in requests if play.table.may(request)]
    for seat, ask in vacant:
        label = _("Ask for {name}'s seat").format(name=play.name(seat, 8))
        label = label if len(vacant) == 1 else play.name(seat, 30 // len(vacant) - 1)
        found.append(
            Action(f"ask {ask.name}", str(seat + 1), label, note.format(name=ask.name), ask)
        )
    return found


def come_back() -> Action:
    note = _("Take your hand back from the bot.")
    return Action("sit", Key.SIT, _("I'm back"), note, messages.Sit(on=True))


def pause(play: Play) -> list[Action]:
    """The way to pause the game, or to go on if it is paused."""
    if play.view.pause:
        note = _("Play goes on now.")
        return _allowed(play, Action("go_on", Key.PAUSE, _("Go on"), note, messages.GoOn()))
    note = _("Pause the game for everyone. You can then end it early.")
    return _allowed(play, Action("pause", Key.PAUSE, _("Pause"), note, messages.PauseGame()))


def end_game(play: Play) -> list[Action]:
    question = _("End this game with no winner, and go back to the lobby?")
    action = Action("abandon", Key.END_GAME, _("End the game"), question, messages.Abandon())
    return _allowed(play, action._replace(final=True))


def menu(play: Play) -> list[tuple[str, list[Action]]]:
    """Rows of actions, each with the name of what they are about."""
    room = play.table.room
    rename = Action("rename", Key.RENAME, _("Rename"), _(Key.RENAME.meaning))
    invite = Action("invite", Key.INVITE, _("Invite"))
    rows = [
        (_("You"), [*_own_seat(play), rename]),
        (_("This table"), [invite, *_lock(play)]),
        (_("This game"), [*pause(play), *end_game(play)]),
        (_("Turn timer"), _turn_times(play)),
    ]
    for player in play.view.players:
        if player.name != room.you and not player.is_hosts_bot:
            rows.append((player.name, _allowed(play, _stand_in(player.name), _kick(player.name))))
    rows += [(name, _allowed(play, _kick(name))) for name in room.watchers]
    return [(about, actions) for about, actions in rows if actions]


def menu_actions(play: Play) -> list[Action]:
    return [action for _about, actions in menu(play) for action in actions]


def row_start(play: Play, step: int) -> str:
    """The first action in the menu's row that is `step` from the chosen one."""
    rows = [[action.id for action in actions] for _about, actions in menu(play)]
    here = next((n for n, row in enumerate(rows) if play.chosen in row), min(0, -step))
    return rows[(here + step) % len(rows)][0]


def _allowed(play: Play, *actions: Action) -> list[Action]:
    return [each for each in actions if each.request and play.table.may(each.request)]


def _own_seat(play: Play) -> list[Action]:
    """While a bot plays for this player, the same key takes their hand back."""
    me = play.me
    if me is None or me.idle or not play.view.playing:
        return []
    label, note = _("Stand up after this game"), _(STANDING_UP)
    if me.leaving:
        label, note = _("Keep my seat"), _("You play the next game after all.")
    return [Action("stand", Key.SIT, label, note, messages.Sit(on=me.leaving))]


def _lock(play: Play) -> list[Action]:
    locked = play.table.room.settings.locked
    label, note = _("Lock the table"), _("Nobody new can join a locked table.")
    if locked:
        label, note = _("Unlock the table"), _("New people can join again.")
    request = messages.Configure(locked=not locked)
    return _allowed(play, Action("lock", Key.LOCK, label, note, request))


def _turn_times(play: Play) -> list[Action]:
    now, found = play.table.room.settings.turn_time, []
    for limit in CHOICES["turn_time"]:
        label, note = _("Off"), _("A player may think for as long as they like.")
        if limit:
            label = _("{seconds} s").format(seconds=limit)
            note = _("After {seconds} s the table plays a safe move.").format(seconds=limit)
        request = messages.Configure(turn_time=float(limit))
        found.append(Action(f"timer {limit}", "●" if limit == now else "", label, note, request))
    return _allowed(play, *found)


def _stand_in(name: str) -> Action:
    note = _("A bot plays for {name} until they act again.").format(name=name)
    return Action(f"stand in {name}", "", _("Let a bot play"), note, messages.StandIn(name))


def _kick(name: str) -> Action:
    note = _("Remove {name} from the table. You are asked first.").format(name=name)
    return Action(f"kick {name}", "", _("Remove"), note, messages.Kick(name), final=True)
