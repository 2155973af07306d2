"""People, seats, the window and its race. Sockets, files and the clock stay outside."""

from stirfry.server.table.guests import Guest, Outlet, Recipient
from stirfry.server.table.saved import Entry, Saved, Setup, Venue, new_table
from stirfry.server.table.table import Table

__all__ = ["Entry", "Guest", "Outlet", "Recipient", "Saved", "Setup", "Table", "Venue", "new_table"]
