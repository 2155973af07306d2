import pytest
import zxingcpp
from PIL import Image
from rich.cells import cell_len

from stirfry.client.net.link import Offline
from stirfry.client.text import i18n
from stirfry.client.text.names import short_name
from stirfry.client.ui.widgets.rules_form import stepped
from stirfry.protocol import messages as wire
from tests.client.rig import Evening, seated

pytestmark = pytest.mark.anyio
AWKWARD = ["[/", "[b", "[/]", "end\\", "<img src=x>", "{0}", "%s", "十八炒麵", "🌶️", "👨‍👩‍👧"]


def names(evening):
    return [seat.name for seat in evening.table.setup.seats]


async def test_it_shows_the_line_to_type_and_what_a_host_should_know():
    evening = Evening(password="x")
    evening.table.post(addresses=("192.168.1.23", "fd00::5"))
    evening.table.set_venue(port=18019)
    async with seated(evening.link("Mei", password="x")) as mei:
        await mei.see("stirfry join 192.168.1.23:18019", "Or try [fd00::5]:18019", "the password")
        evening.table.warn("unsaved")
        await mei.see("not being saved")


async def test_a_crowded_invitation_loses_nothing():
    evening = Evening(password="x")
    evening.table.set_venue(seed=1)
    evening.table.post(
        addresses=("192.168.1.23", "10.8.0.2", "172.17.0.1", "10.211.55.2"), web_port=80
    )
    evening.table.warn("no_discovery")
    async with seated(evening.link("Mei", password="x")) as mei:
        await mei.see(
            "10.211.55.2", "Discovery is off", "password", "seeded", "Add a bot", "Who ate"
        )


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
        await mei.click("‹")
        rules = evening.table.room.settings
        assert (rules.variants, rules.hints) == (("close-the-kitchen",), False)
        assert (rules.window, rules.target, evening.table.room.first) == (12, 10, 0)
        await mei.click("×")
        await mei.see("Remove Bo from the table?")
        await mei.click("Y Remove")
        assert bo.heard[-1].code == "kicked"
        await mei.click("Start the game")
        await mei.at_table()


async def test_tab_and_the_arrows_each_reach_every_control():
    evening = Evening()
    async with seated(evening.link("Mei")) as mei:
        evening.join("Bo")
        await mei.see("Bo joined")
        page = mei.app.screen
        controls = set(page.focus_chain)
        by_tab = {page.focus_next() for _ in controls}
        by_arrows, todo = set(), [page.query_one("#start")]
        while todo:
            by_arrows.add(here := todo.pop())
            for arrow in ((0, -1), (0, 1), (-1, 0), (1, 0)):
                page.set_focus(here)
                if page.check_action("move", arrow):
                    page.action_move(*arrow)
                    todo += {page.focused} - by_arrows
        assert len(controls) > 25
        assert by_tab == by_arrows == controls


@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_each_explanation_fits_the_foot_of_the_page(language):
    i18n.set_language(language)
    async with seated(Evening().link("Mei")) as mei:
        abouts = [getattr(control, "about", "") for control in mei.app.screen.query("*")]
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
        assert link.sent == [wire.Ready(True)]


async def test_a_spectator_queues_and_gets_the_seat_that_comes_free():
    evening = Evening()
    for name in "ABCDE":
        evening.join(name)
    async with seated(evening.link("Zed", watch=True)) as zed:
        await zed.click("Take a seat")
        await zed.see("1 watching; next to sit: Zed")
        evening.people["E"].ask(wire.Leave())
        await zed.see("Zed (you)")


async def test_the_owner_can_remove_a_spectator():
    evening = Evening()
    evening.join("Zed", watch=True)
    link = evening.link("Mei")
    async with seated(link) as mei:
        await mei.click("Zed ×")
        await mei.see("Remove Zed from the table?")
        await mei.press("y", "enter")
        await mei.until(lambda: link.sent == [wire.Kick("Zed")])


async def test_typing_in_chat_presses_no_key_and_a_second_enter_does_not_deal():
    evening = Evening()
    link = evening.link("Mei")
    evening.join("Bo")
    async with seated(link) as mei:
        await mei.press("slash", *"ps?/", "炒", "麵", "enter", "enter")
        await mei.press("f4")
        await mei.see("Mei: ps?/炒麵", "Mei: I smell a lie.")
        await mei.press("s", "space", "x", "enter")
        assert [type(request) for request in link.sent] == [wire.Chat, wire.Chat]


async def test_awkward_names_and_chat_stay_text_and_break_no_border():
    evening = Evening()
    async with seated(evening.link("Mei")) as mei:
        for name in AWKWARD:
            guest = evening.join(name)
            guest.ask(wire.Chat(f"\x1b[2J\n{name}"))
            await mei.see(f"2 {name}", f"{name}: [2J{name}")
            rows = mei.text.split("\n")[1:18]
            assert {cell_len(row) for row in rows} == {80}
            guest.ask(wire.Leave())


async def test_a_banner_shows_while_the_host_is_out_of_reach():
    evening = Evening()
    link = evening.link("Mei")
    async with seated(link) as mei:
        link.inbox.put_nowait(Offline())
        await mei.see("Reconnecting")
        evening.join("Bo")
        await mei.until(lambda: "Reconnecting" not in mei.text)


def photograph(user):
    """The screen's colours as a terminal paints them, in cells of 6 by 12 pixels."""
    strips = user.strips()
    image = Image.new("RGB", (user.app.size.width, 2 * len(strips)))
    for y, strip in enumerate(strips):
        x = 0
        for text, style, _control in strip:
            fore, back = (
                tuple(colour.get_truecolor(foreground=front))
                if colour and not colour.is_default
                else usual
                for colour, front, usual in (
                    (style.color, True, (220, 220, 220)),
                    (style.bgcolor, False, (20, 20, 20)),
                )
            )
            for char in text:
                image.putpixel((x, 2 * y), fore if char in "█▀" else back)
                image.putpixel((x, 2 * y + 1), fore if char in "█▄" else back)
                x += cell_len(char)
    return image.resize((image.width * 6, image.height * 6), Image.Resampling.NEAREST)


@pytest.mark.parametrize(
    ("look", "size", "host", "url"),
    [
        ("dark", (80, 24), "192.168.100.200", "http://192.168.100.200:18019/"),
        ("light", (80, 24), "192.168.100.200", "http://192.168.100.200:18019/"),
        ("no colour", (80, 24), "10.0.0.5", "http://10.0.0.5:18019/"),
        ("dark", (80, 24), "fd00:1:2:3:aaaa:bbbb:c:d", "http://[fd00:1:2:3:aaaa:bbbb:c:d]:18019/"),
        ("light", (120, 40), "10.0.0.5", "http://10.0.0.5:18019/"),
    ],
)
async def test_the_code_in_a_picture_of_the_lobby_is_the_url(monkeypatch, look, size, host, url):
    if look == "no colour":
        monkeypatch.setenv("NO_COLOR", "1")
    evening = Evening()
    async with seated(
        evening.link("Mei"), size, theme="light" if look == "light" else "dark"
    ) as mei:
        await mei.click("Let phones join")
        assert evening.table.setup.venue.web
        evening.table.post(addresses=(host,), web_port=18019)
        await mei.see(url)
        assert [code.text for code in zxingcpp.read_barcodes(photograph(mei))] == [url]


def test_a_dial_goes_round_from_any_value():
    assert [stepped(value, (10, 20, 30), 1) for value in (4, 10, 25, 30)] == [10, 20, 30, 10]
    assert [stepped(value, (10, 20, 30), -1) for value in (10, 25, 99)] == [30, 20, 30]


def test_a_cut_name_keeps_the_number_that_tells_twins_apart():
    assert short_name("Bartholomew 2", 8) == "Barth… 2"
