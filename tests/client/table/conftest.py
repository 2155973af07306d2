import pytest


@pytest.fixture(autouse=True)
def full_colour(monkeypatch):
    """Whatever terminal runs the tests, the table is drawn for a good one."""
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
