"""Talk on a phone, against a scripted host."""

from msgspec.structs import replace

from stirfry.protocol import events

OVERLAPS = """bubble => [...document.querySelectorAll(".seat, .stage, header b")].some(other => {
    const [a, b] = [bubble, other].map(one => one.getBoundingClientRect());
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
})"""


def say(phone, text):
    phone.page.get_by_role("textbox").fill(text)
    phone.page.keyboard.press("Enter")


def unsent(phone):
    return phone.page.locator(".unsent bdi").all_inner_texts()


def test_a_line_that_the_host_never_repeats_is_kept_as_not_sent(phone, host):
    host.update(events.Said("Mei", "ha"))
    phone.tap("Chat")
    say(phone, "ha")
    say(phone, "arrives")
    host.update(events.Said("Mei", "arrives"))
    phone.wait(2500)
    assert unsent(phone) == ["ha"]
    assert phone.text(".latest") == "Not sent: ha"
    assert phone.page.locator(".history li").all_inner_texts() == ["Mei arrives", "Mei ha"]

    host.heard.clear()
    phone.tap("Send again")
    assert host.last("chat")["text"] == "ha"
    phone.wait(2500)
    assert unsent(phone) == ["ha"]
    # This time only the host's answer was lost, and the history that comes on rejoining shows that.
    host.latest = replace(host.latest, chat=(events.Said("Mei", "ha"),) * 2)
    host.socket.close()
    phone.until("!state.outbox.length")


def test_a_line_with_nothing_visible_is_not_sent(phone, host):
    phone.tap("Chat")
    say(phone, "\u200b \u200b")
    assert host.sync() == []


def test_bubbles_take_turns_and_cover_nothing(phone, host):
    host.update(events.Said("Ana", "<b>hi</b>"))
    assert phone.text(".seat2 .bubble") == "<b>hi</b>"
    phone.wait(4000)
    host.deal(1)
    host.claim("soy", "pork")
    taste = phone.find("#taste").bounding_box()
    host.update(events.Said("Kai", "word " * 50), events.Said("Bo", "", "liar"))
    for speaker in ("Kai\nword word", "Bo\nI smell a lie."):
        assert phone.text(".bubble").startswith(speaker)
        assert not phone.find(".bubble").evaluate(OVERLAPS)
        assert phone.find("#taste").bounding_box() == taste
        phone.wait(2500)
    phone.wait(1500)
    assert phone.page.locator(".bubble").count() == 0
