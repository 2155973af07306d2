"""Files that only their owner can read, and that outlast a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def open_private(path: Path, flags: int) -> int:
    """Open for writing; a new file and a new folder are for this user alone."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return os.open(path, flags | os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o600)


def flush_to_drive(descriptor: int) -> None:
    """On macOS, `fsync` leaves the data in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Not every file system can.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
