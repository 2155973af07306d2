"""The listening socket, and TLS for each connection that it accepts."""

import errno
import socket
import ssl
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

import trio

from stirfry.protocol.refusals import N_
from stirfry.server.failure import HostError
from stirfry.server.net.addresses import PORT_TAKEN, is_shadowed
from stirfry.server.net.tls import TlsStream

Serve = Callable[[trio.abc.Stream, str], Awaitable[None]]

OPEN_FILES = 2048  # Enough for every watcher and pending connection. macOS allows 256 at first.
_RESERVED = {errno.EACCES, 10013}  # WSAEACCES: Windows keeps whole blocks of ports for Hyper-V.


def listen(bind: str | None, port: int, tries: int = 1) -> socket.socket:
    """Listen on the first free one of `tries` ports. Raises HostError.

    If several are tried and all are taken, the system chooses one.
    Without `bind`, one socket serves IPv4 and IPv6, so that they cannot differ in port.
    """
    _raise_file_limit()
    searching = tries > 1
    for candidate in (*range(port, min(port + tries, 2**16)), 0) if searching else (port,):
        try:
            return _listen(bind, candidate)
        except (socket.gaierror, UnicodeError):
            break
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                break
            if error.errno not in (PORT_TAKEN | _RESERVED if searching else PORT_TAKEN):
                text = N_("Cannot listen on port {port}: {cause}. Choose another with --port.")
                raise HostError(text, port=candidate, cause=error.strerror) from None
    else:
        text = N_("Port {port} is in use. Close what uses it, or choose another with --port.")
        raise HostError(text, port=port)
    text = N_("{address} is not an address of this machine. Give --bind one that is, or 0.0.0.0.")
    raise HostError(text, address=bind)


def _listen(bind: str | None, port: int) -> socket.socket:
    if bind is None:
        bind = "::" if _has_ipv6() else "0.0.0.0"
    found = socket.getaddrinfo(bind.strip("[] "), port, type=socket.SOCK_STREAM)
    family, _, _, _, address = min(found, key=lambda info: info[0] != socket.AF_INET)
    if is_shadowed(str(address[0]), port):
        raise OSError(errno.EADDRINUSE, "in use on an overlapping address")
    both = address[0] == "::"
    return socket.create_server(address, family=family, backlog=512, dualstack_ipv6=both)


def _has_ipv6() -> bool:
    with suppress(OSError):
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        return socket.has_dualstack_ipv6()
    return False


def _raise_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            with suppress(OSError, ValueError):
                wanted = OPEN_FILES if hard < 0 else min(OPEN_FILES, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


async def accept(
    listener: socket.socket, context: ssl.SSLContext, serve: Serve, nursery: trio.Nursery
) -> None:
    """Serve each connection in `nursery`, until cancelled."""
    listener.setblocking(False)
    while True:
        await trio.lowlevel.wait_readable(listener)
        try:
            sock, peer = listener.accept()
        except (BlockingIOError, ConnectionError):
            continue
        except OSError:  # Out of descriptors; pending connections soon time out.
            await trio.sleep(0.1)
            continue
        with sock, suppress(OSError):
            sock.setblocking(False)
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            secure = context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
            nursery.start_soon(serve, TlsStream(secure), peer[0].removeprefix("::ffff:"))
