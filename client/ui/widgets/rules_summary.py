"""The next game's rules, for everyone to read."""

from textual.app import ComposeResult
from textual.content import Content

from stirfry.client.model.table import TableModel
from stirfry.client.present.blocks import Chips, Text, within
from stirfry.client.present.house_rules import house_rules
from stirfry.client.ui.widgets.controls import Panel, Paragraph, Prose


class RulesSummary(Panel):
    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table

    def compose(self) -> ComposeResult:
        yield Prose()

    def redraw(self) -> None:
        rules, bullet = house_rules(self.table.now), Content.styled("• ", "$flame")
        facts = (fact for chips in within(Chips, rules) for fact in chips.texts)
        lines = [Paragraph(fact, head=bullet) for fact in facts]
        lines += (Paragraph(each.text, "$gold") for each in within(Text, rules))
        self.border_title = Content(rules.heading)
        self.query_one(Prose).show(lines)
