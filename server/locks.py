"""Files that only their owner can read, and that only one process holds."""

import os
import sys
from pathlib import Path


def open_private(path: Path, flags: int) -> int:
    """Open for writing; a new file and a new folder are for this user alone."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return os.open(path, flags | os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o600)


def try_lock(descriptor: int) -> bool:
    """Hold the file until it is closed or the process dies. False if another has it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
