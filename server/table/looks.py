"""Each person's and bot's colour and face, as a number that they keep all evening."""

from collections import Counter

from stirfry.protocol.view import LOOKS
from stirfry.server.table.parts import Parts


def hand_out(parts: Parts) -> None:
    """Give a look to whoever has newly sat down, queued or guessed, and free the unused ones."""
    seated = [seat.name for seat in parts.seats]
    playing = seated + [person.name for person in parts.queue]
    shown = playing + [row.name for row in parts.scoreboard.rows]
    shown += [person.name for person in parts.people if person.guesses.made]
    known = {*shown, *(person.name for person in parts.people)}
    looks = {name: look for name, look in parts.setup.looks.items() if name in known}
    for name in shown:
        if name not in looks:
            # The least used among the players, then with the queue, and then among everyone.
            uses = [Counter(map(looks.get, names)) for names in (seated, playing, looks)]
            looks[name] = min(([each[look] for each in uses], look) for look in range(LOOKS))[1]
    if looks != parts.setup.looks:
        parts.amend(looks=looks)


def rename(parts: Parts, was: str, name: str) -> None:
    looks = {each: look for each, look in parts.setup.looks.items() if each != name or each == was}
    parts.amend(looks={name if each == was else each: look for each, look in looks.items()})
