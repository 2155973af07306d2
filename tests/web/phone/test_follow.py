"""Following a table to its new host, against a scripted host."""

from urllib.parse import parse_qs, urlsplit

from msgspec.structs import replace

from stirfry.protocol import events
from stirfry.protocol.cards import Claim
from stirfry.protocol.refusals import Reason
from stirfry.protocol.succession import Heir
from tests.web.scenes import page_server
from tests.web.sealed import answer_sockets
from tests.web.tour import heirs

HAND = ["noodles", "noodles", "soy", "mushrooms", "ginger", "onion", "shrimp"]


def links(phone):
    found = phone.page.locator(".follow").evaluate_all("all => all.map(link => link.href)")
    return list(map(urlsplit, found))


def fail_once(host):
    """Break the line, and return the greeting that comes of the next try."""
    host.down = True
    host.heard.clear()
    host.socket.close()
    return host.last("hello")


def test_the_hand_is_offered_to_each_heir_in_turn_and_only_while_the_host_is_gone(phone, host):
    host.change_room(heirs=heirs(host.names[1:4]))
    host.deal(0)
    host.claim("soy", "pork")
    fail_once(host)
    assert "hand" not in fail_once(host)
    phone.wait(19_999)
    assert links(phone) == []
    phone.wait(1)
    phone.sees("The host does not answer. Check your Wi-Fi, or tap Follow if Bo has taken over.")
    [link] = links(phone)
    assert link[:4] == ("http", "192.168.1.7:18080", "/", "")
    assert parse_qs(link.fragment) == {
        "hand": [",".join(HAND)],
        "token": ["token"],
        "name": ["Mei"],
    }
    phone.wait(20_000)
    assert [link.netloc for link in links(phone)] == ["192.168.1.7:18080", "[fd00::7]:18080"]

    host.down = False
    host.socket.close()
    phone.until("state.link === 'online'")
    assert links(phone) == []


def test_a_phone_that_slept_tries_the_old_host_first(phone, host):
    host.change_room(heirs=heirs(host.names[1:4]))
    phone.wait(25_000)
    assert "hand" not in fail_once(host)
    assert links(phone) == []
    fail_once(host)
    assert len(links(phone)) == 1


def test_a_table_that_is_handed_over_is_followed_at_once_and_says_what_changed(phone, host):
    host.change_room(heirs=heirs(host.names[1:4]), hosting="Kai")
    host.deal(1)
    host.down = True
    host.refuse(Reason.MOVED)
    phone.sees("Follow Bo")
    assert phone.text(".banner") == "Kai handed the table to Bo."
    assert phone.button("Nudge").count() == 0
    [link] = links(phone)

    phone.page.evaluate("localStorage.clear(); sessionStorage.clear()")  # As at another address.
    phone.page.goto("about:blank")
    host.down = False
    host.log += [events.Moved("Bo"), events.TakenBack(1, Claim.PORK), events.Redealt(2, 2)]
    phone.page.goto(f"{phone.url}#{link.fragment}")
    phone.sees("moved to Bo's computer. Bo's claim of Pork is taken back. Dealt a new hand: Ana.")
    hello = host.last("hello")
    assert (hello["token"], hello["hand"]) == ("token", HAND)
    assert phone.page.url == phone.url
    host.claim("soy", "pork")
    assert phone.page.locator(".alert").count() == 0
    host.settle()
    host.update(events.Turn(2), events.Turn(3))
    assert phone.page.locator(".alert").count() == 0
    assert "hand" not in fail_once(host)


def test_another_table_at_the_old_address_can_be_joined_and_is_told_no_hand(phone, host):
    host.change_room(heirs=heirs(host.names[1:4]))
    host.deal(1)
    phone.wait(20_000)
    host.greeting = Reason.BAD_TOKEN
    host.socket.close()
    phone.sees("Follow Bo")
    host.heard.clear()
    assert "hand" not in host.last("hello")
    phone.tap("Join it")
    host.wait_for(lambda: host.heard and "token" not in host.heard[-1])


def test_the_old_tab_says_when_to_tap_again_and_then_where_the_game_went(phone, host):
    sockets = []
    answer_sockets(phone.context, sockets.append)  # For the tab that will open.
    with page_server() as port:
        host.change_room(heirs=(Heir("Bo", "wok.local", 18018, port, "0" * 64),))
        host.down = True
        host.refuse(Reason.MOVED)
        with phone.context.expect_page() as opened:
            phone.find(".follow").tap()
        phone.sees("Did the new tab show an error? Wait for Bo, then tap Follow again.")

        host.wait_for(lambda: sockets)
        host.socket = sockets[0]
        host.send(replace(host.latest, events=(), log=()))
        phone.sees("The table has moved to Bo's computer. Your game goes on in the new tab.")
        phone.sees(f"http://wok.local:{port}/")
        opened.value.close()
