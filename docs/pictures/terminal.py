"""Draw the terminal's pictures from the real app: `python -m docs.pictures.terminal`.

Needs the test extra, and the fonts DejaVu Sans Mono and Noto Sans CJK.
"""

import asyncio
import os
import random
import tempfile
from pathlib import Path

from docs.pictures.cells import paint
from stirfry.client.cli.review import coaching
from stirfry.client.model.play import Play
from stirfry.client.store.settings import Preferences
from stirfry.client.text import i18n
from stirfry.client.ui.app import StirFry
from stirfry.client.ui.screens.review import ReviewScreen
from stirfry.client.ui.screens.table import TableScreen
from stirfry.protocol import messages as wire
from stirfry.protocol.bot import decide, is_due
from stirfry.protocol.cards import PROTEINS, Card, Claim
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import Phase
from stirfry.server import engine
from stirfry.server.bots.plain import Easy, Normal
from tests.client.rig import Evening, running, seated

ADDRESS = "192.168.1.23"
SMALL, LARGE = (80, 24), (120, 40)
NAMES = {"en": ("Mei", "Bo", "Ana", "小林"), "zh-TW": ("小美", "阿寶", "Ana", "小林")}
TALK = (2, "tasty"), (0, "liar"), (1, "trust"), (3, "dare")


def a_doubtful_shrimp(view):
    """The leader claims Shrimp, one player has passed, and the Shrimp is in our hand."""
    scores = [player.score for player in view.players]
    return (
        view.window
        and (view.active, view.window.claim) == (1, Claim.SHRIMP)
        and view.window.passed in ((2,), (3,))
        and view.deck >= 4
        and max(scores) == scores[1] >= 26
        and min(scores) >= 5
        and len(set(view.hand)) == 3
        and Card.SHRIMP in view.hand
    )


def a_feast(view):
    """Our turn, with a dish of five that does not yet win."""
    dish, scores = view.best_dish() or (), [player.score for player in view.players]
    return (
        (view.active, view.phase, len(view.used), len(dish)) == (0, Phase.ACT, 2, 5)
        and len(set(view.hand)) >= 6
        and 22 <= dish_points(dish) < view.target - scores[0]
        and min(scores) >= 8
    )


def next_move(people, game, chance):
    """A lively, careless player's move, and who makes it."""
    view = people[game.active].view
    if view.window:
        seat = chance.choice(view.window.waiting)
        return people[seat], (wire.Challenge if chance.random() < 0.1 else wire.Pass)(view.rev)
    dish = view.best_dish() or ()
    spare = [card for card in view.hand if card not in dish or view.hand.count(card) > 1]
    may = view.phase is Phase.ACT and not view.caught
    if view.phase is Phase.PUT_BACK:
        move = wire.PutBack(view.rev, engine.safe_move(game).cards)
    elif may and "pair" not in view.used and len(spare) >= 2:
        move = wire.DiscardPair(view.rev, tuple(spare[:2]))
    elif may and "protein" not in view.used and spare:
        move = wire.DiscardProtein(view.rev, spare[0], chance.choice(PROTEINS))
    else:
        move = wire.Cook(view.rev, dish) if dish else wire.EndTurn(view.rev)
    return people[game.active], move


def play_until(wanted, names):
    """Play seeded games until the first seat sees the wanted moment, and return its link."""
    for seed in range(2000):
        chance = random.Random(seed)
        evening = Evening(target=50, dealer=chance.sample)
        link = evening.link(names[0])
        people = [link.person, *map(evening.join, names[1:])]
        link.send(wire.Configure(first=names[1]))
        link.send(wire.Start())
        while link.person.view.playing:
            if wanted(link.person.view):
                return link, people
            person, move = next_move(people, evening.table.game, chance)
            person.ask(move)
    raise SystemExit(f"No game had {wanted.__name__}: ask for less.")


class StillApp(StirFry):
    """The table alone, on a clock that stands still."""

    time = 0.0

    def follow(self, notice):
        if not self.showing and self.table.view == self.link.person.view:
            self.showing = "table"
            self.show(TableScreen(Play(self.table, lambda: self.time)))


def save(user, name, title):
    ground = user.app.screen.styles.background.rgb
    paint(user.strips(), ground, title, Path(__file__).with_name(f"{name}.png"))


async def table(name, moment, size, language="en", keys=""):
    i18n.set_language(language)
    link, people = play_until(moment, NAMES[language])
    app = StillApp(Preferences(), lambda app: app.connect(link))
    async with running(app, size) as user:
        await user.at_table()
        for seat, taunt in TALK:
            app.time += 10  # So that only the last line still stands at its seat.
            people[seat].ask(wire.Chat("", taunt))
            await user.see(i18n._(wire.TAUNTS[taunt]))
        await user.press(*keys)
        app.time += 2
        app.screen.redraw()
        await user.pilot.pause()
        save(user, name, "stirfry")


async def lobby():
    i18n.set_language("en")
    evening = Evening(target=50)
    link = evening.link("Mei")
    evening.table.post(addresses=(ADDRESS,), web_port=18080)
    for name in NAMES["en"][1:]:
        evening.join(name).ask(wire.Ready(name != "Ana"))
    link.send(wire.AddBot("hard"))
    evening.people["Bo"].ask(wire.Chat("I had stir fry for lunch, so I start"))
    async with seated(link, LARGE, hosting=True) as user:
        await user.see("for lunch")
        await user.pilot.pause()
        save(user, "lobby", "stirfry host --web")


def lost_game():
    """The record of the first game that Mei, playing as the easy bot does, narrowly loses."""
    chance = random.Random(0)
    while True:
        evening = Evening(target=50, dealer=chance.sample)
        mei, bo = evening.join("Mei"), evening.join("Bo")
        minds = {mei: Easy(chance), bo: Normal(chance)}
        mei.ask(wire.Configure(first="Mei"))
        mei.ask(wire.Start())
        while mei.view.playing:
            person = next(person for person in minds if is_due(person.view))
            person.ask(decide(minds[person], person.view))
        record = next(message for message in mei.heard if isinstance(message, wire.Record))
        if 35 < record.scores[0] < 50:
            return record


async def review():
    record = lost_game()
    app = StirFry(Preferences(), lambda app: app.show(ReviewScreen(app.table, record)), coaching)
    async with running(app, LARGE) as user:
        await user.click("Show the answer")
        await user.see("Prove it")
        await user.pilot.pause()
        save(user, "review", "stirfry")


async def main():
    await table("table", a_doubtful_shrimp, LARGE)
    await table("table-80x24", a_feast, SMALL, keys="bc")
    await table("table-zh", a_feast, LARGE, "zh-TW", keys="bc")
    await lobby()
    await review()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(STIRFRY_HOME=home, COLORTERM="truecolor")
        os.environ.pop("NO_COLOR", None)
        asyncio.run(main())
