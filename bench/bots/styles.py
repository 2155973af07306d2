"""Opponents of a fixed style. All but `Skilled` handle their cards as `Plain` does."""

from functools import partial

from stirfry.protocol import odds
from stirfry.protocol.cards import DECK, PROTEINS, Card, Claim, without
from stirfry.protocol.events import Started, Tasted, Turn
from stirfry.protocol.messages import DiscardPair, DiscardProtein
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.plain import Plain, disproves


def never(bot, view):
    return False


def always(bot, view):
    return True


def counting(bot, view):
    return disproves(view.hand, view.window.claim)


def light(bot, view):
    return len(view.hand) <= 1 or counting(bot, view)


def sometimes(rate):
    return lambda bot, view: counting(bot, view) or bot.rng.random() < rate


class Style(Plain):
    """With no true discard at hand, lies at the rate `lies`. Tastes when `tastes` says so."""

    def __init__(self, rng, lies, tastes, claims=(Card.SHRIMP,)):
        super().__init__(rng)
        self.lies, self.tastes, self.claims = lies, tastes, claims

    def lie(self, view, spare):
        if "protein" not in view.used and spare and self.rng.random() < self.lies:
            return DiscardProtein(view.rev, spare[0], self.rng.choice(self.claims))
        if "pair" not in view.used and len(spare) >= 2 and self.rng.random() < self.lies:
            return DiscardPair(view.rev, spare[:2])
        return None

    def taste(self, view):
        return self.tastes(self, view)


class Fabulist(Style):
    """Never sets out to tell the truth."""

    def truth(self, view, spare):
        return None


class Switching(Style):
    """Takes up the next of its styles every so many games, or turns."""

    def __init__(self, rng, styles, every, of=Started):
        super().__init__(rng, *styles[0])
        self.styles, self.every, self.of, self.count = styles, every, of, 0

    def see(self, view, events):
        super().see(view, events)
        for event in events:
            if isinstance(event, self.of):
                self.lies, self.tastes = self.styles[self.count // self.every % len(self.styles)]
                self.count += 1


class Reactive(Style):
    """Stops lying for a while once caught, and tastes a rival whose last tasted claim was false."""

    def __init__(self, rng):
        super().__init__(rng, 0.6, Reactive.by_memory, PROTEINS)
        self.grudge = True

    def see(self, view, events):
        super().see(view, events)
        for event in events:
            if isinstance(event, Turn) and event.seat == view.seat:
                self.lies = min(self.lies + 0.1, 0.6)
            elif isinstance(event, Tasted) and event.chef != view.seat:
                self.grudge = not event.honest
            elif isinstance(event, Tasted):
                self.lies = 0.6 if event.honest else -0.2

    def by_memory(self, view):
        return counting(self, view) or self.rng.random() < (0.8 if self.grudge else 0.15)


class Voucher(Style):
    """Lies only with a protein that it holds, and then always."""

    def lie(self, view, spare):
        held = [card for card in view.hand if card in PROTEINS]
        if "protein" not in view.used and held and spare:
            return DiscardProtein(view.rev, spare[0], held[-1])
        return None


class Skilled(Hard):
    """A fixed style with `hard`'s own card play. At the rate `lies`, it lies if that pays."""

    def __init__(self, rng, lies, tastes):
        super().__init__(rng)
        self.lies, self.tastes, self.lying = lies, tastes, False

    def act(self, view):
        self.lying = self.rng.random() < self.lies
        return super().act(view)

    def taste_chance(self, view, seat, claim):
        return 0.2 if self.lying else 0.8

    def choose(self, view, options, without):
        return super().choose(view, [each for each in options if self.lying or each.true], without)

    def taste(self, view):
        return self.tastes(self, view)


def by_odds(bot, view):
    """Tastes what a random hand would seldom hold, as a reader of the hints might."""
    claim = view.window.claim
    size = view.players[view.active].cards + (2 if claim is Claim.PAIR else 1)
    return odds.chance_to_hold(claim, without(DECK, view.hand), size) < 0.3


def when_behind(bot, view):
    lead = view.players[view.active].score - view.players[view.seat].score
    return counting(bot, view) or lead > 5


def style(lies, tastes, **more):
    return partial(Style, lies=lies, tastes=tastes, **more)


def switching(styles, every, **more):
    return partial(Switching, styles=styles, every=every, **more)


HONEST, LIAR, CHALLENGER, CAREFUL = (0, never), (1, never), (0, always), (0.1, light)

PURE = {
    f"{lying}, {tasting}": style(lies, tastes)
    for lying, lies in (("never lies", 0), ("always lies", 1))
    for tasting, tastes in (
        ("never tastes", never),
        ("always tastes", always),
        ("counts", counting),
    )
}
PURE["lies even when it could tell the truth, counts"] = partial(Fabulist, lies=1, tastes=counting)
MIXED = {
    f"lies {lies:.0%}, {tasting}": style(lies, tastes, claims=PROTEINS)
    for lies in (0.1, 0.25, 0.5)
    for tasting, tastes in (
        ("tastes with 0-1 cards", light),
        ("tastes 25%", sometimes(0.25)),
        ("tastes 50%", sometimes(0.5)),
    )
}
SWITCHING = {
    "honest, then liar from game 11": switching([HONEST, LIAR], 10),
    "liar, then challenger from game 11": switching([LIAR, CHALLENGER], 10),
    "careful, then counting liar from game 11": switching([CAREFUL, (1, counting)], 10),
    "honest, liar, challenger, careful: 5 games each": switching(
        [HONEST, LIAR, CHALLENGER, CAREFUL], 5
    ),
    "liar and challenger, 2 games each": switching([LIAR, CHALLENGER], 2),
}
SKILLED = {
    f"lies {lies:.0%}, {tasting}": partial(Skilled, lies=lies, tastes=tastes)
    for lies, tasting, tastes in (
        (0, "counts", counting),
        (1, "counts", counting),
        (0.1, "tastes with 0-1 cards", light),
        (0.25, "tastes 25%", sometimes(0.25)),
        (0.5, "tastes 25%", sometimes(0.25)),
    )
}
OTHERS = {
    "vouched lies only, counts": partial(Voucher, lies=1, tastes=counting),
    "chicken lies 40%, tastes by the odds": style(0.4, by_odds, claims=(Card.CHICKEN,)),
    "lies 20%, tastes when behind": style(0.2, when_behind, claims=PROTEINS),
    "reacts to the last taste": Reactive,
    "three styles, 25 turns each": switching(
        [(0.7, light), (0, sometimes(0.6)), (0.3, counting)], 25, of=Turn
    ),
}
PLAIN = PURE | MIXED | SWITCHING | OTHERS
