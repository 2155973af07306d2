"""People, seats, the window and its race. Sockets, files and the clock stay outside.

`table` takes each call, has `requests` route it to one of the `parts`, saves the result (`saved`)
and has `views` tell it. Each class changes only its own fields.

    guests      a connection, or a running bot        ownership   the owner, and the rescuer
    people      a person, for the whole evening       joining     hello, drop, leave, kick, rename
    seats       a seat, its occupant and stand-in     seating     the queue, bots, swaps
    referee     the game, its `race` and `pause`      asking      for a seat, or for one's name
    scoreboard  wins, the match, the standings        arrivals    hands, after `moving`
"""

from stirfry.server.table.guests import Guest, Outlet, Recipient
from stirfry.server.table.saved import Entry, Saved, Setup, Venue, new_table
from stirfry.server.table.table import Table

__all__ = ["Entry", "Guest", "Outlet", "Recipient", "Saved", "Setup", "Table", "Venue", "new_table"]
