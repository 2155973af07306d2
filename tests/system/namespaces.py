"""Bad networks for real, between Linux namespaces: `python -m tests.system.namespaces`.

It needs unshare, nsenter, ip and nft, and either root or unprivileged user namespaces.
"""

import argparse
import json
import signal
import sys
import tempfile
import threading
import time
from contextlib import ExitStack

from tests.host_process import STIRFRY
from tests.system import lan
from tests.system.keyboard import play_to_a_winner, two_at_a_table
from tests.system.lan import Laptop, wait_for
from tests.terminal import Terminal


class Roamer:
    """The latest that one `tests.system.roamer` has reported."""

    def __init__(self, laptop, *arguments):
        self.laptop = laptop
        self.online, self.view, self.tables = False, {}, []
        self.drops = 0  # Counted, because one can be over in milliseconds.
        self.process = laptop.start(sys.executable, "-m", "tests.system.roamer", *arguments)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            vars(self).update(json.loads(line))
            self.drops += not self.online


class Evening:
    """A host and two guests, each on a laptop of their own."""

    def __init__(self, folder, cleanup):
        self.home, self.left, self.right = (
            Laptop(name, f"10.18.0.{number}", folder, cleanup)
            for number, name in enumerate(["host", "left", "right"], 1)
        )

    def open_table(self):
        host = self.home.start(*STIRFRY, "host", "--headless", "--target", "30", "--window", "3")
        return host, host.stdout.readline().strip().rpartition(":")[2]

    def sit_down(self):
        _host, port = self.open_table()
        self.ana = Roamer(self.left, "Ana", port)
        wait_for(lambda: self.ana.online)
        self.bo = Roamer(self.right, "Bo", port)
        self.guests = self.ana, self.bo
        wait_for(lambda: self.bo.online)

    def deal(self):
        wait_for(lambda: all(player["connected"] for player in self.ana.view["players"]))
        print(file=self.ana.process.stdin, flush=True)
        wait_for(lambda: all(g.view["phase"] not in ("lobby", "over") for g in self.guests))

    def finish(self):
        wait_for(lambda: all(g.online and g.view["phase"] == "over" for g in self.guests), 300)
        ana, bo = ([player["score"] for player in g.view["players"]] for g in self.guests)
        assert ana == bo and max(ana) >= 30
        assert [guest.view["seat"] for guest in self.guests] == [0, 1]
        print(f"  The game was finished, {ana[0]} to {ana[1]}.")


def discovery(evening):
    other, port = evening.open_table()
    twin = Roamer(evening.right, "Ana", port)
    wait_for(lambda: twin.online)
    onlooker = Roamer(evening.right)

    def listed():
        return sorted((t["owner"], t["seats"], t["playing"]) for t in onlooker.tables)

    took = wait_for(lambda: listed() == [("Ana", 1, False), ("Ana", 2, False)])
    print(f"  Two tables of one name were listed {took:.1f} s after the program was started.")
    twin.process.kill()
    other.kill()
    took = wait_for(lambda: len(listed()) == 1)
    print(f"  A killed table left the list after {took:.1f} s.")
    evening.deal()
    evening.bo.process.send_signal(signal.SIGSTOP)  # Or the game may be over before it is listed.
    wait_for(lambda: listed() == [("Ana", 2, True)], 30)
    evening.bo.process.send_signal(signal.SIGCONT)
    evening.finish()
    onlooker.process.kill()


def partition(evening):
    evening.deal()
    bo = evening.bo
    bo.laptop.drop()
    noticed = wait_for(lambda: not bo.online)
    time.sleep(30 - noticed)
    assert evening.ana.view["pause"]["why"] == "alone"
    bo.laptop.mend()
    back = wait_for(lambda: bo.online)
    assert noticed <= 10
    print(f"  Noticed after {noticed:.1f} s; back {back:.1f} s after the 30 s were over.")
    evening.finish()


def loss(evening):
    laptops = evening.home, evening.left, evening.right
    for laptop in laptops:
        laptop.drop("numgen random mod 100 < 10")
    for _game in range(3):
        evening.deal()
        evening.finish()
    lost = sum(laptop.mend() for laptop in laptops)
    assert lost
    print(f"  {lost} packets were lost on the way.")


def address_change(evening):
    evening.deal()
    evening.home.move_to("10.18.0.77")
    took = wait_for(lambda: all(g.online and g.host == "10.18.0.77" for g in evening.guests))
    print(f"  Both guests were back {took:.1f} s after the host's address changed.")
    evening.finish()
    evening.deal()
    drops = evening.bo.drops
    evening.right.move_to("10.18.0.78")
    took = wait_for(lambda: evening.bo.drops > drops and evening.bo.online)
    print(f"  A guest was back {took:.1f} s after their own address changed.")
    evening.finish()


def doctor(evening):
    def diagnosis(*address):
        result = evening.left.run(*STIRFRY, "doctor", *address)
        return result.returncode, result.stdout + result.stderr

    host = evening.home.address
    for arguments, status, said in [
        ((), 0, f"stirfry join {host}"),
        ((host,), 0, "All is well"),
        ((f"{host}:9",), 1, "No table is open"),
        (("10.18.0.200",), 1, "cannot be reached"),
        (("10.19.0.1",), 1, "is on another network"),
    ]:
        code, text = diagnosis(*arguments)
        assert code == status and said in text, text
    evening.home.drop("tcp flags syn")
    code, text = diagnosis(host)
    with Terminal([*evening.left.prefix, *STIRFRY, "join", host], env=evening.left.env) as guest:
        took = wait_for(lambda: "did not answer" in guest.text)
    evening.home.mend()
    assert code == 1 and "suspect its firewall" in text, text
    print("  A wrong port, an absent computer, another network and a firewall were told apart.")
    print(f"  A join into the firewall was explained {took:.1f} s after the command was typed.")


def terminals(evening):
    laptops = evening.left, evening.right
    prefixes, envs = [laptop.prefix for laptop in laptops], [laptop.env for laptop in laptops]
    # A container bridge that nobody can reach, listed beside the real adapter.
    evening.left.sh(
        "ip link add name docker0 up type bridge; ip address add 172.17.0.1/16 dev docker0"
    )
    with two_at_a_table(prefixes=prefixes, envs=envs) as (ana, bo):
        assert ana.address == evening.left.address
        winner, turns = play_to_a_winner(ana, bo)
    print(
        f"  Joined with `stirfry join {ana.address}`; {winner} won by key presses in {turns} turns."
    )


SCENES = {s.__name__: s for s in (discovery, partition, loss, address_change, doctor, terminals)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SCENES, action="append")
    options = parser.parse_args()
    lan.enter("tests.system.namespaces")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        evening = Evening(folder, cleanup)
        evening.sit_down()
        for name in options.only or SCENES:
            print(name, flush=True)
            SCENES[name](evening)


if __name__ == "__main__":
    main()
