"""What the table's two short cuts save: `python -m bench.publishing`.

A move is told without working out the room again, and a new watcher is greeted without a word to
the others. Each figure is CPU time in the table, with encoding but no sockets or disk, against the
same table made to publish everything in full.
"""

import random
import time

from bench.figures import HEADING, Figure
from stirfry.protocol import messages as wire
from stirfry.protocol.framing import encode
from stirfry.protocol.view import Settings
from stirfry.server.store import journal
from stirfry.server.table import Table, Venue, new_table
from tests.system.player import choose

MOVES, CROWD = 2000, 200


class Outlet:
    round_trip, quiet, view = 0.0, False, None

    def send(self, message):
        encode(message)
        self.view = getattr(message, "view", self.view)


class InFull(Table):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._publisher.move = self._commit

    def only_watches(self, guest):
        return False


def join(table, name, watch=None):
    return table.join(Outlet(), wire.Hello(wire.VERSIONS, name, watch=watch))


def seated(kind):
    saved = new_table(Settings(target=300), Venue(seed=1))
    table = kind(saved, time.monotonic, None, save=lambda entry: bool(journal.record(entry)))
    table.broadcast_with(encode)
    return table, [join(table, f"Player {number}") for number in range(5)]


def a_move(kind, watchers):
    table, players = seated(kind)
    for number in range(watchers):
        join(table, f"Watcher {number}", watch=True)
    rng, times = random.Random(1), []
    while len(times) < MOVES:
        if not table.playing:
            table.request(players[0], wire.Start())
        for player in players:
            if move := choose(player.outlet.view, rng):
                move = wire.Pass(move.rev) if isinstance(move, wire.Challenge) else move
                start = time.process_time()
                table.request(player, move)
                times.append(time.process_time() - start)
    return 1000 * sum(times) / len(times)


def a_greeting(kind):
    table, _ = seated(kind)
    start = time.process_time()
    for number in range(CROWD):
        join(table, f"Watcher {number}", watch=True)
    return 1000 * (time.process_time() - start) / CROWD


def measure():
    for watchers in 0, CROWD:
        name = f"a move at five seats, with {watchers} watchers"
        yield Figure(name, a_move(Table, watchers), a_move(InFull, watchers), "ms")
    yield Figure(f"one of {CROWD} watchers joins", a_greeting(Table), a_greeting(InFull), "ms")


if __name__ == "__main__":
    print(HEADING, *measure(), sep="\n")
