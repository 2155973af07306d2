"""Who this client is at a table: its name, its token, and the certificate that may see it."""

import secrets
from collections.abc import Collection

from stirfry.client.net.dial import Wire
from stirfry.client.store import tokens
from stirfry.client.store.tokens import StoredToken, TokenStore
from stirfry.protocol.messages import FORMER_TOKENS, VERSIONS, Hello, Refused, Welcome
from stirfry.protocol.text import clean_name
from stirfry.protocol.view import Room

TOKEN_LIMIT = 5  # Stored tokens tried in one join.
OTHERS_LIMIT = 32


class Identity:
    def __init__(self, name: str, password: str | None, watch: bool) -> None:
        self.name = clean_name(name)
        self.password = password and password.encode(errors="replace").decode()
        self.watch = watch
        self._renamed_to = ""
        self.token: str | None = None
        self.fingerprint: str | None = None  # Pinned by the first welcome, if not known before.
        self.table: str | None = None
        self.settled = False  # Once welcomed, no other stored token can be ours.
        self.stored: StoredToken | None = None  # What an earlier run left, until we are welcomed.
        self._store = TokenStore()
        self._tried: list[str] = []
        self._retired: list[str] = []  # Tokens that this table refused, as we had left it.
        # The certificates of every host and heir that the table has had, unless they were removed.
        # After a split in the network, the table may be at any of them.
        self._others: list[str] = []
        self._port = 0
        self._knock = secrets.token_hex(16)

    def _candidates(self, wire: Wire) -> list[StoredToken]:
        if self.token or self.settled or len(self._tried) >= TOKEN_LIMIT:
            return []
        found = self._store.find(self.name, wire.fingerprint, wire.address.port, self.watch)
        return [s for s in found if s.token not in self._tried and self.table in (None, s.table)]

    def must_know_table(self, wire: Wire) -> bool:
        """Whether to ask for the table's id first: an heir sees a token only if it hosts ours."""
        heirs_own = (s.fingerprint != wire.fingerprint for s in self._candidates(wire))
        return self.table is None and any(heirs_own)

    def hello(self, wire: Wire) -> Hello:
        """A hello with our token, or the likeliest stored one that is not in use, or none."""
        if not self.token:
            free = (stored for stored in self._candidates(wire) if self._store.hold(stored.token))
            self.stored = next(free, None)
            self.token = self.stored.token if self.stored else None
        if not self.token:
            # A new name on this computer is the same human as its earlier ones.
            former = (*self._retired, *self._store.idle(wire.fingerprint, self.table))
            who = self.name, None, self.password, self.watch or None
            return Hello(VERSIONS, *who, knock=self._knock, former=former[:FORMER_TOKENS] or None)
        # Someone who came to watch, and was seated later, gets that seat back by the same command.
        just_watch = self.watch and self.stored is not None and not self.stored.watch
        # `watch` counts if leaving has retired the token, and a locked table takes it back.
        known = self.name, self.token, None, self.watch or None
        return Hello(VERSIONS, *known, just_watch=just_watch or None, last_record=True)

    def drop_token(self, refused: Refused) -> None:
        """Stop using the token. Its file is deleted only if its own table has refused it."""
        own_table = self.stored.table if self.stored else self.table
        if refused.code == "kicked" or (refused.table and refused.table == own_table):
            self._store.forget()
            self._retired += filter(None, [self.token])
        self._store.release()
        self._tried.append(self.token or "")
        self.token = self.stored = None
        self._others.clear()
        self.table, self.settled = refused.table, False

    def pin(self, fingerprint: str) -> None:
        self._trust(fingerprint)
        self.fingerprint = fingerprint

    def _trust(self, *fingerprints: str) -> None:
        self._others = list(dict.fromkeys([*fingerprints, *self._others]))[:OTHERS_LIMIT]

    def distrust(self, fingerprints: Collection[str]) -> None:
        """Never show our token to these computers, unless the host names them as heirs again."""
        self._others = [other for other in self._others if other not in fingerprints]

    def welcomed(self, welcome: Welcome, wire: Wire) -> None:
        # Look in the store even if the token came from elsewhere, as a hosting player's does.
        if self.token and not self.settled and (stored := self._store.look_up(self.token)):
            self._trust(stored.fingerprint, *stored.others)
            self._renamed_to = stored.renamed_to
        self.pin(wire.fingerprint)
        if welcome.token and welcome.token != self.token:
            self._store.forget()
        self.token = welcome.token or self.token
        self.table = welcome.table
        self.settled, self.stored, self._port = True, None, wire.address.port
        self._tried.clear()
        self._retired.clear()

    def renaming(self, name: str, room: Room) -> None:
        """The next run will look for the token under this name, even if the table numbers it."""
        self._renamed_to = clean_name(name).casefold()
        self.keep(room)

    def keep(self, room: Room) -> None:
        """Store the token, with what a later run needs in order to find it."""
        if not (self.token and self.fingerprint and self.table):
            return
        self._trust(*(heir.fingerprint for heir in room.heirs))
        stored = StoredToken(
            version=tokens.VERSION,
            token=self.token,
            fingerprint=self.fingerprint,
            table=self.table,
            port=self._port,
            name=self.name.casefold(),
            watch=self.watch,
            terminal=tokens.terminal(),
            known_as=room.you.casefold(),
            renamed_to=self._renamed_to,
            others=tuple(sorted(set(self._others) - {self.fingerprint})),
        )
        self._store.keep(stored)

    def release(self) -> None:
        self._store.release()
