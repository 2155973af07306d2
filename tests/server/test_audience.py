"""Those without a seat guess whether each claim is a lie."""

from collections import Counter
from random import Random

import pytest
import trio
from msgspec import convert

from stirfry.protocol.cards import Card
from stirfry.protocol.scoring import dishes
from stirfry.protocol.succession import TABLE_FORMAT
from stirfry.protocol.view import Settings
from stirfry.server.table import Saved, Setup, new_table
from stirfry.server.table.audience import Audience
from stirfry.server.table.people import CROWD, People, Person
from stirfry.server.table.saved import Guesses
from tests.server.rig import Rig, end_turn, stacked, win

pytestmark = pytest.mark.trio

# Ana holds a dish that wins, and a pork. Bo's hand follows her first three cards.
TABLE = {"cards": "noodles soy ginger noodles onion mushrooms pork", "target": 4}
OFFER = {"fingerprint": "f" * 64, "port": 1, "web_port": 2, "format": TABLE_FORMAT}


async def claim(table, honest, audience=("Fay", "Gus")):
    """Ana has discarded her pork. Returns the players, and then the audience."""
    ana, bo = await table.game("Ana", "Bo")
    watchers = [await table.join(name, watch=True, can_host=OFFER) for name in audience]
    await trio.sleep(1.1)
    await ana.move("discard_protein", card="pork", claim="pork" if honest else "shrimp")
    await trio.sleep(0.2)
    return ana, bo, *watchers


def rows(client):
    return [(row["name"], row["right"], row["wrong"]) for row in client.room.get("audience", ())]


async def test_a_guess_is_told_to_nobody_else_and_is_final(rig, autojump_clock):
    table = rig(**TABLE)
    ana, bo, fay, gus = await claim(table, honest=False)
    heard, saved = [len(each.heard) for each in (ana, bo, gus)], table.table.whole()
    await fay.move("guess", lie=True)
    await trio.sleep(2)
    assert [len(each.heard) for each in (ana, bo, gus)] == heard
    table.table.post()
    assert table.table.whole() == saved
    fay = await table.back(fay)
    rev = fay.view["rev"]
    assert fay.room["guess"] == {"rev": rev, "lie": True}
    assert await fay.refusal("guess", rev=rev, lie=False) == ("stale", "answered")


async def test_a_seat_a_screen_and_a_stale_guess_are_refused(rig, autojump_clock):
    table = rig(**TABLE)
    ana, bo, fay, _ = await claim(table, honest=False)
    screen, rev = await table.join("", screen=True), ana.view["rev"]
    assert (await bo.refusal("guess", rev=rev, lie=True))[1] == "not_audience"
    assert (await screen.refusal("guess", rev=rev, lie=True))[1] == "screen"
    assert (await fay.refusal("guess", rev=rev - 1, lie=True))[1] == "stale"
    await bo.move("challenge")
    await trio.sleep(2)
    assert (await fay.refusal("guess", rev=rev, lie=True))[1] == "stale"
    assert (await fay.refusal("guess", rev=fay.view["rev"], lie=True))[1] == "no_window"
    assert (rows(ana), screen.events("guessed")) == ([], [])


@pytest.mark.parametrize("honest", [False, True])
async def test_a_taste_scores_the_guesses_at_once(rig, autojump_clock, honest):
    table = rig(**TABLE)
    ana, bo, fay, gus, hal = await claim(table, honest, ("Fay", "Gus", "Hal"))
    screen = await table.join("", screen=True)
    for guesser, lie in ((fay, honest), (gus, not honest), (hal, not honest)):
        await guesser.move("guess", lie=lie)
    await bo.move("challenge")
    await trio.sleep(0.01)
    assert rows(ana) == [("Gus", 1, 0), ("Hal", 1, 0), ("Fay", 0, 1)]
    await trio.sleep(0.2)
    told = {"type": "guessed", "right": 2, "wrong": 1, "honest": honest}
    assert screen.events("guessed") == [told]
    assert "guessed" not in {e["type"] for e in (await table.back(bo)).all("update")[0]["log"]}

    await gus.send("leave")
    inherited = Rig(table.nursery, saved=Saved(convert(fay.room["bequest"], Setup)))
    for later in (table.resumed(), inherited):
        assert rows(await later.back(ana)) == rows(ana)


@pytest.mark.parametrize("reveal", [True, False])
async def test_an_untasted_claim_is_scored_at_the_end_if_revealed(rig, autojump_clock, reveal):
    table = rig(**TABLE, reveal=reveal)
    ana, bo, fay, gus = await claim(table, honest=False)
    await fay.move("guess", lie=True)
    await gus.move("guess", lie=False)
    await bo.move("pass")
    await trio.sleep(2)
    assert (rows(ana), ana.events("guessed")) == ([], [])
    assert not any("unscored" in person for person in fay.room["bequest"]["people"])
    table = table.resumed()
    ana, bo = await table.back(ana), await table.back(bo)
    await win(ana)
    assert rows(ana) == ([("Fay", 1, 0), ("Gus", 0, 1)] if reveal else [])
    noses = [award for award in ana.room["evening"]["awards"] if award["kind"] == "nose"]
    assert noses == ([{"kind": "nose", "names": ["Fay"], "number": 1}] if reveal else [])


@pytest.mark.parametrize("seed", range(3))
async def test_each_row_matches_a_separate_count_over_games_and_resumes(rig, autojump_clock, seed):
    table, rng, count = rig(target=50), Random(seed), Counter()
    players = await table.game("Ana", "Bo")
    audience = [await table.join(name, watch=True) for name in ("Fay", "Gus", "Hal")]
    for game in range(3):
        if game:
            await players[0].send("start")
        while (view := players[0].view)["phase"] != "over":
            chef, taster = players[view["active"]], players[1 - view["active"]]
            card = max(chef.view["hand"], key=lambda card: card in ("pork", "shrimp"))
            claimed = rng.choice(["pork", "shrimp"])
            await chef.move("discard_protein", card=card, claim=claimed)
            await trio.sleep(0.5)
            if chef.view["phase"] == "taste":
                for guesser in rng.sample(audience, 2):
                    await guesser.move("guess", lie=(lie := rng.random() < 0.5))
                    count[guesser.room["you"], lie == (card != claimed)] += 1
                await taster.move("challenge" if rng.random() < 0.3 else "pass")
                await trio.sleep(0.5)
            if found := dishes([Card(card) for card in chef.view["hand"]]):
                await chef.move("cook", cards=list(found[0]))
                if chef.view["phase"] == "put_back":
                    await chef.move("put_back", cards=chef.view["hand"][3:])
            else:
                await end_turn(chef)
            if rng.random() < 0.2:
                table = table.resumed()
                players = [await table.back(each) for each in players]
                audience = [await table.back(each) for each in audience]
                await trio.sleep(5)
        expected = [(name, count[name, True], count[name, False]) for name in ("Fay", "Gus", "Hal")]
        assert sorted(rows(players[0])) == [row for row in expected if any(row[1:])]
    assert count.total() > 20


@pytest.mark.parametrize("closed", [False, True])
async def test_the_guesses_of_an_abandoned_game_never_count(rig, autojump_clock, closed):
    table = rig(**TABLE)
    ana, bo, fay, _ = await claim(table, honest=False)
    await fay.move("guess", lie=True)
    if closed:
        await bo.move("pass")
    await ana.send("abandon")
    table.table.state.referee.dealer = stacked(TABLE["cards"])
    await ana.send("configure", first="Ana")
    await ana.send("start")
    await ana.move("discard_protein", card="pork", claim="shrimp")
    await bo.move("challenge")
    await win(ana)
    assert (ana.view["phase"], rows(ana)) == ("over", [])


async def test_a_crowds_rows_follow_the_verdict(rig, autojump_clock):
    ana, bo, *crowd = await claim(rig(**TABLE), False, [f"G{n}" for n in range(CROWD)])
    for guesser in crowd:
        await guesser.move("guess", lie=True)
    await bo.move("challenge")
    assert (ana.events("guessed")[0]["right"], rows(ana)) == (CROWD, [])
    await trio.sleep(1.1)
    assert rows(ana) == [(f"G{n}", 1, 0) for n in range(CROWD)]


async def test_closing_the_table_saves_a_crowds_last_guesses(rig, autojump_clock):
    table = rig(**TABLE)
    ana, bo, fay, *_ = await claim(table, False, [f"G{n}" for n in range(CROWD)])
    await fay.move("guess", lie=True)
    await bo.move("challenge")
    table.table.close(table.table.setup.key)
    assert rows(await table.resumed().back(ana)) == [("G0", 1, 0)]


@pytest.mark.parametrize("is_open", [False, True])
async def test_a_guess_goes_with_someone_who_is_recognised(rig, autojump_clock, is_open):
    table = rig(**TABLE)
    ana, bo, fay, _ = await claim(table, honest=False)
    await fay.hang_up()
    again = await table.join("Fay", watch=True)
    await again.move("guess", lie=True)
    if not is_open:
        await bo.move("pass")
    await again.send("ask_seat", name="Fay")
    await ana.send("answer_seat", name="Fay 2", approve=True)
    if is_open:
        assert (await again.refusal("guess", rev=bo.view["rev"], lie=False))[1] == "answered"
        await bo.move("pass")
    await win(ana)
    assert rows(ana) == [("Fay", 1, 0)]


def standings(**guesses):
    people = People(new_table(Settings()).setup)
    for name, counts in guesses.items():
        people.add(Person(name, name, guesses=counts))
    ranked, awards = Audience(people, None, float).standings()
    return [row.name for row in ranked], [award.names for award in awards]


async def test_always_giving_one_answer_does_not_win():
    """Of twenty claims, four were lies."""
    trusting, wary = Guesses(trusted=16, fooled=4), Guesses(smelled=4, false_alarms=16)
    keen = Guesses(smelled=3, fooled=1, trusted=11, false_alarms=5)
    assert keen.right < trusting.right
    assert standings(Tim=trusting, Wes=wary, Kay=keen) == (["Kay", "Wes", "Tim"], [("Kay",)])
    assert standings(Tim=trusting) == (["Tim"], [])
