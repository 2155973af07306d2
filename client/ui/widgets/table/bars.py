"""The table's single rows: the top bar, whose move it is, the buttons, the note and chat."""

import re
from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content

from stirfry.client.model import offers, status
from stirfry.client.model.alerts import FAULTS
from stirfry.client.model.button import own_button
from stirfry.client.model.keys import Key
from stirfry.client.present import party
from stirfry.client.present.news import said
from stirfry.client.present.seats import goal
from stirfry.client.text.game import one_line
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.rules import VARIANTS
from stirfry.client.ui.art import fit, spread
from stirfry.client.ui.widgets.table.buttons import buttons
from stirfry.client.ui.widgets.table.drawing import Drawing, Row, padded, width
from stirfry.protocol.events import Said
from stirfry.protocol.rules import Variant

NAMED = Variant.CLOSE_THE_KITCHEN, Variant.EMPTY_PANTRY  # The goal shows the others.
TAUNT_LABELS = {
    "liar": N_("Liar"),
    "trust": N_("Trust me"),
    "dare": N_("Dare you"),
    "tasty": N_("Tasty"),
    "ouch": N_("Ouch"),
    "again": N_("One more"),
}


class Prompt(Drawing):
    """Whose move it is. It lights up when the table waits for this player."""

    def draw(self, cells: int, height: int) -> Sequence[Row]:
        play = self.play
        lit = "$gold" if play.deciding or play.can_carry_on else "$flame" if play.my_move else ""
        text = Content.styled(f" {status.whose_move(play)}", "bold")
        clock = Content.styled(status.turn_clock(play), "" if lit else "$muted")
        row = spread(text, clock.pad(1, 1) if clock else clock, cells)
        return [[row.stylize(f"{lit} on $ground reverse") if lit else row]]


class TopBar(Drawing):
    """The game's rules in brief, and the corner's buttons. An alert takes their place."""

    def draw(self, cells: int, height: int) -> Sequence[Row]:
        play, alert = self.play, self.play.alert
        right = buttons(play, offers.corner(play), cells, links=True)
        if not alert.text:
            brand = Content.styled(" STIR FRY 18 ", "$flame on $ground bold reverse")
            room = cells - width(right)
            return [[*padded([brand, self._facts(room - brand.cell_length)], room), *right]]
        text = Content(f" {alert.text} ")
        if answers := offers.answers(play):
            right = buttons(play, answers, cells // 2)
        elif text.cell_length + width(right) > cells:
            right = []
        if text.cell_length + width(right) > cells:  # The stage has room for all of it.
            text = Content(" " + re.split(r"(?<=\.) |(?<=。)", alert.text)[0])
        ink = "$bad" if alert.id in FAULTS else "$gold"
        return [[fit(text, cells - width(right)).stylize(f"{ink} on $ground bold reverse"), *right]]

    def _facts(self, cells: int) -> Content:
        """The facts come in order of importance. One that does not fit whole is left out."""
        view, room = self.play.view, self.play.table.room
        facts = [(_("seeded game"), "$gold")] if room.seeded else []
        if "match point" in self.play.presented.news:
            facts.append((_("match point"), "$gold bold"))
        elif room.settings.match:
            facts.append((_("match to {wins}").format(wins=room.settings.match), "$gold"))
        facts += [(_(VARIANTS[each][0]), "$muted") for each in NAMED if each in view.variants]
        if room.settings.locked:
            facts.append((_("locked"), "$muted"))
        if room.watching:
            facts.append((_("{count} watching").format(count=room.watching), "$muted"))
        row = Content(" " + goal(view.target, view.variants))
        for fact in facts:
            longer = Content.assemble(row, (" · ", "$muted"), fact)
            row = longer if longer.cell_length <= cells else row
        return row


class MoveBar(Drawing):
    def draw(self, cells: int, height: int) -> Sequence[Row]:
        row = buttons(self.play, offers.moves(self.play), cells)
        awaited = Content.styled(f" {status.awaited(self.play)}", "$muted")
        fits = width([*row, awaited]) <= cells  # The seats also show who is still deciding.
        return [[*row, awaited] if fits else row]


class NoteBar(Drawing):
    """The note, with Confirm if an action is chosen. During chat it holds the taunts."""

    def draw(self, cells: int, height: int) -> Sequence[Row]:
        play, (text, urgent) = self.play, status.note(self.play)
        chosen = offers.find(play, play.chosen)
        offered = []
        if play.table.draft.open and not play.flash:
            taunts = zip(TAUNT_LABELS.items(), Key.TAUNT.names, strict=True)
            offered = [own_button(taunt, key.upper(), _(label)) for (taunt, label), key in taunts]
            text, offered = "", [*offered, own_button("back", Key.BACK, _("Back"))]
        elif chosen and chosen.possible:
            offered = [own_button("confirm", Key.ENTER, _("Confirm"))]
        words = Content.styled(f" {text}", "$gold" if urgent else "$muted")
        right = buttons(play, offered, cells, links=True)
        return [[fit(words, cells - width(right)), *right]]


class ChatBar(Drawing):
    """The last line of talk while it is new, or else who plays next, and then the tools."""

    def draw(self, cells: int, height: int) -> Sequence[Row]:
        play = self.play
        line = play.talk[-1][0] if play.talk else None
        right = buttons(play, offers.tools(play), cells, links=True)
        text = said(play.situation, line) if line else ""
        if play.me and not line:
            own = party.own_turn(play.situation)
            text = one_line(own, party.up_next(play.situation))
            text = text if cell_len(text) < cells - width(right) else own
        words = Content.styled(f" {text}", "" if isinstance(line, Said) else "$muted")
        return [[fit(words, cells - width(right)), *right]]
