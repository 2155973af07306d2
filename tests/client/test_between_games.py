"""An evening in the terminal: people come, go and take turns, and the table moves."""

import pytest
from msgspec.structs import replace

from stirfry.client.net.link import Offline
from stirfry.client.store import records
from stirfry.client.ui.messages import GameSeen
from stirfry.protocol import messages as wire
from stirfry.protocol.events import Moved
from stirfry.protocol.succession import Heir
from stirfry.protocol.view import LevelOffer
from tests.client.rig import Evening, finished_game, replaying, seated

pytestmark = pytest.mark.anyio


def table_for_two(**rules):
    evening = Evening(**rules)
    link = evening.link("Mei")
    return evening, link, evening.join("Bo")


def tell(user, link, **room):
    """The host's next update changes these fields of the room."""
    table = user.app.table
    link.inbox.put_nowait(wire.Update(table.view, (), replace(table.room, **room)))


async def test_the_owner_sits_out_stays_the_owner_and_sits_down_again():
    _evening, link, bo = table_for_two()
    async with seated(link, hosting=True) as mei:
        await mei.press("u", "enter", "enter")
        await mei.see("Take a seat", "Start the game", "Add a bot")
        assert [player.name for player in bo.view.players] == ["Bo"]
        await mei.press("u", "enter")
        await mei.see("Mei (you)")


async def test_the_winning_dish_is_seen_though_a_player_stands_up_at_once():
    evening, link, bo = table_for_two()
    evening.deal()
    async with seated(link) as mei:
        await mei.at_table()
        bo.ask(wire.Sit(False))
        evening.play()
        await mei.until(lambda: len(mei.app.table.view.players) == 1)
        assert mei.app.showing == "table"
        mei.app.post_message(GameSeen())
        await mei.on("Recap")


async def test_the_owner_is_asked_before_dealing_without_someone():
    evening, link, bo = table_for_two()
    ana = evening.join("Ana")
    async with seated(link) as mei:
        evening.table.drop(ana.guest)
        await mei.see("away")
        await mei.press("s", "enter")
        await mei.see("Deal without Ana?")
        await mei.press("y")
        assert not bo.view.playing
        await mei.press("enter")
        await mei.at_table()


async def test_a_request_for_a_seat_shows_on_every_screen():
    evening, link, bo = table_for_two()
    async with seated(link) as mei:
        await mei.finish(evening)
        evening.table.drop(bo.guest)
        twin = evening.join("Bo")
        twin.ask(wire.AskSeat("Bo"))
        for key, screen in (("escape", "Recap"), ("v", "Replay"), ("question_mark", "Help")):
            await mei.press(key)
            await mei.on(screen)
            await mei.see("Bo 2 says that they are Bo.")
        await mei.press("y")
        await mei.see("Press Enter to answer: Yes")
        await mei.press("enter")
        await mei.until(lambda: "says that" not in mei.text)
        assert [player.name for player in twin.view.players] == ["Mei", "Bo"]


async def test_someone_of_an_absent_name_is_asked_whether_that_is_their_seat():
    evening = Evening()
    mei, bo = evening.join("Mei"), evening.join("Bo")
    evening.play()
    evening.table.drop(bo.guest)
    async with seated(evening.link("Bo")) as back:
        await back.click("That is my seat")
        await back.see("The owner is being asked")
        mei.ask(wire.AnswerSeat("Bo 2", True))
        await back.until(lambda: back.app.table.room.you == "Bo")


async def test_the_recap_names_the_queue_and_offers_the_next_level():
    evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        await mei.finish(evening)
        tell(mei, link, queue=("Fay",))
        await mei.see("Waiting for a seat: Fay")
        assert "makes way" not in mei.text
        tell(mei, link, queue=("Fay", "Gus"), last_place="Bo", offer=LevelOffer("Mei", "sharp"))
        await mei.see("Waiting for a seat: Fay, Gus", "Mei has won three running. Try sharp bots?")
        await mei.click("Last place makes way")
        await mei.click("Try them")
        assert link.sent[-2:] == [wire.MakeWay(), wire.Configure(bot_level="sharp")]


async def test_bluffs_lost_in_a_move_are_not_blamed_on_the_rules():
    evening, link, _bo = table_for_two(reveal=False)
    async with seated(link) as mei:
        await mei.finish(evening)
        await mei.see("This table keeps")
        record = mei.app.table.record
        mei.app.table.record = replace(record, events=(*record.events, Moved("Bo")))
        await mei.press("v")
        await mei.see("The table moved in this game")
        await mei.press("escape")
        await mei.on("Recap")
        await mei.press("l")
        await mei.click("Last game")
        await mei.see("The table moved, so")


async def test_the_owner_sets_a_match_and_the_bots_manners():
    evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        for control in ("Match", "Bots' pace", "Bots talk", "sharp"):
            await mei.click(control)
        await mei.see("2 wins", "quick", "sharp bot")
        rules = evening.table.room.settings
        assert (rules.match, rules.pace, rules.talk) == (2, "quick", False)
        evening.table.post(web_port=18080)
        await mei.see("http://192.168.1.23:18080/tv")


async def test_a_match_ends_on_the_podium_with_its_awards():
    evening, link, _bo = table_for_two(match=1)
    async with seated(link) as mei:
        await mei.finish(evening, then="Podium")
        await mei.see("1 win", "Best dish  12 points", "Best liar  1 bluff got through")
        await mei.click("Last game")
        await mei.on("Recap")


async def test_closing_the_table_ends_on_the_podium_and_leaves_the_standings(monkeypatch, capsys):
    evening = Evening()
    evening.join("Mei")
    async with seated(evening.link("Bo")) as bo:
        await bo.finish(evening)
        evening.table.close(evening.table.setup.key)
        await bo.on("Farewell")
        await bo.see("Sharpest taster")
        await bo.press("enter")
        await bo.ended()
    monkeypatch.setattr("stirfry.client.ui.terminal.TerminalApp.launch", lambda app: ())
    bo.app.launch()
    assert capsys.readouterr().out.splitlines()[1].split() == ["1", "Mei", "1", "1", "12"]


async def test_an_heir_carries_on_with_enter_and_the_others_read_whom_they_wait_for():
    _evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        link.inbox.put_nowait(Offline(heir="Bo"))
        await mei.see("Waiting for Bo")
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


async def test_a_hosting_player_who_quits_is_offered_to_hand_the_table_over():
    _evening, link, _bo = table_for_two()
    async with seated(link, hosting=True) as mei:
        tell(mei, link, heirs=(Heir("Bo", "10.0.0.6", 18018, 18080, "f" * 64),))
        await mei.until(lambda: mei.app.table.room.heirs)
        await mei.press("ctrl+q")
        await mei.see("You can hand it over to Bo.", "Stay")
        await mei.press("y", "enter")
        await mei.ended()
    assert link.sent == ["hand_over"]


async def test_one_key_in_a_replay_lists_the_other_games():
    records.store(finished_game(names=("Al", "[b]Cy")))
    records.store(last := finished_game())
    (records.paths()[0].parent / "junk.json").write_text("junk")
    async with replaying(last) as mei:
        await mei.on("Replay")
        await mei.press("g")
        await mei.see("★ Mei 12  Bo 4", "★ Al 12  [b]Cy 4")
        await mei.press("down", "enter")
        await mei.see("[b]Cy's turn")
        await mei.press("escape")
        await mei.ended()


async def test_a_record_that_stops_short_says_so_and_shows_the_result():
    record = finished_game()
    async with replaying(replace(record, events=record.events[:6])) as mei:
        await mei.see("too long to keep whole")
        await mei.press("end")
        await mei.see("Mei wins!", "12")
