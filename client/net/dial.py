"""One TLS connection to a host, on asyncio or trio.

The socket is the standard library's, non-blocking, so that a key handler can write a challenge
itself: no queue and no task switch lie between the key and the wire.
"""

import errno
import hashlib
import socket
import ssl
import struct
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, Protocol

import anyio
import anyio.to_thread

from stirfry.client.net.address import Address
from stirfry.client.net.errors import connect_failure, failure, most_telling
from stirfry.client.net.link import Disconnected

HEAD_START = 0.15  # Seconds that each address has before the next is tried as well.
_NO_LINGER = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)


class Wire(Protocol):
    address: Address
    fingerprint: str  # SHA-256 of the host's certificate, in hex.

    def send(self, data: bytes) -> bool:
        """Write now, or return False: the host is gone, or has long stopped reading."""

    async def receive(self) -> bytes:
        """Some bytes, or none once the connection has ended in any way."""

    def close(self, *, abort: bool = False) -> None:
        """With `abort`, what was sent but is not yet delivered never will be."""


# Connects by a deadline on the event loop's clock, or raises Disconnected.
Dial = Callable[[Address, float], Awaitable[Wire]]


class TlsWire:
    def __init__(self, sock: ssl.SSLSocket, address: Address) -> None:
        self.address = address
        self.fingerprint = hashlib.sha256(sock.getpeercert(binary_form=True) or b"").hexdigest()
        self._sock = sock
        self._clogged = False

    def send(self, data: bytes) -> bool:
        if self._clogged:
            return False
        try:
            self._clogged = self._sock.send(data) < len(data)
        except (ssl.SSLWantWriteError, ssl.SSLWantReadError):
            self._clogged = True  # The system's buffer holds hours of play.
        except OSError:
            return False  # Its last words may still be there to read.
        return not self._clogged

    async def receive(self) -> bytes:
        while not self._clogged:
            # One read takes a whole TLS record, so nothing can hide in OpenSSL's buffer.
            await anyio.wait_readable(self._sock)
            try:
                return self._sock.recv(16384)
            except ssl.SSLWantReadError:
                continue
            except OSError:
                break
        return b""

    def close(self, *, abort: bool = False) -> None:
        if abort:
            with suppress(OSError):
                self._sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _NO_LINGER)
        self._sock.close()


async def dial_tls(address: Address, deadline: float) -> Wire:
    places = await resolve(address, deadline)
    return await first_of([partial(_connect, *place, address, deadline) for place in places])


async def first_of(attempts: Sequence[Callable[[], Awaitable[Wire]]]) -> Wire:
    """The wire that is ready first. If none is, raises the most telling failure."""
    if len(attempts) == 1:
        return await attempts[0]()
    wires: list[Wire] = []
    failures: list[Disconnected] = []

    async def run(attempt: Callable[[], Awaitable[Wire]], failed: anyio.Event) -> None:
        try:
            wires.append(await attempt())
            group.cancel_scope.cancel()
        except Disconnected as error:
            failures.append(error)
            failed.set()

    try:
        async with anyio.create_task_group() as group:
            for attempt in attempts:
                group.start_soon(run, attempt, failed := anyio.Event())
                with anyio.move_on_after(HEAD_START):
                    await failed.wait()
        if not wires:
            raise most_telling(failures)
        return wires.pop(0)
    finally:
        for loser in wires:
            loser.close()


async def resolve(address: Address, deadline: float) -> list[tuple[int, Any]]:
    """The family and socket address of each place that `address` may mean."""
    look_up = partial(socket.getaddrinfo, *address, type=socket.SOCK_STREAM)
    found = []
    with suppress(OSError, UnicodeError), anyio.CancelScope(deadline=deadline):
        try:
            found = look_up(flags=socket.AI_NUMERICHOST)
        except socket.gaierror:
            found = await anyio.to_thread.run_sync(look_up, abandon_on_cancel=True)
    if not found:
        raise failure("unknown_name", address)
    return [(family, place) for family, *_rest, place in found[:8]]


async def _connect(family: int, place: Any, address: Address, deadline: float) -> Wire:
    outcome = "timed_out"
    with ExitStack() as unless_ready, anyio.CancelScope(deadline=deadline):
        try:
            sock = unless_ready.enter_context(socket.socket(family))
            await _connect_tcp(sock, place)
        except OSError as error:
            raise connect_failure(error, address) from None
        outcome = "not_stirfry"
        with suppress(OSError):
            tls = _context().wrap_socket(sock, do_handshake_on_connect=False)
            unless_ready.enter_context(tls)
            await _shake_hands(tls)
            wire = TlsWire(tls, address)
            unless_ready.pop_all()
            return wire
    raise failure(outcome, address)


async def _connect_tcp(sock: socket.socket, place: Any) -> None:
    sock.setblocking(False)
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with suppress(BlockingIOError):
        sock.connect(place)
    await anyio.wait_writable(sock)
    if error := sock.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
        raise OSError(error, "connect")
    if sock.getsockname() == sock.getpeername():
        # Dialling a closed local port again and again ends with TCP answering itself.
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _NO_LINGER)
        raise ConnectionRefusedError(errno.ECONNREFUSED, "connect")


async def _shake_hands(tls: ssl.SSLSocket) -> None:
    while True:
        try:
            return tls.do_handshake()
        except ssl.SSLWantReadError:
            await anyio.wait_readable(tls)
        except ssl.SSLWantWriteError:
            await anyio.wait_writable(tls)


def _context() -> ssl.SSLContext:
    """No authority vouches for a friend's laptop: the caller pins the certificate instead."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context
