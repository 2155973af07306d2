"""Which screen shows at a table."""

from stirfry.client.model.table import Showing, TableModel
from stirfry.protocol.events import Turn
from stirfry.protocol.messages import Update
from stirfry.protocol.seats import waiting_for


def screen_for(table: TableModel) -> Showing:
    """A game is shown until its winning dish has been seen. Between games the player chooses."""
    if table.view.playing or table.dish_is_up:
        return "table"
    if table.wish:
        return table.wish
    if table.result is None:
        return "lobby"
    return "podium" if table.room.match_winners else "recap"


def calls_back(update: Update) -> bool:
    """Whether this brings a claim to answer or the player's turn, which no page may cover."""
    view = update.view
    is_new = view.window is not None or any(isinstance(event, Turn) for event in update.events)
    return is_new and view.seat in waiting_for(view)
