"""Anyone can play: by keyboard, with large text, in forced colours or through a translator."""

import msgspec
import pytest

from stirfry.protocol import events, messages
from stirfry.protocol.scoring import dishes
from stirfry.protocol.view import Phase
from tests.web.browser import TRANSLATE
from tests.web.players import worth_keeping
from tests.web.scenes import LONG_NAMES, Script

WHERE = """element => [
    element === document.activeElement,
    document.activeElement.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING,
]"""
WHOLE = """element => element.scrollWidth <= element.clientWidth + 1
    && element.scrollHeight <= element.clientHeight + 2"""


class Keyboard:
    """Plays with Tab, Enter and Space alone, and has the engine make each move that is sent."""

    def __init__(self, phone, host):
        self.phone, self.host, self.keys = phone, host, phone.page.keyboard
        self.used = set()

    def reach(self, selector):
        """Tab to an element, and return how many presses that took."""
        for presses in range(40):
            focused, ahead = self.phone.find(selector).evaluate(WHERE)
            if focused:
                return presses
            self.keys.press("Tab" if ahead else "Shift+Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def press(self, *selectors, key="Enter"):
        for selector in selectors:
            self.reach(selector)
            self.keys.press(key)
            self.used.add(selector)

    def move(self):
        """Bluff once, and cook only after having put cards back."""
        host, hand = self.host, self.host.latest.view.hand
        if host.game.phase is Phase.PUT_BACK:
            self.press(*(f".hand .{card}" for card in worth_keeping(hand)), "#keep", key="Space")
        elif "#discard" not in self.used:
            self.press(f".hand .{hand[-1]}", "#discard", "#claim-chicken")
        elif not dishes(hand):
            self.press("#end")
        else:
            self.press(*(("#best", "#cook") if "#keep" in self.used else ("#end", "#end-anyway")))
        host.play(msgspec.convert(host.sync().pop(), messages.TurnMove))
        if host.game.claim:
            host.settle()

    def answer(self):
        """Pass the first claim, and taste the others."""
        self.phone.until_answerable()
        assert self.reach("#taste") == 1
        if "#pass" in self.used:
            self.press("#taste")
        else:
            self.press("#pass", key="Space")
        self.host.settle(0 if self.host.sync().pop()["type"] == "challenge" else None)


@pytest.mark.slow
def test_a_whole_game_is_played_by_keyboard_alone(phone):
    host = Script(phone, ("Kim", "Bo"))
    player = Keyboard(phone, host)
    player.reach("[name=name]")
    player.keys.type("Kim\n")
    player.press("#start")
    assert host.last("start")
    host.deal(1, ("noodles soy ginger", "noodles onion onion mushrooms"), (0, 0), target=10)
    while (game := host.game).phase is not Phase.OVER:
        if game.active == 0:
            player.move()
        elif game.phase is Phase.PUT_BACK:
            host.play(messages.PutBack(0, game.hands[1][3:]))
        elif game.used or "#taste" in player.used:
            host.play(messages.EndTurn(0))
        else:
            host.claim(game.hands[1][0], "chicken")
            player.answer()
    assert player.used >= {"#taste", "#pass", "#claim-chicken", "#end-anyway", "#keep", "#cook"}
    phone.wait(10_000)
    player.press("#start")
    assert host.last("start")


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_on_taste_is_guarded_as_a_tap_is(phone, host, key):
    host.deal(1)
    host.claim("soy", "pork")
    keys = phone.page.keyboard
    keys.press(key)  # The focus is on the stage, where a stray key does nothing.
    keys.press("Tab")
    keys.press(key)
    assert phone.text("#taste").startswith("Too early")
    assert host.sync() == []
    phone.wait(1000)
    keys.press(key)
    assert host.last("challenge")


def test_at_twice_the_text_size_a_claim_and_every_move_can_be_read_and_reached(phone):
    def whole(*selectors):
        return [one for one in selectors if phone.in_view(one) and phone.find(one).evaluate(WHOLE)]

    phone.set_text_size(32)
    phone.resize(390, 700)
    host = Script(phone, LONG_NAMES)
    phone.join("Mei").until("state.joined")
    host.deal(1)
    host.claim("soy", "pork")
    assert phone.page.evaluate("getComputedStyle(document.body).fontSize") == "30px"
    claim = [".claimed .words", ".clock", "#taste", "#pass"]
    assert whole(*claim) == claim
    assert phone.text(".claimed .words").startswith("Wolfg…rsmith says it is\n\nPORK")

    host.deal(0)
    phone.pick("soy")
    moves = ["#discard", "#best", "#cook", "#end"]
    assert whole(*moves) == moves
    phone.tap("Discard")
    claims = ["#claim-chicken", "#claim-pork", "#claim-shrimp", "#back"]
    assert whole(".prompt", *claims) == [".prompt", *claims]
    host.play(messages.EndTurn(0))
    phone.pick("noodles", "ginger", "shrimp")
    assert whole("#keep") == ["#keep"]
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390


def test_forced_colours_keep_the_taste_button_the_clock_and_whose_turn_it_is(phone, host):
    def style(selector, name):
        return phone.find(selector).evaluate("(one, name) => getComputedStyle(one)[name]", name)

    phone.page.emulate_media(forced_colors="active")
    host.deal(1)
    host.claim("soy", "pork")
    paper = style(".stage", "backgroundColor")
    for marked, plain in (("#taste", "#pass"), (".seat.active", ".seat:not(.active)")):
        assert style(marked, "borderColor") not in (paper, style(plain, "borderColor"))
        assert style(marked, "borderWidth") > style(plain, "borderWidth")
    assert paper not in (style(".stage .drain i", "backgroundColor"), style(".clock", "color"))


def test_a_translated_page_follows_the_game_and_leaves_chat_and_names_alone(phone, host):
    host.deal(1)
    host.update(events.Said("Ana", "gift"))
    phone.page.evaluate(TRANSLATE)
    assert phone.text(".prompt b") == "Bo«'s turn.»"
    host.deal(2)
    host.play(messages.EndTurn(0))
    phone.tap("Chat")
    phone.page.evaluate(TRANSLATE)
    assert phone.text(".prompt b") == "小林«'s turn.»"
    assert phone.page.locator(".seat .who").all_inner_texts() == list(host.names)
    for chat in (".bubble", ".history", ".latest"):
        assert "gift" in phone.text(chat)
        assert "«gift" not in phone.text(chat)
        assert "«Ana" not in phone.text(chat)
    phone.tap("Menu")
    assert phone.page.get_by_label("Language").locator(":checked").inner_text() == "English"
