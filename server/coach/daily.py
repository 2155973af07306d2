"""The five positions of each day. `bench/bots/daily.py` chose them, and played each one out."""

import gzip
from datetime import date
from functools import cache
from importlib.resources import files

from msgspec import json

from stirfry.protocol.coaching import Position

FILE = "daily.jsonl.gz"  # A day's positions on each line.


def daily(day: date) -> tuple[Position, ...]:
    return json.decode(days()[day.toordinal() % len(days())], type=tuple[Position, ...])


@cache
def days() -> list[bytes]:
    return gzip.decompress((files(__package__) / FILE).read_bytes()).splitlines()
