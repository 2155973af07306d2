"""Each person's and bot's colour and face, as a number that they keep all evening."""

from collections import Counter

from stirfry.protocol.view import LOOKS
from stirfry.server.table.state import TableState


def hand_out(state: TableState) -> None:
    """Give a look to whoever has newly sat down, queued or guessed, and free the unused ones."""
    seated = [seat.name for seat in state.seats]
    playing = seated + [person.name for person in state.queue]
    shown = playing + [row.name for row in state.scoreboard.rows]
    shown += [person.name for person in state.people if person.guesses.made]
    known = {*shown, *(person.name for person in state.people)}
    looks = {name: look for name, look in state.setup.looks.items() if name in known}
    for name in shown:
        if name not in looks:
            # The least used among the players, then with the queue, and then among everyone.
            uses = [Counter(map(looks.get, names)) for names in (seated, playing, looks)]
            looks[name] = min(([each[look] for each in uses], look) for look in range(LOOKS))[1]
    if looks != state.setup.looks:
        state.amend(looks=looks)


def rename(state: TableState, was: str, name: str) -> None:
    looks = {each: look for each, look in state.setup.looks.items() if each != name or each == was}
    state.amend(looks={name if each == was else each: look for each, look in looks.items()})
