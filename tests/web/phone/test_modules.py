"""The page's modules that need no screen."""

import json
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from stirfry.client.present.whole import present
from stirfry.client.web.changes import Vocabulary, changes
from stirfry.client.web.redraws import Redraw, Shortened
from stirfry.protocol import events, messages
from stirfry.protocol.cards import Card
from stirfry.protocol.framing import encode
from stirfry.protocol.view import Room, Settings
from stirfry.server.engine.observe import plain_view
from tests.client.situations import situations
from tests.web.scenes import NAMES

GUARD_CASES = json.loads((Path(__file__).parents[2] / "data/guard_cases.json").read_bytes())


def without_defaults(value):
    """A field that has gone back to its default is sent, and one that never left it is not."""
    if isinstance(value, dict):
        return {key: rest for key, item in value.items() if (rest := without_defaults(item))}
    return list(map(without_defaults, value)) if isinstance(value, list) else value or None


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
            const parse = text => JSON.parse(text, (_, value) => value ?? undefined);
            return JSON.stringify(await ({function})(exports, ...parse(args)));
        }}"""
        return json.loads(page.evaluate(script, [modules.split(), json.dumps(plain(args))]))

    return call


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


def test_frames_survive_both_ways(on_page):
    view = replace(plain_view(NAMES), rev=2**40 + 5, hand=(Card.SOY,) * 17, turn_ms=70_000)
    update = messages.Update(view, (events.Said("十八", "🌶️" * 100),), Room(Settings()))
    run = """({ decode, encode }, bytes) => {
        const found = decode(Uint8Array.from(bytes));
        return [found, [...encode({ ...found[0], odd: [-3, 0.5] })]];
    }"""
    decoded, frame = on_page("wire", run, list(encode(update) * 2))
    assert decoded == [plain(update)] * 2
    assert msgspec.msgpack.decode(bytes(frame[4:])) == plain(update) | {"odd": [-3, 0.5]}


@pytest.mark.parametrize("most_words", [60, 3000])
def test_the_page_puts_together_the_scene_that_was_sent(on_page, monkeypatch, most_words):
    monkeypatch.setattr("stirfry.client.web.changes.MOST_WORDS", most_words)
    scenes = [present(now, "en") for now in situations(seed=3, seat=0)]
    vocabulary, sent = Vocabulary(), b""
    for old, new in pairwise([None, *scenes]):
        words, body = vocabulary.shorten(msgspec.to_builtins(Redraw(changes(old, new))))
        sent += encode(Shortened(body, words, first=old is None))
    run = """({ changed, decode, spellOut }, sent) => {
        let scene;
        const redraws = decode(Uint8Array.from(sent)).map(spellOut);
        return redraws.map(({ changes }) => (scene = changed(scene, changes)));
    }"""
    found = on_page("changes wire", run, list(sent))
    assert len(scenes) > 30
    assert list(map(without_defaults, found)) == list(map(without_defaults, plain(scenes)))
