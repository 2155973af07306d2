"""A browser's connection as a stream of bytes, like any other that the table serves."""

from collections.abc import Callable
from typing import Protocol

import trio

from stirfry.protocol.framing import TO_HOST_LIMIT
from stirfry.server.web.seal import BrokenSealError, Seal

MESSAGE_LIMIT = 2 * TO_HOST_LIMIT
LINGER = 0.5  # Seconds for the last bytes sent to arrive before a connection closes.


class Transport(Protocol):
    """Carries whole messages in order. It is a WebSocket, or else a series of HTTP requests."""

    def put(self, message: bytes) -> bool:
        """Start to send a message. If this returns False, `flush` must follow. Never raises."""

    async def flush(self) -> None:
        """Wait until there is room for more. Raises trio.BrokenResourceError."""

    async def receive(self) -> bytes | None:
        """The next message, or None at the end."""

    def abort(self) -> None:
        """End at once, and wake whoever is waiting."""

    async def aclose(self) -> None:
        """End when the last messages have had a moment to arrive."""


async def exchange_keys(transport: Transport) -> Seal:
    """The host's key goes first, so it costs the page no round trip. Raises BrokenSealError."""
    seal = Seal()
    if not transport.put(seal.public_key):
        await transport.flush()
    seal.agree(await transport.receive() or b"")
    return seal


class MessageStream(trio.abc.Stream):
    """The bytes of a transport's messages. They are in the clear only if `seal` is None."""

    def __init__(
        self, transport: Transport, seal: Seal | None, on_send: Callable[[], None]
    ) -> None:
        self._transport = transport
        self._seal = seal
        self._on_send = on_send
        self._already_put = 0  # How many bytes at the start of the next `send_all` to skip.
        self._unread = b""

    def send_now(self, data: bytes) -> int:
        """Send without waiting if that is possible, and say how much has gone. Never raises.

        The caller must pass the rest to `send_all` next, which reports any failure.
        """
        self._on_send()
        if self._transport.put(self._seal.wrap(data) if self._seal else data):
            return len(data)
        self._already_put = len(data)
        return 0

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        if rest := bytes(data[self._already_put :]):
            self.send_now(rest)
        self._already_put = 0
        await self._transport.flush()

    async def wait_send_all_might_not_block(self) -> None:
        await self._transport.flush()

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        if self._unread:
            await trio.lowlevel.checkpoint()
        while not self._unread and (message := await self._transport.receive()) is not None:
            try:
                self._unread = self._seal.unwrap(message) if self._seal else message
            except BrokenSealError as error:
                self._transport.abort()
                raise trio.BrokenResourceError from error
        data = self._unread[:max_bytes]
        self._unread = self._unread[len(data) :]
        return data

    async def aclose(self) -> None:
        await self._transport.aclose()
