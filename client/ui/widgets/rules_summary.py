"""The next game's rules, for everyone to read."""

from textual.app import ComposeResult
from textual.content import Content

from stirfry.client.model.table import TableModel
from stirfry.client.present.house_rules import summary
from stirfry.client.text.i18n import _
from stirfry.client.ui.widgets.controls import Panel, Paragraph, Prose


class RulesSummary(Panel):
    def __init__(self, table: TableModel) -> None:
        super().__init__(_("House rules"))
        self.table = table

    def compose(self) -> ComposeResult:
        yield Prose()

    def redraw(self) -> None:
        bullet = Content.styled("• ", "$flame")
        self.query_one(Prose).show(
            [Paragraph(rule, head=bullet) for rule in summary(self.table.now)]
        )
