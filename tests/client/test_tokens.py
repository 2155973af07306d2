import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from stirfry.client.store import tokens
from stirfry.client.store.tokens import SeatTokens

CERT = "c" * 64
SAMPLE = Path(__file__).parent.parent / "data/stored/seat-v1.json"


def left_behind(token, name="Ana", *, cert=CERT, table="t", port=1, watch=False):
    store = SeatTokens(name, watch)
    store.keep(token, cert, table, port)
    store.release()


def claimed(name="Ana", *, cert=CERT, port=1, table=None, tried=(), watch=False):
    store = SeatTokens(name, watch)
    seat = store.claim(cert, port, table, tried)
    store.release()
    return seat and seat.token


def test_a_seat_is_found_again_only_by_its_name_and_certificate():
    left_behind("a")
    assert claimed("ANA") == "a"
    assert claimed("Bo") is None
    assert claimed(cert="d" * 64) is None


def test_a_live_seat_is_not_taken_but_a_killed_one_is():
    script = (
        "from stirfry.client.store.tokens import SeatTokens\n"
        f"SeatTokens('Ana', False).keep('a', {CERT!r}, 't', 1); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as client:
        client.stdout.readline()
        assert claimed() is None
        client.kill()
    assert claimed() == "a"


def test_twins_get_the_seat_of_their_own_terminal_and_never_the_same(monkeypatch):
    for terminal in ("left", "right"):
        monkeypatch.setattr(tokens, "_terminal", lambda terminal=terminal: terminal)
        left_behind(terminal)
    monkeypatch.setattr(tokens, "_terminal", lambda: "left")
    first = SeatTokens("Ana", False)
    assert first.claim(CERT, 1, None, ()).token == "left"
    assert claimed() == "right"
    first.release()


def test_one_certificate_serves_several_tables():
    left_behind("a", table="one", port=1)
    left_behind("b", table="two", port=2)
    assert (claimed(port=1), claimed(port=2)) == ("a", "b")
    assert claimed(port=1, tried=["a"]) == "b"
    assert claimed(port=1, table="two") == "b"
    assert claimed(table="three") is None


def test_watching_reclaims_only_a_seat_that_was_won_by_watching():
    left_behind("a")
    assert claimed(watch=True) is None
    left_behind("b", "Bo", watch=True)
    assert claimed("Bo", watch=True) == claimed("Bo") == "b"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_only_the_owner_can_read_a_token(home):
    left_behind("a", "../../evil")
    (file,) = (home / "seats").iterdir()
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
    (file,) = (home / "seats").iterdir()
    newer = json.dumps(json.loads(file.read_bytes()) | {"version": 2}).encode()
    file.write_bytes(newer)
    assert claimed() is None
    store = SeatTokens("Ana", False)
    store.keep("a", CERT, "t", 1)
    store.forget()
    assert file.read_bytes() == newer


def test_a_seat_from_long_ago_is_cleared_away(home):
    left_behind("a")
    (file,) = (home / "seats").iterdir()
    os.utime(file, (0, 0))
    assert claimed() is None
    assert not file.exists()


def test_the_stored_sample_opens(home):
    left_behind("0123456789abcdef0123456789abcdef", "someone else")
    (file,) = (home / "seats").iterdir()
    shutil.copyfile(SAMPLE, file)
    assert claimed("小林", port=18018) == "0123456789abcdef0123456789abcdef"
