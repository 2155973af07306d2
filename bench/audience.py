"""What 200 people who guess at once cost the players, against the same 200 who only watch.

The crowd is a process of its own. At every other claim it sends all its guesses back to back.
"""

import random
import selectors
import subprocess
import sys
import time
from collections import defaultdict
from statistics import fmean, median

from bench.driver import Client, Players, host
from bench.figures import Figure

CROWD = 200
LEAD = 0.01  # Seconds by which the quicker of two tasters is ahead.
THINKING = 1.5  # The most seconds before a turn's next move. The new rows go out in that time.


class Guesser(Client):
    is_answered = True

    def read(self):
        self.is_answered |= bool(super().read())

    def refused(self, message):
        """A taste can close the window before the last guesses have been read."""
        assert message["code"] == "stale", message
        self.is_answered = True


def be_the_crowd(port):
    """For each line `REV GUESSES`, say when half of the guesses have left, and when all stand."""
    selector = selectors.DefaultSelector()

    def listen(until):
        while not until():
            for key, _ in selector.select():
                if key.data is None:
                    return
                key.data.read()

    crowd = []
    for number in range(CROWD):
        crowd.append(Guesser(port, selector, name=f"Guest {number}", watch=True))
        listen(lambda: crowd[-1].update)
    selector.register(sys.stdin, selectors.EVENT_READ)
    print(flush=True)
    while listen(lambda: False) or (line := sys.stdin.readline()):
        rev, guesses = map(int, line.split())
        listen(lambda rev=rev: all(each.update["view"]["rev"] == rev for each in crowd))
        for number, each in enumerate(crowd):
            if number == CROWD // 2:
                print(flush=True)
            if guesses:
                each.is_answered = False
                each.send({"type": "guess", "rev": rev, "lie": random.random() < 0.5})
        listen(lambda: all(each.is_answered for each in crowd))
        print(flush=True)


class Party(Players):
    def __init__(self, port):
        super().__init__(port)
        self.crowd = None
        self.ms = defaultdict(list)  # By the kind of move, and whether the crowd was guessing.
        self.fair = defaultdict(list)
        self.guessing = False

    def hear_crowd(self):
        self.selector.register(self.crowd.stdout, selectors.EVENT_READ)
        while all(ready := [key.data for key, _ in self.selector.select()]):
            for seat in ready:
                seat.read()
        self.selector.unregister(self.crowd.stdout)
        self.crowd.stdout.read(1)

    def until(self, is_done):
        while not all(is_done(seat.update["view"]) for seat in self.seats):
            for key, _ in self.selector.select():
                key.data.read()

    def timed(self, kind, client, message):
        rev, seat = self.view["rev"], client.update["view"]["seat"]
        began = time.perf_counter()
        client.send(message)
        self.until(lambda v: v["rev"] != rev or seat in v.get("window", {}).get("passed", ()))
        for each in (kind, "any move"):
            self.ms[each, self.guessing].append((time.perf_counter() - began) * 1000)

    def race(self, rev, quick, slow):
        """The quicker one tastes amid the guesses."""
        self.seats[quick].send({"type": "challenge", "rev": rev})
        time.sleep(LEAD)
        self.seats[slow].send({"type": "challenge", "rev": rev})
        self.until(lambda view: view["rev"] != rev)
        self.fair[self.guessing].append(self.seats[0].last_taster == quick)

    def claim(self, races):
        """Play up to the next claim, and through it."""
        thinks = True
        while self.view["phase"] != "taste":
            self.rest(random.uniform(0, THINKING) if thinks else 0.02)
            self.timed("a move in a turn", *self.next_move())
            thinks = False
        self.guessing = not self.guessing
        rev = self.view["rev"]
        self.crowd.stdin.write(b"%d %d\n" % (rev, self.guessing))
        self.hear_crowd()
        waiting = self.view["window"]["waiting"]
        if races and len(waiting) > 1:
            self.race(rev, *random.sample(waiting, 2))
        elif len(waiting) > 1:
            self.timed("a pass amid the guesses", *self.next_move())
        self.hear_crowd()
        self.rest(0.02)
        while self.view["rev"] == rev:
            closes = len(self.view["window"]["waiting"]) == 1
            self.timed("the verdict" if closes else "a later pass", *self.next_move())
            self.rest(0.02)


def measure(quick):
    claims = 12 if quick else 40
    with host("--seed", "1", "--window", "60", "--target", "1000") as process:
        command = [sys.executable, "-m", "bench.audience", str(process.port)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        party = Party(process.port)
        with subprocess.Popen(command, **pipes) as party.crowd:
            party.hear_crowd()
            party.rest(2)
            for number in range(2 * claims):
                party.claim(races=number >= claims)
    for kind in sorted({kind for kind, _ in party.ms}):
        yield Figure(f"{kind}, median", *(median(party.ms[kind, on]) for on in (True, False)), "ms")
    yield Figure("any move, mean", *(fmean(party.ms["any move", on]) for on in (True, False)), "ms")
    shares = (100 * fmean(party.fair[on]) for on in (True, False))
    yield Figure(f"races won with a lead of {LEAD * 1000:.0f} ms", *shares, "%")


if __name__ == "__main__":
    be_the_crowd(int(sys.argv[1]))
