"""What the table says to its player: whose move it is, and what to do about it."""

from math import ceil

from stirfry.client.model.offers import find, moves
from stirfry.client.model.play import Play
from stirfry.client.model.seating import STANDING_UP
from stirfry.client.text.game import UNSEATED, card_names, listed
from stirfry.client.text.hints import hint_lines
from stirfry.client.text.i18n import _
from stirfry.protocol import events
from stirfry.protocol.rules import Variant
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.seats import SLOW_AFTER, waiting_for
from stirfry.protocol.view import Phase


def whose_move(play: Play) -> str:
    view = play.view
    if view.active is None:
        return play.sentence(events.Won(view.winners)) if view.winners else ""
    if play.can_carry_on:
        return _("The others are waiting for you. Press Enter to carry on here.")
    if not play.table.online:
        return _("Play goes on from here once the table is back.")
    if play.is_rescuer:
        return _("Nobody else is here. You may take a seat, or end the game.")
    if play.me and play.me.idle:
        return _("A bot is playing for you, until you make a move.")
    if view.pause:
        return _("The game is paused. No clock is running.")
    if play.my_turn:
        if view.window:
            return _("Your turn. The others decide whether to taste.")
        if view.phase is Phase.PUT_BACK:
            return _("Your turn. Pick the three cards to keep, then press Enter.")
        if view.caught or len(view.used) == 2:
            return _("Your turn. Pick cards to cook, or end the turn.")
        return _("Your turn. Pick cards to discard or cook, or end the turn.")
    player = view.players[view.active]
    left = 0
    if play.deciding:
        text = _("{name}'s turn. Taste it or pass. Doing nothing is safe.")
    elif view.window:
        text = _("{name}'s turn. The taste test is open.")
    elif player.grace_ms is not None:
        left = ceil(play.left(player.grace_ms))
        text = _("{name} is away. In {seconds} s the table plays their turn safely.")
        if play.table.room.settings.stand_ins:
            text = _("{name} is away. In {seconds} s a bot stands in.")
    elif view.phase is Phase.PUT_BACK:
        text = _("{name}'s turn: choosing three cards to keep.")
    else:
        text = _("{name}'s turn. You have nothing to do yet.")
        text = text if play.me else _("{name}'s turn. You are watching.")
    return text.format(name=play.name(view.active, 16), seconds=left)


def turn_clock(play: Play) -> str:
    view = play.view
    if not view.playing or view.window or view.pause or not play.table.online:
        return ""
    if view.turn_ms is not None:
        return _("{seconds} s left").format(seconds=ceil(play.left(view.turn_ms)))
    if (thought := int(play.now - play.moved_at)) >= SLOW_AFTER and not play.my_turn:
        return _("thinking for {seconds} s").format(seconds=thought)
    return ""


def awaited(play: Play) -> str:
    """Who has yet to answer the open claim. Someone in the queue gets their place instead."""
    if place := play.table.place_in_queue:
        return _("number {place} in the queue").format(place=place)
    seats, you = waiting_for(play.view), play.view.seat
    if not (seats and play.window_open):
        return ""
    if seats == (you,):
        return _("Waiting for you")
    names = (_("you") if seat == you else play.name(seat, 10) for seat in seats)
    return _("Waiting for {names}").format(names=listed(names))


def window_title(play: Play) -> str:
    """The words for the terminal's title bar. They never include a player's text."""
    if play.can_carry_on:
        return _("Carry on here")
    return _("Taste or pass") if play.deciding else _("Your turn") if play.my_turn else ""


def note(play: Play) -> tuple[str, bool]:
    """The line under the buttons, and whether it should catch the eye.

    It answers the last key, or says what Enter would do, or what happened to this player.
    """
    if play.flash:
        return play.flash, True
    if (chosen := find(play, play.chosen)) and chosen.note:
        secret = play.hidden and chosen.id == "cook" and not chosen.possible
        return _("These cards are no dish.") if secret else chosen.note, not chosen.possible
    if play.question:
        return _question(play), True
    if play.cause and not (play.wrong_taste and play.view.window):
        return play.sentence(play.cause), True
    if play.me is None and (unseated := UNSEATED.get(play.table.room.unseated or "")):
        return _(unseated), True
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
    if play.wrong_taste and play.view.window:  # The new claim has taken the verdict's place.
        return (" ".join(map(play.sentence, play.wrong_taste)),), ""
    return (play.notice,) if play.notice else (), ""


def _question(play: Play) -> str:
    if play.question == "claim":
        if play.hidden:
            return _("What do you say it is? It need not be true.")
        text = _("What do you say your {card} is? It need not be true.")
        return text.format(card=card_names(play.picked))
    if play.hidden:
        return _("End your turn without cooking.")
    points = dish_points(play.view.best_dish() or ())
    return _("You could cook for {points}. End your turn anyway?").format(points=points)


def _outlook(play: Play) -> str:
    view, me = play.view, play.me
    if me is None or view.seat is None:
        if place := play.table.place_in_queue:
            text = _("You are number {place} in the queue. Free seats are filled at the next deal.")
            return text.format(place=place)
        if any(action.id.startswith("ask") for action in moves(play)):
            return _("To play in this game, ask for a seat with its number.")
        return ""
    if not view.playing or view.pause or not play.table.online:
        return ""
    if play.hidden:
        return _("Your hand is hidden ({count} picked). V shows it.").format(count=len(play.picked))
    if play.my_move:
        return _("1-8 or arrows pick cards. Choose an action, then press Enter. Esc clears.")
    if play.my_turn:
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
