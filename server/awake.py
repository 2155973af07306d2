"""Keep the hosting laptop from falling asleep while people are at its table."""

import threading
from collections.abc import Callable
from contextlib import suppress

import trio

CHECK_EVERY = 15.0  # Far below any sleep timer, and late enough to be no part of starting up.
LINGER = 300.0  # A laptop whose timer has run out would sleep the moment that every phone locks.


async def keep_awake(attended: Callable[[], object]) -> None:
    """Run until cancelled. Where the system cannot be asked, nothing happens."""
    while True:
        await trio.sleep(CHECK_EVERY)
        if not attended():
            continue
        release = threading.Event()
        threading.Thread(target=_hold_until, args=[release], daemon=True).start()
        try:
            with trio.move_on_after(LINGER) as holding:
                while True:
                    await trio.sleep(CHECK_EVERY)
                    if attended():
                        holding.relative_deadline = LINGER
        finally:
            release.set()


def _hold_until(release: threading.Event) -> None:
    """In a thread, because wakepy is slow to import and waits for the desktop's answer."""
    with suppress(Exception):  # Whatever the desktop does, the game goes on.
        from wakepy import keep

        with keep.running(on_fail="pass"):
            release.wait()
