import csv
from pathlib import Path

import pytest

from stirfry.protocol.cards import DECK, Card
from stirfry.protocol.rules import BEST_DISH, CHEAPEST_DISH, best_dish, scored
from stirfry.protocol.scoring import card_points, dish_fault, dish_points, dishes


def cards(text):
    return tuple(map(Card, text.split("+")))


with (Path(__file__).parent.parent / "data/dishes.csv").open(encoding="utf-8") as file:
    DISHES = {cards(row["dish"]): int(row["points"]) for row in csv.DictReader(file)}


def test_all_91_dishes_and_no_others_score_as_listed():
    assert len(DISHES) == 91
    assert {dish: dish_points(dish) for dish in dishes(DECK)} == DISHES
    assert not any(map(dish_fault, DISHES))
    assert (min(DISHES.values()), max(DISHES.values())) == (CHEAPEST_DISH, BEST_DISH)


def test_a_card_is_worth_its_highest_figure_and_no_more():
    dish = cards("noodles+onion+ginger+soy+chicken")
    assert [card_points(card, dish)[0] for card in dish] == [1, 3, 2, 3, 7]
    assert card_points(Card.CHICKEN, dish)[1] == (Card.ONION, Card.GINGER)


@pytest.mark.parametrize(
    ("dish", "reason"),
    [
        ("soy+ginger+pork", "no_noodles"),
        ("noodles+soy", "dish_too_small"),
        ("noodles+soy+soy", "two_of_a_kind"),
        ("noodles+soy+ginger+onion+pork+shrimp", "dish_too_large"),
    ],
)
def test_what_is_no_dish_says_why(dish, reason):
    assert dish_fault(cards(dish)) == reason


@pytest.mark.parametrize(("score", "added"), [(36, 10), (37, 0), (39, 0), (40, 10), (41, 0)])
def test_bullseye_scores_nothing_for_an_overshoot_or_a_dead_end(score, added):
    assert scored(10, score, 50, ["bullseye"]) == added
    assert scored(10, score, 50, []) == 10


def test_the_best_dish_in_bullseye_is_the_best_that_scores():
    hand = cards("noodles+soy+mushrooms+pork")
    assert best_dish(hand, 46, 50, []) == hand
    assert best_dish(hand, 46, 50, ["bullseye"]) == cards("noodles+soy+mushrooms")
    assert best_dish(hand, 45, 50, ["bullseye"]) is None
