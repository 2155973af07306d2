"""What a screen needs of a table, whether it is across the network or in this process."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from stirfry.protocol.messages import Record, Refused, Request, Update


@dataclass(frozen=True)
class Offline:
    """The host went silent, and the link is trying again. The next update ends this."""


Notice = Update | Record | Refused | Offline


class Disconnected(Exception):
    """The link failed or ended for good. `str()` says, translated, what to do about it.

    `code` is the host's final refusal code, or one of `no_host`, `timed_out`, `unreachable`,
    `unknown_name`, `not_stirfry`, `certificate` and `lost`.
    """

    def __init__(self, code: str, text: str) -> None:
        super().__init__(text)
        self.code = code


class Link(Protocol):
    async def run(self, on_notice: Callable[[Notice], None]) -> None:
        """Join, and report what happens until cancelled. Raises Disconnected.

        The first notice is an update with `room` and `log`; so is the first after `Offline`.
        Returns once a `Leave` has been sent.
        """

    def send(self, request: Request) -> bool:
        """Send at once, never blocking. False while offline: nothing is queued."""
