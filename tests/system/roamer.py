"""A guest for the namespace script: it finds a table, plays, and reports in lines of JSON.

Without a name it only lists the tables nearby. Each line on its input starts a game.
"""

import json
import sys

import anyio
import msgspec

from stirfry.client.net.connection import Connection
from stirfry.client.net.discovery import browse
from stirfry.protocol.messages import Start
from tests.system.player import Client, play, until


def report(**facts):
    print(json.dumps(msgspec.to_builtins(facts)), flush=True)


async def roam(name, port):
    tables = []
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(browse, lambda found: tables.extend(found))
        await until(lambda: any(table.addresses[0].port == port for table in tables))
        tasks.cancel_scope.cancel()
    link = Connection.to(next(t for t in tables if t.addresses[0].port == port), name)
    client = Client(link)
    client.listeners.append(
        lambda notice: report(
            online=client.online, host=link.address.host, view=client.view, room=client.room
        )
    )
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(client.run)
        tasks.start_soon(play, client, 0.1)
        while await anyio.to_thread.run_sync(sys.stdin.readline, abandon_on_cancel=True):
            client.send(Start())
        tasks.cancel_scope.cancel()


if __name__ == "__main__":
    if sys.argv[1:]:
        anyio.run(roam, sys.argv[1], int(sys.argv[2]))
    else:
        anyio.run(browse, lambda tables: report(tables=tables))
