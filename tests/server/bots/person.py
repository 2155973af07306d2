"""A person at a table of bots, on the mock clock."""

import trio

from tests.server.rig import end_turn

GLANCE = 0.1  # Seconds between looks at the table.


async def play_briskly(person, reaction=0):
    """Pass every claim and end every turn, until the game is over.

    Returns the waits, each from the end of one of their turns to the start of the next.
    """
    waits, ended = [], None
    with trio.fail_after(3600):
        while (seen := person.view)["phase"] != "over":
            if seen["seat"] in seen.get("window", {}).get("waiting", ()):
                await trio.sleep(reaction)
                await person.send("pass", rev=seen["rev"])
            elif seen["phase"] == "act" and seen["active"] == seen["seat"]:
                if ended is not None:
                    waits.append(trio.current_time() - ended)
                await end_turn(person)
                ended = trio.current_time()
            else:
                await trio.sleep(GLANCE)
    return waits
