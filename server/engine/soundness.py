"""Whether a game that was read from a file could have come about by the rules."""

from stirfry.protocol.cards import DECK, Claim, in_order
from stirfry.protocol.rules import MAX_TARGET, MIN_PLAYERS, MIN_TARGET, Variant
from stirfry.protocol.view import Phase
from stirfry.server.engine.state import Game


def game_is_sound(game: Game, seats: int) -> bool:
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
        and _undealt_is_sound(game)
        and (game.phase is not Phase.PUT_BACK or game.hand_sizes[game.active] > 3)
        and (game.claim is not None) == (game.phase is Phase.TASTE)
        and len(game.discard) == {None: 0, Claim.PAIR: 2}.get(game.claim, 1)
        and in_order(sum(game.hands, game.deck + game.out + game.discard)) == DECK
    )


def _undealt_is_sound(game: Game) -> bool:
    undealt = game.undealt
    return undealt is None or (
        game.phase in (Phase.ACT, Phase.PUT_BACK)
        and len(undealt.hands) == len(game.hands)
        and min(game.deck_size, undealt.face_down, *undealt.hands) >= 0
        and not any(hand and owed for hand, owed in zip(game.hands, undealt.hands, strict=True))
    )
