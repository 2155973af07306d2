"""Every screen of the page in turn. `python -m tests.web.tour FOLDER` takes their pictures."""

import argparse
from datetime import date
from pathlib import Path

import pytest
from msgspec.structs import replace

from stirfry.protocol import events, messages
from stirfry.protocol.cards import Claim
from stirfry.protocol.coaching import PER_DAY
from stirfry.protocol.evening import Award, Evening, Standing
from stirfry.protocol.refusals import Reason
from stirfry.protocol.succession import Heir
from stirfry.protocol.view import LevelOffer, Nose, OwnGuess, Pause, SeatRequest, Waiting
from stirfry.server.coach import coaching
from tests.careless import Proofs, answers, careless_game
from tests.web.browser import NO_SHIELD, STOPPED_CLOCK, Phone, chromium
from tests.web.scenes import HANDS, LONG_NAMES, Script, cards, page_server

QUEUE = ("Flo", "Bartholomew Cubbins", "陳大文", "Ida", "Jo", "Lee")


def evening(names):
    lines = zip(names, (1, 2, 2, 4, 4), (3, 1, 1, 0, 0), strict=True)
    return Evening(
        tuple(Standing(name, place, wins, 5, 230 - 31 * place) for name, place, wins in lines),
        (
            Award("liar", names[1:3], 4),
            Award("dish", names[:1], 22),
            Award("quick", names[3:4], 410),
        ),
    )


def heirs(names):
    addresses = ("192.168.1.7", "fd00::7", "192.168.1.9")
    return tuple(Heir(*heir, 18018, 18080, "0" * 64) for heir in zip(names, addresses, strict=True))


def tour(phone, names=LONG_NAMES):
    """Put each of the page's states on screen in turn, and yield its name."""
    phone.page.add_init_script(f"{STOPPED_CLOCK};{NO_SHIELD}")
    host = Script(phone, names)
    for part in (
        arriving,
        learning,
        own_turn,
        their_turn,
        afterwards,
        looking_back,
        coached,
        watching,
    ):
        yield from part(phone, host, lambda selector: phone.page.locator(selector).first.click())


def arriving(phone, host, click):
    page = phone.open().page
    page.locator("[name=name]").fill(host.names[0])
    yield "door"
    click(".rules summary")
    page.locator(".rules figure").nth(1).scroll_into_view_if_needed()
    yield "pictures"
    click(".rules summary")
    page.locator("[name=name]").focus()
    host.greeting = Reason.PASSWORD
    page.keyboard.press("Enter")
    page.locator("[name=password]").fill("secret")
    yield "password"
    host.greeting = None
    page.keyboard.press("Enter")
    phone.until("state.joined")
    host.update(players=host.table.players[:4])
    host.change_player(2, bot="sharp")
    host.change_player(3, ready=True)
    host.change_room(events.Said(host.names[1], "", "dare"), watching=1, watchers=("Zed",))
    yield "lobby"
    click("summary")
    page.locator(".setting").nth(5).scroll_into_view_if_needed()
    yield "settings"


def learning(phone, host, click):
    def tap(*selectors):
        """The last of them takes the lesson to another step."""
        phone.wait(1000)
        rev = phone.view()["rev"]
        for selector in selectors:
            click(selector)
        phone.until(f"state.game.rev !== {rev}")

    click("#learn")
    phone.until("state.scene.guide")
    click(".hand .cued")
    yield "lesson"
    tap(".hand .cued", ".hand .cued", "#cook")
    yield "lesson next"
    tap("#next")
    tap("#end")
    yield "turned back"
    tap(".hand .cued", ".hand .cued", "#discard")
    tap("#next")
    tap("#best", "#cook")
    tap("#next")
    yield "lesson taste"


def own_turn(phone, host, click):
    def pick(names):
        for card in names.split():
            click(f".hand .{card}")

    host.deal(0)
    host.update(events.Said(host.names[1], "", "liar"))
    yield "tip"
    phone.wait(5000)
    click("#hint")
    host.hint()
    click(".hint .list div")
    yield "hint"
    click("#hint")
    pick("noodles soy ginger onion shrimp")
    yield "dish"
    phone.page.keyboard.press("Escape")
    pick("soy")
    click("#discard")
    yield "claim"
    host.claim("soy", "shrimp")
    yield "claimed"
    host.settle(3)
    host.update(events.Late(1, 3, 40))
    yield "caught"
    host.play(messages.EndTurn(0))
    pick("noodles shrimp")
    yield "keep"


def their_turn(phone, host, click):
    host.deal(1, ("noodles ginger shrimp", *HANDS[1:]))
    host.change_player(2, passing=True)
    host.change_player(4, connected=False, bot="normal")
    phone.wait(16_000)
    yield "waiting"
    verdicts = False, False, True
    host.update(*(events.Tasted(2, 1, Claim.PORK, cards("soy"), honest) for honest in verdicts))
    host.claim("pork", "pork")
    host.update(events.Said(host.names[4], "Thirty letters or so fit here."))
    yield "taste"
    click("#taste")
    yield "locked"
    click("#no-tips")
    phone.wait(5000)
    for name in ("chat", "log", "rules", "menu"):
        click(f"#{name}")
        yield name
    click("#invite")
    phone.page.locator(".qr").evaluate("picture => picture.decode()")
    yield "invite"
    click("#menu")
    click("#menu")
    click("#people")
    yield "people"
    phone.page.keyboard.press("Escape")
    host.change_room(requests=(SeatRequest("Zed", host.names[4]),))
    yield "request"
    host.change_room(requests=())
    host.settle(0)
    yield "honest"
    click("#hide")
    host.update(pause=Pause("owner"))
    yield "paused"
    click("#hide")


def afterwards(phone, host, click):
    host.finish()
    yield "won"
    host.send(host.record)
    host.change_room(
        evening=evening(host.names),
        settings=replace(host.room.settings, match=3),
        up_next=host.names,
        waiting=(Waiting("Zed"),),
        last_place=host.names[3],
        last_place_why="last",
        offer=LevelOffer(host.names[0], "sharp"),
    )
    phone.wait(5000)
    yield "recap"
    phone.page.locator(".plate").scroll_into_view_if_needed()
    yield "bluffs"
    host.change_room(match_winners=host.names[:1], waiting=(), offer=None)
    phone.page.locator(".winner").scroll_into_view_if_needed()
    yield "podium"
    click("#chat")
    yield "banter"
    click("#menu")
    click("#leave")
    yield "question"
    phone.page.keyboard.press("Escape")


def looking_back(phone, host, click):
    dealt = (events.Drew(seat, "deal", 7, cards=cards(hand)) for seat, hand in enumerate(HANDS))
    first, *rest = host.record.events
    host.record = replace(host.record, events=(first, *dealt, *rest))
    click("#games")
    phone.find(".games .list").wait_for()
    yield "games"
    click(".games .list button")
    phone.find(".game .hero").wait_for()
    yield "kept game"
    click(".game .row button")
    click("#bluff")
    phone.find(".replay .spread").wait_for()
    yield "replay"
    click("#close")


def coached(phone, host, click):
    def press(selector, until):
        phone.wait(1000)  # Otherwise it is the second tap of two.
        click(selector)
        phone.find(until).first.wait_for()
        phone.find(until).first.scroll_into_view_if_needed()

    host.change_room(match_winners=())
    host.reviewed(*careless_game(host.names))
    press("#review summary", ".sums")
    yield "figures"
    press("#mistake-1 summary", "#mistake-1 .row")
    yield "mistake"
    with pytest.MonkeyPatch.context() as patch:
        proofs = Proofs(patch)
        press("#mistake-1 .row button:last-child", "#mistake-1 .best .art")
        press("#mistake-1 .row button:last-child", ".meter")
        yield "proving"
        proofs.result = Proofs.FAILS
        host.let_coach_work()
        phone.find(".meter").wait_for(state="detached")
        yield "withdrawn"
    click("#mistake-2 summary")
    press("#mistake-2 .primary", ".practising")
    yield "retry"
    press("#end-practice", ".tabs")
    click(".tabs button:last-child")
    press("#daily", ".practising")
    for number, position in enumerate(coaching.daily(date.today())):
        if position.view.window:
            yield "daily claim"
        host.reader.ask(replace(answers(position)[number % 2], rev=phone.view()["rev"]))
        host.let_coach_work()
        phone.find("#done").wait_for()
        if number < PER_DAY - 1:
            yield from ["verdict"] * (number == 1)
            press("#next", ".practising")
    yield "daily score"
    press("#done", ".tabs")


def watching(phone, host, _click):
    host.seat = None
    host.room = replace(host.room, owner=host.names[1], you="Zed", unseated="missed_deal")
    host.room = replace(host.room, heirs=heirs(host.names[2:]))
    host.deal(4)
    host.change_player(4, connected=False, grace_ms=30_000)
    waiting = tuple(Waiting(name, 1 + at // 5) for at, name in enumerate(("Zed", *QUEUE)))
    noses = Nose("Flo", 6, 1), Nose("Zed", 4, 3)
    host.change_room(waiting=waiting, games_to_wait=1, queued=6, audience=noses)
    yield "watching"
    host.change_room(unseated=None)
    host.deal(1)
    host.claim("soy", "pork")
    yield "guess"
    host.change_room(guess=OwnGuess(host.table.rev, lie=True))
    host.settle(2)
    host.update(events.Guessed(7, 2, honest=False))
    yield "guessed"
    phone.wait(5000)
    host.down = True
    host.heard.clear()
    host.socket.close()
    host.last("hello")
    phone.wait(40_000)
    host.socket.close()
    phone.page.locator(".follow").nth(1).wait_for()
    yield "heirs"
    host.down = False
    host.socket.close()
    phone.until("state.link === 'online'")
    host.refuse(Reason.CLOSED)
    phone.until("state.closed")
    yield "closed"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("size", nargs="?", default="390x844")
    parser.add_argument("locale", nargs="?", default="en")
    parser.add_argument("theme", nargs="?", default="dark")
    parser.add_argument("--text-size", type=int, default=16)
    parser.add_argument("--forced-colors", choices=("active", "none"), default="none")
    args = parser.parse_args()
    viewport = dict(zip(("width", "height"), map(int, args.size.split("x")), strict=True))
    looks = {"locale": args.locale, "color_scheme": args.theme, "reduced_motion": "reduce"}
    with page_server() as port, chromium() as browser:
        phone = Phone(browser, port, viewport=viewport, forced_colors=args.forced_colors, **looks)
        phone.set_text_size(args.text_size)
        for number, name in enumerate(tour(phone)):
            phone.page.screenshot(path=args.folder / f"{number:02}-{name}.png")
        assert phone.faults == []
