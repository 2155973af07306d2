"""The false-start guard, against the cases that the phone's page must pass too."""

import json
from pathlib import Path

import pytest

from stirfry.client.model.guard import Guard, Press

CASES = json.loads((Path(__file__).parents[2] / "data/guard_cases.json").read_bytes())["cases"]
ANSWERS = (Press.COUNTS, Press.LATE)


@pytest.mark.parametrize("name", CASES)
def test_the_shared_cases(name):
    guard = Guard()
    for step in CASES[name]:
        now = step["at"] / 1000
        match step:
            case {"show": rev}:
                guard.show(rev, now)
            case {"hide": True}:
                guard.hide(now)
            case {"forget": True}:
                guard.forget()
            case {"hold": until, "every": every}:
                for ms in range(step["at"], until + 1, every):
                    assert guard.press(ms / 1000) not in ANSWERS, ms
            case _:
                press = guard.press(now)
                guard.answered |= press in ANSWERS
                lock = round(max(0, guard.locked_until - now) * 1000)
                assert (press, lock) == (step["press"], step["lock"]), step
