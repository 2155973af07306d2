"""The terminal client plays one game by key presses, through Pilot: `guest.py PORT`.

Wine's console cannot show it, so it runs without one.
"""

import asyncio
import sys

from stirfry.client.cli.standby import Standby
from stirfry.client.net.address import Address
from stirfry.client.store.settings import Preferences
from stirfry.client.ui.guest_app import GuestApp
from stirfry.protocol.cards import Card
from stirfry.protocol.rules import HAND
from stirfry.protocol.view import Phase

LOOK_FIRST = 0.4  # The table ignores a key that comes sooner, and then it is pressed again.


def keys_for(view):
    if not view.playing or view.pause:
        return []
    if view.window:
        return ["space"] if view.seat in view.window.waiting else []
    if view.active != view.seat:
        return []
    if view.phase is Phase.PUT_BACK:
        return ["escape", *(str(list(Card).index(card) + 1) for card in view.hand[:HAND]), "enter"]
    return ["escape", "b", "c", "enter"] if view.best_dish() else ["escape", "e", "enter"]


async def play(address):
    prefs = Preferences(name="Winnie", motion=False)
    app = GuestApp(prefs, lambda app: app.join(address), standby=Standby())
    async with app.run_test(size=(80, 24)) as pilot:
        while app.is_running and app.table.view.phase is not Phase.OVER:
            view = app.table.view
            await asyncio.sleep(LOOK_FIRST)
            if app.table.view is view and app.table.online:
                await pilot.press(*keys_for(view))
        print(sys.platform, [player.score for player in app.table.view.players], app.failure)


if __name__ == "__main__":
    asyncio.run(play(Address("127.0.0.1", int(sys.argv[1]))))
