import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from stirfry.client.store import tokens
from stirfry.client.store.tokens import StoredToken, TokenStore

CERT = "c" * 64
SAMPLES = Path(__file__).parent.parent / "data/stored"


def stored(token, name="Ana", *, port=1, watch=False, others=()):
    return StoredToken(
        1, token, CERT, "t", port, name.lower(), watch, tokens.terminal(), "", others
    )


def left_behind(*args, **fields):
    store = TokenStore()
    store.keep(stored(*args, **fields))
    store.release()


def claimed(name="Ana", *, cert=CERT, port=1, watch=False):
    store = TokenStore()
    free = (found.token for found in store.find(name, cert, port, watch) if store.hold(found.token))
    token = next(free, None)
    store.release()
    return token


def test_a_seat_is_found_again_only_by_its_name_and_certificate():
    left_behind("a")
    assert claimed("ANA") == "a"
    assert claimed("Bo") is None
    assert claimed(cert="d" * 64) is None


def test_a_live_seat_is_not_taken_but_a_killed_one_is():
    left_behind("a")
    script = (
        "from stirfry.client.store.tokens import TokenStore\n"
        "store = TokenStore(); store.hold('a'); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as client:
        client.stdout.readline()
        assert claimed() is None
        client.kill()
    assert claimed() == "a"


def test_twins_get_the_seat_of_their_own_terminal_and_never_the_same(monkeypatch):
    for terminal in ("left", "right"):
        monkeypatch.setattr(tokens, "terminal", lambda terminal=terminal: terminal)
        left_behind(terminal)
    monkeypatch.setattr(tokens, "terminal", lambda: "left")
    assert claimed() == "left"
    first = TokenStore()
    first.hold("left")
    assert claimed() == "right"
    first.release()


def test_the_port_and_the_wish_to_watch_choose_among_several():
    left_behind("a", port=1)
    left_behind("b", port=2)
    left_behind("c", port=2, watch=True)
    assert (claimed(port=1), claimed(port=2), claimed(port=2, watch=True)) == ("a", "b", "c")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_only_the_owner_can_read_a_token(home):
    left_behind("a", "../../evil")
    (file,) = home.glob("seats/*.json")
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_a_folder_that_cannot_be_made_is_passed_over(home):
    home.write_text("in the way", encoding="utf-8")
    left_behind("a")
    assert claimed() is None


@pytest.mark.parametrize("junk", [b"", b"\xff", b"[" * 5000, b'{"version": 1}'], ids=len)
def test_a_damaged_file_hides_no_other_seat(home, junk):
    left_behind("a")
    (home / "seats/junk.json").write_bytes(junk)
    assert claimed() == "a"


def test_a_newer_file_is_neither_used_nor_changed(home):
    left_behind("a")
    (file,) = home.glob("seats/*.json")
    newer = json.dumps(json.loads(file.read_bytes()) | {"version": 2}).encode()
    file.write_bytes(newer)
    assert claimed() is None
    store = TokenStore()
    store.keep(stored("a"))
    store.forget()
    assert file.read_bytes() == newer


def test_a_seat_from_long_ago_is_cleared_away(home):
    left_behind("a")
    (file,) = home.glob("seats/*.json")
    os.utime(file, (0, 0))
    assert claimed() is None
    assert not list(file.parent.iterdir())


@pytest.mark.parametrize(
    ("sample", "name", "cert"),
    [
        ("seat-v1.json", "小林", CERT),
        ("seat-v1-heirs.json", "Lin", "d" * 64),
        ("seat-v1-renamed.json", "Xiao Lin", CERT),
    ],
)
def test_the_stored_samples_open(home, sample, name, cert):
    left_behind("0123456789abcdef0123456789abcdef", "someone else")
    (file,) = home.glob("seats/*.json")
    shutil.copyfile(SAMPLES / sample, file)
    assert claimed(name, cert=cert, port=18018) == "0123456789abcdef0123456789abcdef"
