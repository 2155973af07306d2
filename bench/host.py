"""Measures the host against boardgame.io, and against a bare server of trio and msgpack."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median

from bench.driver import Players, host, listening
from bench.figures import Figure, cpu_seconds, rss_mib

BASELINES = Path(__file__).parent / "baselines"
# Keep these equal to the constants in baselines/boardgameio/bench.js.
MATCH_MOVES = 320
BYTES_WINDOW = 20
WARMUP_MATCHES = 10
TIMED_MATCHES = 30


def cpu_for_a_move(process, players, matches):
    """The host's CPU time for one move, in microseconds."""
    before, count = cpu_seconds(process.pid), matches * MATCH_MOVES
    for _ in range(count):
        players.move()
    return (cpu_seconds(process.pid) - before) * 1e6 / count


def wire_bytes(players, games=10):
    """Bytes per move early in a game, late in it, and over all of it with the deal and record."""
    players.play_game()
    early = late = total = count = 0
    for _ in range(games):
        players.rest(0.02)
        sizes = [players.wire_bytes()]
        while len(sizes) == 1 or players.view["phase"] != "over":
            players.move()
            sizes.append(players.wire_bytes())
        players.rest(0.02)
        early += sizes[1 + BYTES_WINDOW] - sizes[1]
        late += sizes[-2] - sizes[-2 - BYTES_WINDOW]
        total, count = total + players.wire_bytes() - sizes[0], count + len(sizes) - 1
    window = games * BYTES_WINDOW
    return early / window, late / window, total / count


def moves():
    peer = json.loads(subprocess.check_output(BASELINES / "boardgameio/run"))
    with host():
        pass  # The certificate is made once, and kept.
    with host("--seed", "1") as process:
        players = Players(process.port)
        first = median([players.move() for _ in range(MATCH_MOVES)])
        memory = rss_mib(process.pid)
        cpu_for_a_move(process, players, WARMUP_MATCHES)
        cpu = cpu_for_a_move(process, players, TIMED_MATCHES)
        early, late, whole = wire_bytes(players)
    for name, ours, key, unit in (
        ("a move reaches all five seats, first match", first, "first_match_latency_p50_ms", "ms"),
        ("CPU for a move", cpu, "server_cpu_us_per_move", "µs"),
        ("bytes for a move, early in a game", early, "bytes_per_move_early", "B"),
        ("bytes for a move, late in a game", late, "bytes_per_move_after_300", "B"),
        ("bytes for a move, with deal and record", whole, "bytes_per_move_after_300", "B"),
        ("memory", memory, "server_rss_mib", "MiB"),
    ):
        yield Figure(name, ours, peer[key], unit)


def cold_start():
    ours, theirs = [], []
    for _ in range(15):
        with host() as process:
            ours.append(process.start_ms)
        with listening([sys.executable, BASELINES / "floor.py"]) as process:
            theirs.append(process.start_ms)
    return Figure("cold start, against the floor", median(ours), median(theirs), "ms")


def thinking(seconds):
    with host("--players", "5") as process:
        players = Players(process.port)
        players.rest(3)
        before = cpu_seconds(process.pid)
        players.rest(seconds)
        share = 100 * (cpu_seconds(process.pid) - before) / seconds
    return Figure("CPU while five think", share, unit="% of a core")


def measure(quick):
    yield from moves()
    yield cold_start()
    yield thinking(10 if quick else 30)
