"""The pages before and after the guided game."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content

from stirfry.client.model.keys import Key
from stirfry.client.text.cells import pad
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Paragraph, Prose
from stirfry.client.ui.widgets.masthead import Masthead
from stirfry.client.ui.widgets.menu import Entry, Menu, against_bots, run
from stirfry.client.ui.widgets.pictures import LargeType

GAME = (
    (N_("Cook"), N_("Lay down cards as a dish. The first to 50 points wins.")),
    (N_("Bluff"), N_("Discard face down to draw more. You may lie about it.")),
    (N_("Taste"), N_("Think that somebody lied? Turn their cards over.")),
)
TIPS = (
    N_("Every dish needs Noodles, so a hand without one has to draw it first."),
    N_("The safest lie names a protein that is in your own hand."),
    N_("The better your hand, the more a wrong taste costs you."),
    N_("In a game, ? shows the rules and H gives a hint."),
)


def _panel(title: str, paragraphs: list[Paragraph]) -> Panel:
    prose = Prose()
    prose.show(paragraphs)
    return Panel(title, prose)


class LessonPage(Page):
    HEADING = N_("Learn to play")
    AUTO_FOCUS = "#body KeyButton"


class Welcome(LessonPage):
    def body(self) -> ComposeResult:
        steps = [
            Paragraph(_(how), head=Content.styled(pad(_(verb), 8), "$flame bold"))
            for verb, how in GAME
        ]
        promise = _(
            "Play one short game, with a coach who tells you what to press. Nothing can go "
            "wrong, and the clock waits for you."
        )
        yield Masthead()
        yield _panel(_("The game"), [*steps, Paragraph(""), Paragraph(promise, "$muted")])
        with HorizontalGroup(classes="buttons"):
            yield KeyButton(_("Deal the cards"), action="app.deal", id="deal")

    def hint(self) -> str:
        return _("Press Enter to begin. The mouse works too.")


class Ending(LessonPage):
    ESC_CAN_QUIT = True

    def body(self) -> ComposeResult:
        easy_bots = against_bots(2, "easy")
        entries = [
            Entry(Key.BOTS, _(Key.BOTS.meaning), _("a real game, against easy ones"), easy_bots),
            Entry(Key.JOIN, _(Key.JOIN.meaning), _("nearby, or by its address"), run("join")),
            Entry(
                Key.HOST, _(Key.HOST.meaning), _("friends join from laptops or phones"), run("host")
            ),
            Entry(Key.BACK, _("Done for now"), _("the lesson is always in the menu"), run()),
        ]
        bullet = Content.styled("• ", "$flame")
        yield LargeType(_("Well done"), "gold")
        yield _panel(_("Tips"), [Paragraph(_(tip), head=bullet) for tip in TIPS])
        yield Menu(_("What next?"), entries)
