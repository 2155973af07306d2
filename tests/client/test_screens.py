"""The screens around a game, cell for cell, in both languages. Renew: --snapshot-update."""

import anyio
import pytest

from stirfry.client.net.address import Address
from stirfry.client.net.discovery import NearbyTable
from stirfry.client.text import i18n
from stirfry.client.ui import guest_app
from stirfry.client.ui.screens import finder
from stirfry.protocol import messages as wire
from tests.client.rig import Evening, LocalLink, menu, seated

pytestmark = pytest.mark.anyio


@pytest.fixture(params=["en", pytest.param("zh-TW", marks=pytest.mark.slow)])
def shot(request, snapshot):
    i18n.set_language(request.param)

    async def shot(user, name, page, text=""):
        await user.on(page)
        await user.see(i18n._(text) if text else "")
        await user.pilot.pause()
        assert user.text == snapshot(name=name)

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
    monkeypatch.setattr(guest_app, "Connection", Dial)
    monkeypatch.setattr("getpass.getuser", lambda: "mei")
    async with menu(resumable=True, recent_hosts=["10.0.0.5"]) as mei:
        await shot(mei, "name", "NameQuestion", "OK")
        await mei.press("enter")
        await mei.on("Menu")
        await mei.press("s")
        await shot(mei, "settings", "Settings", "Done")
        await mei.press("escape", "j")
        await shot(mei, "tables nearby", "Finder", "playing")
        await mei.press("down", "enter")
        await shot(mei, "password", "PasswordQuestion", "Password")
        await mei.press("x", "enter")
        await shot(mei, "full", "Question", "No seat yet")


async def test_lobby(shot):
    evening = Evening(target=50)
    link = evening.link("Mei")
    evening.table.post(addresses=("192.168.1.23", "10.8.0.2"))
    for name in ("小林", "Bartholomew Longname"):
        evening.join(name).ask(wire.Ready(True))
    link.send(wire.AddBot("normal"))
    evening.join("Ana", watch=True).ask(wire.Chat("", "dare"))
    async with seated(link, hosting=True) as mei:
        await shot(mei, "owner", "Lobby", "Go on, taste it.")
        evening.table.post(web_port=18019)
        await shot(mei, "phones", "Lobby", "On a TV: ")
        await mei.press("m")
        await shot(mei, "menu", "TableMenu", "Turn phones off")
        await mei.press("m")
        await mei.app.run_action("house_rules")
        await shot(mei, "house rules", "HouseRules", "Seats rotate")
        await mei.press("escape", "question_mark")
        for tab, text in (("cards", "Copies"), ("rules", "The aim"), ("keys", "Go back, or clear")):
            await shot(mei, f"help {tab}", "Help", text)
            await mei.press("right")
        await mei.press("escape", "ctrl+q")
        await shot(mei, "leave", "LeaveQuestion", "Stay")
        await mei.pilot.resize_terminal(40, 6)
        await shot(mei, "too small", "TooSmall", "Nothing is lost.")
    async with seated(evening.link("Zed")) as zed:
        await shot(zed, "guest", "Lobby", "I'm ready")


async def test_afterwards(shot):
    evening = Evening()
    link = evening.link("Mei")
    evening.join("小林")
    async with seated(link) as mei:
        await mei.finish(evening)
        await mei.press("q")
        await shot(mei, "invitation", "Invite", "Close")
        await mei.press("escape")
        await mei.on("Recap")
        await mei.press("l")
        await mei.on("Lobby")
        await mei.click(i18n._("Standings"))
        await shot(mei, "podium", "Podium", "Awards")
