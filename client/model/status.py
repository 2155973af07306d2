"""The table's lines of advice: the presenter's prompt, and what to press."""

from stirfry.client.model.offers import find
from stirfry.client.model.play import Play
from stirfry.client.present import party
from stirfry.client.present.actions import STANDING_UP
from stirfry.client.present.blocks import Text, within
from stirfry.client.text.game import one_line
from stirfry.client.text.hints import hint_lines
from stirfry.client.text.i18n import _
from stirfry.protocol.rules import Variant
from stirfry.protocol.view import Phase


def whose_move(play: Play) -> str:
    view, prompt = play.view, play.game.prompt
    if not view.playing:
        return prompt.line
    if play.can_carry_on:
        return _("The others are waiting for you. Press Enter to carry on here.")
    if not play.table.online:
        return _("Play goes on from here once the table is back.")
    if view.pause:
        return _("The game is paused. No clock is running.")
    if not prompt.line:
        return play.worded(prompt.advice)
    return one_line(prompt.line, _what_to_do(play))


def _what_to_do(play: Play) -> str:
    view = play.view
    if play.deciding:
        return "" if play.is_practice else _("Taste it or pass. Doing nothing is safe.")
    if play.me is None:
        return party.own_turn(play.situation) or _("You are watching.")
    if view.window:
        return _("The others decide.") if play.game.my_turn else ""
    if not play.my_move:
        return _("You have nothing to do yet.")
    if view.phase is Phase.PUT_BACK:
        return _("Then press Enter.")
    if play.presented.turn.no_pair and play.presented.turn.no_protein:
        return _("Pick cards to cook, or end the turn.")
    return _("Pick cards to discard or cook, or end the turn.")


def turn_clock(play: Play) -> str:
    view, prompt = play.view, play.game.prompt
    if view.window or view.pause or not (prompt.line and play.table.online):
        return ""
    return play.worded(prompt.clock or prompt.advice)


def awaited(play: Play) -> str:
    """Who has yet to answer the open claim."""
    return play.worded(play.game.prompt.advice) if play.window_open else ""


def window_title(play: Play) -> str:
    """The words for the terminal's title bar. They never include a player's text."""
    if play.can_carry_on:
        return _("Carry on here")
    return _("Taste or pass") if play.deciding else _("Your turn") if play.game.my_turn else ""


def note(play: Play) -> tuple[str, bool]:
    """The line under the buttons, and whether it should catch the eye.

    It answers the last key, or says what Enter would do, or what happened to this player.
    """
    if play.flash:
        return play.flash, True
    if (chosen := find(play, play.chosen)) and chosen.note:
        return chosen.note, not chosen.possible
    if play.question and (moves := play.game.moves):
        return play.worded(moves.claiming[0] if play.question == "claim" else moves.ending), True
    if play.cause:
        return play.cause, True
    return _outlook(play), False


def advice(play: Play) -> tuple[tuple[str, ...], str]:
    """The lines that are shown under the scores, and what the coach says to press."""
    if play.hinting and play.hidden:
        return (_("Show your hand to see the hint."),), ""
    if play.hinting and play.hint and play.hint.rev == play.view.rev:
        return tuple(text for text, _move in hint_lines(play.hint, play.view)), ""
    if play.hinting:
        return (), ""  # The host has yet to answer.
    if coach := play.coach:
        return coach[:1], coach[1]
    return (play.news,) if play.news else (), ""


def _outlook(play: Play) -> str:
    view, me = play.view, play.me
    if me is None or view.seat is None:
        return [*within(Text, *play.game.watching)][-1].text  # Their record of guesses.
    if not view.playing or view.pause or not play.table.online:
        return ""
    if play.hidden:
        return _("Your hand is hidden ({count} picked). V shows it.").format(count=len(play.picked))
    if play.my_move:
        return _("1-8 or arrows pick cards. Choose an action, then press Enter. Esc clears.")
    if play.game.my_turn:
        return ""
    if play.deciding:
        text = _("If it is a lie and you taste it, {name} draws nothing more this turn.")
        return text.format(name=play.name(view.active or 0, 10))
    if me.leaving:
        return _(STANDING_UP)
    turns = (view.seat - (view.active or 0)) % len(view.players)
    usual = Variant.EMPTY_PANTRY not in view.variants or not me.cards
    text = _("You are next, and will draw {count}.")
    if turns > 1:
        text = _("You play after {name}, and will draw {count}.")
    return text.format(name=play.name(view.seat - 1, 16), count=usual + me.bonus)
