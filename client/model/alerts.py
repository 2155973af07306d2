"""The top row: a lost host, the presenter's most pressing question, or a disk that fails."""

from msgspec.structs import replace

from stirfry.client.model.table import TableModel
from stirfry.client.present.blocks import Action
from stirfry.client.present.scene import Alert
from stirfry.client.text.i18n import _

NO_ALERT = Alert("", "")
FAULTS = ("offline", "unsaved")  # The ids of the alerts that report trouble.


def most_pressing(table: TableModel) -> Alert:
    """An alert that needs no answer is not one of these: it is in `Presented.news`."""
    if outage := table.outage:
        if outage.offer:
            carry_on = Action("yes", _("Carry on here"), opens="carry_on")
            other = Action("no", _("Join the new table"), opens="join_other")
            return Alert("carry on", outage.text, carry_on, other if outage.other_table else None)
        join = Action("yes", _("Join it"), opens="join_other")
        return Alert("offline", outage.text, join if outage.other_table else None)
    for alert in table.presented.alerts:
        if alert.yes and alert.id not in table.dismissed:
            return replace(alert, no=Action("no", _("Close"))) if alert.passing else alert
    if "unsaved" in table.room.warnings:
        return Alert("unsaved", _("Games are not being saved. Check the host's disk."))
    return NO_ALERT


def answer(table: TableModel, yes: bool) -> Action | None:
    """Answer the most pressing alert. Returns what is then to be done."""
    alert = most_pressing(table)
    if alert.passing and not yes:
        table.dismissed.add(alert.id)
    return alert.yes if yes else alert.no
