"""A game that has lost its host: rebuilt from what everyone saw, and dealt again where it must be.

Until `deal_again`, every card that nobody has brought back lies in the deck, and `Game.undealt`
says how many are owed. So no seat can be shown a card that is not its own.
"""

from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from stirfry.protocol import events
from stirfry.protocol.cards import DECK, Cards, Claim, in_order, without
from stirfry.protocol.events import Events
from stirfry.protocol.view import Phase, View
from stirfry.server.engine.state import Dealer, Game, Step, Undealt, put


def rebuild(view: View, log: Events, proofs: tuple[str, ...]) -> Step:
    """The game in this view, with no hands and its open claim taken back. Raises ValueError."""
    if view.active is None:
        raise ValueError("no game")
    sizes = tuple(player.cards for player in view.players)
    phase, used, told = view.phase, view.used, Events()
    if view.window:
        claim = view.window.claim
        sizes = put(sizes, view.active, sizes[view.active] + (2 if claim is Claim.PAIR else 1))
        phase, used, told = Phase.ACT, used[:-1], (events.TakenBack(view.active, claim),)
    face_up = _tasted_since_clean_up(log)
    face_down = len(DECK) - view.deck - sum(sizes) - len(face_up)
    game = Game(
        target=view.target,
        variants=view.variants,
        phase=phase,
        active=view.active,
        hands=((),) * len(sizes),
        scores=tuple(player.score for player in view.players),
        bonuses=tuple(player.bonus for player in view.players),
        deck=without(DECK, face_up),
        out=face_up,
        used=tuple("pair" if kind == "pair" else "protein" for kind in used),
        caught=view.caught,
        closer=next((event.seat for event in log if isinstance(event, events.LastRound)), None),
        undealt=Undealt(sizes, face_down, proofs=proofs),
    )
    return game, told


def _tasted_since_clean_up(log: Events) -> Cards:
    cleans_up = events.Turn | events.Cooked | events.Ended
    lately = takewhile(lambda event: not isinstance(event, cleans_up), reversed(log))
    return sum((event.cards for event in lately if isinstance(event, events.Tasted)), ())


def bring_back(game: Game, seat: int, hand: Cards) -> Game:
    """Give a seat the hand that it brings, if its size is right and its cards are in the deck.

    A seat has only one try, because more would let it guess at cards that it was never shown.
    """
    undealt = game.undealt
    if undealt is None or not undealt.hands[seat] or seat in undealt.misfits:
        return game
    with suppress(ValueError):
        if len(hand) == undealt.hands[seat]:
            return replace(
                game,
                deck=without(game.deck, hand),
                hands=put(game.hands, seat, in_order(hand)),
                undealt=replace(undealt, hands=put(undealt.hands, seat, 0)),
            )
    return refuse_hand(game, seat)


def refuse_hand(game: Game, seat: int) -> Game:
    """Note that a seat brought a hand which is not its own, so that it is dealt again."""
    undealt = game.undealt
    if undealt is None or not undealt.hands[seat] or seat in undealt.misfits:
        return game
    return replace(game, undealt=replace(undealt, misfits=(*undealt.misfits, seat)))


def deal_again(game: Game, dealer: Dealer) -> Step:
    """Deal all that is still owed."""
    undealt, deck, hands = game.undealt or Undealt((), 0), game.deck, game.hands
    told: Events = ()
    for seat, count in enumerate(undealt.hands):
        if count:
            cards = in_order(dealer(deck, count))
            deck, hands = without(deck, cards), put(hands, seat, cards)
            told += (events.Redealt(seat, count, seat in undealt.misfits, cards),)
    face_down = tuple(dealer(deck, undealt.face_down))
    if face_down:
        told += (events.Reshuffled(len(face_down)),)
    deck, out = without(deck, face_down), game.out + face_down
    return replace(game, hands=hands, deck=deck, out=out, undealt=None), told
