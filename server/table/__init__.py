"""People, seats, results and the race to taste. Sockets, files and the clock stay outside.

`table` takes each call, `requests` carries it out, `publisher` saves it and `views` reports it.
`state` holds the parts below. It is changed by the functions of `joining`, `removal`, `seating`,
`rotation`, `asking` and `looks`.

    people      who is known, with their tokens and connections (`guests`)
    passes      whom else the lock lets in, and which tokens share a browser
    audience    the guesses of those without a seat
    seats       who plays where, and who stands in for them
    scoreboard  the results, which outlast both people and seats: each player's row, the `lineup`
                of the game under way, and the `finished` games
    authority   the owner, and whoever acts for an absent owner
    referee     the game and its clocks, with its `tasting` and its `pauses`
"""

from stirfry.server.table.guests import Guest, Outlet, Recipient
from stirfry.server.table.saved import Entry, Saved, Setup, Venue, new_table
from stirfry.server.table.table import Table

__all__ = ["Entry", "Guest", "Outlet", "Recipient", "Saved", "Setup", "Table", "Venue", "new_table"]
