"""Print what a release's decoder makes of each frame in the list on standard input."""

import os
import sys
from pathlib import Path

import msgspec

from stirfry.protocol import decode
from stirfry.protocol.refusals import Refusal

assert Path(decode.__file__).is_relative_to(os.environ["PYTHONPATH"]), "this is not the release"
for frame in msgspec.msgpack.decode(sys.stdin.buffer.read()):
    try:
        print("skipped" if decode.from_host(frame) is None else "read")
    except Refusal:
        print("refused")
