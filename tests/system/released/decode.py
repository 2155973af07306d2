"""Give a list of frames on standard input to a release's decoder, and print what it makes of each."""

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
