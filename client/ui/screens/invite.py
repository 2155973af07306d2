"""The invitation, for a latecomer. Anyone can open it, in the middle of a game too."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from stirfry.client.net.link import Notice
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.widgets.controls import KeyButton
from stirfry.client.ui.widgets.invite import Invite, QrCode, web_url


class InviteScreen(Page):
    """The app closes it when a claim or the player's turn comes."""

    HEADING = N_("Invitation")
    OFFERS_INVITATION = False

    def body(self) -> ComposeResult:
        close = KeyButton(_("Close"), "Esc", action="screen.back", id="close")
        yield Horizontal(Vertical(Invite(self.table), close), QrCode())

    def hint(self) -> str:
        if self.table.view.playing and self.table.view.me:
            return _("This closes by itself when a claim or your turn comes.")
        return super().hint()

    def hear(self, notice: Notice) -> None:
        super().hear(notice)
        self.redraw()

    def redraw(self) -> None:
        code = self.query_one(QrCode)
        code.url = web_url(self.table.now)
        code.display = bool(code.url)
        self.query_one(Invite).redraw()
