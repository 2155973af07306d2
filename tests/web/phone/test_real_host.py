"""Phones alone, at a real headless host."""

import re
from contextlib import closing

import pytest

from tests.host_process import Peer
from tests.web.players import play_step, web_host
from tests.web.relay import Relay

HOSTILE = ["<img src=x>", "{0}%s [/] $&"]  # Short enough to stand whole in a sentence.
CHAT = '<script>document.title="x"</script><b>{name}</b> \\'


@pytest.mark.slow
def test_the_tip_names_the_real_hints_best_move_and_the_lock_holds(new_phone):
    with web_host("--bots", "1", "--seed", "3") as host:
        phone = new_phone(host.web_port).open().join("Ann")
        phone.page.get_by_text("Change the rules").tap()
        phone.page.get_by_label("Who ate stir fry last?").select_option(label="Ann")
        phone.tap("Menu")
        phone.tap("Lock the table")
        phone.tap("Menu")
        phone.sees("Locked: nobody new can join.")
        with closing(Peer(host.port, name="Bo")) as stranger:
            assert stranger.expect("refused")["code"] == "locked"

        phone.find("#start").tap()
        phone.find("#next-tip").tap()
        tip = phone.text(".tip p")
        phone.find("#hint").tap()
        phone.sees("Best, ")
        assert re.search("to win: (.+)", phone.text(".hint .list"))[1] in tip


@pytest.mark.slow
def test_phones_alone_set_up_a_table_and_play_to_a_rematch(new_phone):
    with web_host("--seed", "3", "--bot-delay", "0", "--password", "wok") as host:
        owner, guest = phones = [new_phone(host.web_port).open() for _ in HOSTILE]
        for phone, name in zip(phones, HOSTILE, strict=True):
            phone.join(name)
            for password, answer in (("pan", "That password is wrong"), ("wok", "Seats")):
                phone.page.get_by_label("Password").fill(password)
                phone.tap("Take a seat")
                phone.sees(answer)

        guest.tap("I'm ready")
        guest.tap("Chat")
        guest.page.get_by_role("textbox").fill(CHAT)
        guest.tap("Send")
        owner.sees(CHAT, ".bar")
        guest.tap("I smell a lie.")
        owner.sees("✓ ready")

        owner.tap("hard")
        owner.sees("Seats 3/5")
        owner.page.locator(".list li").last.get_by_role("button", name="Remove").tap()
        owner.sees("Seats 2/5")
        owner.tap("Menu")
        owner.tap("People")
        owner.tap(f"Move {HOSTILE[1]} up")
        owner.tap("Menu")
        owner.page.locator(".list li").last.get_by_text("you · owner").wait_for()
        owner.page.get_by_text("Change the rules").tap()
        owner.page.get_by_label("Who ate stir fry last?").select_option(label=HOSTILE[1])
        owner.page.get_by_label("Match").select_option(label="2 wins")
        owner.page.get_by_label("Points to win").select_option(label="10")
        guest.sees("first to 10")
        guest.sees(f"{HOSTILE[1]} goes first.")
        owner.tap("Start the game")

        owner.tap("Menu")
        owner.tap("Pause")
        guest.sees(f"{HOSTILE[0]} paused the game.")
        owner.tap("Go on")
        guest.until("!state.game.paused")
        guest.tap("Hint")
        guest.page.locator(".hint .list li").first.wait_for()
        guest.tap("Hint")
        while (view := owner.view())["phase"] != "over":
            play_step(guest if view["active"] == 0 else owner, view["rev"])
            owner.until(f"state.game?.rev > {view['rev']}")
        for phone in phones:
            phone.sees("Scores, turn by turn")
            assert phone.page.locator("#app img, #app script, #news script").count() == 0
            assert sorted(phone.page.locator(".ranking .who").all_inner_texts()) == HOSTILE

        owner.tap("Rematch")
        guest.until("state.scene.game?.phase === 'act'")
        owner.tap("Menu")
        owner.tap("End the game")
        owner.page.locator(".question .primary").tap()
        guest.sees("The owner ended the game early.")
        host.terminate()
        guest.sees("The host closed the table.")
        assert guest.text(".standings .stars >> nth=0") == "★"  # Not "★☆": the match was not won.
        assert host.communicate() == ("", "")


@pytest.mark.slow
def test_people_keep_their_places_through_tabs_lost_storage_and_a_restart(new_phone):
    with web_host("--seed", "1") as host, Relay(host.web_port) as wifi:
        port = host.web_port
        owner = new_phone(port).open()
        stale = '{"version":1,"name":"Ana","token":"another table","stay":"sit"}'
        owner.page.evaluate("stale => { localStorage.stirfry = stale }", stale)
        owner.page.reload()
        owner.sees("you · owner")

        first = new_phone(wifi.port).open()
        first.page.get_by_label("Your name").fill("Bo")
        wifi.uplink.clear()
        first.tap("Take a seat")
        first.tap("Take a seat")
        wifi.uplink.set()
        first.sees("Seats 2/5")
        first.tap("Chat")
        first.tap("I smell a lie.")
        owner.tap("Start the game")
        first.until("state.scene.game?.phase === 'act'")
        hand = first.hand()
        bo = new_phone(wifi.port, context=first.context).open()
        first.sees("Your seat was taken up in another window.")
        bo.until("state.link === 'online'")
        assert bo.hand() == hand

        fay = first.join("Fay", "Play next game")
        fay.until("state.scene.expected && !state.game.seated")
        fay.page.reload()
        fay.until("state.scene.expected && !state.game.seated && state.scene.you === 'Fay'")
        fay.sees("Bo I smell a lie.", ".bar")
        fay.page.close()

        bo.page.evaluate("localStorage.clear(); sessionStorage.clear()")
        bo.page.reload()
        owner.sees("Waiting for Bo to come back.")
        bo.join("Bo", "Play next game").tap("That is my seat")
        owner.sees("Bo 2 says that they are Bo. Are they?")
        owner.tap("Yes")
        bo.until("state.game?.seats[1].mine && state.scene.you === 'Bo'")
        assert bo.hand() == hand
        bo.tap("Menu")
        bo.tap("Change your name")
        bo.page.get_by_role("textbox").fill("Bob")
        bo.tap("Rename")
        owner.sees("Bo is now Bob.")

        hand = owner.hand()
        host.terminate()
        owner.sees("The host closed the table.")
    with web_host(web_port=port):
        owner.sees("Another table has opened.")
    with web_host("--resume", web_port=port):
        owner.sees("The game was restored.")
        assert owner.hand() == hand


@pytest.mark.slow
def test_a_wasted_game_is_reviewed_tried_again_and_proved(new_phone):
    with web_host("--seed", "3", "--target", "20") as host:
        ann, bo = (new_phone(host.web_port).open().join(name) for name in ("Ann", "Bo"))
        ann.sees("Seats 2/5")
        ann.tap("Start the game")
        ann.until("state.game")
        while (view := ann.view())["phase"] != "over":
            play_step((ann, bo)[view["active"]], view["rev"], cook=view["active"] == 1)
            ann.until(f"state.game?.rev > {view['rev']}")
        ann.find("#mistake-1 summary").tap()
        ann.find("#mistake-1 .primary").tap()
        ann.find(".practising").wait_for()
        bo.tap("Lobby")
        bo.sees("Seats 2/5")
        ann.page.reload()
        ann.find(".practising").wait_for()
        ann.tap("End turn")
        ann.tap("End anyway")
        ann.sees("There is a better move.")
        ann.tap("Back to the review")
        ann.find("#mistake-1 summary").tap()
        ann.tap("Prove it")
        ann.sees("games each so far")
        bo.tap("I'm ready")
        bo.until("state.scene.lobby.actions[0].on")
        ann.page.get_by_text("games each way, your move won").wait_for(timeout=60_000)
