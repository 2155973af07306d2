"""An evening of one release's clients at today's host: `evening.py RELEASE PORT`.

Every `stirfry` name here is the release's own. Olga and Otto have its real screens; the others
have its connection alone, through which they also send the requests that it does not know.
"""

import os
import sys
import tempfile
from pathlib import Path

import anyio
import msgspec

from stirfry.client.ui.app import StirFry
from stirfry.protocol import messages as wire
from stirfry.protocol.bot import Bot, decide, is_due

RELEASE, PORT = sys.argv[1], int(sys.argv[2])
if RELEASE == "1.0":
    from stirfry.client.address import Address
    from stirfry.client.connection import Connection
    from stirfry.client.link import Disconnected, Offline
    from stirfry.client.settings import Preferences
    from stirfry.client.sitting import Sitting
    from stirfry.client.ui.stay import Stay

    def open_screens(app, link):
        stay = Stay(app, link, False)
        stay.start()
        return stay.sitting

else:
    from stirfry.client.model.table import TableModel
    from stirfry.client.net.address import Address
    from stirfry.client.net.connection import Connection
    from stirfry.client.net.link import Disconnected, Offline
    from stirfry.client.store.settings import Preferences

    class Sitting(TableModel):
        """Release 1.1's model, with the two members of 1.0's that this file uses."""

        def __init__(self, link):
            super().__init__()
            self.link, self.listeners = link, []

        async def run(self):
            await self.link.run(self.hear)

        def hear(self, notice):
            super().hear(notice)
            for listener in self.listeners:
                listener(notice)

    def open_screens(app, link):
        app.connect(link)
        app.table = Sitting(link)
        return app.table


WAIT_LIMIT = 60


class Liar(Bot):
    def act(self, view):
        if view.hand and not (view.best_dish() or view.caught or view.used):
            return wire.DiscardProtein(view.rev, view.hand[-1], "shrimp")
        return super().act(view)


class Person:
    def __init__(self, tasks, name, *, watch=False, screens=False):
        self.link = Connection(Address("127.0.0.1", PORT), name, watch=watch)
        self.sitting, self.app, self.ended = Sitting(self.link), None, None
        self.told = ""
        self.plays, self.running = False, anyio.CancelScope()
        tasks.start_soon(self._look if screens else self._listen)

    async def _listen(self):
        self.sitting.listeners.append(self._hear)
        with self.running:
            try:
                await self.sitting.run()
            except Disconnected as error:
                self.ended, self.told = error.code, str(error)
        self.ended = self.ended or "hung up"

    async def _look(self):
        def begin(app):
            self.sitting = open_screens(app, self.link)
            self.sitting.listeners.append(self._hear)

        self.app = StirFry(Preferences(), begin)
        async with self.app.run_test():  # It raises whatever made the app fail.
            with self.running:
                await anyio.sleep_forever()
        self.ended = "closed its terminal"

    def _hear(self, notice):
        assert not isinstance(notice, Offline), "it hung up on a message that it could not read"
        if self.plays and isinstance(notice, wire.Update):
            self.move()

    def move(self):
        if is_due(self.view):
            self.link.send(decide(Liar(), self.view))

    def send(self, kind, **fields):
        assert self.link.send(msgspec.defstruct("Request", list(fields), tag=kind)(**fields))

    @property
    def view(self):
        return self.sitting.view

    @property
    def room(self):
        return self.sitting.room

    @property
    def names(self):
        return [player.name for player in self.view.players]

    def shows(self, text):
        strips = self.app.screen._compositor.render_strips() if self.app.screen_stack else ()
        return any(text in strip.text for strip in strips)

    async def vanish(self):
        self.running.cancel()
        await until(lambda: self.ended)


async def until(condition):
    with anyio.fail_after(WAIT_LIMIT):
        while not condition():
            await anyio.sleep(0.01)


async def arrive(tasks, name, **how):
    person = Person(tasks, name, **how)
    await until(lambda: person.room.you and (not person.app or person.shows(person.names[0])))
    return person


async def give_seat(owner, asker, name):
    asker.send("ask_seat", name=name)
    await until(lambda: owner.room.requests)
    owner.send("answer_seat", name=asker.room.you, approve=True)
    await until(lambda: asker.view.seat is not None)


async def a_game_with_everything(ana, bo, olga, otto):
    ana.send("configure", match=1, target=12, pace="quick", first="Olga")
    ana.send("add_bot", level="sharp")
    ana.send("rename", name="Anna")
    await until(lambda: otto.shows("Anna") and otto.shows("Basil"))
    ana.send("sit", on=False)
    ana.send("start")
    await until(lambda: olga.view.playing and otto.view.playing and olga.view.owner is None)

    ana.send("nudge")
    ana.send("pause")
    ana.send("stand_in", name="Olga")
    await until(lambda: olga.view.players[olga.view.seat].bot)
    olga.send("auto_pass", on=False)
    await until(lambda: not olga.view.players[olga.view.seat].bot)
    await give_seat(ana, otto, "Basil")
    ana.send("kick", name="Bo")
    await until(lambda: bo.ended == "kicked" and olga.names == ["Basil", "Olga", "Otto"])
    await until(lambda: olga.shows("Otto") and len(otto.view.hand) == 3)

    otto.send("sit", on=False)
    olga.plays = otto.plays = True
    ana.send("go_on")
    await until(lambda: olga.sitting.record and otto.sitting.record and otto.view.seat is None)
    assert olga.sitting.record.scores == otto.sitting.record.scores
    assert max(olga.sitting.record.scores) >= 12
    olga.plays = otto.plays = False


async def a_locked_door(tasks, ana):
    """These clients cannot see the lock, so Ana waits for her own line of chat behind it."""
    heard = []
    ana.sitting.listeners.append(lambda notice: heard.extend(getattr(notice, "events", ())))
    ana.send("configure", locked=True)
    ana.send("chat", text="Locked.")
    await until(lambda: any(getattr(event, "text", "") == "Locked." for event in heard))
    stranger = Person(tasks, "Di", watch=True)
    await until(lambda: stranger.ended)
    assert (stranger.ended, stranger.told[:21]) == ("locked", "This table is locked.")
    ana.send("configure", locked=False)


async def evening(tasks):
    ana, bo = await arrive(tasks, "Ana"), await arrive(tasks, "Bo")
    olga = await arrive(tasks, "Olga", screens=True)
    otto = await arrive(tasks, "Otto", watch=True, screens=True)
    await a_locked_door(tasks, ana)
    await a_game_with_everything(ana, bo, olga, otto)
    wins = olga.room.wins[olga.view.seat]

    # She misses a deal, watches, and is seated after it.
    await olga.vanish()
    await until(lambda: not ana.view.players[ana.names.index("Olga")].connected)
    ana.send("sit", on=True)
    ana.send("add_bot", level="easy")
    ana.send("configure", first="Anna")
    ana.send("start")
    await until(lambda: otto.view.playing)
    olga = await arrive(tasks, "Olga", screens=True)
    assert (olga.view.seat, olga.room.you, olga.room.queue) == (None, "Olga", ("Olga",))
    ana.send("abandon")
    ana.send("configure", first="Anna")
    ana.send("start")
    await until(lambda: olga.view.hand)
    assert olga.room.wins[olga.view.seat] == wins

    # She loses her token, and is herself again.
    hand = olga.view.hand
    await olga.vanish()
    await until(lambda: ana.view.pause)
    os.environ["STIRFRY_HOME"] = tempfile.mkdtemp(dir=os.environ["STIRFRY_HOME"])
    olga = await arrive(tasks, "Olga", watch=True, screens=True)
    await give_seat(ana, olga, "Olga")
    assert (olga.room.you, olga.view.hand) == ("Olga", hand)

    # Otto rescues the deserted table, until she is back.
    await ana.vanish()
    await olga.vanish()
    await until(lambda: not otto.view.players[otto.names.index("Olga")].connected)
    otto.send("ask_seat", name="Olga")
    await until(lambda: otto.view.hand == hand)
    olga = await arrive(tasks, "Olga", screens=True)
    await until(lambda: olga.view.hand == hand and otto.view.seat is None and otto.shows("Olga"))
    await olga.vanish()
    await otto.vanish()


async def main():
    assert Path(wire.__file__).is_relative_to(os.environ["PYTHONPATH"]), "this is not the release"
    async with anyio.create_task_group() as tasks:
        await evening(tasks)
    print("The evening is over.")


if __name__ == "__main__":
    anyio.run(main)
