"""`stirfry learn`, played as a newcomer would. Renew the pictures with --snapshot-update."""

import asyncio
import copy
import random
import re
from contextlib import asynccontextmanager

import pytest
from textual.events import Key

from stirfry.client.cli import host, main
from stirfry.client.cli.lesson_table import LessonTable
from stirfry.client.model.controls import Controls
from stirfry.client.model.offers import find
from stirfry.client.model.table import TableModel
from stirfry.client.model.tutor import CoachedPlay
from stirfry.client.present.lesson import STEPS, TURNED_BACK, step_of
from stirfry.client.store import records
from stirfry.client.store.settings import Preferences
from stirfry.client.text import i18n
from stirfry.client.text.cells import cells, wrap
from stirfry.client.ui.lesson_app import LessonApp
from stirfry.client.ui.screens import lesson
from stirfry.client.ui.screens.table import TableScreen
from stirfry.protocol import events
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import is_true, without
from tests.client.rig import User
from tests.client.table.rig import click_card, drawn

pytestmark = pytest.mark.anyio

KEYS = {"Ctrl+T": "ctrl+t", "Space": "space", "Enter": "enter", "Esc": "escape"}


class Learner(User):
    """Holds the screen's clock, and the bot until it is let go."""

    def __init__(self):
        self.time = 0.0
        self.bot = asyncio.Semaphore(0)
        link = LessonTable("Mei", lambda seconds: self.bot.acquire())
        self.app = LessonApp(link, Preferences(motion=False), lambda: self.time)

    @property
    def chosen(self):
        return list(self.app.return_value or ())

    @property
    def state(self):
        return self.app.screen.play

    def wait(self, seconds):
        self.time += seconds
        self.app.screen.redraw()

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(Key(key, key if len(key) == 1 else None))
        await drawn(self.app)

    async def on_page(self, page):
        await self.until(lambda: isinstance(self.app.screen, page) and "STIR" in self.text)

    async def play(self, act, until=None, at_each_step=lambda: None):
        """Call `act` for as long as a step waits for the learner."""
        await self.on_page(TableScreen)
        while (step := step_of(self.state.view)) not in (None, until):
            rev = self.state.view.rev
            await self.until(lambda rev=rev: not self.state.deciding or self.state.guard.rev == rev)
            self.wait(5)
            await self.see(wrap(self.state.coach[0], 76)[0])
            await drawn(self.app)
            at_each_step()
            if step.pause:
                self.bot.release()
            else:
                await act(self, step.move)
            await self.until(lambda rev=rev: self.state.view.rev > rev)

    async def tap(self, target):
        """Click an action's button, wherever its words are lowest."""
        self.wait(1.1)
        action = find(self.state, target)
        words = f"{action.key} {action.label}" if action else target
        await self.see(words)
        await drawn(self.app)
        y, row = max((y, row) for y, row in enumerate(self.text.splitlines()) if words in row)
        await self.pilot.click(offset=(cells(row.partition(words)[0]), y))
        await drawn(self.app)


@asynccontextmanager
async def learning(begin=True):
    learner = Learner()
    async with learner.app.run_test(size=(80, 24)) as learner.pilot:
        await learner.on_page(lesson.Welcome)
        if begin:
            await learner.press("enter")
            await learner.on_page(TableScreen)
        yield learner


def keys_named(state):
    """The keys that the coach's last line tells an English reader to press."""
    named = re.search(r"[Pp]ress (.+?)(?: twice| again)?,? or click", state.coach[1])[1]
    return [KEYS.get(key, key.lower()) for key in named.split(", ")]


def cards_for(move, hand):
    if isinstance(move, wire.PutBack):
        return without(hand, move.cards)
    return (move.card,) if isinstance(move, wire.DiscardProtein) else getattr(move, "cards", ())


def buttons_for(move):
    return {
        wire.Cook: ["cook"],
        wire.DiscardPair: ["discard"],
        wire.DiscardProtein: ["discard", f"claim-{getattr(move, 'claim', '')}"],
        wire.EndTurn: ["end"],
        wire.PutBack: [],
    }[type(move)]


async def as_told(learner, move):
    rev = learner.state.view.rev
    for _ in range(8):
        if learner.state.view.rev == rev:
            await learner.press(*keys_named(learner.state))


async def by_arrows(learner, move):
    state = learner.state
    if isinstance(move, wire.Challenge | wire.Pass):
        await learner.press("f2" if isinstance(move, wire.Challenge) else "ctrl+n")
        return
    for card in cards_for(move, state.view.hand):
        while state.cursor is not card:
            await learner.press("right")
        await learner.press("up")
    for button in buttons_for(move) or ["keep"]:
        while state.chosen != button:
            await learner.press("tab")
        await learner.press("enter")


async def by_mouse(learner, move):
    if isinstance(move, wire.Challenge | wire.Pass):
        await learner.tap("Ctrl+T TASTE" if isinstance(move, wire.Challenge) else "pass")
        return
    for card in cards_for(move, learner.state.view.hand):
        await click_card(learner, card)
    for target in (*buttons_for(move), "Enter Confirm"):
        await learner.tap(target)


async def test_the_keys_that_the_coach_names_win_a_game_with_every_lesson_in_it():
    async with learning() as learner:
        await learner.play(as_told)
        log, view = learner.state.table.log, learner.state.view
        learner.wait(3600)
        await learner.press(*keys_named(learner.state))
        await learner.on_page(lesson.Ending)
        await learner.press("b")
        await learner.ended()
    assert (view.winners, view.players[0].score) == ((0,), 50)
    mine = [event for event in log if getattr(event, "seat", None) == 0]
    assert [is_true(e.claim, e.cards) for e in mine if type(e) is events.Discarded] == [True, False]
    assert [e.honest for e in mine if type(e) is events.Tasted] == [True, False]
    assert {events.Forfeited, events.Returned, events.Ended} <= set(map(type, mine))
    assert learner.chosen[0] == "host" and learner.chosen[-2:] == ["--bot-level", "easy"]
    assert not records.paths()


@pytest.mark.slow
async def test_it_can_be_finished_without_letters_digits_or_space():
    async with learning() as learner:
        await learner.play(by_arrows)
        learner.wait(1)
        await learner.press("enter")
        await learner.on_page(lesson.Ending)
        await learner.press("down", "enter")
        await learner.ended()
    assert learner.chosen == ["join"]


@pytest.mark.slow
async def test_it_can_be_finished_with_the_mouse_alone():
    async with learning(begin=False) as learner:
        await learner.click("Deal the cards")
        await learner.play(by_mouse)
        await learner.tap("recap")
        await learner.click("Done for now")
        await learner.ended()
    assert learner.chosen == []


@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_pictures(language, snapshot):
    i18n.set_language(language)

    def look():
        why, press = learner.state.coach
        assert len(wrap(why, 76)) <= 2, "the seats would have to shrink"
        assert press in learner.text
        if (rev := learner.state.view.rev) in (1, 5, 16):
            assert learner.text == snapshot(name=f"move {rev}")

    async def at_once(learner, move):
        learner.app.send(step_of(learner.state.view).move_at(learner.state.view.rev))

    async with learning(begin=False) as learner:
        assert learner.text == snapshot(name="welcome")
        await learner.press("enter")
        await learner.play(at_once, at_each_step=look)
        await learner.tap("recap")
        await learner.on_page(lesson.Ending)
        assert learner.text == snapshot(name="ending")


async def test_another_move_is_turned_back_and_costs_nothing():
    async with learning() as learner:
        before = learner.state.view
        await learner.press("1", "1", "d", "enter")
        await learner.see("no harm done", "Pick Noodles, Onion, Pork")
        assert learner.state.view == before

        await learner.play(as_told, until=STEPS[6])
        await learner.until(lambda: learner.state.guard.rev == learner.state.view.rev)
        learner.wait(1)
        await learner.press("space")
        await learner.see("no harm done", "TASTE: it's a lie!")
        learner.wait(3600)
        await learner.see("TASTE: it's a lie!", " 4 s")
        await learner.press("ctrl+t")
        await learner.see("It really was Chicken.")


async def test_the_language_switches_in_mid_step_and_the_learner_may_leave():
    async with learning() as learner:
        await learner.press("f3")
        await learner.see("畫面下方")
        await learner.press("ctrl+q", "y", "enter")
        await learner.ended()
    assert learner.chosen == []


@pytest.mark.parametrize("seed", range(4))
async def test_the_coach_leads_out_of_whatever_was_pressed(seed):
    """Without Textual, so that thousands of keys take no time."""
    chance, time = random.Random(seed), [0.0]
    noise = [*"12345678bcdekvzpxlw ", "enter", "enter", "escape", "up", "right", "ctrl+t"]
    link, table = LessonTable("Mei", lambda seconds: asyncio.sleep(0)), TableModel()
    state = CoachedPlay(table, lambda: time[0])
    controls = Controls(state, link.send, lambda action: None)
    named = {
        "ctrl+t": lambda: controls.answer(taste=True),
        "space": lambda: controls.type(" "),
        "enter": controls.confirm,
        "escape": controls.back,
        "up": lambda: controls.point(0, 1),
        "right": lambda: controls.point(1, 0),
    }

    def hear(notice):
        assert not isinstance(notice, wire.Refused) or notice.code == TURNED_BACK
        table.hear(notice)
        state.hear(notice)

    async def press(key):
        if not state.window_open:
            state.guard.hide(state.now)
        controls.claim_shown(state.view.rev)
        time[0] += 2
        state.tick()
        named.get(key, lambda: controls.type(key))()
        while True:
            await asyncio.sleep(0)
            if not ((step := step_of(state.view)) and step.pause):
                break
        for language in reversed(i18n.LANGUAGES):
            i18n.set_language(language)
            assert cells(state.coach[1]) <= 76

    running = asyncio.create_task(link.run(hear))
    while not state.view.playing:
        await asyncio.sleep(0)
    while state.view.playing:
        for key in chance.choices(noise, k=20):
            await press(key)
        rev = state.view.rev
        for _ in range(16):
            if state.view.playing and state.view.rev == rev:
                await press(keys_named(state)[0])
        assert not state.view.playing or state.view.rev > rev, state.coach
    link.send(wire.Leave())
    await running
    assert state.scores == (50, 15)


def test_the_command_goes_on_to_what_the_learner_chose(monkeypatch):
    hosted = {}
    monkeypatch.setattr("stirfry.client.cli.common.has_terminal", lambda: True)
    monkeypatch.setattr(LessonApp, "launch", lambda app: ["host", "--bots", "2"])
    monkeypatch.setattr(host, "command", copy.copy(host.command))  # It caches its help once run.
    host.command.callback = lambda **options: hosted.update(options)
    assert main.run(["learn"]) == 0
    assert hosted["bots"] == 2


def test_without_a_terminal_it_says_so(capsys):
    assert main.run(["learn"]) == 1
    assert "needs a terminal" in capsys.readouterr().err
