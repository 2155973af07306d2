"""More people than seats, and the one menu that holds every action."""

from functools import partial

import click
import pytest

from stirfry.client.model import play
from stirfry.client.present import actions
from stirfry.client.present.blocks import Action
from stirfry.client.store.settings import Preferences
from stirfry.client.text.parting import print_on_leaving, take_printed
from stirfry.client.ui.guest_app import GuestApp
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Card
from stirfry.protocol.view import Nose
from tests.client.rig import Evening, running, seated, table_for_two, tell

pytestmark = pytest.mark.anyio


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(play, "Play", partial(play.Play, clock=lambda: now[0]))
    return now


@pytest.mark.parametrize("playing", [False, True])
@pytest.mark.parametrize("mouse", [False, True])
async def test_an_action_in_the_presenters_menu_needs_no_other_line(monkeypatch, playing, mouse):
    wave = actions.asking("Really wave?", (Action("wave", "Wave", (wire.Chat("hi"),)),))
    group = actions.Group("Extra", (*wave, Action("fly", "Fly", why_not="You have no wings.")))
    monkeypatch.setattr(actions, "menu", lambda now: (group,))
    evening, link, _bo = table_for_two()
    if playing:
        evening.deal()
    async with seated(link) as mei:
        await mei.click("Menu") if mouse else await mei.press("m")
        await mei.click("Fly") if mouse else await mei.press("tab", "tab", "enter")
        await mei.see("You have no wings.")
        await mei.click("Wave") if mouse else await mei.press("shift+tab", "enter")
        await mei.see("Really wave?")
        assert link.sent == []
        await mei.click("Y Wave") if mouse else await mei.press("y", "enter")
        assert link.sent == [wire.Chat("hi")]


async def test_the_owner_clears_the_queue():
    evening, link, _bo = table_for_two()
    evening.deal()
    evening.join("Fay", watch=True).ask(wire.Sit(True))
    async with seated(link) as mei:
        await mei.press("m")
        await mei.click("Clear the queue")
        await mei.see("Take Fay out of the queue?")
        await mei.press("y", "enter")
        assert evening.table.room.queue == ()


@pytest.mark.parametrize(("how", "lie"), [("ctrl+t", True), ("space", False), ("It's true", False)])
async def test_a_watcher_guesses_once_and_learns_how_they_and_the_room_did(clock, how, lie):
    evening = Evening()
    mei, bo = evening.join("Mei"), evening.join("Bo")
    evening.deal()
    other, link = evening.join("Gus", watch=True), evening.link("Zoe", watch=True)
    async with seated(link) as zoe:
        await zoe.at_table()
        bo.ask(wire.DiscardProtein(bo.view.rev, Card.NOODLES, Card.CHICKEN))
        rev, guard = bo.view.rev, zoe.app.screen.play.guard
        await zoe.until(lambda: guard.is_showing(rev))
        clock[0] += 1
        await zoe.click(how) if " " in how else await zoe.press(how)
        await zoe.see("You called it a lie." if lie else "You called it true.")
        clock[0] += 2
        await zoe.press("ctrl+t")
        assert link.sent == [wire.Guess(rev, lie)]
        other.ask(wire.Guess(rev, True))
        mei.ask(wire.Challenge(rev))
        await zoe.see("You were right! 2 of 2" if lie else "You were wrong. 1 of 2")
        clock[0] += 5
        tell(zoe, link, audience=(Nose("Gus", 5, 0), Nose("Zoe", 3, 1)))
        await zoe.see("Your guesses: 3 right, 1 wrong. Place 2 of 2.")


async def test_someone_who_waits_is_told_when_they_play_and_the_bell_rings_at_their_deal():
    evening, rings = Evening(), []
    mei = evening.join("Mei")
    evening.join("Bo")
    evening.deal()
    link = evening.link("Zoe", watch=True)
    link.send(wire.Sit(True))
    async with seated(link) as zoe:
        zoe.app.bell = lambda: rings.append(1)
        await zoe.see("You play next.", "Next game: Zoe, Mei, Bo")
        evening.play()
        await zoe.see("You have a seat.")
        await zoe.until(lambda: rings)
        zoe.app.game_seen()
        await zoe.on("Recap")
        rings.clear()
        mei.ask(wire.Configure(first="Bo"))
        mei.ask(wire.Start())
        await zoe.see("You are dealt in!")
        assert rings == [1]


async def test_the_menu_shows_what_was_printed_on_leaving(capsys):
    with click.Context(click.Command("stirfry")) as context:
        print_on_leaving(" 1  [b]Mei    2")
        print_on_leaving("Bo has the table.")
        printed = take_printed(context)
        assert take_printed(context) == "" and "Mei" in capsys.readouterr().out
    begin = partial(GuestApp.open_menu, resumable=False, printed=printed)
    async with running(GuestApp(Preferences("Mei"), begin)) as mei:
        await mei.see("Bo has the table.", " 1  [b]Mei    2", "Settings")
