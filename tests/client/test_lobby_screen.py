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
        await mei.see("10.211.55.2", "Discovery is off", "seeded", "Add a bot", "Who ate", ":80/tv")
        evening.table.warn("unsaved")
        await mei.see("not being saved")


async def test_the_owner_runs_the_lobby_by_mouse():
    evening = Evening()
    async with seated(evening.link("Mei")) as mei:
        bo = evening.join("Bo")
        await mei.click("hard")
        await mei.see("hard bot")
        await mei.click("↓")
        assert names(evening)[:2] == ["Bo", "Mei"]
        for control in ("Bullseye", "Close the kitchen", "Hints", "First game?", "at random"):
            await mei.click(control)
        for control in ("Match", "Bots' pace", "Master chef"):
            await mei.click(control)
        await mei.see("2 wins", "quick", "300")
        await mei.click("Master chef")
        await mei.see(" 12   ›")
        await mei.click("‹")
        rules = evening.table.room.settings
        assert (rules.variants, rules.hints) == (("close-the-kitchen",), False)
        assert (rules.window, rules.target, evening.table.room.first) == (12, 10, 0)
        await mei.click("×")
        await mei.see("Remove Bo from the table?")
        await mei.click("O Remove and lock")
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
        await mei.see("O Lock", "Zed ×")
        assert re.search(r"2 Robo +bot .*×", mei.text)
        tell(mei, link, removal_waits=True)
        await mei.until(lambda: "×" not in mei.text)


@pytest.mark.slow
async def test_tab_and_the_arrows_reach_every_control_and_each_explanation_fits():
    _evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        page = mei.app.screen
        await mei.pilot.pause()
        controls = set(page.focus_chain)
        by_tab = {page.focus_next() for _ in controls}
        by_arrows, todo = set(), [page.query_one("#start")]
        while todo:
            by_arrows.add(here := todo.pop())
            for arrow in ((0, -1), (0, 1), (-1, 0), (1, 0)):
                page.focused = here
                if page.check_action("move", arrow):
                    page.action_move(*arrow)
                    todo += {page.focused} - by_arrows - {*todo}
        assert len(controls) > 25
        assert by_tab == by_arrows == controls

        abouts = {getattr(control, "about", "") for control in page.query("*")} - {""}
        abouts |= set(map(i18n.catalogue("zh-TW").gettext, abouts))
        assert [about for about in abouts if cell_len(about) > 79] == []


async def test_a_guest_gets_ready_and_is_told_who_may_change_the_rules():
    evening = Evening()
    mei = evening.join("Mei")
    link = evening.link("Bo")
    async with seated(link) as bo:
        await bo.press("enter")
        assert mei.view.players[1].ready
        await bo.click("Bullseye")
        await bo.see("Only the table's owner can do that.")
        await bo.press("ctrl+t")
        await bo.see("✓ Ctrl+T tastes")
        assert "Lock" not in bo.text
        assert link.sent == [wire.Ready(True)]


async def test_a_spectator_is_told_their_place_in_the_queue_and_gets_the_next_free_seat():
    evening = Evening()
    for name in "ABCDE":
        evening.join(name)
    async with seated(evening.link("Zed", watch=True)) as zed:
        await zed.click("Take a seat")
        await zed.see("1 watching; next to sit: Zed", "You are number 1 in the queue")
        evening.people["E"].ask(wire.Leave())
        await zed.see("Zed (you)")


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
