"""Some logic exists in both Python and JavaScript. These tests give each the same cases."""

import json
import random
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from stirfry.client.model.stage import Reveal, Stage, Win
from stirfry.client.text import i18n
from stirfry.client.text.game import sentence, talk_line
from stirfry.client.text.hints import HINTS, advice_line
from stirfry.protocol import events, messages, talk
from stirfry.protocol.cards import DECK, Card, Claim, in_order
from stirfry.protocol.framing import encode
from stirfry.protocol.hints import Advice
from stirfry.protocol.rules import best_dish, scored
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import Room, Settings
from stirfry.server.bots.plain import Easy
from stirfry.server.engine.observe import plain_view
from stirfry.server.simulate import simulate
from tests.web.scenes import NAMES, cards

GUARD_CASES = json.loads((Path(__file__).parents[2] / "data/guard_cases.json").read_bytes())


def plain(value):
    return json.loads(msgspec.json.encode(value))


@pytest.fixture
def on_page(phone):
    """Calls a JavaScript function with the exports of some modules, and some arguments."""
    page = phone.page

    def call(modules, function, *args):
        script = f"""async ([modules, args]) => {{
            const loaded = await Promise.all(modules.map(name => import(`/${{name}}.js`)));
            const exports = Object.assign({{}}, ...loaded);
            await exports.speak?.("{i18n.language()}");
            const parse = text => JSON.parse(text, (_, value) => value ?? undefined);
            return JSON.stringify(await ({function})(exports, ...parse(args)));
        }}"""
        return json.loads(page.evaluate(script, [modules.split(), json.dumps(plain(args))]))

    return call


@pytest.fixture(scope="module")
def games():
    """What one seat heard in each of some real games, update by update."""
    heard = []

    class Listener(Easy):
        def see(self, view, happened):
            super().see(view, happened)
            if any(isinstance(event, events.Started) for event in happened):
                heard.append([])
            heard[-1].append(happened)

    for players, variants in ((2, ()), (3, ("close-the-kitchen",)), (5, ("bullseye",))):
        list(simulate([Listener, *[Easy] * (players - 1)], 2, seed=1, variants=variants))
    return heard


def test_the_guard_passes_the_shared_cases(on_page):
    run = """({ Guard }, cases) => Object.entries(cases).flatMap(([name, steps]) => {
        const guard = new Guard(), answers = ["counts", "late"];
        return steps.filter(({ at, show, hide, forget, hold, every, press, lock }) => {
            if (show !== undefined) guard.show(show, at);
            if (hide) guard.hide(at);
            if (forget) guard.forget();
            for (let ms = at; ms <= hold; ms += every) {
                if (answers.includes(guard.press(ms))) return true;
            }
            if (!press) return false;
            const verdict = guard.press(at);
            guard.answered ||= answers.includes(verdict);
            return verdict !== press || Math.max(0, guard.lockedUntil - at) !== lock;
        }).map(step => [name, step]);
    })"""
    assert len(GUARD_CASES["cases"]) > 10
    assert on_page("guard", run, GUARD_CASES["cases"]) == []


def test_the_same_scenes_linger_as_long(on_page, games):
    rng, stage, now = random.Random(18), Stage(), 0
    steps, expected = [], []
    for happened in (update for game in games for update in game):
        for told in (happened, [events.Late(1, 0, 40)] if rng.random() < 0.2 else []):
            now += rng.choice([0, 0.5, 1, 3])
            stage.tick(now)
            stage.hear(told, now)
            steps.append((now * 1000, told))
            match stage.scene:
                case Reveal(tasted, results, late):
                    scene = [tasted, *results, *late]
                case Win(winners, dish):
                    scene = [events.Won(winners), dish]
                case dish:
                    scene = [dish]
            expected.append([[event for event in scene if event], max(0, stage.held_until * 1000)])
    run = """({ Linger }, steps) => {
        const linger = new Linger();
        return steps.map(([now, told]) => {
            linger.tick(now);
            linger.hear(told, now);
            const { event, results, late, dish } = linger.scene ?? {};
            const scene = [event, results, late, dish].flat().filter(Boolean);
            return [scene, Math.max(0, linger.heldUntil)];
        });
    }"""
    assert {type(scene[0]) for scene, _ in expected if scene} == {
        events.Tasted,
        events.Cooked,
        events.Won,
    }
    assert on_page("linger", run, steps) == plain(expected)


def test_the_page_finds_the_best_dish_that_the_rules_do(on_page):
    rng = random.Random(18)
    views, expected = [], []
    for _ in range(300):
        hand, score = in_order(rng.sample(DECK, rng.randint(3, 12))), rng.randint(20, 46)
        variants = rng.choice([[], ["bullseye"]])
        mine = {"seat": 0, "players": [{"score": score}], "hand": hand}
        views.append(mine | {"target": 50, "variants": variants})
        dish = best_dish(hand, score, 50, variants) or ()
        expected.append([len(dish), scored(dish_points(dish), score, 50, variants)])
    run = """({ bestDish, gain }, views) =>
        views.map(view => [bestDish(view).length, gain(bestDish(view), view)])"""
    assert on_page("facts", run, views) == expected


def every_kind_of_event():
    some, dish = cards("soy pork"), cards("noodles soy pork")
    told = [
        *(events.Turn(0, bonus) for bonus in (0, 2)),
        *(events.Tasted(0, 1, Claim.PAIR, some, honest) for honest in (True, False)),
        *(events.Cooked(0, dish, points, 9) for points in (0, 7)),
        *(events.Ended(0, forced) for forced in (True, False)),
        *(events.Won((0,)), events.Won((0, 1)), events.Started(0), events.LastRound(0)),
        *(events.Untasted(0, Claim.PORK), events.Fined(0, 5), events.Late(0, 1, 3)),
        *(events.TimedOut(0), events.Abandoned(), events.Presence("{name}", "away")),
        *(events.Said("Bo", "{text} $&"), events.Said("Bo", "", "liar")),
        *(events.Said("Basil", text, line) for line, text in talk.LINES.items()),
        *(events.Renamed("Al", "Bo"), events.TookSeat("Al", "Bo"), events.StoodUp("Al")),
        *(events.Nudged("Al", NAMES[:2]), events.Nudged("Al", ("Bo",))),
        *(events.MatchWon(NAMES[:count]) for count in (1, 2)),
    ]
    told += [events.Moved("Al"), events.TakenBack(0, Claim.PAIR), events.Reshuffled(2)]
    told += [events.Moved("Al", "Bo"), events.Cooked(0, dish, 7, 9, stand_in=True)]
    told += [events.Tasted(0, 1, Claim.PAIR, some, False, stand_in=True)]
    for seen in (some, None):
        told += [events.Redealt(0, 2, misfit, seen) for misfit in (True, False)]
        told += [events.Drew(0, "turn", *counts, seen) for counts in ((2, 0), (2, 1))]
        told += [events.Discarded(0, Claim.PAIR, seen), events.Returned(0, 2, seen)]
        told += [events.Forfeited(0, 2, seen)]
    return [*told, events.Drew(0, "turn", 0, 1, ()), events.Drew(0, "turn", 0, 1)]


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_events_and_hints_are_worded_alike(on_page, language):
    i18n.set_language(language)
    told = every_kind_of_event()
    assert set(map(type, told)) == set(get_args(events.Event))
    run = """({ sentence }, told, names) =>
        [0, 1, undefined].flatMap(you => told.map(event => sentence(event, names, you)))"""
    expected = [sentence(event, NAMES, you) for you in (0, 1, None) for event in told]
    assert on_page("words", run, told, NAMES) == expected

    news = [event for event in told if isinstance(event, events.Talk)]
    run = "({ talkLine }, news) => news.map(event => talkLine(event, 'Mei'))"
    assert on_page("words", run, news) == [talk_line(event, "Mei") for event in news]

    figures = cards("soy pork"), Claim.PAIR, 37, 12.0, 4, 1, 2
    advice = [Advice(kind, *figures) for kind in HINTS] + [Advice("record"), Advice("next_turn")]
    run = "({ adviceLine }, advice) => advice.map(adviceLine)"
    assert on_page("words", run, advice) == list(map(advice_line, advice))


def test_frames_survive_both_ways_split_at_every_byte(on_page):
    view = replace(plain_view(NAMES), rev=2**40 + 5, hand=(Card.SOY,) * 17, turn_ms=70_000)
    update = messages.Update(view, (events.Said("十八", "🌶️" * 100),), Room(Settings()))
    run = """({ decoder, encode }, bytes) => {
        const feed = decoder();
        const found = bytes.flatMap(byte => [...feed(Uint8Array.of(byte).buffer)]);
        return [found, [...encode({ ...found[0], odd: [-3, 0.5] })]];
    }"""
    decoded, frame = on_page("wire", run, list(encode(update) * 2))
    assert decoded == [plain(update)] * 2
    assert msgspec.msgpack.decode(bytes(frame[4:])) == plain(update) | {"odd": [-3, 0.5]}
