"""One player's figures over their stored games. Only the moves that they made themselves count."""

from dataclasses import dataclass

from stirfry.protocol import events, history
from stirfry.protocol.messages import Record


@dataclass
class Career:
    games: int = 0  # Those that they finished.
    wins: int = 0
    best_dish: int = 0
    claims: int = 0
    # Claims whose cards were lost with a host. Only the caught lies among them are known, so
    # none of them counts in `lies`, `got_through` or `cards_won`.
    unknown_claims: int = 0
    lies: int = 0
    got_through: int = 0
    cards_won: int = 0
    cards_caught: int = 0
    tastes: int = 0
    right: int = 0
    cards_forfeited: int = 0
    points_fined: int = 0

    def add(self, record: Record) -> None:
        """Add a game of the record's reader."""
        self.games += record.seat is not None
        self.wins += record.seat in record.winners
        for bluff in history.bluffs(record):
            if bluff.by.is_reader:
                self.got_through += 1
                self.cards_won += bluff.drew
        for catch in history.catches(record):
            if catch.chef.is_reader:
                self.cards_caught += len(catch.cards)
        for event, author in zip(record.events, history.authors(record), strict=True):
            if author and author.is_reader:
                self._add_own(event)

    def _add_own(self, event: events.Event) -> None:
        match event:
            case events.Cooked():
                self.best_dish = max(self.best_dish, event.points)
            case events.Discarded():
                self.claims += 1
                self.unknown_claims += not event.cards
                self.lies += history.is_lie(event)
            case events.Tasted():
                self.tastes += 1
                self.right += not event.honest
            case events.Forfeited():
                self.cards_forfeited += event.count
            case events.Fined():
                self.points_fined += event.points
