"""The coach's desk at a host, and what pages ask of it."""

from datetime import date
from types import SimpleNamespace

import pytest

from stirfry.client.present import review
from stirfry.client.present.scene import Scene
from stirfry.client.web.desk import MOST_PROOFS, Desk
from stirfry.client.web.errands import Errands
from stirfry.protocol.cards import Card
from stirfry.protocol.messages import Cook, Reviewed
from stirfry.protocol.page import AskCoach, Display
from stirfry.protocol.refusals import Refusal
from stirfry.server.coach import coaching
from tests.careless import Proofs, answers, careless_game


def page_at(desk, seed=1):
    record, found = careless_game(seed=seed)
    visit = SimpleNamespace(record_of={record.game: record}.get)
    page = Errands(desk, visit, lambda: None)
    page.hear(Reviewed(record.game, review=found))
    return page, page.studies[record.game]


def work(page):
    for _step in range(5000):
        page.step()


def prove(page, study, do="prove"):
    page.ask(AskCoach(do, study.game, study.review.mistakes[0].event))
    work(page)


def test_a_host_runs_only_so_many_proofs_and_a_cancelled_one_makes_room(monkeypatch):
    proofs, desk = Proofs(monkeypatch), Desk(lambda: coaching)
    seeds = [seed for seed in range(1, 9) if careless_game(seed=seed)[1].mistakes]
    *first, (last, study) = (page_at(desk, seed) for seed in seeds[: MOST_PROOFS + 1])
    for each in (*first, (last, study)):
        prove(*each)
    assert proofs.running == MOST_PROOFS
    assert "busy with other proofs" in str(review.mistakes(study, str))
    prove(*first[0], "cancel")
    prove(last, study)
    assert proofs.running == MOST_PROOFS and study.proving
    assert "busy" not in str(review.mistakes(study, str))


def test_only_a_mistake_of_the_readers_own_review_can_be_asked_about():
    page, study = page_at(Desk(lambda: coaching))
    for game, event in (("another", study.review.mistakes[0].event), (study.game, 0)):
        with pytest.raises(Refusal):
            page.ask(AskCoach("prove", game, event))
    with pytest.raises(Refusal):
        page.asides["retry"]("Mei", "")


def test_friends_at_a_table_see_each_others_five_and_an_illegal_move_is_no_answer():
    desk = Desk(lambda: coaching)
    for name, wrong in (("Mei", {0, 3}), ("Bo", {4})):
        page, _study = page_at(desk)
        five = page.asides["daily"](name, "")
        for number, position in enumerate(coaching.daily(date.today())):
            for move in (None, Cook(0, (Card.SOY,)), answers(position)[number in wrong]):
                five.play(move) if move else five.press("next")
                work(page)
    notes = five.over(Scene("Bo"), Display("en")).lobby.blocks[1].blocks
    assert [(each.name[0], each.note) for each in notes[-1].entries] == [
        ("Bo", "4/5  ✓ ✓ ✓ ✓ ✗"),
        ("Mei", "3/5  ✗ ✓ ✓ ✗ ✓"),
    ]
