"""Whom the lock lets in besides the table's people, and which tokens came from one browser.

A token is known here only by its hash.
"""

from collections.abc import Collection

from msgspec.structs import replace

from stirfry.server.table.people import REMEMBERED, People, Person
from stirfry.server.table.saved import Setup


class Passes:
    def __init__(self, setup: Setup, people: People) -> None:
        self._people = people
        self.left = [Person.of(saved) for saved in setup.left]  # They left, and were forgotten.
        self.screens = list(setup.screens)  # The one that came last is at the end.
        self._browsers = [frozenset(hashes) for hashes in setup.browsers]

    def saved_in(self, setup: Setup) -> Setup:
        left = tuple(person.saved(None) for person in self.left)
        browsers = tuple(tuple(sorted(hashes)) for hashes in self._browsers)
        return replace(setup, left=left, screens=tuple(self.screens), browsers=browsers)

    @property
    def everyone(self) -> list[Person]:
        """All the people whom the lock lets in."""
        return [*self._people, *self.left]

    def has_left(self, hashed: str) -> bool:
        return any(person.token_hash == hashed for person in self.left)

    def note_leaving(self, person: Person) -> None:
        self.left = [*self.left, person][-REMEMBERED:]

    def note_screen(self, hashed: str) -> None:
        self.screens = [*(each for each in self.screens if each != hashed), hashed][-REMEMBERED:]

    def withdraw(self, hashes: Collection[str]) -> None:
        self.left = [person for person in self.left if person.token_hash not in hashes]
        self.screens = [hashed for hashed in self.screens if hashed not in hashes]

    def link(self, hashes: Collection[str]) -> None:
        """Note that one browser holds all of these, and forget the tokens that no longer count."""
        good = {*self.screens, *(hashed for person in self.everyone for hashed in person.hashes)}
        joined = self.browser_of(hashes)
        others = (each for each in self._browsers if each.isdisjoint(joined))
        self._browsers = [kept for each in (*others, joined) if len(kept := each & good) > 1]

    def browser_of(self, hashes: Collection[str]) -> frozenset[str]:
        """These tokens, and all that came from the same browser as one of them."""
        return frozenset(hashes).union(*(b for b in self._browsers if not b.isdisjoint(hashes)))

    def same_browser(self, one: Person, other: Person) -> bool:
        return not self.browser_of(one.hashes).isdisjoint(other.hashes)
