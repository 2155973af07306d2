"""The table's single rows: the top bar, whose move it is, the buttons, the note and chat."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Label

from stirfry.client.model import offers, status
from stirfry.client.model.action import Action
from stirfry.client.model.play import Play
from stirfry.client.text.game import talk_line
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.art import spread
from stirfry.client.ui.widgets.chat import ChatInput
from stirfry.client.ui.widgets.controls import Caption
from stirfry.client.ui.widgets.table.action_bar import ActionBar
from stirfry.protocol.events import Said
from stirfry.protocol.messages import TAUNTS
from stirfry.protocol.rules import Variant

VARIANTS = {
    Variant.CLOSE_THE_KITCHEN: N_("close the kitchen"),
    Variant.EMPTY_PANTRY: N_("empty pantry"),
}
TAUNT_LABELS = {
    "liar": N_("Liar"),
    "trust": N_("Trust me"),
    "dare": N_("Dare you"),
    "tasty": N_("Tasty"),
    "ouch": N_("Ouch"),
    "again": N_("One more"),
}


class Prompt(Caption):
    """Whose move it is. It lights up when the table waits for this player."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        play = self.play
        lit = "$gold" if play.deciding or play.can_carry_on else "$flame" if play.my_move else ""
        text = Content.styled(f" {status.whose_move(play)}", "bold")
        clock = Content.styled(status.turn_clock(play), "" if lit else "$muted")
        row = spread(text, clock.pad(1, 1) if clock else clock, self.size.width)
        self.show(row.stylize(f"{lit} on $ground reverse") if lit else row)


class Bar(HorizontalGroup):
    """Some words, and some buttons."""

    def __init__(self, play: Play, buttons: ActionBar) -> None:
        super().__init__()
        self.play, self.caption, self.buttons = play, Caption(), buttons

    def compose(self) -> ComposeResult:
        yield self.caption
        yield self.buttons

    def words(self) -> Content:
        raise NotImplementedError

    def redraw(self) -> None:
        self.caption.show(self.words())
        self.buttons.redraw()


class TopBar(Bar):
    def __init__(self, play: Play) -> None:
        super().__init__(play, ActionBar(partial(offers.corner, play), 3, id="corner", links=True))

    def compose(self) -> ComposeResult:
        yield Label(" STIR FRY 18 ", id="brand")
        yield from super().compose()

    def words(self) -> Content:
        view, room = self.play.view, self.play.table.room
        goal = _("first to {target}")
        goal = _("exactly {target}") if Variant.BULLSEYE in view.variants else goal
        facts = [(goal.format(target=view.target), "")]
        if room.settings.match:
            facts.append((_("match to {wins}").format(wins=room.settings.match), "$gold"))
        if room.seeded:
            facts.append((_("seeded game"), "$gold"))
        facts += [(_(name), "$muted") for key, name in VARIANTS.items() if key in view.variants]
        if room.watching:
            facts.append((_("{count} watching").format(count=room.watching), "$muted"))
        return Content.styled(" · ", "$muted").join(Content.styled(*fact) for fact in facts)


class MoveBar(Bar):
    def __init__(self, play: Play) -> None:
        super().__init__(play, ActionBar(partial(offers.moves, play), 7, id="moves"))

    def compose(self) -> ComposeResult:
        yield self.buttons
        yield self.caption

    def words(self) -> Content:
        return Content.styled(status.waiting_for(self.play), "$muted")


class NoteBar(Bar):
    """The note, and Confirm for a chosen move. During chat, the taunts."""

    def __init__(self, play: Play) -> None:
        buttons = ActionBar(self._offers, len(TAUNTS) + 1, id="extras", links=True, tab_stops=False)
        super().__init__(play, buttons)

    @property
    def _chatting(self) -> bool:
        return self.play.table.draft.open and not self.play.flash

    def _offers(self) -> list[Action]:
        play = self.play
        if self._chatting:
            taunts = enumerate(TAUNT_LABELS.items(), start=4)
            return [
                *(Action(taunt, f"F{number}", _(label)) for number, (taunt, label) in taunts),
                Action("back", "Esc", _("Back")),
            ]
        chosen = offers.find(play, play.chosen)
        return [Action("confirm", "Enter", _("Confirm"))] if chosen and chosen.possible else []

    def words(self) -> Content:
        text, urgent = status.note(self.play)
        return Content.styled("" if self._chatting else text, "$gold" if urgent else "$muted")


class ChatBar(Bar):
    """The last line said, and the tools. The field for chat covers both while it has the focus."""

    def __init__(self, play: Play) -> None:
        super().__init__(play, ActionBar(partial(offers.tools, play), 5, id="tools", links=True))

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield ChatInput(self.play.table)

    def words(self) -> Content:
        table = self.play.table
        if not table.talk:
            return Content()
        last = table.talk[-1]
        return Content.styled(talk_line(last, table.room.you), "$muted" * (type(last) is not Said))
