"""The host, beside boardgame.io and a floor of bare trio and msgpack."""

import json
import os
import select
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from bench.baselines import floor
from bench.driver import Players, host
from bench.figures import Figure, cpu_seconds, percentile, rss_mib
from stirfry.server.journal import Journal
from stirfry.server.table import Table

BASELINES = Path(__file__).parent / "baselines"
PACE = floor.PACE_MS / 1000


def median(values):
    return percentile(values, 50)


def baseline(*command):
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def paced(players):
    latencies = []
    for _ in range(floor.MATCH_MOVES):
        time.sleep(PACE)
        latencies.append(players.move())
    return median(latencies)


def back_to_back(process, players, matches):
    """The median latency in ms, and the CPU for a move in µs."""
    before = cpu_seconds(process.pid)
    latencies = [players.move() for _ in range(matches * floor.MATCH_MOVES)]
    return median(latencies), (cpu_seconds(process.pid) - before) * 1e6 / len(latencies)


def moves():
    peer = baseline(str(BASELINES / "boardgameio/run"))
    bare = baseline(sys.executable, floor.__file__)
    with host():
        pass  # The certificate is made once, and kept.
    with host("--seed", "1") as process:
        players = Players(process.port)
        first = median([players.move() for _ in range(floor.MATCH_MOVES)])
        memory = rss_mib(process.pid)
        back_to_back(process, players, floor.WARMUP_MATCHES)
        _, cpu = back_to_back(process, players, floor.TIMED_MATCHES)
        slow = paced(players)
        early, late, whole = wire_bytes(players)
    rows = [
        ("move to all five seats, first match", first, "first_match_latency_p50_ms", "ms", 0.5),
        ("the same, paced", slow, "paced_latency_p50_ms", "ms", 1.0),
        ("CPU for a move", cpu, "server_cpu_us_per_move", "µs", 1.5),
        ("bytes for a move, early in a game", early, "bytes_per_move_early", "B", 0.7),
        ("bytes for a move, late in a game", late, "bytes_per_move_after_300", "B", 0.7),
        ("bytes for a move, with deal and record", whole, "bytes_per_move_after_300", "B", None),
        ("memory", memory, "server_rss_mib", "MiB", 0.6),
    ]
    for name, ours, key, unit, limit in rows:
        yield Figure(f"{name}; against boardgame.io", ours, peer[key], unit, limit)
    for name, ours, key, unit, _ in (*rows[:4], rows[-1]):
        yield Figure(f"{name}; against the floor", ours, bare[key], unit)


def wire_bytes(players, games=10):
    """For a move: in a game's first 20, in the 20 before its last, and with deal and record."""
    players.play_game()
    early = late = total = count = 0
    for _ in range(games):
        players.rest(0.02)
        sizes = [players.wire_bytes()]
        while len(sizes) == 1 or players.view["phase"] != "over":
            players.move()
            sizes.append(players.wire_bytes())
        players.rest(0.02)
        early += sizes[1 + floor.BYTES_WINDOW] - sizes[1]
        late += sizes[-2] - sizes[-2 - floor.BYTES_WINDOW]
        total, count = total + players.wire_bytes() - sizes[0], count + len(sizes) - 1
    window = games * floor.BYTES_WINDOW
    return early / window, late / window, total / count


def cold_start():
    ours, theirs = [], []
    for _ in range(15):
        with host() as process:
            ours.append(process.start_ms)
        with floor.start_server([sys.executable, floor.__file__, "--serve"]) as server:
            theirs.append(server.start_ms)
    yield Figure("cold start; against the floor", median(ours), median(theirs), "ms", 1.3)


@contextmanager
def gallery(process, players):
    command = [sys.executable, "-m", "bench.driver", str(process.port), "200"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as crowd:
        while not select.select([crowd.stdout], [], [], 0)[0]:
            players.rest(0.1)
        players.rest(10)  # Until the pings that timed the crowd's arrival are forgotten.
        yield
        assert crowd.poll() is None, "the spectators were dropped"


def races_won(players, count, lead=0.005):
    """Percent won by the seat that challenges 5 ms sooner, at any moment of the first 100 ms."""
    won = 0
    for _ in range(count):
        while len((window := players.view.get("window", {})).get("waiting", ())) < 2:
            players.move()
        quick, slow = players.random.sample(window["waiting"], 2)
        challenge = {"type": "challenge", "rev": players.view["rev"]}
        players.rest(players.random.uniform(0, 0.1))
        players.seats[quick].send(challenge)
        time.sleep(lead)
        players.seats[slow].send(challenge)
        while not (late := [e for e in players.seats[0].update["events"] if e["type"] == "late"]):
            players.await_updates()
        players.rest(0.01)
        won += late[0]["winner"] == quick
    return 100 * won / count


def spectators(quick):
    races = 20 if quick else 200
    with host("--seed", "2") as process:
        players = Players(process.port)
        back_to_back(process, players, 3)
        alone = paced(players), back_to_back(process, players, 5)[0], races_won(players, races)
        with gallery(process, players):
            watched = (
                paced(players),
                back_to_back(process, players, 5)[0],
                races_won(players, races),
            )
    names = "paced move", "back-to-back move", "races won by a 5 ms lead"
    for name, ours, base, unit in zip(names, watched, alone, ("ms", "ms", "%"), strict=True):
        limit = {"at_most": 2} if unit == "ms" else {}
        yield Figure(f"{name}, 200 spectators; against none", ours, base, unit, **limit)


def thinking(quick):
    seconds = 10 if quick else 60
    with host("--players", "5") as process:
        players = Players(process.port)
        players.rest(3)
        before = cpu_seconds(process.pid)
        players.rest(seconds)
        share = 100 * (cpu_seconds(process.pid) - before) / seconds
    yield Figure("CPU while five think", share, None, "%", 0.5)


def rematches(quick):
    block, marks = 10 if quick else 100, []
    with host("--seed", "3") as process:
        players = Players(process.port)
        for _ in range(10):
            before = cpu_seconds(process.pid)
            count = sum(players.play_game() for _ in range(block))
            marks.append((rss_mib(process.pid), (cpu_seconds(process.pid) - before) * 1e6 / count))
    (memory_then, cpu_then), (memory, cpu) = marks[0], marks[-1]
    when = f"after {10 * block} games; against after {block}"
    yield Figure(f"memory {when}", memory, memory_then, "MiB", 1.1)
    yield Figure(f"CPU for a move {when}", cpu, cpu_then, "µs")


def resume_ms(length):
    """Read a journal of so many moves and open its table, in this process: start-up aside."""
    home = Path(os.environ["STIRFRY_HOME"])
    shutil.rmtree(home / "tables")
    with host("--seed", "4", "--target", "100000") as process:
        players = Players(process.port)
        for _ in range(length):
            players.move()
    (path,) = home.glob("tables/*.journal")
    data, times = path.read_bytes(), []
    for _ in range(21):
        path.write_bytes(data)
        began = time.process_time()
        journal, saved = Journal.resume(path)
        Table(saved, time.monotonic, None, save=journal.append)
        times.append((time.process_time() - began) * 1000)
        journal.close(keep=True)
    return median(times)


def resume():
    with host("--seed", "4") as process:
        players = Players(process.port)
        usual = median([players.play_game() for _ in range(11)])
    name = f"resuming after {10 * usual} moves; against {usual}, a usual game"
    yield Figure(name, resume_ms(10 * usual), resume_ms(usual), "ms", 10)


def measure(quick):
    yield from moves()
    yield from cold_start()
    yield from spectators(quick)
    yield from thinking(quick)
    yield from rematches(quick)
    yield from resume()
