"""The page against a scripted host: its guards, its wording and its accessibility."""

import json
import random
import re
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from stirfry.client.text import i18n
from stirfry.client.text.game import sentence
from stirfry.protocol import events, messages
from stirfry.protocol.cards import DECK, Card, Claim, in_order
from stirfry.protocol.framing import encode
from stirfry.protocol.rules import best_dish, scored
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import Pause
from tests.web.scenes import HANDS, NAMES, Script, cards, tour

STORED = (Path(__file__).parent.parent / "data/stored/phone-1.json").read_text(encoding="utf-8")
LIKE_ANOTHER = {"door", "turn", "claimed", "waiting", "paused", "bluffs", "offline"}
# The page's clock stands still until a test moves it.
STOPPED_CLOCK = "window.clock = 0; performance.now = () => clock"
TAPPABLE_ON_STAGE = """() => {
    const stage = document.querySelector(".stage").getBoundingClientRect();
    return [...document.querySelectorAll("button, input, select, summary")].filter(control => {
        const { top, bottom } = control.getBoundingClientRect();
        const clip = control.closest(".panel")?.getBoundingClientRect().top ?? 0;
        return bottom > stage.top && Math.max(top, clip) < stage.bottom;
    }).map(control => control.className);
}"""


@pytest.fixture
def phone(new_phone, page_port):
    return new_phone(page_port)


@pytest.fixture
def host(phone):
    script = Script(phone)
    phone.page.add_init_script(STOPPED_CLOCK)
    phone.open().join("Mei").until("state.joined")
    script.heard.clear()
    return script


def wait(phone, ms):
    phone.page.evaluate(f"clock += {ms}")


def press(phone, name):
    phone.page.locator(f".answers .{name}").tap()


@pytest.mark.parametrize(("locale", "theme"), [("en", "dark"), ("zh-TW", "light")])
def test_every_state_passes_axe_and_fits_the_screen(new_phone, page_port, locale, theme):
    phone = new_phone(page_port, locale=locale, color_scheme=theme)
    page = phone.page
    for state in tour(phone):
        assert state in LIKE_ANOTHER or phone.violations() == [], state
        assert page.evaluate("document.documentElement.scrollWidth") == 360, state
        if page.locator(".stage").count():
            assert page.evaluate("document.documentElement.scrollHeight") == 640, state
            assert page.evaluate(TAPPABLE_ON_STAGE) in ([], ["taste", "pass"]), state
    assert page.evaluate("[isSecureContext, document.documentElement.lang]") == [False, locale]


def test_a_false_start_is_not_queued_and_must_rest(phone, host):
    host.deal(1)
    host.claim("soy", "pork")
    wait(phone, 299)
    press(phone, "taste")
    phone.sees("Too early")
    wait(phone, 999)
    press(phone, "taste")
    wait(phone, 1000)
    assert host.heard == []
    press(phone, "taste")
    assert host.last("challenge")["rev"] == host.table.rev
    assert phone.page.locator(".answers button").count() == 0
    assert "Bo claims Pork" in phone.page.locator("#alarm").inner_text()


def test_a_finger_that_was_drumming_or_resting_there_does_not_taste(phone, host):
    host.deal(1)
    stage = phone.page.locator(".stage").bounding_box()
    phone.page.mouse.move(stage["x"] + 60, stage["y"] + stage["height"] - 30)
    phone.page.mouse.down()
    host.claim("soy", "pork")
    wait(phone, 500)
    phone.page.mouse.up()
    press(phone, "taste")
    phone.sees("Too early")
    assert host.heard == []


def test_each_window_and_each_end_of_a_pause_starts_the_guard_again(phone, host):
    host.deal(1)
    host.claim("soy", "pork")
    wait(phone, 2000)
    host.settle()
    host.play(messages.DiscardPair(0, cards("noodles ginger")))
    press(phone, "taste")
    wait(phone, 2000)
    host.update(pause=Pause("owner"))
    phone.sees("The game is paused", ".stage")
    host.update(events.Presence("Bo", "back"), pause=None)
    phone.until("state.window")
    press(phone, "taste")
    assert host.heard == []
    wait(phone, 1000)
    press(phone, "pass")
    assert host.last("pass")["rev"] == host.table.rev


def test_a_window_is_answered_from_chat_and_the_draft_survives(phone, host):
    host.deal(1)
    phone.tap("Chat")
    phone.page.get_by_role("textbox").fill("that is a l")
    host.claim("soy", "pork")
    wait(phone, 300)
    phone.page.keyboard.press("F2")
    assert host.last("challenge")
    phone.page.keyboard.type("ie\n")
    assert host.last("chat")["text"] == "that is a lie"


def test_a_lie_and_the_truth_take_the_same_taps(phone, host):
    for card in ("shrimp", "soy"):
        host.deal(0)
        phone.pick(card)
        phone.tap("Discard")
        phone.tap("Shrimp draw 4")
        move = {"rev": host.table.rev, "card": card, "claim": "shrimp"}
        assert host.last("discard_protein").items() >= move.items()
    for pair in (["noodles", "noodles"], ["soy", "onion"]):
        host.deal(0)
        phone.pick(*pair)
        phone.tap("Call a pair")
        assert host.last("discard_pair")["cards"] == pair


def test_impossible_moves_say_why_and_a_dish_is_not_wasted_unasked(phone, host):
    host.deal(0)
    phone.pick("soy", "ginger", "shrimp")
    phone.page.locator(".actions [aria-disabled=true]", has_text="Cook").dispatch_event("click")
    phone.sees("A dish needs noodles.", ".prompt")
    phone.tap("End turn")
    phone.sees("You could cook for 22. End your turn anyway?")
    assert host.heard == []
    phone.tap("End anyway")
    assert host.last("end_turn")
    host.play(messages.EndTurn(0))
    phone.pick("noodles", "ginger", "shrimp")
    phone.tap("Keep these three")
    assert host.last("put_back")["cards"] == ["noodles", "soy", "mushrooms", "onion"]


def test_a_verdict_lingers_before_the_dish_that_follows(phone, host):
    host.deal(1)
    host.claim("pork", "shrimp")
    host.settle(2)
    host.play(messages.Cook(0, cards("noodles soy ginger")))
    wait(phone, 2999)
    phone.sees("Ana caught Bo bluffing with Pork.", ".stage")
    wait(phone, 1)
    phone.sees("Bo cooked", ".stage")


def test_a_hidden_hand_names_no_card_anywhere(phone, host):
    host.deal(0, ("noodles pork", *HANDS[3:], "", ""))
    host.claim("pork", "shrimp")
    host.settle()
    phone.tap("Log")
    phone.sees("You drew", ".panel")
    phone.tap("Hide or show your hand")
    shown = phone.page.locator("#app").inner_html()
    assert [card for card in ("noodles", "pork", "chicken") if card in shown.lower()] == []


def test_a_silent_host_is_noticed_and_greeted_again_with_the_token(phone):
    host = Script(phone)
    host.silence = 1
    phone.open().join("Mei").until("state.joined")
    host.heard.clear()
    assert host.last("hello")["token"] == "token"
    phone.page.locator("#news", has_text="Connection lost").wait_for(state="attached")


def test_a_stored_seat_is_taken_up_and_a_newer_store_is_left_alone(new_phone, page_port):
    for stored in (STORED, '{"version":2}'):
        phone = new_phone(page_port)
        host = Script(phone)
        phone.page.add_init_script(f"localStorage.stirfry = {json.dumps(stored)}")
        phone.open()
        if stored == STORED:
            assert host.last("hello")["token"] == json.loads(STORED)["token"]
            phone.sees("座位")
        else:
            phone.join("Mei").until("state.joined")
            assert phone.page.evaluate("localStorage.stirfry") == stored


def test_the_page_words_events_as_the_terminal_does(phone, host):
    some, dish = cards("soy pork"), cards("noodles soy pork")
    told = [
        *(events.Turn(0, bonus) for bonus in (0, 2)),
        *(events.Tasted(0, 1, Claim.PAIR, some, honest) for honest in (True, False)),
        *(events.Cooked(0, dish, points, 9) for points in (0, 7)),
        *(events.Ended(0, forced) for forced in (True, False)),
        *(events.Won((0,)), events.Won((0, 1)), events.Started(0), events.LastRound(0)),
        *(events.Untasted(0, Claim.PORK), events.Fined(0, 5), events.Late(0, 1, 3)),
        *(events.TimedOut(0), events.Abandoned(), events.Presence("{name}", "away")),
        *(events.Said("Bo", "{text} $&"), events.Said("Bo", "", "liar")),
    ]
    for seen in (some, None):
        told += [events.Drew(0, "turn", *counts, seen) for counts in ((2, 0), (2, 1))]
        told += [events.Discarded(0, Claim.PAIR, seen), events.Returned(0, 2, seen)]
        told += [events.Forfeited(0, 2, seen)]
    told += [events.Drew(0, "turn", 0, 1, ()), events.Drew(0, "turn", 0, 1)]
    for language in i18n.LANGUAGES:
        i18n.set_language(language)
        on_page = phone.page.evaluate(
            """async ([language, told, names]) => {
                const { speak, sentence } = await import("/words.js");
                await speak(language);
                return [0, 1, undefined].flatMap(you => told.map(e => sentence(e, names, you)));
            }""",
            [language, json.loads(msgspec.json.encode(told)), list(NAMES)],
        )
        assert on_page == [sentence(event, NAMES, you) for you in (0, 1, None) for event in told]


def test_the_page_finds_the_best_dish_that_the_rules_do(phone, host):
    rng = random.Random(18)
    views, expected = [], []
    for _ in range(300):
        hand, score = in_order(rng.sample(DECK, rng.randint(3, 12))), rng.randint(20, 46)
        variants = rng.choice([[], ["bullseye"]])
        mine = {"seat": 0, "players": [{"score": score}], "hand": [card.value for card in hand]}
        views.append(mine | {"target": 50, "variants": variants})
        dish = best_dish(hand, score, 50, variants) or ()
        expected.append([len(dish), scored(dish_points(dish), score, 50, variants)])
    assert expected == phone.page.evaluate(
        """async views => {
            const { bestDish, gain } = await import("/facts.js");
            return views.map(view => [bestDish(view).length, gain(bestDish(view), view)]);
        }""",
        views,
    )


def test_frames_survive_both_ways_split_at_every_byte(phone, host):
    view = replace(host.table, rev=2**40 + 5, hand=(Card.SOY,) * 17, turn_ms=70_000)
    update = messages.Update(view, (events.Said("十八", "🌶️" * 100),), host.room)
    decoded, frame = phone.page.evaluate(
        """async bytes => {
            const { decoder, encode } = await import("/wire.js");
            const feed = decoder();
            const found = bytes.flatMap(byte => [...feed(Uint8Array.of(byte).buffer)]);
            return [found, [...encode({ ...found[0], odd: [-3, 0.5] })]];
        }""",
        list(encode(update) * 2),
    )
    plain = json.loads(msgspec.json.encode(update))
    assert decoded == [plain, plain]
    assert msgspec.msgpack.decode(bytes(frame[4:])) == plain | {"odd": [-3, 0.5]}


def test_the_prompt_says_what_its_clock_counts_and_when_the_table_waits_for_you(phone, host):
    host.deal(1)
    phone.sees("Bo's turn.")
    wait(phone, 7000)
    phone.sees(re.compile(r"thinking for \d s"))
    host.claim("soy", "pork")
    phone.sees("Waiting for you")
