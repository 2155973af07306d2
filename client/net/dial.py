"""One TLS connection to a host, on asyncio or trio."""

import hashlib
import ipaddress
import socket
import ssl
import struct
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

import anyio
import anyio.to_thread
from anyio.abc import ByteStream, SocketAttribute
from anyio.streams.tls import TLSAttribute, TLSStream

from stirfry.client.net.address import Address
from stirfry.client.net.errors import connect_failure, failure, most_telling
from stirfry.client.net.link import Disconnected

HEAD_START = 0.15  # Seconds that each address has before the next is tried as well.
_NO_LINGER = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
_BROKEN = (anyio.EndOfStream, anyio.BrokenResourceError, anyio.BusyResourceError, OSError)


class Wire(Protocol):
    address: Address
    fingerprint: str  # SHA-256 of the host's certificate, in hex.

    async def send(self, data: bytes) -> None:
        """Never raises. After a failure, `receive` returns no bytes."""

    async def receive(self) -> bytes:
        """Some bytes, or none once the connection has ended in any way."""

    async def close(self, *, abort: bool = False) -> None:
        """With `abort`, what was sent but is not yet delivered never will be."""


# Connects by a deadline on the event loop's clock, or raises Disconnected.
Dial = Callable[[Address, float], Awaitable[Wire]]


class TlsWire:
    def __init__(self, stream: TLSStream, address: Address) -> None:
        certificate = stream.extra(TLSAttribute.peer_certificate_binary)
        self.address = address
        self.fingerprint = hashlib.sha256(certificate or b"").hexdigest()
        self._stream = stream

    async def send(self, data: bytes) -> None:
        with suppress(*_BROKEN):
            await self._stream.send(data)

    async def receive(self) -> bytes:
        with suppress(*_BROKEN):
            return await self._stream.receive()
        return b""

    async def close(self, *, abort: bool = False) -> None:
        await (_abort if abort else anyio.aclose_forcefully)(self._stream)


async def _abort(stream: ByteStream) -> None:
    with suppress(OSError):
        sock = stream.extra(SocketAttribute.raw_socket)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _NO_LINGER)
    await anyio.aclose_forcefully(stream)


async def dial_tls(address: Address, deadline: float) -> Wire:
    hosts = await resolve(address, deadline)
    return await first_of([partial(_connect, host, address, deadline) for host in hosts])


async def first_of(attempts: Sequence[Callable[[], Awaitable[Wire]]]) -> Wire:
    """The wire that is ready first. If none is, raises the most telling failure."""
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
            await loser.close()


async def resolve(address: Address, deadline: float) -> list[str]:
    """Each IP address that `address` may mean."""
    with suppress(ValueError):
        return [str(ipaddress.ip_address(address.host))]
    # anyio's own look-up is not used: under asyncio, one that hangs stops the program from ending.
    look_up = partial(socket.getaddrinfo, *address, type=socket.SOCK_STREAM)
    with suppress(OSError, UnicodeError), anyio.CancelScope(deadline=deadline):
        found = await anyio.to_thread.run_sync(look_up, abandon_on_cancel=True)
        return list(dict.fromkeys(str(place[0]) for *_rest, place in found))[:8]
    raise failure("unknown_name", address)


async def _connect(host: str, address: Address, deadline: float) -> Wire:
    with anyio.CancelScope(deadline=deadline) as connecting:
        try:
            tcp = await anyio.connect_tcp(host, address.port)
        except OSError as error:
            cause = error.__cause__  # anyio's own error has no errno, but its cause has.
            raise connect_failure(cause if isinstance(cause, OSError) else error, address) from None
    if connecting.cancelled_caught:
        raise failure("timed_out", address)
    wire = None
    try:
        with suppress(*_BROKEN), anyio.CancelScope(deadline=deadline):
            tls = await TLSStream.wrap(
                tcp, server_side=False, ssl_context=_context(), standard_compatible=False
            )
            return (wire := TlsWire(tls, address))
        raise failure("not_stirfry", address)
    finally:
        # If a closed local port is dialled often enough, a socket ends up connected to itself.
        # Closing that one normally would keep the host from using the port for a minute.
        if wire is None:
            await _abort(tcp)


def _context() -> ssl.SSLContext:
    """No authority vouches for a friend's laptop: the caller pins the certificate instead."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context
