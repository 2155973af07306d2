"""The standard library's non-blocking TLS socket, as a trio stream.

trio's own SSLStream copies through memory buffers and switches task for each send. This one
lets the table write an update straight to the kernel, which halves what a move costs.
"""

import operator
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import trio

LINGER = 1.0
CHUNK = 16 * 1024  # The largest TLS record.


class TlsStream(trio.abc.Stream):
    """The handshake happens within the first send or receive."""

    def __init__(self, sock: ssl.SSLSocket) -> None:
        sock.setblocking(False)
        self._sock = sock
        self._closed = False
        self._in_use: set[str] = set()

    @contextmanager
    def _using(self, direction: str) -> Iterator[None]:
        if direction in self._in_use:
            raise trio.BusyResourceError(f"another task is {direction}")
        if self._closed:
            raise trio.ClosedResourceError
        self._in_use.add(direction)
        try:
            yield
        except OSError as error:
            raise trio.BrokenResourceError from error
        finally:
            self._in_use.remove(direction)

    def send_now(self, data: bytes) -> int:
        """Send what the kernel takes at once, and say how much. Never raises.

        The caller must pass the rest to `send_all` next, which reports any failure.
        """
        try:
            return self._sock.send(data)
        except OSError:
            return 0

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        with self._using("sending"):
            await trio.lowlevel.checkpoint()
            rest = memoryview(data)
            while rest:
                if self._closed:
                    raise trio.ClosedResourceError
                try:
                    rest = rest[self._sock.send(rest) :]
                except ssl.SSLWantWriteError:
                    await trio.lowlevel.wait_writable(self._sock)

    async def wait_send_all_might_not_block(self) -> None:
        with self._using("sending"):
            await trio.lowlevel.wait_writable(self._sock)

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        if max_bytes is not None and operator.index(max_bytes) < 1:
            raise ValueError("max_bytes must be at least 1")
        with self._using("receiving"):
            while True:
                if self._sock.pending():
                    await trio.lowlevel.checkpoint()
                else:
                    await trio.lowlevel.wait_readable(self._sock)
                if self._closed:
                    raise trio.ClosedResourceError
                try:
                    return self._sock.recv(CHUNK if max_bytes is None else max_bytes)
                except ssl.SSLWantReadError:
                    continue
                except ssl.SSLError as error:
                    if error.reason == "UNEXPECTED_EOF_WHILE_READING":  # A hang-up, on Windows.
                        return b""
                    raise

    async def linger(self) -> None:
        """Tell the peer that we have finished, and give it a moment to hang up first.

        Closing with unread input resets the connection, which can destroy our last message.
        """
        with suppress(OSError, ValueError):
            self._sock.unwrap()
        with suppress(OSError), trio.move_on_after(LINGER):
            self._sock.shutdown(socket.SHUT_WR)  # From here on it is a plain socket.
            while True:
                await trio.lowlevel.wait_readable(self._sock)
                if not self._sock.recv(CHUNK):
                    return

    async def aclose(self) -> None:
        if not self._closed:
            self._closed = True
            trio.lowlevel.notify_closing(self._sock)
            self._sock.close()
        await trio.lowlevel.checkpoint()
