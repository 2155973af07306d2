import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from stirfry.client.text import i18n
from stirfry.client.text.hints import advice_line
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.hints import advice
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


def test_my_turn_shows_the_best_dish_a_true_discard_and_a_lie():
    discards = [((Card.SOY, Card.SOY), Claim.PAIR), ((Card.SOY,), Claim.SHRIMP)]
    dish, truth, lie = map(advice_line, advice(view("noodles soy soy ginger"), [], discards))
    assert dish == "Best dish: Noodles, Soy, Ginger, for 6."
    # 10 of 364 draws fail: those of only the four noodles and one ginger left.
    assert truth.startswith("Discard Soy, Soy: a dish 97% of the time")
    assert lie.startswith("Bluff with Soy as Shrimp")


def test_putting_back_suggests_three_cards():
    lines = hint(view("noodles noodles mushrooms ginger shrimp", phase=Phase.PUT_BACK), [])
    assert lines[0].endswith("keep Noodles, Ginger, Shrimp.")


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
    pairs = (Card.MUSHROOMS, Card.MUSHROOMS), (Card.MUSHROOMS, Card.NOODLES)
    shown.append([*map(advice_line, advice(longest, [], [(cards, Claim.PAIR) for cards in pairs]))])
    assert max(map(len, shown)) == 3
    assert [line for lines in shown for line in lines if cell_len(line) > 76] == []
