"""After a crash, a plain `stirfry host` in a real terminal offers the saved table."""

import re
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("Windows has no pseudo-terminals", allow_module_level=True)

from tests.host_process import STIRFRY, Peer, headless
from tests.terminal import Terminal


def test_the_offer_the_resume_and_the_notice_on_quitting_name_one_table():
    with headless("--bots", "1", "--players", "2", "--seed", "1") as crashed:
        bo = Peer(crashed.port, name="Bo")
        token = bo.expect("welcome")["token"]
        hand = bo.expect("update", phase="act")["view"]["hand"]
        crashed.kill()
    table = r"Basil, Bo; [-\d :]+; turn 1, Bo to play"
    with Terminal([*STIRFRY, "host", "--name", "Ann"], columns=120, rows=40) as ann:
        ann.wait_for(rf"A table is saved: {table}[\s\S]*Type c to carry on")
        ann.press("enter")
        ann.wait_for("Resumed: Basil, Bo")
        update = Peer(crashed.port, name="Bo", token=token).expect("update")
        assert (update["view"]["hand"], update["room"]["owner"]) == (hand, "Ann")
        ann.process.terminate()
        assert ann.wait_for_exit() == 0
        assert re.search(rf"A table is saved: {table}\. To carry on", ann.output.decode())
