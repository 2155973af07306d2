import pytest


@pytest.fixture(autouse=True)
def full_colour(monkeypatch):
    """Screens are drawn differently with few colours, so no test may depend on its terminal."""
    monkeypatch.setenv("COLORTERM", "truecolor")
