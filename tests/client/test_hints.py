import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from stirfry.client.text import i18n
from stirfry.client.text.hints import advice_line, hint_lines, tips
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.hints import advice
from stirfry.protocol.messages import Hint
from stirfry.protocol.review import Choice, Rated
from stirfry.protocol.view import Phase, Player, View, Window
from stirfry.server.bots.plain import Normal
from stirfry.server.simulate import simulate


def hint(view, log):
    return [advice_line(line) for line in advice(view, log)]


def view(hand, claim=None, **changes):
    hand = tuple(map(Card, hand.split()))
    players = (Player("Ana", 0, len(hand), 0, True), Player("Bo", 0, 3, 0, True))
    mine = View(1, Phase.ACT, hand, players, 15 - len(hand), (), False, 50, (), (), 0, 0, 0)
    if claim:
        mine = replace(mine, phase=Phase.TASTE, active=1, window=Window(claim, 6000, (0,)))
    return replace(mine, **changes)


def test_a_claim_gets_its_odds_and_the_claimants_record():
    log = [events.Tasted(0, 1, Claim.PORK, (Card.SOY,), False), events.Turn(1)]
    lines = hint(view("noodles soy ginger", Claim.SHRIMP), log)
    assert lines[0] == "A random hand of 4 holds Shrimp 27% of the time."  # 4 of 15 unseen.
    assert "0 true, 1 false" in lines[1]


def test_a_claim_of_a_card_in_hand_is_called_a_lie():
    assert "it is a lie" in hint(view("noodles shrimp", Claim.SHRIMP), [])[0]


def test_the_facts_name_no_move_as_the_best():
    assert hint(view("noodles soy soy ginger"), []) == [
        "Your hand makes a dish of 6: Noodles, Soy, Ginger."
    ]
    assert hint(view("noodles noodles mushrooms ginger shrimp", phase=Phase.PUT_BACK), []) == []


def test_a_player_who_has_had_their_last_turn_hears_nothing_of_the_next():
    assert "Next turn" in hint(view("noodles", active=1), [])[0]
    assert hint(view("noodles", active=1, turns_left=1), []) == []


PAIR = Rated(Choice("discard_pair", (Card.SOY, Card.SOY)), 61.6)
BLUFF = Rated(Choice("discard_protein", card=Card.SOY, claim=Card.SHRIMP), 59)
COOK = Rated(Choice("cook", (Card.NOODLES, Card.SOY, Card.GINGER)), 40, mistake=True)


def test_a_hint_ranks_its_moves_by_the_chance_to_win():
    assert hint_lines(Hint(1, (), (PAIR, BLUFF, COOK)), view("noodles soy soy ginger")) == [
        ("Best, 62% to win: Discard your pair of Soy", PAIR.move),
        ("Close, 59%: Bluff with Soy as Shrimp", BLUFF.move),
        ("Worse, 40%: Cook Noodles, Soy, Ginger for 6", COOK.move),
    ]


def test_a_tip_names_no_move_that_is_a_mistake():
    seen = view("noodles soy soy ginger")
    told, plain = tips(seen, Hint(1, (), (PAIR, BLUFF, COOK))), tips(seen, None)
    assert list(told) == ["discard", "lie", "dish"]
    assert "Discard your pair of Soy" in told["discard"] and "Soy as Shrimp" in told["lie"]
    assert told["dish"] == plain["dish"] and "Soy" not in "".join(plain.values())


def test_there_is_no_hint_outside_a_game():
    assert hint(view("", phase=Phase.OVER, active=None), []) == []


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_hints_fit_three_lines_all_through_real_games(language):
    i18n.set_language(language)
    shown = []

    class Asker(Normal):
        log = ()

        def see(self, view, happened):
            super().see(view, happened)
            self.log += happened
            shown.append(hint(view, self.log))
            shown.append(hint(replace(view, seat=None, hand=()), ()))

    for players, variants in ((2, ()), (5, ("bullseye",)), (3, ("empty-pantry",))):
        list(simulate([Asker] * players, 1, seed=1, variants=variants))
    longest = view("noodles soy mushrooms mushrooms ginger onion chicken")
    dish = Rated(Choice("cook", (Card.NOODLES, Card.MUSHROOMS, *list(Card)[3:6])), 100)
    shown.append([text for text, _ in hint_lines(Hint(1, (), (dish, BLUFF)), longest)])
    assert max(map(len, shown)) == 3
    assert [line for lines in shown for line in lines if cell_len(line) > 76] == []
