"""What a table needs for a change of host."""

from typing import Annotated

from msgspec import Meta, Struct

from stirfry.protocol.events import Said, Tagged

HEIR_WAIT = 20.0  # Seconds without a host until the first heir's turn, and from each to the next.
HEIR_LIMIT = 8
TABLE_FORMAT = 1  # Raise it whenever an heir of the last release would lose part of a table.
WHOLE_LIMIT = 64 * 1024 * 1024  # Bytes in the frame of a `WholeTable`.

Proof = Annotated[str, Meta(max_length=64)]  # Of one seat's hand: see `server/table/proofs.py`.
Fingerprint = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]  # SHA-256 of a certificate.
OpenPort = Annotated[int, Meta(ge=1, le=65535)]


class CanHost(Struct, frozen=True):
    """An installed client's certificate, and the ports on which it would carry the table on."""

    fingerprint: Fingerprint
    port: OpenPort
    web_port: OpenPort
    format: int = 0  # The latest `TABLE_FORMAT` that it can take over.


class Heir(Struct, frozen=True):
    """Someone whose computer may take the table over. `address` is where the host sees it."""

    name: str
    address: str
    port: OpenPort
    web_port: OpenPort
    fingerprint: Fingerprint


class OldHost(Struct, frozen=True):
    """Where a host that has handed its table over waits for an heir."""

    address: str
    port: OpenPort
    fingerprint: Fingerprint


class Fetch(Tagged, frozen=True, tag="fetch"):
    """To an old host, in place of a hello: the heir with this token is about to host."""

    token: str


class WholeTable(Tagged, frozen=True, tag="whole_table"):
    """The answer to `fetch`."""

    journal: bytes
    chat: tuple[Said, ...]
