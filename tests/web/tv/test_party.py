"""What the big screen shows of those who wait and guess."""

from stirfry.protocol.events import Guessed
from stirfry.protocol.view import LOOKS, Waiting
from tests.web.big_screen import HANDS, PARTY
from tests.web.scenes import NAMES


def test_the_board_lists_who_plays_next_who_waits_and_the_best_noses(show):
    screen, host = show
    assert screen.page.locator(".board").count() == 0
    host.crowd((*NAMES, "Fay", "Gus", "Hal", "Ivy", "Jo", "Lu", "Max"))
    for change in host.update, lambda: host.deal(0, HANDS):
        change()
        assert screen.text("#next ol").split() == ["Fay", "Gus", "Hal", "Ivy", "Jo"]
        assert screen.text("#waiting ol").split() == ["Lu", "Max", *NAMES]
        assert screen.text("#noses ol").split() == ["Max", "12/14", "Lu", "11/14", "Jo", "10/14"]
    host.change_room(waiting=(*host.room.waiting, Waiting("Ned"), Waiting("Oz")))
    screen.sees("+2", "#waiting")


def test_how_the_room_guessed_goes_with_its_own_verdict_alone(show):
    screen, host = show
    host.deal(0, HANDS)
    host.claim("soy", "shrimp")
    host.taste(1, 620, then=[Guessed(7, 2, honest=False)])
    screen.sees("7 of 9 smelled it", "main")
    host.deal(0, HANDS)
    host.claim("soy", "shrimp")
    assert "7 of 9" not in screen.text()
    host.taste(1, 620)
    screen.shows("lie")
    assert "7 of 9" not in screen.text()


def test_each_of_twelve_has_a_bun_of_their_own_and_keeps_it_in_any_seat(show):
    screen, host = show
    host.crowd((*NAMES, *PARTY[5:]))
    host.update()
    drawn = """all => Object.fromEntries(all.map(one => [
        one.querySelector("[translate=no]").textContent,
        [getComputedStyle(one.querySelector(".dough")).fill, one.querySelector("svg").innerHTML],
    ]))"""
    buns = screen.page.locator("#next li, #waiting li").evaluate_all(drawn)
    colours, shapes = zip(*buns.values(), strict=True)
    assert len(set(colours)) == len(set(shapes)) == LOOKS
    host.update(players=host.table.players[::-1])
    assert screen.page.locator(".place").evaluate_all(drawn) == {name: buns[name] for name in NAMES}
