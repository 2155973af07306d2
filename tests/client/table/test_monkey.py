"""Random keys, clicks and news, in every variant."""

import random

import pytest

from stirfry.client.net.link import Offline
from stirfry.client.ui import ink
from stirfry.client.ui.table.layout import Look
from stirfry.protocol.events import Late
from stirfry.protocol.messages import TurnMove
from stirfry.protocol.view import Pause, Phase, SeatRequest
from stirfry.server import engine
from tests.client.table.rig import FIVE, Rig

KEYS = [*"12345678" * 3, *"bcdekzlhvpgxsyn?q１ ", *["enter", "d", "tab"] * 5, "escape", "ctrl+t"]
KEYS += ["left", "right", "up", "down", "shift+tab", "home"]
VARIANTS = [(), ("bullseye",), ("close-the-kitchen", "empty-pantry")]


def move_on(rig, chance):
    game = rig.game
    hand, dish = game.hands[game.active], rig.state.view.best_dish()
    if game.claim:
        rig.close(taster := chance.choice([None, *engine.tasters(game)]))
        if taster is not None:
            rig.tell(Late(0, taster, chance.randrange(999)))
    elif game.phase is Phase.ACT and dish and rig.state.my_turn:
        rig.cook(" ".join(dish))
    elif game.phase is Phase.ACT and len(hand) > 1 and not game.used:
        rig.claim(*chance.choice([(hand[-1], "shrimp"), (" ".join(hand[:2]),)]))
    else:
        rig.play(engine.safe_move(game))


@pytest.mark.parametrize("seed", range(12))
def test_nothing_breaks_the_picture_and_every_move_sent_is_legal(seed):
    chance = random.Random(seed)
    size = chance.choice([(80, 24), (120, 30), (120, 40)])
    rig = Rig(
        FIVE[: chance.randint(2, 5)],
        seat=None if seed == 0 else 0,
        size=size,
        look=Look(simple=seed % 2 == 0),
        scores=(20, 5, 0, 0, 9),
        variants=VARIANTS[seed % 3],
    )
    rig.dealer = chance.sample
    for _ in range(500):
        rig.time += chance.choice([0.05, 0.6, 2])
        rows = rig.draw()
        assert [ink.width(row) for row in rows] == [size[0]] * size[1]
        roll = chance.random()
        if roll < 0.6:
            rig.press(chance.choice(KEYS))
        elif roll < 0.85:
            rig.controls.click(
                chance.choice([span.tap for row in rows for span in row if span.tap])
            )
        elif roll < 0.87:
            rig.sitting.hear(Offline())
            rig.change_room(requests=chance.choice([(), (SeatRequest("Zoe", "Bo"),)]))
            rig.tell(pause=chance.choice([None, None, Pause("owner"), Pause("alone")]))
        elif rig.game.phase is not Phase.OVER and (roll > 0.98 or not rig.state.my_move):
            rig.tell(pause=None)
            move_on(rig, chance)
        while rig.sent:
            if isinstance(move := rig.sent.pop(), TurnMove):
                assert rig.state.my_move
                rig.play(move)  # The engine raises if it is illegal.
