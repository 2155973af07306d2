"""What one reader knows after each update of a real game, for the presenter."""

import random

from msgspec.structs import replace

from stirfry.client.present.situation import Heard, Situation
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import PROTEINS
from stirfry.protocol.page import Display
from stirfry.protocol.rules import HAND
from stirfry.protocol.view import Phase, Room, Settings, Window
from stirfry.server import engine
from stirfry.server.engine.observe import observe, plain_view

NAMES = ("Mei", "{name} {seconds}", "constructor", "Wolfgang Hammerstein", "小林")


def situations(seed, seat, players=3, variants=(), page=True):
    """The players lie, taste and cook at random."""
    rng, names, heard = random.Random(seed), NAMES[:players], Heard()
    you = "Zed" if seat is None else names[seat]
    room = Room(Settings(variants=variants), you, (0,) * players, owner=names[0])
    game, happened = engine.deal(players, 0, 30, variants, rng.sample)
    for rev in range(400):
        window = game.claim and Window(game.claim, 6000, engine.tasters(game))
        table = replace(plain_view(names), rev=rev, window=window)
        heard.apply(replace(observe(game, happened, table, [seat])[0], room=room))
        display = Display("en", "http://wok.local", tips=()) if page else None
        yield Situation(heard.view, room, tuple(heard.log), page=display)
        if game.phase is Phase.OVER:
            return
        if game.claim:
            taster = rng.choice([None, *engine.tasters(game)])
            game, happened = engine.close_window(game, taster, rng.sample)
        else:
            view = observe(game, (), table, [game.active])[0].view
            game, happened = engine.play(game, game.active, _move(view, rng), rng.sample)


def _move(view, rng):
    if view.phase is Phase.PUT_BACK:
        return wire.PutBack(0, view.hand[HAND:])
    if view.hand and not view.caught and "protein" not in view.used and rng.random() < 0.7:
        return wire.DiscardProtein(0, view.hand[-1], rng.choice(PROTEINS))
    return wire.Cook(0, dish) if (dish := view.best_dish()) else wire.EndTurn(0)
