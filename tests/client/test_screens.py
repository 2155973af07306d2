"""Every screen but the table, cell for cell, in both languages. Renew: --snapshot-update."""

import anyio
import pytest

from stirfry.client.net.address import Address
from stirfry.client.net.discovery import NearbyTable
from stirfry.client.store.settings import Preferences
from stirfry.client.text import i18n
from stirfry.client.ui import finder, joining
from stirfry.client.ui.menu import menu_app
from stirfry.protocol import messages as wire
from tests.client.evening import Evening, LocalLink, running, sitting

pytestmark = pytest.mark.anyio


@pytest.fixture(params=i18n.LANGUAGES)
def shot(request, snapshot):
    i18n.set_language(request.param)

    async def shot(visit, name, page, text=""):
        await visit.until(lambda: type(visit.app.screen).__name__ == page)
        await visit.see(i18n._(text) if text else "")
        await visit.pilot.pause()
        assert visit.text == snapshot(name=name)

    return shot


async def test_getting_in(shot, monkeypatch):
    async def browse(on_change):
        on_change(
            [
                NearbyTable("a", "Bo", 3, True, False, (Address("192.168.1.7"),)),
                NearbyTable("b", "小林", 1, False, True, (Address("192.168.1.23", 18019),)),
            ]
        )
        await anyio.sleep_forever()

    evening = Evening(password="x")
    for name in "ABCDE":
        evening.join(name, password="x")

    class Dial:
        @staticmethod
        def to(table, name, **hello):
            return LocalLink(evening.table, name, **hello)

    monkeypatch.setattr(finder, "browse", browse)
    monkeypatch.setattr(joining, "Connection", Dial)
    monkeypatch.setattr("getpass.getuser", lambda: "mei")
    async with running(menu_app(Preferences(recent_hosts=["10.0.0.5"]), True, [])) as mei:
        await shot(mei, "name", "FirstName", "OK")
        await mei.press("enter")
        await shot(mei, "menu", "Menu", "Resume")
        await mei.press("s")
        await shot(mei, "settings", "SettingsPage", "Done")
        await mei.press("escape", "j")
        await shot(mei, "tables nearby", "Finder", "playing")
        await mei.press("down", "enter")
        await shot(mei, "password", "Dialog", "Password")
        await mei.press("x", "enter")
        await shot(mei, "full", "Dialog", "No seat yet")


async def test_lobby(shot):
    evening = Evening(target=50)
    link = evening.link("Mei")
    evening.table.post(addresses=("192.168.1.23", "10.8.0.2"))
    for name in ("小林", "Bartholomew Longname"):
        evening.join(name).ask(wire.Ready(True))
    link.send(wire.AddBot("normal"))
    evening.join("Ana", watch=True).ask(wire.Chat("", "dare"))
    async with sitting(link, hosting=True) as mei:
        await shot(mei, "owner", "Lobby", "Go on, taste it.")
        evening.table.post(web_port=18019)
        await shot(mei, "phones", "Lobby", "Show the rules")
        await mei.press("question_mark")
        for tab, text in (("cards", "Copies"), ("rules", "The aim"), ("keys", "Go back.")):
            await shot(mei, f"help {tab}", "HelpPage", text)
            await mei.press("right")
        await mei.press("escape", "ctrl+q")
        await shot(mei, "leave", "LeaveDialog", "Stay")
        await mei.pilot.resize_terminal(40, 6)
        await shot(mei, "too small", "TooSmall", "Nothing is lost.")
    async with sitting(evening.link("Zed")) as zed:
        await shot(zed, "guest", "Lobby", "I'm ready")


async def test_afterwards(shot):
    evening = Evening()
    link = evening.link("Mei")
    evening.join("小林")
    async with sitting(link) as mei:
        await mei.finish(evening)
        await shot(mei, "recap", "Recap", "Rematch")
        await mei.press("v", "b")
        await shot(mei, "replay", "Replay", "A bluff!")
