"""What stays on the stage, for how long, and what moves."""

from stirfry.client.ui.table.layout import Look
from stirfry.protocol.events import Said
from stirfry.protocol.view import Player
from tests.client.table.rig import Rig


def test_a_verdict_is_held_even_when_the_next_dish_comes_at_once():
    rig = Rig(active=1)
    rig.claim("soy", "shrimp")
    rig.close(taster=0)
    rig.cook("noodles soy onion")
    rig.wait(2.9)
    for words in ("Not Shrimp. It was Soy.", "You draw +1 next turn.", "caught"):
        assert words in rig.text
    rig.wait(0.2)
    assert "Bo cooked" in rig.text


def test_a_verdict_outlasts_a_turn_that_ends_by_itself():
    rig = Rig(("soy pork ginger", "noodles"))
    rig.claim("soy pork")
    rig.close(taster=1)
    rig.wait(30)
    assert "That is no pair." in rig.text
    assert "Your turn ended: you were caught" in rig.text


def test_a_verdict_gives_way_to_a_window_or_to_ones_own_move():
    rig = Rig(active=1)
    rig.claim("soy soy")
    rig.close(taster=2)
    assert "Ana lost a hand of 3." in rig.text
    rig.claim("onion", "pork")
    assert "TASTE" in rig.text

    rig = Rig(active=1, seat=1)
    rig.claim("soy soy")
    rig.close(taster=2)
    rig.press("1", "escape")
    assert "Taste test" not in rig.text


def test_why_a_hand_went_stays_until_the_player_acts():
    rig = Rig(("ginger pork", "soy soy"), active=1)
    rig.claim("soy soy")
    rig.close(taster=0)
    rig.end_turn()
    rig.wait(60)
    assert "You tasted a true claim and lost Ginger, Pork." in rig.text.splitlines()[-2]
    rig.press("1")
    assert "lost" not in rig.text.splitlines()[-2]


def test_a_dish_stays_until_the_next_event():
    rig = Rig(("noodles", "noodles soy onion", "pork"), active=1)
    rig.cook("noodles soy onion")
    rig.wait(60)
    rig.tell(Said("Ana", "hm"))
    assert "Bo now has 44." in rig.text
    rig.end_turn()
    assert "Bo now has" not in rig.text


def test_the_winning_dish_is_seen_before_the_recap_and_a_second_enter_does_not_skip_it():
    rig = Rig(active=1, seat=1)
    rig.press("b", "c", "enter")
    rig.play()
    rig.wait(0.08)
    rig.press("enter")
    rig.wait(3)
    assert "You win!" in rig.text
    assert "A last dish of 14." in rig.text
    assert not rig.state.finished
    assert rig.outside == []
    rig.press("enter")
    assert rig.outside == ["recap"]
    rig.wait(1)
    assert rig.state.finished


def test_a_newcomer_does_not_keep_the_recap_away():
    rig = Rig(active=1, look=Look(motion=True))
    rig.cook("noodles soy onion shrimp")
    rig.tell(players=(*rig.table.players, Player("Zoe", 0, 0, 0, True)))
    assert "Zoe" in rig.text
    rig.wait(4)
    assert rig.state.finished


def test_a_game_that_ended_while_offline_still_finishes():
    rig = Rig(active=1)
    listeners, rig.sitting.listeners = rig.sitting.listeners, []
    rig.cook("noodles soy onion shrimp")
    rig.sitting.listeners = listeners
    rig.tell()
    assert "Bo wins!" in rig.text
    rig.wait(4)
    assert rig.state.finished


def test_a_score_counts_up_briefly_unless_motion_is_off():
    def bos_row():
        return next(row for row in rig.text.splitlines() if " Bo " in row)

    rig = Rig(active=1, look=Look(motion=True))
    rig.cook("noodles soy onion")
    rig.wait(0.3)
    assert " 41 " in bos_row()
    rig.wait(0.4)
    assert " 44 " in bos_row()
    rig = Rig(active=1, look=Look(motion=False))
    rig.cook("noodles soy onion")
    assert " 44 " in bos_row()


def test_a_flip_never_delays_the_verdict_and_a_deal_never_delays_a_pick():
    rig = Rig(look=Look(motion=True))
    assert "Ginger" not in rig.text.splitlines()[rig.layout.hand]
    for _pick_then_put_down in range(2):
        rig.press("4")
        assert "Ginger" in rig.text.splitlines()[rig.layout.hand]
    rig.claim("ginger", "pork")
    rig.close(taster=1)
    assert "Not Pork. It was Ginger." in rig.text
    flipping = rig.draw()[rig.layout.stage + 1]
    rig.wait(0.3)
    assert rig.draw()[rig.layout.stage + 1] != flipping


def test_frames_are_drawn_only_while_something_moves():
    rig = Rig(active=1, look=Look(motion=True))
    assert rig.state.next_change(motion=True) < 0.05
    rig.wait(2)
    assert rig.state.next_change(motion=True) == 1
    rig.claim("soy soy")
    assert rig.state.next_change(motion=True) == 0.1
    assert rig.state.next_change(motion=False) == 1
    rig.wait(10)  # The host has gone silent.
    assert rig.state.next_change(motion=True) == 1


def test_a_turn_rings_once_and_once_more_unless_the_player_stirs():
    def rings():
        rang = []
        for second in range(60):
            rang += [second] * rig.state.take_bell()
            rig.wait(1)
        return rang

    rig = Rig(("noodles", "soy"), active=1)
    assert rings() == []
    rig.end_turn()
    assert rings() == [0, 20]
    rig.end_turn()
    rig.end_turn()
    assert rig.state.take_bell()
    rig.press("1")
    assert rings() == []
