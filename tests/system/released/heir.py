"""Olga, a guest with release 1.1's client: `heir.py PORT`.

She plays, carries the table on when it is offered to her, and hands it over when asked in the chat.
"""

import os
import sys
from pathlib import Path

import anyio

from stirfry.client.cli.standby import Standby
from stirfry.client.net.address import Address
from stirfry.client.net.connection import Connection
from stirfry.client.net.link import Offline
from stirfry.protocol import messages as wire
from stirfry.protocol.bot import Bot, decide, is_due

assert Path(wire.__file__).is_relative_to(os.environ["PYTHONPATH"]), "this is not the release"
link = Connection(Address("127.0.0.1", int(sys.argv[1])), "Olga", password="wok", standby=Standby())


def hear(notice):
    if isinstance(notice, Offline):
        assert not notice.trouble, notice.trouble
        link.carry_on()
    elif isinstance(notice, wire.Update):
        if any(getattr(event, "text", "") == "Hand it over." for event in notice.events):
            link.hand_over()
        elif is_due(notice.view):
            link.send(decide(Bot(), notice.view))


anyio.run(link.run, hear)
