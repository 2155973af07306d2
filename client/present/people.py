"""Everyone at the table, with what the reader may do about each."""

from stirfry.client.present import actions
from stirfry.client.present.blocks import Action, Blocks, Entries, Entry, Text
from stirfry.client.present.evening import wins_of
from stirfry.client.present.seats import STATUSES
from stirfry.client.present.situation import Situation
from stirfry.client.text.i18n import _
from stirfry.client.text.levels import bot_label
from stirfry.protocol.messages import MoveSeat
from stirfry.protocol.seats import status


def people(now: Situation) -> Blocks:
    blocks: Blocks = (Entries(players(now)),)
    if count := now.room.watching:
        blocks += (Text(_("{count} watching").format(count=count), "quiet"),)
    return (*blocks, Entries(rows)) if (rows := watchers(now)) else blocks


def players(now: Situation) -> tuple[Entry, ...]:
    return tuple(_player(now, seat) for seat in range(len(now.view.players)))


def _player(now: Situation, seat: int) -> Entry:
    view, player = now.view, now.view.players[seat]
    name, state, wins = player.name, status(view, seat), wins_of(now, player.name)
    note = _note(
        now,
        name,
        bot_label(player.bot) if player.bot and player.connected else "",
        _(STATUSES[state]) if state else "",
        _("Wins: {wins}").format(wins=wins) if wins else "",
    )
    offered = *actions.ask_seat(now, name), *actions.stand_in(now, name)
    if seat and now.may(up := MoveSeat(name, seat - 1)):
        about = _("Move {name} up a seat.").format(name=now.verbatim(name))
        offered += (Action(f"up {name}", about, (up,), about=about, icon="up"),)
    if not (view.playing and player.is_hosts_bot):
        offered += actions.remove(now, name, player.is_hosts_bot)
    return Entry(now.alone(name), now.colour(name), note=note, actions=offered)


def watchers(now: Situation) -> tuple[Entry, ...]:
    """Those in the queue, and then the latest to arrive."""
    room, rows = now.room, []
    seated = {player.name for player in now.view.players}
    unseated = (name for name in room.learning if name not in seated)
    for name in dict.fromkeys((*room.queue, *room.watchers, *unseated)):
        place = room.queue.index(name) + 1 if name in room.queue else 0
        note = _note(
            now, name, _("number {place} in the queue").format(place=place) if place else ""
        )
        rows.append(Entry(now.alone(name), note=note, actions=actions.remove(now, name)))
    return tuple(rows)


def _note(now: Situation, name: str, *more: str) -> str:
    roles = _("you") if name == now.room.you else "", _("owner") if name == now.room.owner else ""
    learning = _("learning to play") if name in now.room.learning else ""
    return " · ".join(filter(None, (*roles, learning, *more)))
