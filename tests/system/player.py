"""A careless but legal player, for every test that needs a game to be played."""

import random
from contextlib import asynccontextmanager

import anyio

from stirfry.client.model.table import TableModel
from stirfry.client.net.connection import Connection
from stirfry.protocol.cards import PROTEINS
from stirfry.protocol.messages import (
    Challenge,
    Cook,
    DiscardPair,
    DiscardProtein,
    EndTurn,
    Leave,
    Pass,
    PutBack,
    Start,
)
from stirfry.protocol.permissions import in_charge
from stirfry.protocol.rules import HAND
from stirfry.protocol.view import Phase


class Client(TableModel):
    """A link, and what the terminal would know from it."""

    def __init__(self, link):
        super().__init__()
        self.link, self.send = link, link.send
        self.listeners = []  # Called after each notice is taken in.

    @property
    def owns(self):
        return in_charge(self.view, self.room)

    async def run(self):
        await self.link.run(self.hear)

    def hear(self, notice):
        super().hear(notice)
        for listener in tuple(self.listeners):
            listener(notice)


@asynccontextmanager
async def seated(address, name, ticket=None, **options):
    """A guest at a real host, who leaves at the end of the block if they are still there."""
    link = Connection(address, name, **options)
    if ticket:
        link.host_with(ticket)
    client = Client(link)
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(client.run)
        await until(lambda: client.online)
        yield link, client
        link.send(Leave())


def choose(view, rng):
    """This seat's move, or None if it has none to make."""
    if not view.playing or view.pause or view.seat is None:
        return None
    rev, hand = view.rev, view.hand
    if view.window:
        if view.seat not in view.window.waiting:
            return None
        return Challenge(rev) if rng.random() < 0.2 else Pass(rev)
    if view.active != view.seat:
        return None
    if view.phase is Phase.PUT_BACK:
        return PutBack(rev, tuple(rng.sample(hand, len(hand) - HAND)))
    dish = view.best_dish()
    if not view.caught and (not dish or rng.random() < 0.4):
        if hand and "protein" not in view.used:
            card = hand[-1]
            return DiscardProtein(rev, card, card if card in PROTEINS else rng.choice(PROTEINS))
        if len(hand) >= 2 and "pair" not in view.used:
            return DiscardPair(rev, tuple(rng.sample(hand, 2)))
    return Cook(rev, dish) if dish else EndTurn(rev)


async def play(client, pause, rematch=False):
    """Play this seat until cancelled. With `rematch`, an owner deals again and again."""
    rng, news = random.Random(0), anyio.Event()
    client.listeners.append(lambda notice: news.set())
    while True:
        await news.wait()
        await anyio.sleep(pause)
        news, view = anyio.Event(), client.view
        all_here = all(player.connected for player in view.players)
        if move := choose(view, rng):
            client.send(move)
        elif view.phase is Phase.OVER and view.owner == view.seat and all_here and rematch:
            client.send(Start())


async def until(condition, seconds=60):
    with anyio.fail_after(seconds):
        while not condition():
            await anyio.sleep(0.005)
