"""`kill -9` a real host at random moments, and resume it: `python -m tests.system.kills`."""

import argparse
import os
import random
import statistics
import subprocess
import tempfile
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path

import anyio

from stirfry.client.net.address import Address
from stirfry.client.net.connection import Connection
from stirfry.client.net.link import Offline
from stirfry.protocol.messages import Update
from stirfry.protocol.view import Phase
from stirfry.server.store import journal
from tests.host_process import STIRFRY
from tests.system.ledger import assert_all_cards, assert_shows
from tests.system.player import Client, play, until

HOST = [*STIRFRY, "host", "--headless", "--bind", "127.0.0.1"]
WINDOW = 20


@asynccontextmanager
async def doomed_host(*options):
    """A real host, which is killed at the end of the block."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*HOST, *options], **pipes) as host:
        try:
            yield host
            assert host.poll() is None, host.stderr.read()
        finally:
            host.kill()
        assert b"Traceback" not in host.stderr.read()


async def port_of(host):
    line = await anyio.to_thread.run_sync(host.stdout.readline)
    assert line.startswith(b"listening on "), host.stderr.read()
    return int(line.rpartition(b":")[2])


class Witness:
    """A player who remembers what they were told, and checks it on their return."""

    def __init__(self, port, name):
        self.client = Client(Connection(Address("127.0.0.1", port), name))
        self.client.listeners.append(self._hear)
        self.before = self.first = None

    def _hear(self, notice):
        client = self.client
        if isinstance(notice, Offline):
            self.before, self.first = (client.view, client.room, list(client.log)), None
        elif isinstance(notice, Update) and self.first is None:
            self.first = client.view, client.room, list(client.log)

    def check(self, saved):
        (view, room, log), (new_view, new_room, new_log) = self.before, self.first
        assert view.rev <= saved.rev < new_view.rev, "a move was lost"
        if view.rev == saved.rev:
            assert_shows(view, saved.game)
        assert_shows(new_view, saved.game)
        assert (new_view.seat, new_room.settings) == (view.seat, room.settings)
        if sum(room.wins) + view.playing == sum(new_room.wins) + new_view.playing:
            assert new_log[: len(log)] == log
        assert all(now >= then for now, then in zip(new_room.wins, room.wins, strict=True))
        if new_view.window:
            assert new_view.window.ms_left > (WINDOW - 1) * 1000


async def kill_and_resume(kills, seed=0):
    """Three players play flat out throughout. Returns counts, and how long each return took."""
    rng, counts, waits = random.Random(seed), Counter(), []
    tables = Path(os.environ["STIRFRY_HOME"]) / "tables"
    async with anyio.create_task_group() as tasks:
        async with doomed_host("--port", "0", "--players", "3", "--window", str(WINDOW)) as host:
            port = await port_of(host)
            witnesses = [Witness(port, name) for name in ("Ana", "Bo", "Cho")]
            for witness in witnesses:
                tasks.start_soon(witness.client.run)
                tasks.start_soon(play, witness.client, 0, True)
            await until(lambda: all(w.client.view.phase is not Phase.LOBBY for w in witnesses))
        for _kill in range(kills):
            await until(lambda: not any(witness.client.online for witness in witnesses))
            (path,) = tables.glob("*.journal")
            saved, _size = journal.read(path)
            assert_all_cards(saved.game)
            counts[f"kills in phase {saved.game.phase}"] += 1
            started = anyio.current_time()
            if waits and rng.random() < 0.2:
                await _kill_while_resuming(path, saved)
                counts["further kills while resuming"] += 1
                await until(lambda: not any(witness.client.online for witness in witnesses))
                saved, started = journal.read(path)[0], anyio.current_time()
            async with doomed_host("--resume") as host:
                assert await port_of(host) == port
                await until(lambda: all(witness.client.online for witness in witnesses))
                waits.append(anyio.current_time() - started)
                for witness in witnesses:
                    witness.check(saved)
                ana = witnesses[0]
                await until(lambda ana=ana: ana.client.view.rev > ana.first[0].rev)
                await anyio.sleep(rng.uniform(0, 0.3))
        counts["games finished"] = sum(witnesses[0].client.room.wins)
        tasks.cancel_scope.cancel()
    return counts, waits


async def _kill_while_resuming(path, saved):
    """Kill a resuming host just as it first writes to the journal."""
    written = path.stat().st_mtime_ns
    async with doomed_host("--resume"):
        await until(lambda: path.stat().st_mtime_ns != written)
    if saved.unfinished:
        assert journal.read(path)[0].history[: len(saved.history)] == saved.history


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(STIRFRY_HOME=home, STIRFRY_NO_DISCOVERY="1")
        counts, waits = anyio.run(kill_and_resume, options.kills, options.seed)
    for what, count in sorted(counts.items()):
        print(f"{count:>5} {what}")
    median, worst = statistics.median(waits), max(waits)
    print(f"Nothing was lost in {len(waits)} kills.")
    print(f"From --resume to everyone back: median {median:.1f} s, at most {worst:.1f} s.")


if __name__ == "__main__":
    main()
