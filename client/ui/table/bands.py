"""The single rows of the table: the top bar, whose move it is, the buttons, notes and chat."""

from collections.abc import Sequence
from math import ceil

from stirfry.client.text.game import card_names, listed, sentence, talk_line
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.chat import TAUNT_KEYS
from stirfry.client.ui.ink import Line, fit, gap, join, on, rule, say, spread, width
from stirfry.client.ui.table import buttons
from stirfry.client.ui.table.buttons import Button
from stirfry.client.ui.table.history import discreet
from stirfry.client.ui.table.seats import short_name
from stirfry.client.ui.table.state import TableState
from stirfry.protocol import events
from stirfry.protocol.rules import Variant
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import Phase

_VARIANTS = {
    Variant.CLOSE_THE_KITCHEN: N_("close the kitchen"),
    Variant.EMPTY_PANTRY: N_("empty pantry"),
}
_TAUNT_LABELS = {
    "liar": N_("Liar"),
    "trust": N_("Trust me"),
    "dare": N_("Dare you"),
    "tasty": N_("Tasty"),
    "ouch": N_("Ouch"),
    "again": N_("One more"),
}
_PATIENCE = 5  # Seconds before a thinking player's time is counted aloud.


def top_bar(state: TableState, cells: int) -> Line:
    """The brand and the rules in force, unless something is wrong or wanted."""
    view, room = state.view, state.sitting.room
    corner = _links(state, buttons.corner(state))
    if not state.sitting.online:
        lost = _("Connection lost. Reconnecting… Your seat is kept.")
        lost = lost if state.me else _("Connection lost. Reconnecting…")
        text = say(f" {lost}", "ground bold")
        return on(fit(text, cells - width(corner)), "bad") + on(corner, "panel")
    if answers := buttons.seat_request(state):
        asked = room.requests[0]
        text = say(
            _(" {name} asks for {owner}'s seat. ").format(
                name=short_name(asked.name, 8), owner=short_name(asked.seat_of, 8)
            ),
            "gold bold",
        )
        return on(spread(text + _links(state, answers), corner, cells), "panel")
    if "unsaved" in room.warnings:
        text = say(" " + _("Not saved: the host's disk is full or read-only."), "gold bold")
        return on(spread(text, corner, cells), "panel")
    goal = _("exactly {target}") if Variant.BULLSEYE in view.variants else _("first to {target}")
    facts = [say(goal.format(target=view.target))]
    if room.seeded:
        facts.append(say(_("seeded game"), "gold"))
    facts += [say(_(name), "muted") for key, name in _VARIANTS.items() if key in view.variants]
    if room.watching:
        facts.append(say(_("{count} watching").format(count=room.watching), "muted"))
    brand = say(" STIR FRY 18 ", "ground bold on flame") + gap(1)
    return on(spread(brand + join(facts, say(" · ", "muted")), gap(1) + corner, cells), "panel")


def title(state: TableState, text: str, cells: int) -> Line:
    view = state.view
    piles = [say(_("Deck {count}").format(count=view.deck), "bold" if view.deck else "bad bold")]
    if view.out > 0:
        piles.append(say(_("{count} back at clean-up").format(count=view.out), "muted"))
    if view.turns_left is not None:
        piles.insert(0, say(_("Last turns: {count}").format(count=view.turns_left), "gold bold"))
    right = gap(1) + join(piles, say(" · ", "muted")) + say(" ──", "line")
    return rule(say(f" {text} ", "gold bold"), cells - width(right), lead=2) + right


def status(state: TableState, cells: int) -> Line:
    """Whose move it is and what this player can do. It lights up when the table waits for them."""
    view = state.view
    clock = ""
    if view.playing and not view.window and not view.pause:
        if view.turn_ms is not None:
            clock = _("{seconds} s left").format(seconds=ceil(state.left(view.turn_ms)))
        elif (thought := int(state.now - state.moved_at)) >= _PATIENCE and not state.my_turn:
            clock = _("thinking for {seconds} s").format(seconds=thought)
    lit = state.my_move or state.deciding
    text = say(f" {_whose_move(state)}", "ground bold" if lit else "bold")
    line = spread(text, say(f" {clock} ", "ground bold" if lit else "muted"), cells)
    return on(line, "gold" if state.deciding else "flame" if lit else "panel")


def _whose_move(state: TableState) -> str:
    view = state.view
    if view.active is None:
        return sentence(events.Won(view.winners), state.names, view.seat) if view.winners else ""
    if view.pause:
        return _("The game is paused. No clock is running.")
    if state.my_turn:
        if view.window:
            return _("Your turn. The others decide whether to taste.")
        if view.phase is Phase.PUT_BACK:
            return _("Your turn. Pick the three cards to keep, then press Enter.")
        if view.caught or len(view.used) == 2:
            return _("Your turn. Pick cards to cook, or end the turn.")
        return _("Your turn. Pick cards to discard or cook, or end the turn.")
    player = view.players[view.active]
    left = 0
    if state.deciding:
        text = _("{name}'s turn. Taste it or pass. Doing nothing is safe.")
    elif view.window:
        text = _("{name}'s turn. The taste test is open.")
    elif player.grace_ms is not None:
        left = ceil(state.left(player.grace_ms))
        text = _("{name} is away. In {seconds} s the table plays their turn safely.")
        if state.sitting.room.settings.stand_ins:
            text = _("{name} is away. In {seconds} s a bot stands in.")
    elif view.phase is Phase.PUT_BACK:
        text = _("{name}'s turn: choosing three cards to keep.")
    else:
        text = _("{name}'s turn. You have nothing to do yet.")
        text = text if state.me else _("{name}'s turn. You are watching.")
    return text.format(name=short_name(player.name, 16), seconds=left)


def action_row(state: TableState, cells: int) -> Line:
    offers = buttons.actions(state)
    row = join((_button(state, button) for button in offers), gap(1))
    if width(row) >= cells:  # Close ranks rather than lose the last button.
        row = join((_button(state, button, pad="") for button in offers), gap(1))
    window = state.view.window
    if window and state.window_open and not state.question and window.waiting:
        you = state.view.seat
        names = (_("you") if s == you else short_name(state.names[s], 10) for s in window.waiting)
        waiting = say(_("Waiting for {names}").format(names=listed(names)), "muted")
        row += gap(2) + waiting
    return fit(gap(1) + row, cells)


def note_row(state: TableState, cells: int) -> Line:
    """The answer to a key, else what Enter would do, else what befell this player."""
    if state.flash:
        return fit(say(f" {state.flash}", "gold bold"), cells)
    if state.chatting:
        taunts = [
            Button(taunt, key.upper(), _(_TAUNT_LABELS[taunt])) for key, taunt in TAUNT_KEYS.items()
        ]
        return spread(
            _links(state, taunts), _links(state, [Button("back", "Esc", _("Back"))]), cells
        )
    chosen = next((b for b in buttons.offered(state) if b.id == state.chosen), None)
    enter: Line = ()
    if chosen and chosen.possible:
        enter = gap(1) + _button(state, Button("enter", "Enter", _("Confirm")), lit=True) + gap(1)
    if chosen and chosen.note:
        secret = state.hidden and chosen.id == "cook" and not chosen.possible
        ink = "muted" if chosen.possible else "gold"
        note = say(_("These cards are no dish.") if secret else chosen.note, ink)
    elif state.question:
        note = say(_question(state), "bold")
    elif state.cause:
        note = say(sentence(discreet(state, state.cause), state.names, state.view.seat), "gold")
    else:
        note = say(_advice(state), "muted")
    return spread(gap(1) + note, enter, cells)


def _question(state: TableState) -> str:
    match state.question:
        case "claim" if state.hidden:
            return _("What do you say it is? It need not be true.")
        case "claim":
            text = _("What do you say your {card} is? It need not be true.")
            return text.format(card=card_names(state.picked))
        case "end" if state.hidden:
            return _("End your turn without cooking.")
        case "end":
            points = dish_points(state.view.best_dish() or ())
            return _("You could cook for {points}. End your turn anyway?").format(points=points)
        case "abandon":
            return _("End this game with no winner, and go back to the lobby?")
    if state.coach:
        return _("Leave the lesson?")
    if state.hosts_others:
        return _("Leave? You are the host: the others can play on only if the table stays.")
    if state.sitting.hosting:
        saved = state.view.playing and "unsaved" not in state.sitting.room.warnings
        return _("Leave? The game is saved: choose Resume in the menu.") if saved else _("Leave?")
    return _("Leave? Joining again gives you your seat back.") if state.me else _("Stop watching?")


def _advice(state: TableState) -> str:
    view, me, room = state.view, state.me, state.sitting.room
    if not view.playing or view.pause:
        return ""
    if me is None or view.seat is None:
        if any(request.name == room.you for request in room.requests):
            return _("You have asked for a seat. The owner decides.")
        return _("You get a free seat when this game ends.") if room.you in room.queue else ""
    if state.hidden:
        return _("Your hand is hidden ({count} picked). V shows it.").format(
            count=len(state.picked)
        )
    if state.my_move:
        return _("1-8 or arrows pick cards. Choose an action, then press Enter. Esc clears.")
    if state.my_turn:
        return ""
    turns = (view.seat - (view.active or 0)) % len(view.players)
    usual = Variant.EMPTY_PANTRY not in view.variants or not me.cards
    text = _("You are next, and will draw {count}.")
    if turns > 1:
        text = _("You play after {name}, and will draw {count}.")
    return text.format(name=short_name(state.names[view.seat - 1], 16), count=usual + me.bonus)


def chat_row(state: TableState, cells: int) -> Line:
    said: Line = ()
    if talk := state.sitting.talk:
        ink = "text" if isinstance(talk[-1], events.Said) else "muted"
        said = say(f" {talk_line(talk[-1])}", ink, "chat")
    return on(spread(said, gap(1) + _links(state, buttons.tools(state)), cells), "card")


def _button(state: TableState, button: Button, pad: str = " ", lit: bool = False) -> Line:
    """Brackets, and reverse video for the chosen one, tell buttons apart without colour."""
    key, label = f"{button.key} ", button.label
    if lit or button.id == state.chosen:
        ink = "gold bold reverse" if button.possible else "muted reverse"
        ends = ("[", "]") if lit else (">", "<")
        return say(f"{ends[0]}{key}{label}{ends[1]}" if pad else key + label, ink, button.id)
    if not button.possible:
        return on(say(f"({key}{label})" if pad else key + label, "muted"), "ground", button.id)
    inside = say(key, "gold bold") + say(label)
    line = say("[", "line") + inside + say("]", "line") if pad else inside
    return on(line, "panel", button.id)


def _links(state: TableState, offers: Sequence[Button]) -> Line:
    line: Line = ()
    for button in offers:
        if button.id == state.chosen:
            line += say(f">{button.key} {button.label}<", "gold bold reverse", button.id)
        else:
            line += say(f" {button.key}", "gold bold", button.id)
            line += say(f" {button.label} ", "muted", button.id)
    return line
