"""The command line's frame, and the commands that only print."""

import os
import subprocess
import sys

import pytest
from msgspec.structs import replace

from stirfry.client.cli import main, rules
from stirfry.client.store import records, settings
from stirfry.client.text.cells import cells
from tests.client.rig import finished_game
from tests.host_process import STIRFRY


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def run(*args):
        return main.run(args), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        (["jion"], 2, "There is no command 'jion': choose from host, join"),
        (["join", "--nmae", "x"], 2, "--name"),
        (["join", "--name"], 2, "requires an argument"),
        (["join", "--name", " \x1b"], 2, "visible character"),
        (["join", "10.0.0.256"], 2, "256 is too large"),
        (["join", "stirfry", "join", "10.0.0"], 2, "“10.0.0” should be four numbers"),
        (["--lang", "fr", "rules"], 2, "'fr' is not one of 'en', 'zh-TW'"),
        (["rules", "more"], 2, "unexpected extra argument"),
        (["join", "127.0.0.1"], 1, "needs a terminal"),
        ([], 1, "needs a terminal"),
        (["replay"], 1, "no finished game"),
        (["replay", "nowhere.json"], 1, "nowhere.json cannot be read"),
        (["join", "--nmae", "--lang", "zh-TW"], 2, "沒有 '--nmae' 這個選項"),
        (["--lang=zh_tw", "join"], 1, "這需要終端機"),
    ],
)
def test_a_failure_is_one_line_and_an_exit_code(run, args, code, words):
    found, out, err = run(*args)
    assert (found, out, err.count("\n")) == (code, "", 1)
    assert words in err


def test_a_crash_is_one_sentence_with_the_details_in_a_file(run, home, monkeypatch):
    monkeypatch.setattr(rules.command, "callback", lambda: 1 / 0)
    code, _out, err = run("rules")
    assert (code, err.count("\n")) == (1, 1)
    assert str(home / "crash.txt") in err
    assert "ZeroDivisionError" in (home / "crash.txt").read_text()


@pytest.mark.parametrize("command", ["", *main.COMMANDS])
def test_all_help_is_translated_and_fits_80_cells(run, command):
    english = run(*command.split(), "--help")[1].splitlines()
    code, chinese, _err = run(*command.split(), "--help", "--lang", "zh-TW")
    assert code == 0
    assert max(map(cells, chinese.splitlines() + english)) <= 80
    sentences = {line for line in english if line.endswith(".")}
    assert sentences
    assert not sentences & set(chinese.splitlines())


def test_the_version_is_printed(run):
    code, out, _err = run("--version")
    assert (code, out[:7]) == (0, "stirfry")


def test_the_stored_language_is_used_unless_overridden(run):
    settings.save(settings.Preferences(language="zh-TW"))
    assert "嚐味測試" in run("rules")[1]
    assert "taste test" in run("rules", "--lang", "en")[1]


def test_a_broken_settings_file_does_not_hide_the_help(run, home):
    home.mkdir()
    settings.path().write_text("nonsense")
    assert run("--help")[0] == 0


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_rules(run, snapshot, language):
    assert run("rules", "--lang", language)[1] == snapshot


def test_stats_add_up_each_player_and_skip_a_damaged_file(run, home, snapshot):
    game = finished_game()
    for record in (game, replace(game, game="2"), replace(game, seat=1), replace(game, seat=None)):
        records.store(record)
    (home / "records/bad.json").write_text("{")
    code, out, err = run("stats")
    assert (code, out) == (0, snapshot)
    assert "bad.json" in err


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)


def test_help_loads_nothing_heavy_and_iterm_gets_plain_keys():
    code = (
        "import os, sys; from stirfry.client.cli.main import main; sys.argv[1:] = ['--help']\n"
        "try: main()\n"
        "finally: print(os.environ['TEXTUAL_DISABLE_KITTY_KEY'], *sys.modules, file=sys.stderr)"
    )
    kitty_off, *modules = python(code, TERM_PROGRAM="iTerm.app").stderr.decode().split()
    assert kitty_off == "1"
    assert not {"textual", "rich", "trio", "asyncio", "anyio", "msgspec", "ssl"} & set(modules)


@pytest.mark.parametrize(("encoding", "heading"), [("cp950", "嚐味測試"), ("ascii", "taste test")])
def test_a_pipe_in_another_encoding_gets_what_it_can_show(encoding, heading):
    environment = os.environ | {"PYTHONIOENCODING": encoding, "LANGUAGE": "zh_TW"}
    done = subprocess.run([*STIRFRY, "rules"], env=environment, capture_output=True, check=True)
    assert heading in done.stdout.decode(encoding)
    assert b"\x1b" not in done.stdout + done.stderr
