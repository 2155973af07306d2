"""How long "Your games" takes to open with many stored games: `python -m bench.your_games`.

Each figure is CPU time, from the key press until the screen is drawn. The chart of costs is filled
in afterwards, from a thread, and is timed apart.
"""

import asyncio
import os
import tempfile
import time
from statistics import median

import msgspec
from msgspec.structs import replace

from bench.figures import HEADING, Figure
from stirfry.client.cli.review import coaching
from stirfry.client.store import records
from stirfry.client.store.folders import data_folder
from stirfry.client.store.practice import RECENT
from stirfry.client.store.settings import Preferences
from stirfry.client.ui.guest_app import GuestApp
from stirfry.protocol.coaching import finish
from stirfry.server.bots.plain import Normal
from tests.client.rig import running
from tests.server.bots.recorded import recorded

MANY = 2000
RUNS = 5


def bots_games():
    games = [recorded([Normal] * 3, seed).record(0) for seed in range(RECENT)]
    return [replace(game, bots=(None, "normal", "normal")) for game in games]


def store(games, count):
    """Write the files directly, since `records.store` searches the folder for each one."""
    (folder := data_folder() / "records").mkdir(exist_ok=True)
    for number in range(count):
        record = replace(games[number % len(games)], game=str(number))
        stored = msgspec.json.encode({"version": records.VERSION, "record": record})
        (folder / f"20250101-120000-{number:06}-0.json").write_bytes(stored)


async def opening():
    times = []
    async with running(GuestApp(Preferences("Mei"), lambda app: app.open_menu(False))) as user:
        for _ in range(RUNS):
            await user.on("Menu")
            start = time.process_time()
            await user.press("g")
            await user.see("Games: ")
            times.append(1000 * (time.process_time() - start))
            await user.press("escape")
    return median(times)


def timed(work, things):
    start = time.process_time()
    for thing in things:
        work(thing)
    return 1000 * (time.process_time() - start)


def measure():
    games = bots_games()
    store(games, RECENT)
    few = asyncio.run(opening())
    store(games, MANY)
    many = asyncio.run(opening())
    yield Figure(f"opening with {MANY} games, against {RECENT}", many, few, "ms")
    whole = timed(records.load, records.paths())
    yield Figure("the same, against only reading every record whole", many, whole, "ms")
    review = timed(lambda record: finish(coaching().review(record)), games)
    yield Figure("filling the chart in, the first time", review, unit="ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["STIRFRY_HOME"] = home
        print(HEADING, *measure(), sep="\n")
