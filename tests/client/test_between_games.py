"""An evening in the terminal: people come, go and take turns, and the host changes."""

from functools import partial

import pytest
from msgspec.structs import replace

from stirfry.client.model import play
from stirfry.client.net.link import Offline
from stirfry.client.store import records
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Card
from stirfry.protocol.evening import Award
from stirfry.protocol.view import LevelOffer, Waiting
from tests.client.camera import scanned
from tests.client.rig import Evening, seated, table_for_two, tell

pytestmark = pytest.mark.anyio


async def test_the_winning_dish_is_seen_though_a_player_stands_up_at_once(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(play, "Play", partial(play.Play, clock=lambda: now[0]))
    evening, link, bo = table_for_two()
    evening.deal()
    async with seated(link) as mei:
        await mei.at_table()
        bo.ask(wire.Sit(False))
        evening.play()
        await mei.until(lambda: len(mei.app.table.view.players) == 1)
        await mei.see("See the recap")
        now[0] += 1.5  # An Enter that comes sooner is taken for the one that won the game.
        await mei.press("enter")
        await mei.on("Recap")


async def test_the_owner_is_asked_before_dealing_without_a_player_or_someone_in_the_queue():
    evening, link, bo = table_for_two()
    ana = evening.join("Ana")
    async with seated(link) as mei:
        evening.table.drop(ana.guest)
        await mei.see("away")
        tell(mei, link, queue=("Fay",), queued_away=("Fay",), watching=1)
        await mei.see("1 watching")
        await mei.press("s", "enter")
        await mei.see("Deal without Ana, Fay?")
        await mei.press("y")
        assert not bo.view.playing
        await mei.press("enter")
        await mei.until(lambda: bo.view.playing)


async def test_the_recap_offers_a_place_to_the_queue_and_a_seat_request_shows_on_every_page():
    evening, link, bo = table_for_two()
    async with seated(link) as mei:
        await mei.finish(evening)
        tell(mei, link, queue=("Fay",), waiting=(Waiting("Fay"),))
        await mei.see("Next game: Mei, Bo")
        assert "makes way" not in mei.text
        tell(mei, link, queue=("Fay", "Gus"), last_place="Bo", offer=LevelOffer("Mei", "sharp"))
        await mei.see("Mei has won three running. Try sharp bots?")
        await mei.pilot.pause()
        await mei.click("Bo makes way")
        assert link.sent == [wire.MakeWay()]
        tell(mei, link, offer=LevelOffer("Mei", "sharp"))
        await mei.click("Make the bots sharp")
        assert link.sent[-2:] == [wire.MakeWay(), wire.Configure(bot_level="sharp")]

        evening.table.drop(bo.guest)
        twin = evening.join("Bo")
        twin.ask(wire.AskSeat("Bo"))
        for key, screen in (("escape", "Recap"), ("q", "Invite"), ("question_mark", "Help")):
            await mei.press(key)
            await mei.on(screen)
            await mei.see("Bo 2 says that they are Bo.")
        await mei.press("y")
        await mei.see("Press Enter to answer: Yes")
        await mei.press("enter")
        await mei.until(lambda: "says that" not in mei.text)
        assert [player.name for player in twin.view.players] == ["Mei", "Bo"]


async def test_someone_with_an_absent_players_name_is_asked_whether_that_is_their_seat():
    evening = Evening()
    mei, bo = evening.join("Mei"), evening.join("Bo")
    evening.play()
    evening.table.drop(bo.guest)
    async with seated(evening.link("Bo")) as back:
        await back.click("That is my seat")
        await back.see("The owner is being asked")
        mei.ask(wire.AnswerSeat("Bo 2", True))
        await back.until(lambda: back.app.table.room.you == "Bo")


async def test_an_award_that_many_share_is_wrapped_and_not_cut():
    evening, link, _bo = table_for_two(match=1)
    async with seated(link) as mei:
        await mei.finish(evening, then="Podium")
        shared = Award("liar", ("Ivy", "Dee", "Cyril", "Eveline", "Gustav", "Hal"), 7)
        tell(mei, link, evening=replace(mei.app.table.room.evening, awards=(shared,) * 5))
        await mei.see("Best liar  Ivy", "7 bluffs got through")


async def test_a_match_ends_on_its_podium_and_the_evening_on_the_evenings(monkeypatch, capsys):
    evening, link, _bo = table_for_two(match=1)
    async with seated(link, hosting=True) as mei:
        await mei.finish(evening, then="Podium")
        await mei.see(
            "★ 1 game · 12 points", "Best dish  12 points", "Best liar  1 bluff got through"
        )
        evening.deal()
        await mei.at_table()
        await mei.press("ctrl+q")
        await mei.see("Close it for all")
        await mei.press("1", "enter")
        await mei.on("Farewell")
        await mei.see("★ 1 game · 12 points", "Sharpest taster")
        assert mei.app.screen.query_one("LargeType").text == "That was the evening"
        assert "A match of one game" not in mei.text
        await mei.press("enter")
        await mei.ended()
    monkeypatch.setattr("stirfry.client.ui.terminal.TerminalApp.launch", lambda app: ())
    mei.app.launch()
    assert capsys.readouterr().out.splitlines()[1].split() == ["1", "Mei", "1", "1", "12"]


async def test_a_guest_sees_the_podium_when_the_table_closes():
    evening = Evening()
    evening.join("Mei"), evening.join("Bo")
    evening.play()
    async with seated(evening.link("Ana")) as ana:
        evening.table.close(evening.table.setup.key)
        await ana.on("Farewell")
        await ana.see("Mei", "★ 1 game · 12 points")
    assert records.paths() == []


async def test_an_heir_carries_on_with_enter_and_the_others_read_whom_they_wait_for():
    evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        link.inbox.put_nowait(Offline())
        await mei.see("Reconnecting")
        evening.join("Ana")
        await mei.until(lambda: "Reconnecting" not in mei.text)
        link.inbox.put_nowait(Offline(heir="Bo"))
        await mei.see("Waiting for Bo")
        handed = Offline(heir="Wolfgang Hammerstein", handed_by="Wolfgang Hammersmith")
        link.inbox.put_nowait(handed)
        await mei.until(lambda: handed.text in " ".join(mei.text.split()))
        link.inbox.put_nowait(Offline(offer=True))
        await mei.see("Carry on here")
        await mei.press("enter")
        link.inbox.put_nowait(Offline(other_table=True))
        await mei.see("Join it")
        await mei.press("enter")
        assert link.sent == ["carry_on"]
        await mei.press("y", "enter")
        assert link.sent == ["carry_on", "join_other"]
        link.inbox.put_nowait(Offline(other_table=True, offer=True))
        await mei.see("Carry on here", "Join the new table")
        await mei.press("n", "enter")
        assert link.sent == ["carry_on", "join_other", "join_other"]


async def test_the_invitation_opens_in_a_game_copies_both_lines_and_gives_way_to_a_claim():
    evening, link, bo = table_for_two()
    evening.table.post(web_port=18080)
    evening.deal()
    async with seated(link) as mei:
        await mei.at_table()
        await mei.press("q")
        await mei.on("Invite")
        await mei.see("turn mobile")
        url = "http://192.168.1.23:18080/"
        assert scanned(mei) == [url]
        for key, copied in (("1", "stirfry join 192.168.1.23"), ("2", url)):
            await mei.press(key)
            await mei.until(lambda copied=copied: mei.app.clipboard == copied)
        await mei.press("question_mark")
        await mei.on("Help")
        bo.ask(wire.DiscardProtein(bo.view.rev, Card.NOODLES, Card.CHICKEN))
        await mei.at_table()
        await mei.until(lambda: link.sent == [wire.Shown(bo.view.rev)])
        await mei.app.run_action("invite")
        assert len(mei.app.screen_stack) == 2
