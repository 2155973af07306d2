"""What a replay says and where its jumps lead, for the terminal and the phone alike."""

from stirfry.client.present.recap import recap
from stirfry.client.present.replay import Replay
from stirfry.client.present.rules import rules
from stirfry.client.present.situation import NO_VIEW, Situation
from stirfry.protocol import events, history
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.messages import Holder, Record
from stirfry.protocol.view import Room, Settings

NOW = Situation(NO_VIEW, Room(Settings()), name_cells=40)
SOY, DISH = (Card.SOY,), (Card.NOODLES, Card.SOY, Card.GINGER)
EVENTS = (
    events.Started(0),
    events.Turn(0),
    events.Discarded(0, Claim.PORK, cards=SOY, stand_in=True),
    events.Tasted(1, 0, Claim.PORK, SOY, False),
    events.Turn(1),
    events.Discarded(1, Claim.PORK, cards=None),
    events.Tasted(0, 1, Claim.PORK, SOY, False),
    events.Turn(1),
    events.Cooked(1, DISH, 6, 6),
    events.Won((1,)),
)
HOLDERS = Holder(0, 0, "Ann"), Holder(1, 0, "Bo"), Holder(1, 7, "Cy")
GAME = Record("g", ("Ann", "Cy"), 6, (), (0, 6), (1,), False, EVENTS, holders=HOLDERS)


def test_each_move_is_told_as_its_true_authors():
    told = [Replay(GAME, at).frame(NOW) for at in (2, 3, 6, 8)]
    assert [frame.text for frame in told] == [
        "Ann's stand-in claimed Pork, discarding Soy.",
        "Bo caught Ann's stand-in bluffing with Soy.",
        "Ann caught Bo bluffing with Soy.",
        "Cy cooked Noodles, Soy, Ginger for 6.",
    ]
    assert ["".join(frame.hands[1].name) for frame in told] == ["Bo", "Bo", "Bo", "Cy"]


def test_jumps_stop_once_at_each_bluff_and_at_each_turn():
    def stops(*jumps):
        replay = Replay(GAME)
        return [replay.jump(to) or replay.steps[replay.place].index for to in jumps]

    assert stops("bluff", "bluff", "bluff") == [2, 6, 2]
    assert stops(*["next_turn"] * 3, "next", "last_turn", "last") == [4, 7, 9, 9, 7, 6]
    assert stops("last", "last_turn", "mistake") == [1, 1, 1]


def test_a_recap_reads_the_games_events_only_once(monkeypatch):
    first = recap(NOW, GAME)
    for walk in ("moments", "authors", "changed_host"):
        monkeypatch.delattr(history, walk)
    assert recap(NOW, GAME) == first


def test_the_rules_begin_with_pictures_and_end_with_the_table():
    blocks = rules()
    kinds = [type(block).__name__ for block in blocks]
    assert blocks[1].cards == tuple(Card) and "Spread" not in kinds[kinds.index("Grid") :]
    assert "1 + 2 + 9 = 12" in " ".join(blocks[5].text.split())
    assert "you draw 4 cards" in blocks[8].caption
