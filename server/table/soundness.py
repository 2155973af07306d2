"""Whether a table that was read from a file could have come from a real game."""

from stirfry.protocol.cards import DECK, Claim, in_order
from stirfry.protocol.decode import check_events
from stirfry.protocol.messages import Configure
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.rules import MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS, MIN_TARGET, Variant
from stirfry.protocol.view import Phase
from stirfry.server.engine import Game
from stirfry.server.table.configure import configured
from stirfry.server.table.saved import Saved, Setup


def is_sound(saved: Saved) -> bool:
    """Checksums catch damage; this catches a hand-made file, which must not crash the host."""
    setup, game = saved.setup, saved.game
    try:
        configured(setup.settings, Configure())
        check_events(len(game.hands) if game else 0, saved.history)
    except Refusal:
        return False
    return (
        0 <= saved.rev < 2**52
        and _setup_is_sound(setup)
        and (game is None or _game_is_sound(game, len(setup.seats)))
    )


def _setup_is_sound(setup: Setup) -> bool:
    seats, venue = setup.seats, setup.venue
    marked = (setup.keeper, setup.picked, setup.last_first)
    texts = (setup.id, setup.game_id, *(seat.name + (seat.token or "") for seat in seats))
    return (
        len(seats) <= MAX_PLAYERS
        and all(seat is None or 0 <= seat < len(seats) for seat in marked)
        and all(bool(seat.token) != bool(seat.level) and 0 <= seat.wins < 2**30 for seat in seats)
        and all(len(text) <= 128 for text in texts)
        and all(0 <= (port or 0) < 2**16 for port in (venue.port, venue.web_port))
        and 0 <= (venue.bot_delay or 0) <= 3600
        and (setup.start_with is None or (setup.start_with >= MIN_PLAYERS and not setup.game_id))
    )


def _game_is_sound(game: Game, seats: int) -> bool:
    players, over = len(game.hands), game.phase is Phase.OVER
    return (
        MIN_PLAYERS <= players == len(game.scores) == len(game.bonuses)
        and (players <= seats if over else players == seats)
        and all(0 <= seat < players for seat in (game.active, game.closer or 0, *game.winners))
        and len(set(game.winners)) == len(game.winners)
        and all(0 <= score <= 2 * MAX_TARGET for score in game.scores)
        and all(0 <= bonus < players for bonus in game.bonuses)
        and MIN_TARGET <= game.target <= MAX_TARGET
        and len(game.variants) <= len(Variant)
        and len(game.used) <= 2
        and game.phase is not Phase.LOBBY
        and (game.phase is not Phase.PUT_BACK or len(game.hands[game.active]) > 3)
        and (game.claim is not None) == (game.phase is Phase.TASTE)
        and len(game.discard) == (0 if game.claim is None else 1 + (game.claim is Claim.PAIR))
        and in_order(sum(game.hands, game.deck + game.out + game.discard)) == DECK
    )
