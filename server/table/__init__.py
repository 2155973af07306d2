"""People, seats, results and the race to taste. Sockets, files and the clock stay outside.

`table` takes each call, has `requests` carry it out, saves the result and has `views` report it.
`parts` is the state. It is changed by the functions of `joining`, `removal`, `seating`,
`rotation`, `asking` and `looks`.

    people      who is known, with their tokens and connections (`guests`)
    passes      whom else the lock lets in, and which tokens share a browser
    audience    the guesses of those without a seat
    seats       who plays where, and who stands in for them
    scoreboard  the results, which outlast both people and seats
    authority   the owner, and whoever acts for an absent owner
    referee     the game, its `race`, its pauses and its clocks
"""

from stirfry.server.table.guests import Guest, Outlet, Recipient
from stirfry.server.table.saved import Entry, Saved, Setup, Venue, new_table
from stirfry.server.table.table import Table

__all__ = ["Entry", "Guest", "Outlet", "Recipient", "Saved", "Setup", "Table", "Venue", "new_table"]
