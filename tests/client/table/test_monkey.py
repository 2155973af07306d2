"""Random keys, clicks and news, in every variant. STIRFRY_MONKEY_STEPS makes it longer."""

import os
import random

import pytest
from rich.cells import cell_len

from stirfry.client.net.link import Offline
from stirfry.protocol.events import Late
from stirfry.protocol.messages import TurnMove
from stirfry.protocol.view import Pause, Phase, SeatRequest
from stirfry.server import engine
from tests.client.table.rig import FIVE

pytestmark = pytest.mark.anyio

KEYS = [
    *"12345678" * 3,
    *"bcdekzlhvpgxsynwmau?q１ ",
    *["enter", "d", "tab"] * 5,
    "escape",
    "ctrl+t",
]
KEYS += ["left", "right", "up", "down", "shift+tab", "home"]
VARIANTS = [(), ("bullseye",), ("close-the-kitchen", "empty-pantry")]


def move_on(rig, chance):
    game = rig.game
    hand, dish = game.hands[game.active], rig.state.view.best_dish()
    if game.claim:
        rig.close(taster := chance.choice([None, *engine.tasters(game)]))
        if taster is not None:
            rig.tell(Late(0, taster, chance.randrange(999)))
    elif game.phase is Phase.ACT and dish and rig.state.game.my_turn:
        rig.cook(" ".join(dish))
    elif game.phase is Phase.ACT and len(hand) > 1 and not game.used:
        rig.claim(*chance.choice([(hand[-1], "shrimp"), (" ".join(hand[:2]),)]))
    else:
        rig.play(engine.safe_move(game))


@pytest.mark.parametrize("seed", range(3))
async def test_nothing_breaks_the_picture_and_every_move_sent_is_legal(sit, seed):
    chance, size = random.Random(seed), [(80, 24), (120, 30), (120, 40)][seed % 3]
    rig = await sit(
        FIVE[: chance.randint(2, 5)],
        seat=None if seed == 0 else 0,
        size=size,
        motion=True,
        scores=(20, 5, 0, 0, 9),
        variants=VARIANTS[seed % 3],
    )
    rig.dealer = chance.sample
    for _ in range(int(os.environ.get("STIRFRY_MONKEY_STEPS", 20))):
        rig.time += chance.choice([0.05, 0.6, 2])
        roll = chance.random()
        if rig.app.screen is not rig.screen:
            await rig.press("escape")
        elif roll < 0.6:
            await rig.press(*chance.choices(KEYS, k=5))
        elif roll < 0.8:
            await rig.pilot.click(offset=(chance.randrange(size[0]), chance.randrange(1, size[1])))
        elif roll < 0.85:
            rig.hear(Offline())
            rig.change_room(requests=chance.choice([(), (SeatRequest("Zoe", "Bo"),)]))
            rig.tell(pause=chance.choice([None, None, Pause("owner"), Pause("alone")]))
        elif rig.game.phase is not Phase.OVER and (roll > 0.95 or not rig.state.my_move):
            rig.tell(pause=None)
            move_on(rig, chance)
        assert [cell_len(row.text) for row in rig.user.strips()] == [size[0]] * size[1]
        for move in rig.sent:
            if isinstance(move, TurnMove) and move.rev == rig.table.rev:
                assert rig.state.my_move
                rig.play(move)  # The engine raises if it is illegal.
        rig.sent.clear()
