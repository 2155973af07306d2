import gc
import sys

import pytest
from hypothesis import settings

from stirfry.client.text import i18n

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("quick")

# With every test's screens in one process, the usual threshold spends a fifth of the suite's time.
gc.set_threshold(50_000)

# The screens draw only what these can encode, and on Windows a pipe has a narrow code page.
for stream in (sys.__stdout__, sys.__stderr__):
    stream.reconfigure(encoding="utf-8")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test, and each process that it starts, gets an empty home and speaks English."""
    folder = tmp_path / "home"
    monkeypatch.setenv("STIRFRY_HOME", str(folder))
    monkeypatch.setenv("STIRFRY_NO_DISCOVERY", "1")
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.delenv("NO_COLOR", raising=False)
    i18n.set_language("en")
    return folder


@pytest.fixture
def anyio_backend():
    return "asyncio"
