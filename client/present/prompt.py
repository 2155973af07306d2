"""The line between the stage and the hand: what the table is waiting for."""

from stirfry.client.present import actions, party
from stirfry.client.present.blocks import Line, Timed
from stirfry.client.present.scene import Paused, Prompt
from stirfry.client.present.situation import Situation
from stirfry.client.text.game import EVENTS, listed
from stirfry.client.text.i18n import N_, _
from stirfry.protocol.messages import Challenge
from stirfry.protocol.refusals import Reason
from stirfry.protocol.seats import waiting_for
from stirfry.protocol.view import Phase

PAUSES = {
    "alone": N_("Waiting for {names} to come back."),
    "resumed": N_("The game was restored. Waiting for {names}."),
    "moved": N_("The table has moved. Waiting for {names}."),
}


def prompt(now: Situation) -> Prompt:
    view = now.view
    if view.active is None:
        return Prompt(_("Game over"))
    if view.window:
        asked = now.may(Challenge(view.rev)) or party.guesses(now)
        question = _("Do you believe it?") if asked else _("Will anybody taste it?")
        return Prompt(question, advice=awaited(now))
    limit = "" if view.turn_ms is None else Timed.of(_("{seconds} s left"), view.turn_ms)
    if now.my_turn:
        keeping = view.phase is Phase.PUT_BACK
        return Prompt(
            _("Pick the three cards to keep.") if keeping else _(EVENTS["turn_you"]), limit
        )
    player, name = view.players[view.active], now.names[view.active]
    if player.grace_ms is not None and not player.bot:
        text = _("{name} is away. In {seconds} s the table plays their turn safely.")
        if now.room.settings.stand_ins:
            text = _("{name} is away. In {seconds} s a bot stands in.")
        return Prompt(advice=Timed.of(text, player.grace_ms, name=name))
    clock = limit or Timed.of(_("thinking for {seconds} s"), None)
    return Prompt(_(EVENTS["turn"]).format(name=name), advice=clock)


def awaited(now: Situation) -> str:
    """Who has yet to answer the open claim."""
    names = listed(_("you") if n == now.view.seat else now.names[n] for n in waiting_for(now.view))
    return _("Waiting for {names}").format(names=names) if names else ""


def paused(now: Situation) -> Paused | None:
    if (pause := now.view.pause) is None:
        return None
    absent = [player for player in now.view.players if not player.connected]
    absent = [player for player in absent if not player.bot] or absent
    if pause.why == "owner":
        owner = now.room.owner or ""
        text = _("You paused the game.") if owner == now.room.you else _("{name} paused the game.")
        why = text.format(name=now.name(owner))
    elif absent and pause.why in PAUSES:
        why = _(PAUSES[pause.why]).format(names=now.listed(player.name for player in absent))
    else:
        why = _(Reason.PAUSED.text)
    lines: tuple[Line, ...] = (why,)
    if pause.ms_left is not None:
        lines += (Timed.of(_("Play goes on in {seconds} s."), pause.ms_left),)
    return Paused(pause.why, lines, actions.go_on(now))
