"""What each seat may see of a game. No other module turns a game's state into a view."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from stirfry.protocol.events import Events, Secret
from stirfry.protocol.messages import Update
from stirfry.protocol.view import Phase, Player, View, Window
from stirfry.server.engine.play import tasters
from stirfry.server.engine.state import Game


def plain_view(names: Sequence[str]) -> View:
    """A table of these players, with no game on it yet."""
    players = tuple(Player(name, 0, 0, 0, True) for name in names)
    return View(0, Phase.LOBBY, (), players, 0, (), False, 1, (), ())


def observe(game: Game, events: Events, table: View, seats: Iterable[int | None]) -> list[Update]:
    """An update for each of `seats`, where None is a watcher.

    `table` holds what the rules do not know: `rev`, names, the owner, the window's clock.
    A seat gets its own hand and the cards of its own secret events, and no others.
    """
    public = _public_view(game, table)
    hidden = tuple(replace(e, cards=None) if isinstance(e, Secret) else e for e in events)
    holders = {event.seat for event in events if isinstance(event, Secret)}
    updates = []
    for seat in seats:
        hand = game.hands[seat] if seat is not None and seat < len(game.hands) else ()
        seen = hidden
        if seat in holders:
            seen = tuple(
                event if isinstance(event, Secret) and event.seat == seat else blank
                for event, blank in zip(events, hidden, strict=True)
            )
        updates.append(Update(replace(public, seat=seat, hand=hand), seen))
    return updates


def _public_view(game: Game, table: View) -> View:
    over = game.phase is Phase.OVER
    dealt_in = tuple(
        replace(player, score=score, cards=cards, bonus=bonus)
        for player, score, cards, bonus in zip(
            table.players, game.scores, game.hand_sizes, game.bonuses, strict=False
        )
    )
    turns_left = None
    if game.closer is not None and not over:
        turns_left = (game.closer - game.active) % len(dealt_in) or len(dealt_in) - 1
    return replace(
        table,
        phase=game.phase,
        players=dealt_in + table.players[len(dealt_in) :],  # Newcomers sit down after a game.
        active=None if over else game.active,
        deck=game.deck_size,
        used=game.used,
        caught=game.caught,
        window=game.claim and (table.window or Window(game.claim, 0, tasters(game))),
        target=game.target,
        variants=game.variants,
        turns_left=turns_left,
        winners=game.winners,
    )
