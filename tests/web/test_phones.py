"""Phones alone, at a real headless host."""

from tests.web.players import play_step, web_host

HOSTILE = ["<img src=x>", "{0} %s [/] $&"]
CHAT = '<script>document.title="x"</script><b>{name}</b> \\'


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
        owner.sees(f"{HOSTILE[1]}: {CHAT}", ".bar")
        guest.tap("I smell a lie.")
        owner.sees("✓ ready")

        owner.tap("hard")
        owner.until("state.view.players.length === 3")
        owner.page.locator(".list li").last.get_by_role("button", name="Remove").tap()
        owner.until("state.view.players.length === 2")
        owner.tap(f"Move {HOSTILE[1]} up")
        owner.until("state.view.seat === 1")
        owner.page.get_by_label("Who ate stir fry last?").select_option(HOSTILE[1])
        owner.page.get_by_text("Change the rules").tap()
        owner.page.get_by_label("Points to win").fill("8")
        owner.page.keyboard.press("Enter")
        guest.sees("first to 8")
        guest.sees(f"{HOSTILE[1]} goes first.")
        owner.tap("Start the game")

        owner.tap("Menu")
        owner.tap("Pause")
        guest.sees(f"{HOSTILE[0]} paused the game.")
        owner.tap("Go on")
        guest.until("!state.view.pause")
        while (view := owner.view())["phase"] != "over":
            play_step(guest if view["active"] == 0 else owner, view["rev"])
            owner.until(f"state.view.rev > {view['rev']}")
        for phone in phones:
            phone.sees("Scores, turn by turn")
            assert phone.page.locator("#app img, #app script, #news b").count() == 0
            assert sorted(phone.page.locator(".ranking .who").all_inner_texts()) == HOSTILE

        owner.tap("Rematch")
        guest.until("state.view.phase === 'act'")
        owner.tap("Menu")
        owner.tap("End the game")
        owner.page.locator(".question .primary").tap()
        guest.sees("The owner ended the game early.")
        host.terminate()
        guest.sees("The host closed the table.")
        assert host.communicate() == ("", "")


def test_seats_pass_between_tabs_spectators_and_tables(new_phone):
    with web_host("--seed", "1") as host:
        owner = new_phone(host.web_port).open()
        stale = '{"version":1,"name":"Ana","token":"another table","stay":"sit"}'
        owner.page.evaluate("stale => { localStorage.stirfry = stale }", stale)
        owner.page.reload()
        owner.sees("you · owner")

        first = new_phone(host.web_port).open().join("Bo")
        owner.sees("Bo")
        owner.tap("Start the game")
        first.until("state.view.phase === 'act'")
        hand = first.hand()
        second = new_phone(host.web_port, context=first.context).open()
        first.sees("Your seat was taken up in another window.")
        second.until("state.link === 'online'")
        assert second.hand() == hand

        late = new_phone(host.web_port).open().join("Bo")
        late.sees("A game is under way.")
        late.tap("Just watch")
        late.until("state.joined")
        assert late.hand() == []
        second.page.close()
        owner.sees("Waiting for Bo to come back.")
        owner.tap("Go on")
        late.tap("Ask for Bo's seat")
        owner.tap("Yes")
        late.until("state.view.seat === 1")
        late.page.reload()
        late.until("state.view.seat === 1")
        assert late.hand() == hand
