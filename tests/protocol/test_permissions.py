import pytest
from msgspec.structs import replace

from stirfry.protocol import messages as wire
from stirfry.protocol import seats
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.events import Tasted, Untasted
from stirfry.protocol.permissions import why_not
from stirfry.protocol.refusals import Reason
from stirfry.protocol.rules import Variant
from stirfry.protocol.settings import configured, with_variant
from stirfry.protocol.view import PROGRAM, Phase, Player, Room, Settings, View, Window

PLAYERS = (
    Player("Ann", 0, 3, 0, connected=False),
    Player("Bo", 30, 3, 0, connected=True),
    Player("Basil", 0, 0, 0, connected=True, bot="easy"),
    Player("Mine", 0, 3, 0, connected=True, bot=PROGRAM),
)
VIEW = View(1, Phase.ACT, (), PLAYERS, 9, (), False, 50, (), (), seat=1, owner=1, active=1)
ACTING = Room(Settings(), "Bo", owner="Bo", removal_waits=True, unremovable=("Ann",))


@pytest.mark.parametrize(
    ("name", "at_first", "after_ten_minutes"),
    [
        ("Ann", Reason.KEEPS_SEAT, Reason.KEEPS_SEAT),
        ("Basil", None, None),
        ("Mine", Reason.ONLY_ACTING, None),
        ("A watcher", Reason.ONLY_ACTING, None),
    ],
)
def test_whom_someone_acting_for_the_owner_may_remove(name, at_first, after_ten_minutes):
    assert why_not(wire.Kick(name), VIEW, ACTING) == at_first
    assert why_not(wire.Kick(name), VIEW, replace(ACTING, removal_waits=False)) == after_ten_minutes


def test_a_watcher_may_ask_for_the_seat_of_a_bot_or_an_absent_person_but_not_of_a_program():
    view, room = replace(VIEW, seat=None), replace(ACTING, you="Cy")
    answers = [why_not(wire.AskSeat(player.name), view, room) for player in PLAYERS]
    assert answers == [None, Reason.NOT_VACANT, None, Reason.NOT_VACANT]


def test_each_seat_has_one_status_during_a_taste_test():
    view = replace(VIEW, phase=Phase.TASTE, window=Window(Claim.PAIR, 100, waiting=(3,)))
    statuses = [seats.status(view, seat) for seat in range(4)]
    assert statuses == ["away", "", "cannot_taste", "deciding"]
    assert seats.waiting_for(view) == (3,)


def test_nobody_needs_points_before_they_have_scored():
    assert [seats.needs(VIEW, seat) for seat in (0, 1)] == [0, 20]
    assert seats.needs(replace(VIEW, target=20), 0) == 0


def test_a_claimants_record_counts_their_tasted_claims():
    verdicts = [(1, False), (1, True), (0, False), (1, False)]
    log = [Tasted(2, chef, Claim.PORK, (Card.PORK,), honest) for chef, honest in verdicts]
    assert seats.honesty([*log, Untasted(1, Claim.PAIR)], 1) == (2, 3)


def test_switching_master_chef_off_brings_the_old_target_back():
    master = configured(Settings(target=14), wire.Configure(variants=(Variant.MASTER_CHEF,)))
    assert (master.target, configured(master, wire.Configure(variants=())).target) == (300, 14)


def test_of_two_variants_that_clash_the_new_one_stays():
    ticked = with_variant(("bullseye", "empty-pantry"), Variant.CLOSE_THE_KITCHEN)
    assert ticked == ("close-the-kitchen", "empty-pantry")
