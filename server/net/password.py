"""The slow digest of a table's password, which is the one that heirs are given.

It is made from the quick digest, so a table that an earlier release saved can have one too.
"""

import hashlib

import trio

from stirfry.server.table.saved import Setup, password_digest

_SLOW = "scrypt:"


def slow_digest(table_id: str, digest: str) -> str:
    """Blocks for a fraction of a second, unless `digest` is a slow one already."""
    if digest.startswith(_SLOW):
        return digest
    key = hashlib.scrypt(digest.encode(), salt=table_id.encode(), n=2**14, r=8, p=5, dklen=32)
    return _SLOW + key.hex()


async def digest_for(setup: Setup, typed: str) -> str:
    """The digest of what a guest typed, in the form that can be compared with `setup.password`."""
    digest = password_digest(setup.id, typed)
    if setup.password and setup.password.startswith(_SLOW):
        # A cancelled caller still waits for the thread, or the hashes would pile up.
        return await trio.to_thread.run_sync(slow_digest, setup.id, digest)
    return digest
