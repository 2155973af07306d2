"""The memory that stored games take: `python -m bench.records`. Linux only.

Each figure is the peak resident size of one run of a command. The records take about 250 MB of the
temporary folder.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bench.figures import HEADING, Figure
from bench.your_games import bots_games, store
from stirfry.client.store import records

FEW, MANY = 20, 20_000
# A child's `ru_maxrss` starts from its parent's, so the child reports its own peak.
COMMAND = """
import atexit, pathlib, sys
from stirfry.client.cli.main import main
atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text(), file=sys.stderr))
main()
"""


def peak_mb(*arguments, says):
    ran = subprocess.run(
        [sys.executable, "-c", COMMAND, *arguments], capture_output=True, text=True
    )
    assert says in " ".join((ran.stdout + ran.stderr).split()), ran.stdout + ran.stderr
    return int(ran.stderr.partition("VmHWM:")[2].split()[0]) / 1000


def measure(home):
    games = bots_games()
    store(games, FEW)
    few = peak_mb("stats", says=f"Games {FEW}")

    file, game = home / "other.json", games[0]
    long_game = replace(game, events=game.events * (300_000 // len(game.events)))
    file.write_bytes(msgspec.json.encode({"version": records.VERSION, "record": long_game}))
    yield Figure(
        "refusing 300,000 events", peak_mb("review", str(file), says="bigger"), few, unit="MB"
    )
    lists = ",".join(["[[]]"] * (records.SIZE_LIMIT // 5 - 20))
    file.write_text(f'{{"version": 1, "record": {{"type": "record", "names": [{lists}]}}}}')
    worst = peak_mb("review", str(file), says="damaged")
    yield Figure("refusing a file of empty lists, just within the size limit", worst, few, "MB")

    store(games, MANY)
    many = peak_mb("stats", says=f"Games {MANY}")
    yield Figure(f"stats with {MANY:,} games, against {FEW}", many, few, "MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"STIRFRY_HOME": home, "LANGUAGE": "en"}
        print(HEADING, *measure(Path(home)), sep="\n")
