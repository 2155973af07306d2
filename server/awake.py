"""Keep the hosting laptop from falling asleep while people are at its table."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import trio

CHECK_EVERY = 15.0  # Seconds. This is shorter than any sleep timer, and does not slow the start.
# Seconds to stay awake after the last person has gone. Without this, a laptop whose sleep timer has
# run out would sleep as soon as every phone was locked.
LINGER = 300.0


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
    """Runs in a thread, because wakepy is slow to import and waits for the desktop's answer."""
    with suppress(Exception):  # Whatever the desktop does, the game goes on.
        from wakepy import keep

        # On battery, Windows with Modern Standby stops honouring `running` five minutes after its
        # sleep timer has run out. It does honour a request to keep the screen on.
        mode = keep.presenting if sys.platform == "win32" else keep.running
        with mode(on_fail="pass"):
            release.wait()
