"""Seats, lobby, the window and its race. Sockets, files and the clock stay outside."""

from stirfry.server.table.guests import Guest, Outlet
from stirfry.server.table.saved import Entry, Saved, Setup, Venue, new_table
from stirfry.server.table.table import Table

__all__ = ["Entry", "Guest", "Outlet", "Saved", "Setup", "Table", "Venue", "new_table"]
