"""Proofs of the hands, which let an heir check a hand that it has never seen.

A proof is an HMAC of one seat's hand. Its key is made from the player's token, so an heir can check
it only once that player comes back with both. Keys are never saved or sent.
"""

import hmac
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from stirfry.protocol.cards import Cards, in_order
from stirfry.protocol.messages import Update
from stirfry.protocol.succession import Heir
from stirfry.server.engine import Game
from stirfry.server.engine.succession import bring_back, refuse_hand
from stirfry.server.table.people import Person
from stirfry.server.table.saved import same_secret
from stirfry.server.table.seats import Seats


class Prover:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._keys: WeakKeyDictionary[Person, bytes] = WeakKeyDictionary()
        self._heirs_seats: set[int | None] = set()  # With None if an heir has no seat.

    def learn(self, heirs: Iterable[Heir]) -> None:
        """Call it whenever people or seats change. A key outlasts its player's connection."""
        numbers = {seat.name: number for number, seat in enumerate(self._seats)}
        self._heirs_seats = {numbers.get(heir.name) for heir in heirs}
        for seat in self._seats:
            if (person := seat.person) and person.guest and person.guest.token:
                self._keys[person] = _key(person.guest.token)

    def add_proofs(self, updates: list[Update], game: Game) -> list[Update]:
        """Watchers share one update, so all of them get the proofs if one of them is an heir."""
        if not (self._heirs_seats and updates[0].view.playing):
            return updates
        proofs = self._proofs(game, updates[0].view.rev)
        return [
            replace(update, proofs=proofs) if update.view.seat in self._heirs_seats else update
            for update in updates
        ]

    def _proofs(self, game: Game, rev: int) -> tuple[str, ...]:
        """One for each seat, or "" if nobody could bring its hand back.

        Each `rev` has new proofs, so that nobody can tell whether a hand is one from before.
        """
        found = []
        for number, seat in enumerate(self._seats):
            if game.undealt and game.undealt.hands[number]:
                found.append(game.undealt.proof(number))  # Still that of the host before.
            elif seat.person and (key := self._keys.get(seat.person)):
                claimed = game.discard if number == game.active else ()  # It will be taken back.
                found.append(_proof(key, f"{rev:x}", game.hands[number] + claimed))
            else:
                found.append("")
        return tuple(found)


def with_proven_hand(game: Game, seat: int, token: str, hand: Cards) -> Game:
    """Give a seat the hand that it brings, if that is the one which the old host last gave it."""
    proof = game.undealt.proof(seat) if game.undealt else ""
    if not proof:
        return game
    if same_secret(_proof(_key(token), proof.partition(".")[0], hand), proof):
        return bring_back(game, seat, hand)
    return refuse_hand(game, seat)


def _key(token: str) -> bytes:
    """It cannot be worked out from the token's hash, which heirs hold."""
    return hmac.digest(token.encode(errors="replace"), b"stirfry hand", "sha256")


def _proof(key: bytes, rev: str, hand: Cards) -> str:
    text = " ".join((rev, *in_order(hand)))
    return f"{rev}.{hmac.digest(key, text.encode(errors='replace'), 'sha256').hex()[:16]}"
