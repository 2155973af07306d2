"""The last release's terminal and bots at today's host.

Its code comes from an archive, so that the test needs no history. That was made with:

    git archive --prefix=stirfry/ 611a7f2 client protocol server ':!client/web' ':!*.po' | xz -9e
"""

import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.host_process import STIRFRY, WAIT_LIMIT, Peer, headless

ARCHIVE = Path(__file__).parents[1] / "data/released/stirfry-1.2.tar.xz"
BOT = """
import sys
from stirfry.client import bot

class Doubter(bot.Bot):
    def taste(self, view):
        return self.rng.random() < 0.3

assert bot.__file__.startswith(sys.argv[2]), "this is not the release"
bot.join(Doubter(), sys.argv[1], "Olga", delay=0, games=1)
"""

pytestmark = pytest.mark.slow


@pytest.fixture
def released(tmp_path):
    """The environment of a process that runs the release, as if on a computer of its own."""
    with tarfile.open(ARCHIVE) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (path := tmp_path / "code" / member.name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    return os.environ | {
        "PYTHONPATH": str(tmp_path / "code"),
        "STIRFRY_HOME": str(tmp_path / "its"),
    }


def test_its_bot_plays_a_game(released):
    flags = "--bots 2 --players 3 --bot-delay 0 --target 20 --seed 1"
    with headless(*flags.split()) as host:
        where = f"127.0.0.1:{host.port}", released["PYTHONPATH"]
        command = [sys.executable, "-P", "-c", BOT, *where]
        subprocess.run(command, env=released, check=True, timeout=WAIT_LIMIT)
        room = Peer(host.port, name="Bo", watch=True).expect("update")["room"]
    games = {line["name"]: line["games"] for line in room["evening"]["standings"]}
    assert (games["Olga"], len(games)) == (1, 3)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_its_terminals_play_a_game_by_keys_and_are_not_named_as_heirs(released, tmp_path):
    from tests.system.keyboard import RULES, play_to_a_winner
    from tests.terminal import Terminal

    def join(name):
        command = [STIRFRY[0], "-P", *STIRFRY[1:], "join", f"127.0.0.1:{host.port}", "--name", name]
        return Terminal(command, env=released | {"STIRFRY_HOME": str(tmp_path / name)})

    with headless(*RULES) as host, join("Ana") as ana:
        ana.wait_for(r"Ana \(you\)")
        with join("Bo") as bo:
            bo.wait_for(r"Bo \(you\)")
            ana.wait_for("2 Bo")
            winner, _turns = play_to_a_winner(ana, bo)
            room = Peer(host.port, name="Cy", watch=True).expect("update")["room"]
    assert (room["evening"]["standings"][0]["name"], room.get("heirs")) == (winner, None)
