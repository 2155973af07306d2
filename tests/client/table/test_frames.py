"""One update or key makes one whole frame, and needs no layout."""

import random
import re
from contextlib import contextmanager

import pyte
import pytest

from stirfry.client.model.offers import moves
from stirfry.client.net.link import Offline
from stirfry.client.ui.widgets.table.drawing import Drawing
from stirfry.protocol.events import Said
from stirfry.protocol.view import Pause, SeatRequest
from stirfry.server import engine
from tests.client.table.rig import FIVE, drawn

pytestmark = pytest.mark.anyio


def afresh(rig):
    """The picture as it is when nothing is kept from earlier frames."""
    for drawing in rig.screen.query(Drawing):
        drawing.forget()
    return rig.user.text


@contextmanager
def watching(rig):
    """Collect each layout of the screen, and what a terminal would show after each frame."""
    layouts, frames, screen = [], [], rig.screen
    lay_out, terminal = screen._refresh_layout, pyte.Screen(*rig.app.size)
    stream = pyte.Stream(terminal)
    stream.feed(rig.user.text.replace("\n", "\r\n"))
    rows = [""] * terminal.lines

    def display(_screen, update):
        if update is not None:
            output = re.sub(r"\x1b\[[0-9;]*m", "", update.render_segments(rig.app.console))
            stream.feed(output.replace("\n", "\r\n"))
            while terminal.dirty:
                line = terminal.buffer[y := terminal.dirty.pop()]
                rows[y] = "".join(line[x].data for x in range(terminal.columns)).rstrip()
            frames.append("\n".join(rows))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(screen, "_refresh_layout", lambda **how: layouts.append(lay_out(**how)))
        patch.setattr(rig.app, "_display", display)
        yield layouts, frames


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_whole_game_asks_for_no_layout_and_each_step_is_one_frame(sit, size):
    rig = await sit(FIVE[:3], size=size, scores=(30, 30, 30))
    rig.dealer = random.Random(1).sample
    await drawn(rig.app)

    def steps():
        yield rig.tell, Said("Bo", "good luck")
        yield rig.hear, Offline(heir="Ana")
        yield (lambda: rig.change_room(requests=(SeatRequest("Zoe", "Bo"),), watching=1),)
        yield (lambda: rig.tell(pause=Pause("owner")),)
        yield (lambda: rig.tell(pause=None),)
        yield (lambda: rig.change_room(requests=()),)
        while (game := rig.game).winners == ():
            hand = game.hands[game.active]
            if rig.state.my_move and not game.used:
                yield from ((rig.screen.action_control, "type", key) for key in "bchhvv")
            if game.claim:
                yield rig.close, next(iter(engine.tasters(game)[2 - rig.table.rev % 3 :]), None)
            elif len(hand) > 3 and not game.used and game.phase == "act":
                yield rig.claim, hand[1], "shrimp"
            elif game.phase == "act" and (dish := rig.view_of(game.active).best_dish()):
                yield rig.cook, " ".join(dish)
            else:
                yield rig.play, engine.safe_move(game)

    with watching(rig) as (layouts, frames):
        for step, *arguments in steps():
            frames.clear()
            rig.time += 1
            step(*arguments)
            await drawn(rig.app)
            assert len(frames) == 1 or (not frames and step == rig.screen.action_control), step
            assert set(frames) <= {afresh(rig)}
    assert layouts == []


@pytest.mark.parametrize("panel", ["", "l"])
async def test_the_first_frame_of_a_claim_is_all_of_it_and_the_host_is_told_after_it(sit, panel):
    rig = await sit(active=1, size=(120, 40))
    await rig.press(*panel)
    await drawn(rig.app)
    with watching(rig) as (_layouts, frames):
        send, out_by_then = rig.send, []
        rig.send = lambda request: out_by_then.append(len(frames)) or send(request)
        rig.claim("soy", "shrimp")
        await rig.user.until(lambda: rig.shown)
    assert out_by_then[0] >= 1
    for words in ("TASTE", "Bo would draw 4", "Taste it or pass", "Pass: let it go", "Bo claimed"):
        assert words in frames[0]
    assert "nothing to do" not in frames[0]


@pytest.mark.parametrize(("key", "words"), [("l", "│ Your turn."), ("m", "Time for a move")])
async def test_a_panel_opens_filled_with_one_layout(sit, key, words):
    rig = await sit(size=(120, 40))
    await drawn(rig.app)
    with watching(rig) as (layouts, frames):
        await rig.press(key)
    assert words in frames[0] and "The kitchen" not in frames[0]
    assert set(frames) == {frames[0]}
    assert len(layouts) == 1


async def test_typing_a_line_of_chat_needs_no_layout(sit):
    rig = await sit()
    await rig.press("/")
    await drawn(rig.app)
    with watching(rig) as (layouts, frames):
        await rig.press(*"hello")
    assert "hello" in frames[-1]
    assert layouts == []


async def test_every_offer_is_drawn_however_many_there_are(sit):
    rig = await sit(FIVE, seat=None, names=[letter * 20 for letter in "ABCDE"])
    for seat in range(5):
        rig.change_player(seat, connected=False)
    rig.change_room(rescuer="Zoe")
    rig.tell(pause=Pause("alone"))
    row = (await rig.text()).splitlines()[-3]
    assert len(moves(rig.state)) == 4
    for action in moves(rig.state):
        assert f"[{action.key} {action.label[:3]}" in row
    assert row.endswith("]")
