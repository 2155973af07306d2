"""The terminal's proofs and practice, on real games and with the real coach."""

from datetime import date, timedelta

import pytest

from stirfry.client.cli.review import coaching
from stirfry.client.model.picks import DIGITS
from stirfry.client.store import practice, records
from stirfry.client.store.settings import Preferences
from stirfry.client.text.moves import cards_of, move_label
from stirfry.client.text.practice import HABITS
from stirfry.client.ui.app import StirFry
from stirfry.client.ui.guest_app import GuestApp
from stirfry.client.ui.messages import LookBack
from stirfry.client.ui.screens.review import ReviewScreen
from stirfry.protocol import messages as wire
from stirfry.protocol.coaching import PER_DAY, as_choice, as_move
from tests.careless import Proofs, answers, careless_game
from tests.client.rig import running, table_for_two

pytestmark = pytest.mark.anyio

LETTERS = {wire.Cook: "c", wire.DiscardPair: "d", wire.EndTurn: "e", wire.PutBack: "k"}


def reviewing(record, size=(80, 24)):
    def begin(app):
        app.show(ReviewScreen(app.table, record))

    return running(StirFry(Preferences(), begin, coaching), size)


def menu():
    app = GuestApp(Preferences("Mei"), lambda app: app.open_menu(False), coaching=coaching)
    return running(app)


async def position_of(user):
    await user.on("Position")
    return user.app.screen_stack[-2].course.position


async def play(user, move):
    """Make this move at the table, by its keys, and wait for the verdict."""
    view, play = (await position_of(user)).view, user.app.screen.play
    if view.window:
        await user.until(lambda: play.guard.is_showing(view.rev))
        play.clock = lambda began=play.clock: began() + 1  # It is no false start.
        await user.press("ctrl+t" if isinstance(move, wire.Challenge) else "space")
    else:
        await user.press(*(DIGITS[card] for card in cards_of(as_choice(move), view)))
        claim = [DIGITS[move.claim]] if isinstance(move, wire.DiscardProtein) else []
        await user.press(LETTERS.get(type(move), "d"), *claim, "enter")
        if play.question:
            play.clock = lambda began=play.clock: began() + 1
            await user.press("enter")
    await user.on("Practice")
    await user.see("You played")


async def test_a_mistake_is_tried_again_at_the_table_before_its_answer_is_shown():
    record, review = careless_game()
    mistake = review.mistakes[0]
    answer = move_label(mistake.best.move, mistake.view)[:25]
    async with reviewing(record) as mei:
        await mei.click("Go through the mistakes")
        await mei.see("Can you find it?", "Try it again")
        assert answer not in mei.text and "Prove it" not in mei.text
        await mei.press("1")
        assert (await position_of(mei)).view.hand == mistake.hand
        assert "Hint" not in mei.text
        await mei.press("escape")
        await mei.see("Can you find it?")
        await mei.press("1")
        await play(mei, as_move(mistake.played.move))
        await mei.see("There is a better move.", answer)
        await mei.press("enter")
        await mei.see(answer, "Prove it")
        await mei.press("1")
        await play(mei, as_move(mistake.best.move))
        await mei.see("Right!")


async def test_a_proof_can_be_cancelled_and_advice_that_fails_is_withdrawn_for_good(monkeypatch):
    proofs, (record, review) = Proofs(monkeypatch), careless_game()
    records.store(record)
    async with reviewing(record, (120, 40)) as mei:
        await mei.click("Show the answer")
        await mei.press("3")
        await mei.see("200 games each so far", "Cancel")
        await mei.press("3")
        await mei.see("Prove it")
        assert proofs.running == 0 and "games each" not in mei.text
        proofs.result = Proofs.FAILS
        await mei.press("3")
        await mei.see("withdrawn", "won 140 of 400", "your move won 150 and the coach's won 140")
        cost = round(review.cost - review.mistakes[0].cost)
        await mei.see(f"-{cost}%")
        await mei.until(practice.path().exists)
        await mei.press("g", "enter")
        await mei.see("withdrawn")
    drilled = {each.event for each in practice.load()[0].drills}
    assert drilled == {each.event for each in review.mistakes[1:]}


async def test_the_deal_takes_over_from_a_retry_whose_moves_never_reach_the_host():
    (evening, link, bo), (record, review) = table_for_two(), careless_game()
    async with running(StirFry(Preferences(), lambda app: app.connect(link), coaching)) as mei:
        await mei.on("Lobby")
        mei.app.post_message(LookBack(record, review=True))
        await mei.click("Go through the mistakes")
        await mei.press("1")
        await play(mei, as_move(review.mistakes[0].best.move))
        await mei.press("enter", "1")
        await mei.on("Position")
        bo.ask(wire.Ready(True))
        await mei.until(lambda: mei.app.table.view.players[1].ready)
        assert mei.app.screen.play.view.hand == review.mistakes[0].hand
        assert link.sent == []
        evening.deal()
        await mei.at_table()


async def test_practice_brings_back_own_mistakes_and_your_games_names_the_habit():
    record, review = careless_game()
    records.store(record)
    async with menu() as mei:
        await mei.on("Menu")
        await mei.press("p")
        await mei.see("One of your own mistakes")
        await play(mei, as_move(review.mistakes[0].played.move))
        await mei.see("comes back tomorrow", f"left for today: {len(review.mistakes) - 1}")
        await mei.press("enter")
        await play(mei, as_move(review.mistakes[1].best.move))
        await mei.see("comes back in 3 days")
        stored = practice.load()[0]
        assert [each.due - date.today() for each in stored.drills[-2:]] == [
            timedelta(1),
            timedelta(3),
        ]
        habit = HABITS[stored.costliest_habit([record])[0]]
        await mei.press("escape", "g")
        await mei.see(f"Your costliest habit is {habit}")
        await mei.click("Practise it")
        await mei.see(f"Practice against {habit}")


async def test_a_damaged_file_is_named_and_then_fresh_positions_are_dealt():
    practice.path().parent.mkdir(parents=True, exist_ok=True)
    practice.path().write_text("{")
    async with menu() as mei:
        await mei.on("Menu")
        await mei.press("p")
        await mei.see("Your practice file was damaged")
        await mei.press("enter")
        await mei.see("A fresh position")
        await play(mei, answers(await position_of(mei))[0])
        await mei.see("Right!", "1 of 1 right")


async def test_a_newer_releases_file_is_left_as_it_is():
    practice.path().parent.mkdir(parents=True, exist_ok=True)
    practice.path().write_text('{"version": 99}')
    async with menu() as mei:
        await mei.on("Menu")
        await mei.press("d")
        await mei.see("newer")
        await mei.press("enter")
        await play(mei, answers(await position_of(mei))[0])
    assert practice.path().read_text() == '{"version": 99}'


@pytest.mark.slow
async def test_the_days_five_go_on_where_they_were_left_and_end_in_a_score():
    async with menu() as mei:
        for number in range(PER_DAY):
            await mei.on("Menu")
            await mei.press("d")
            await mei.see(f"Today's five: {number + 1} of 5")
            await play(mei, answers(await position_of(mei))[number == 1])
            await mei.press("escape")
        await mei.press("d")
        await mei.see(f"{date.today()}: 4 of 5 right. ✓ ✗ ✓ ✓ ✓")
