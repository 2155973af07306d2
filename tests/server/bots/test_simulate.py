"""`stirfry simulate`, and bots that people write, the one in docs/dev/bots.md among them."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from threading import Thread

import pytest

from stirfry.client import bot as public
from stirfry.client.cli.main import run
from stirfry.server.simulate import Results
from stirfry.server.store import journal
from tests.host_process import WAIT_LIMIT, Peer, headless

PAGE = (Path(__file__).parents[3] / "docs/dev/bots.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
HEAD = "from stirfry.client.bot import *\n"


@pytest.fixture
def simulate(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder, with `code` saved there as mine.py."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def simulate(line, code=None):
        if code:
            Path("mine.py").write_text(code, encoding="utf-8")
        return run(["simulate", *line.split()]), *capsys.readouterr()

    yield simulate
    sys.modules.pop("mine", None)


def test_the_table_and_the_json_tell_of_the_same_seeded_games(simulate):
    line = "normal easy easy --games 30 --variant close-the-kitchen"
    code, table, errors = simulate(line)
    report = json.loads(simulate(line + " --json")[1])
    assert (code, errors) == (0, "")
    assert (report["games"], report["unfinished"], report["target"]) == (30, 0, 50)
    assert sum(seat["win_rate"] for seat in report["seats"]) == pytest.approx(1, abs=0.001)
    for seat, row in zip(report["seats"], table.splitlines()[1:], strict=False):
        assert seat["interval"][0] < seat["win_rate"] < seat["interval"][1]
        assert seat["claims"] > seat["lies"] >= seat["caught"]
        assert row.split()[:2] == [seat["bot"], f"{seat['win_rate']:.1%}"]
    assert simulate(line + " --seed 2")[1].splitlines()[1:4] != table.splitlines()[1:4]


def test_the_interval_is_wilsons_and_widens_when_whole_series_go_one_way():
    results = Results([Counter()], shares=[[1.0]] * 80 + [[0.0]] * 20)
    assert results.win_rate(0) == pytest.approx((0.8, 0.7112, 0.8666), abs=1e-4)
    assert results.win_rate(0, series=20)[1] < 0.4


@pytest.mark.parametrize("name", ["mine.py", "mine.py:Cheeky", "mine:Cheeky"])
def test_the_example_can_be_simulated(simulate, name):
    assert len(EXAMPLE.splitlines()) < 30
    code, out, _ = simulate(f"{name} easy --games 20 --json", EXAMPLE)
    cheeky = json.loads(out)["seats"][0]
    assert code == 0
    assert min(cheeky["win_rate"], cheeky["lies"], cheeky["tastes"]) > 0


def test_the_example_plays_a_whole_game_at_a_real_table(tmp_path, home):
    (tmp_path / "cheeky.py").write_text(EXAMPLE, encoding="utf-8")
    # The page's very text, run as a program. Only its pauses are taken out.
    launch = (
        "import runpy, stirfry.protocol.pacing as pacing; pacing.Pacer.pause = lambda *_: 0;"
        "runpy.run_path('cheeky.py', run_name='__main__')"
    )
    with headless("--bots", "1", "--bot-delay", "0", "--players", "2", "--seed", "1") as host:
        watcher = Peer(host.port, name="Wen", watch=True)
        watcher.expect("update")
        command = [sys.executable, "-c", launch, f"127.0.0.1:{host.port}"]
        with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as bot:
            # A bot that dies must not leave the watcher waiting for ever.
            Thread(target=lambda: (bot.wait(), host.terminate()), daemon=True).start()
            try:
                players = watcher.expect("update", phase="over")["view"]["players"]
                (saved,) = home.glob("tables/*.journal")  # A signal would be a kill on Windows.
                watcher.send("close", key=journal.read(saved).saved.setup.key)
                (said,) = bot.communicate(timeout=WAIT_LIMIT)[1].splitlines()
                assert said.startswith(b"Cheeky sat down")
                assert bot.returncode == 0
            finally:
                bot.kill()
                watcher.close()
    assert next(player["score"] for player in players if player["name"] == "Cheeky") > 0


class Wrong(public.Bot):
    def act(self, view):
        return public.Cook(view.rev, view.hand[:1])


class Broken(public.Bot):
    def act(self, view):
        raise KeyError("mine")


@pytest.mark.parametrize(
    ("bot", "error", "words"),
    [(Wrong, SystemExit, "Wrong played Cook.* at least three cards"), (Broken, KeyError, "mine")],
)
def test_a_joined_bots_fault_ends_it_plainly(bot, error, words):
    with (
        headless("--bots", "1", "--bot-delay", "0", "--players", "2") as host,
        pytest.raises(error, match=words),
    ):
        public.join(bot(), f"127.0.0.1:{host.port}", delay=0)


def test_a_joined_bot_leaves_after_its_games():
    class Counting(public.Bot):
        wins = 0

        def see(self, view, events):
            self.wins += sum(isinstance(event, public.events.Won) for event in events)

    bot = Counting()
    with headless("--bots", "1", "--bot-delay", "0", "--players", "2", "--target", "9") as host:
        public.join(bot, f"127.0.0.1:{host.port}", delay=0, games=1)
    assert bot.wins == 1
    with pytest.raises(SystemExit, match="99999"):
        public.join(bot, "127.0.0.1:99999")


def test_the_page_names_everything_public():
    assert [name for name in public.__all__ if f"`{name}" not in PAGE] == []


def acting(body):
    return f"{HEAD}class Mine(Bot):\n    def act(self, view):\n        {body}\n"


@pytest.mark.parametrize(
    ("line", "code", "exit_code", "words"),
    [
        ("expert", None, 2, "'expert' is not a bot"),
        ("easy easy easy easy easy easy", None, 2, "at most five"),
        ("--variant bullseye --variant close-the-kitchen", None, 2, "Choose one"),
        ("--games 0", None, 2, "--games"),
        ("mine.py", None, 1, "There is no file mine.py"),
        ("nowhere:Mine", None, 1, "No module named 'nowhere'"),
        (":Mine", None, 1, "could not be loaded"),
        ("mine.py", "def broken(:", 1, "SyntaxError.*line 1"),
        ("mine.py", "\nraise SystemExit(3)", 1, r"SystemExit.*mine.py:2"),
        ("mine.py", "class Mine: pass", 1, "no subclass"),
        ("mine.py:Other", acting("pass"), 1, "no subclass"),
        ("mine.py", f"{HEAD}class A(Bot): pass\nclass B(Bot): pass", 1, r"several bots \(A, B\)"),
        ("mine.py", acting("return 1 / 0"), 1, r"game 1: ZeroDivisionError.*mine.py:4"),
        ("mine.py", acting("pass"), 1, "played None in game 1.*Return Cook"),
        ("mine.py", acting("return Cook(0, ['soy'])"), 1, "illegal: A dish needs at least three"),
        ("mine.py", acting("return Cook(0, ['tofu'])"), 1, "illegal: .*tofu"),
        ("mine.py", f"{HEAD}class A(Bot):\n  def keep(self, view): return []", 1, "exactly three"),
        ("mine.py", f"{HEAD}class A(Bot):\n  def keep(self, view): return 'abc'", 1, "view.hand"),
        ("mine.py", f"{HEAD}class A(Bot):\n  def __init__(self, a, b): pass", 1, "TypeError"),
    ],
)
def test_a_mistake_gets_one_sentence(simulate, line, code, exit_code, words):
    result, out, errors = simulate(line, code)
    assert (result, out, errors.count("\n")) == (exit_code, "", 1)
    assert re.search(words, errors)


def test_bots_that_never_score_or_that_print_do_not_spoil_the_run(simulate):
    code = acting("print('thinking'); return EndTurn(view.rev)")
    _, out, errors = simulate("mine.py mine.py --games 1 --json", code)
    assert json.loads(out)["unfinished"] == 1
    assert "thinking" in errors
