import re

import pytest
from rich.cells import cell_len

from stirfry.client.text import i18n
from stirfry.protocol import messages as wire
from tests.client.camera import scanned
from tests.client.rig import Evening, seated, table_for_two, tell

pytestmark = pytest.mark.anyio
AWKWARD = ["[/", "[b", "[/]", "end\\", "<img src=x>", "{0}", "%s", "十八炒麵", "🌶️", "👨‍👩‍👧"]


def names(evening):
    return [seat.name for seat in evening.table.setup.seats]


async def test_the_invitation_says_what_a_host_should_know_and_loses_nothing_when_crowded():
    evening = Evening(password="x")
    evening.table.post(addresses=("192.168.1.23", "fd00::5"))
    evening.table.set_venue(port=18019, seed=1)
    async with seated(evening.link("Mei", password="x")) as mei:
        await mei.see("stirfry join 192.168.1.23:18019", "Or try [fd00::5]:18019", "the password")
        evening.table.set_venue(port=18018)
        addresses = "192.168.1.23", "10.8.0.2", "172.17.0.1", "10.211.55.2"
        evening.table.post(addresses=addresses, web_port=80)
        evening.table.warn("no_discovery")
        await mei.see("10.211.55.2", "Discovery is off", "Seeded", "Add a bot", ":80/tv")
        evening.table.warn("unsaved")
        await mei.see("not being saved")


async def test_the_owner_runs_the_lobby_by_mouse():
    evening = Evening()
    async with seated(evening.link("Mei")) as mei:
        bo = evening.join("Bo")
        await mei.click("hard")
        await mei.see("hard bot")
        await mei.click("↑")
        assert names(evening)[:2] == ["Bo", "Mei"]
        mei.app.screen.query_one("#house-rules").press()
        for control in ("Bullseye", "Close the kitchen", "Hints", "Seats rotate", "First game?"):
            await mei.click(control)
        for control in ("at random", "Match", "Bots' pace", "Master chef"):
            await mei.click(control)
        await mei.see("2 wins", "quick", "300")
        await mei.click("Master chef")
        await mei.see(" 12   ›")
        await mei.click("‹   12   ›")
        rules = evening.table.room.settings
        assert (rules.variants, rules.hints, rules.rotate) == (("close-the-kitchen",), False, False)
        assert (rules.window, rules.target, evening.table.room.first) == (12, 10, 0)
        await mei.click("Done")
        await mei.see("• Hints: off", "• first to 10")
        await mei.app.run_action("house_rules")
        await mei.click("Restore the usual rules")
        await mei.click("Done")
        await mei.see("The usual game: first to 50")
        await mei.click("×")
        await mei.see("Remove Bo from the table?")
        await mei.click("Remove and lock")
        await mei.see("O Unlock")
        assert bo.heard[-1].code == "kicked"
        await mei.click("Start the game")
        await mei.until(lambda: mei.app.table.view.playing)


async def test_the_lobby_offers_only_what_the_host_allows_and_shows_a_program_as_a_bot():
    evening = Evening()
    evening.join("Zed", watch=True)
    link = evening.link("Mei")
    evening.join("Robo", program=True)
    async with seated(link) as mei:
        await mei.see("1 watching", "Zed")
        assert re.search(r"2 Robo +bot .*×", mei.text)
        tell(mei, link, removal_waits=True, removal_minutes=4)
        await mei.click("×")
        await mei.see("can remove people in 4 minutes")
        assert link.sent == []


async def test_a_sleeping_watcher_is_removed_from_the_menu_whatever_they_are_called_by_then():
    evening = Evening()
    mal, link = evening.join("Mal", watch=True), evening.link("Mei")
    async with seated(link) as mei:
        await mei.press("m")
        await mei.click("Remove")
        await mei.see("Remove Mal from the table?")
        mal.ask(wire.Rename("Mel"))
        evening.table.drop(mal.guest)
        await mei.press("escape")
        await mei.until(lambda: re.search(r"Mel.* Remove", mei.text))
        await mei.click("Remove")
        await mei.press("y", "enter")
        assert link.sent[-1].id and "Mel" not in [each.name for each in mei.app.table.room.visitors]


async def test_two_quick_ticks_both_hold():
    evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        await mei.app.run_action("house_rules")
        await mei.on("HouseRules")
        for variant in ("bullseye", "empty-pantry"):
            mei.app.screen.query_one(f"#{variant}").toggle()
        await mei.until(lambda: len(evening.table.room.settings.variants) == 2)


async def test_the_invitation_shows_a_web_name_and_every_line_copies():
    evening, link, _bo = table_for_two()
    evening.table.post(web_port=18080)
    async with seated(link) as mei:
        tell(mei, link, web_names=("laptop.tail1234.ts.net",))
        lines = {"3": "http://192.168.1.23:18080/tv", "4": "http://laptop.tail1234.ts.net:18080/"}
        await mei.see(*lines.values())
        for key, line in lines.items():
            await mei.press(key)
            await mei.until(lambda line=line: mei.app.clipboard == line)


async def test_a_table_for_playing_the_bots_offers_neither_an_invitation_nor_a_lock():
    _evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        tell(mei, link, solo=True)
        await mei.until(lambda: "stirfry join" not in mei.text)
        await mei.press("m")
        await mei.see("Change your name")
        assert not re.search("Invite|Lock|phones", mei.text)


async def test_the_owner_sees_who_is_learning():
    _evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        tell(mei, link, learning=("Bo",))
        await mei.until(lambda: re.search("2 Bo +learning to play", mei.text))


@pytest.mark.slow
@pytest.mark.parametrize(("opens", "least"), [("", 12), ("house_rules", 17), ("people", 6)])
async def test_tab_and_the_arrows_reach_every_control_and_each_explanation_fits(opens, least):
    _evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        if opens:
            await mei.app.run_action(opens)
        await mei.pilot.pause()
        page = mei.app.screen
        controls = set(page.focus_chain)
        by_tab = {page.focus_next() for _ in controls}
        by_arrows, todo = set(), [page.focus_chain[0]]
        while todo:
            by_arrows.add(here := todo.pop())
            for arrow in ((0, -1), (0, 1), (-1, 0), (1, 0)):
                page.focused = here
                if page.check_action("move", arrow):
                    page.action_move(*arrow)
                    todo += {page.focused} - by_arrows - {*todo}
        assert len(controls) >= least
        assert by_tab == by_arrows == controls

        abouts = {getattr(control, "about", "") for control in page.query("*")} - {""}
        abouts |= set(map(i18n.catalogue("zh-TW").gettext, abouts))
        assert [about for about in abouts if cell_len(about) > 79] == []


async def test_a_guest_gets_ready_and_can_only_read_the_rules():
    evening = Evening()
    mei = evening.join("Mei")
    link = evening.link("Bo")
    async with seated(link) as bo:
        await bo.press("enter")
        assert mei.view.players[1].ready
        await bo.see("• first to 12")
        assert not bo.app.screen.query_one("#house-rules").display
        await bo.press("ctrl+t")
        await bo.see("✓ Ctrl+T tastes")
        assert "Lock" not in bo.text
        assert link.sent == [wire.Ready(True)]


async def test_a_spectator_is_told_their_place_in_the_queue_and_gets_the_next_free_seat():
    evening = Evening()
    for name in "ABCDE":
        evening.join(name)
    async with seated(evening.link("Zed", watch=True)) as zed:
        await zed.click("Play next game")
        await zed.see("1 watching", "You sit out the next game", "Next game: A, B, C, D, E")
        evening.people["E"].ask(wire.Leave())
        await zed.see("5 Zed (you)")


async def test_typing_in_chat_presses_no_key_and_a_second_enter_does_not_deal():
    _evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        await mei.press("slash", *"s1?/", "炒", "enter", "enter", "f4")
        await mei.see("Mei: s1?/炒", "Mei: I smell a lie.")
        await mei.press("s", "space", "x", "enter")
        assert [type(request) for request in link.sent] == [wire.Chat, wire.Chat]


@pytest.mark.slow
async def test_awkward_names_and_chat_stay_text_and_break_no_border():
    evening = Evening()
    async with seated(evening.link("Mei")) as mei:
        for start in range(0, len(AWKWARD), 4):
            guests = {name: evening.join(name) for name in AWKWARD[start : start + 4]}
            for seat, (name, guest) in enumerate(guests.items(), start=2):
                guest.ask(wire.Chat(f"\x1b[2J\n{name}"))
                await mei.see(f"{seat} {name}", f"{name}: [2J{name}")
            assert {cell_len(row) for row in mei.text.split("\n")[1:18]} == {80}
            for guest in guests.values():
                guest.ask(wire.Leave())


@pytest.mark.parametrize(
    ("look", "size"), [("dark", (80, 24)), ("no colour", (80, 24)), ("light", (120, 40))]
)
async def test_the_code_in_a_picture_of_the_lobby_is_the_url(monkeypatch, look, size):
    if look == "no colour":
        monkeypatch.setenv("NO_COLOR", "1")
    evening, theme = Evening(), "light" if look == "light" else "dark"
    async with seated(evening.link("Mei"), size, theme=theme) as mei:
        await mei.click("Let phones join")
        assert evening.table.setup.venue.web
        for host in ("192.168.100.200", "[fd00:1:2:3:aaaa:bbbb:c:d]"):
            evening.table.post(addresses=(host.strip("[]"),), web_port=18019)
            await mei.see(url := f"http://{host}:18019/")
            await mei.until(lambda url=url: scanned(mei) == [url])
