"""What the big screen shows of a game, of its end, and of the talk."""

import pytest
from msgspec.structs import replace

from stirfry.protocol.evening import Evening
from stirfry.protocol.events import Cooked, Moved, Said, Turn, Won
from stirfry.protocol.messages import Holder
from stirfry.protocol.refusals import Reason
from stirfry.protocol.talk import LINES
from stirfry.protocol.view import Pause, Phase
from tests.web.big_screen import HANDS, standings
from tests.web.scenes import NAMES, cards


def test_a_race_shows_its_winner_and_every_margin(show):
    screen, host = show
    host.deal(0, HANDS)
    host.claim("soy", "shrimp")
    screen.sees("Mei says it is")
    assert screen.page.locator("main .card:not(.back)").count() == 0
    host.taste(3, 620, (4, 310), (1, 40))
    screen.sees("小林 won the race by 0.04 s.")
    tags = screen.page.locator(".tag").all_inner_texts()
    assert tags == ["caught", "+0.04 s", "0.62 s", "+0.31 s"]


def test_no_dish_is_skipped_however_fast_they_come(show):
    screen, host = show
    host.deal(0, HANDS)
    for seat, name in enumerate(NAMES):
        host.update(Cooked(seat, cards("noodles soy onion"), 6, 6))
        screen.wait(1000)
        screen.sees(f"{name} cooked")


def test_talk_shows_as_text_at_its_speakers_seat_until_all_of_it_has_been_seen(show):
    screen, host = show
    line, english = next(iter(LINES.items()))
    host.update(Said("Bo", "<b>hi</b>"), Said("Kai", "", line), Said("Fay", "boo"))
    screen.sees("<b>hi</b>", ".place.seat1")
    screen.sees(english, ".place.seat4")
    screen.sees("Fay boo", ".news")
    host.update(
        Said("Mei", "A line that is too long for a bubble beside another."), Said("Mei", "PS")
    )
    first = screen.page.locator(".seat0 [data-speaker]")
    assert first.evaluate("box => box.scrollTop === 0 && box.scrollHeight > box.clientHeight")
    screen.wait(3000)
    screen.until("document.querySelector('.seat0 [data-speaker]').scrollTop > 0")
    screen.wait(3000)
    screen.sees("PS", ".place.seat0")
    screen.wait(6000)
    screen.page.locator(".bubble, .news").first.wait_for(state="detached")


def test_a_claim_that_nobody_tasted_is_named_with_its_outcome_into_the_next_turn(show):
    screen, host = show
    host.deal(0, HANDS)
    host.claim("soy", "pork")
    host.settle()
    host.update(Turn(1), active=1)
    assert screen.text("main").split("\n\n") == [
        "Mei claimed Pork.",
        "Nobody tasted it.",
        "Mei drew 3.",
    ]
    screen.wait(3100)
    screen.sees("Bo's turn")


@pytest.mark.parametrize("revealed", [True, False])
def test_bluffs_that_are_not_secret_and_the_turning_point_come_before_the_podium(show, revealed):
    screen, host = show
    host.sum_up((1, 0, 0, 0, 0), match=1, winners=("Mei",))
    host.win(revealed)
    screen.sees("Mei wins!")
    screen.wait(8000)
    bluffs = ["Mei passed off Noodles, Mushroom as a pair.", "Mei passed off Chicken as Pork."]
    for line in bluffs if revealed else ["bluffs secret"]:
        screen.sees(line)
        screen.wait(4000)
    screen.sees("a wrong taste in turn 12 took Bo's chance from 18% to 61%")
    screen.wait(6000)
    screen.sees("Mei takes the match!")
    screen.sees("7 bluffs got through")


def test_bluffs_lost_in_a_change_of_host_are_not_blamed_on_the_rules(show):
    screen, host = show
    host.win(revealed=False, then=(Moved("Bo"),))
    screen.sees("Mei wins!")
    screen.wait(8000)
    screen.sees("This game changed host, so")


def test_the_parade_names_whoever_held_the_seat_at_the_time(show):
    screen, host = show
    host.win(holders=(Holder(0, 0, "Flo"), Holder(0, 3, "Mei")))
    screen.sees("Mei wins!")
    screen.wait(8000)
    screen.sees("Flo passed off Noodles, Mushroom as a pair.")
    screen.wait(4000)
    screen.sees("Mei passed off Chicken as Pork.")


def test_names_that_every_script_object_has_are_names_like_any_other(show):
    screen, host = show
    names = host.names = "constructor", "__proto__", "toString", "valueOf", "undefined"
    renamed = (replace(one, name=name) for one, name in zip(host.table.players, names, strict=True))
    host.table = replace(host.table, players=tuple(renamed))
    host.deal(0, HANDS)
    host.claim("soy", "shrimp")
    host.taste(3, 620, (1, 40), then=[Said("constructor", "Oh no")])
    screen.sees("valueOf won the race by 0.04 s.")
    screen.sees("Oh no", ".place.seat0")
    assert screen.page.locator(".tag").all_inner_texts() == ["caught", "+0.04 s", "0.62 s"]
    host.sum_up((1, 0, 0, 0, 0), match=1, winners=names[:1])
    host.win()
    screen.sees("constructor wins!")
    screen.until("(clock += 1000) && document.querySelector('.ceremony')")
    screen.sees("constructor takes the match!")


@pytest.mark.parametrize("winners", [("Mei",), ()], ids=["podium", "long standings"])
def test_a_players_chat_is_shown_while_the_seats_are_out_of_view(show, winners):
    screen, host = show
    host.update(Said("Ana", "Before"))
    screen.sees("Before", ".place.seat2")
    host.room = replace(host.room, evening=Evening(standings((*NAMES, "Fay"), (1, *[0] * 5))))
    host.change_room(Said("Bo", "Again!"), match_winners=winners)
    screen.sees("Ana Before", ".news")
    assert screen.page.locator(".counter").count() == 0
    screen.wait(4000)
    screen.sees("Bo Again!", ".news")


def test_the_last_dish_of_a_closed_kitchen_is_shown_before_the_result(show):
    screen, host = show
    host.deal(4, HANDS)
    dish = Cooked(4, cards("noodles soy onion"), 6, 9)
    host.update(dish, Won((1,)), phase=Phase.OVER, active=None, winners=(1,))
    screen.sees("Kai cooked")
    screen.wait(3000)
    screen.sees("Bo wins!")


def test_a_table_that_closes_just_after_a_match_keeps_that_matchs_heading(show):
    screen, host = show
    host.sum_up((3, 2, 1, 1, 0), match=3, winners=("Mei",))
    host.update()
    host.refuse(Reason.CLOSED)
    screen.until("state.link === 'closed'")
    assert screen.text("main h1") == "Mei takes the match!"


def test_a_pause_names_only_those_who_are_away(show):
    screen, host = show
    host.deal(0, HANDS)
    host.update(pause=Pause("resumed"))
    screen.sees(Reason.PAUSED.text)
    host.change_player(1, connected=False)
    screen.sees("Waiting for Bo.")


def test_sound_waits_for_a_click(show):
    screen, host = show
    screen.page.evaluate(
        "window.notes = 0; Object.assign(OscillatorNode.prototype, "
        "{ start: () => notes++, stop: () => {} }); 0"
    )
    host.deal(0, HANDS)
    assert screen.page.evaluate("notes") == 0
    screen.page.mouse.click(640, 300)
    screen.sees("Mute")
    host.claim("soy", "shrimp")
    screen.until("notes > 0")
    screen.button("Mute").click()
    screen.sees("Click for sound")
