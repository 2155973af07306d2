"""The rules of the last table that this computer opened, which the next one starts from."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from stirfry.protocol.messages import Configure
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.settings import configured
from stirfry.protocol.view import Settings

VERSION = 1
NAME = "house-rules.json"


class _Versioned(msgspec.Struct):
    version: int


class _File(_Versioned):
    rules: Settings


def load(home: Path) -> Settings:
    """The usual rules, unless others were stored and can be played by."""
    with suppress(OSError, ValueError, Refusal):
        stored = msgspec.json.decode((home / NAME).read_bytes(), type=_File)
        if stored.version == VERSION:
            return configured(stored.rules, Configure(locked=False))
    return Settings()


def store(home: Path, settings: Settings) -> None:
    """A failure costs only the convenience, so it is not reported. The lock is no house rule."""
    path, fresh = home / NAME, home / f"{NAME}.new"
    with suppress(OSError, ValueError):
        if msgspec.json.decode(path.read_bytes(), type=_Versioned).version > VERSION:
            return
    with suppress(OSError):
        fresh.write_bytes(msgspec.json.encode(_File(VERSION, replace(settings, locked=False))))
        fresh.replace(path)
