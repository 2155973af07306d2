"""Everyone at the table, with what the reader may do about each."""

from msgspec.structs import replace

from stirfry.client.present import actions, party
from stirfry.client.present.blocks import (
    Action,
    Actions,
    Blocks,
    Box,
    Entries,
    Entry,
    Question,
    Text,
)
from stirfry.client.present.evening import wins_of
from stirfry.client.present.seats import STATUSES
from stirfry.client.present.situation import Situation
from stirfry.client.text.game import one_line
from stirfry.client.text.i18n import _, ngettext
from stirfry.client.text.levels import bot_label
from stirfry.protocol.messages import Kick, MoveSeat
from stirfry.protocol.permissions import why_not
from stirfry.protocol.refusals import Reason
from stirfry.protocol.seats import status

LISTED = 12  # The most people without a seat who are listed before the fold.


def people(now: Situation, *, arranging: bool = False) -> Blocks:
    """With `arranging`, the owner can change the order of the seats too."""
    blocks: Blocks = (Entries(players(now, arranging=arranging)),)
    if count := now.room.watching:
        blocks += (Text(_("{count} watching").format(count=count), "quiet"),)
    if rows := watchers(now):
        blocks += (Entries(rows),)
    if rest := others(now):
        heading = _("Others who can come in: {count}").format(count=len(rest))
        blocks += (Box("others", heading, (Entries(rest),), folds=True),)
    return blocks


def players(now: Situation, *, arranging: bool = False) -> tuple[Entry, ...]:
    return tuple(_player(now, seat, arranging) for seat in range(len(now.view.players)))


def _player(now: Situation, seat: int, arranging: bool) -> Entry:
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
    if arranging and seat and now.may(up := MoveSeat(name, seat - 1)):
        about = _("Move {name} up a seat.").format(name=now.verbatim(name))
        offered += (Action(f"up {name}", about, (up,), about=about, icon="up"),)
    if not (view.playing and player.is_hosts_bot):
        offered += remove(now, name, is_bot=player.is_hosts_bot)
    return Entry(now.alone(name), now.colour(name), note=note, actions=offered)


def _without_seat(now: Situation) -> list[str]:
    """Those who wait for a seat, in order, and then the latest to arrive."""
    room, seated = now.room, {player.name for player in now.view.players}
    names = *room.up_next, *(each.name for each in room.waiting), *room.queue, *room.learning
    names += room.watchers
    return [name for name in dict.fromkeys(names) if name not in seated][:LISTED]


def watchers(now: Situation) -> tuple[Entry, ...]:
    away = {*now.room.queued_away, *(each.name for each in now.room.visitors if each.away)}
    return tuple(
        Entry(
            now.alone(name),
            now.colour(name),
            note=_note(now, name, _(STATUSES["away"]) if name in away else ""),
            actions=remove(now, name),
        )
        for name in _without_seat(now)
    )


def others(now: Situation) -> tuple[Entry, ...]:
    """For whoever is in charge: the sleepers, leavers and big screens that a lock would let in."""
    listed, rows = {*(player.name for player in now.view.players), *_without_seat(now)}, []
    for each in now.room.visitors:
        if each.left or each.name not in listed:
            name = each.name or _("Big screen")
            note = _("left") if each.left else _(STATUSES["away"]) if each.away else ""
            rows.append(Entry((name, ""), note=note, actions=remove(now, name, each.id)))
    return tuple(rows)


def remove(now: Situation, name: str, id: str | None = None, *, is_bot: bool = False) -> Actions:
    """A person is removed by their id, since their name may change while the owner is asked."""
    known = (each.id for each in now.room.visitors if each.name == name and not each.left)
    kick = Kick(name, id or next(known, None))
    reason = why_not(kick, now.view, now.room)
    if reason not in (None, Reason.ONLY_ACTING):
        return ()
    about = _("Remove {name} from the table.").format(name=now.verbatim(name))
    action = Action(f"remove {kick.id or name}", _("Remove"), about=about, icon="close")
    if reason:
        minutes = max(now.room.removal_minutes, 1)
        wait = ngettext(
            "You are only acting for the owner, and can remove people in {count} minute.",
            "You are only acting for the owner, and can remove people in {count} minutes.",
            minutes,
        )
        return (replace(action, why_not=wait.format(count=minutes)),)
    if is_bot:
        return (replace(action, sends=(kick,)),)
    answers = [Action("remove", action.label, (kick,))]
    text = _("Remove {name} from the table?").format(name=now.verbatim(name))
    if now.view.playing and any(player.name == name for player in now.view.players):
        text = one_line(text, _("A bot finishes their hand."))
    if not now.room.settings.locked and (locking := actions.lock(now)):
        text = one_line(text, _("They can join again, unless you lock the table."))
        answers.append(Action("remove-and-lock", _("Remove and lock"), (*locking[0].sends, kick)))
    return (replace(action, asks=Question(text, tuple(answers))),)


def _note(now: Situation, name: str, *more: str) -> str:
    roles = _("you") if name == now.room.you else "", _("owner") if name == now.room.owner else ""
    learning = _("learning to play") if name in now.room.learning else ""
    return " · ".join(filter(None, (*roles, learning, *more, party.wait_of(now, name))))
