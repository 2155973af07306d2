"""What a screen needs of a table, whether it is across the network or in this process."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from stirfry.client.text.i18n import _
from stirfry.protocol.messages import Hint, Record, Refused, Request, Reviewed, Update


@dataclass(frozen=True)
class Offline:
    """The host went silent, and the link is trying again. The next update ends this."""

    other_table: bool = False  # The host's computer has opened another one, which may be joined.
    heir: str = ""  # Whose turn it is to take the table over.
    offer: bool = False  # This computer may take it over.
    starting: bool = False  # It is doing so.
    trouble: str = ""  # Why it could not.
    handed_by: str = ""  # The hosting player who handed the table to `heir`.

    @property
    def text(self) -> str:
        if self.starting:
            return _("Opening the table on this computer…")
        if self.trouble and self.offer:
            return self.trouble
        if self.handed_by:
            if self.offer:
                text = _("{host} handed the table to you. It can carry on at this computer.")
            else:
                text = _("{host} handed the table to {name}. Waiting for it to open there.")
            return text.format(host=self.handed_by, name=self.heir)
        if self.offer:
            return _("The host is gone. The table can carry on at this computer.")
        if self.heir:
            return _("The host is gone. Waiting for {name} to carry on.").format(name=self.heir)
        if self.other_table:
            return _("The host has opened another table. Waiting for yours…")
        return _("The host is out of reach. Reconnecting; your seat is kept.")


Notice = Update | Record | Hint | Reviewed | Refused | Offline


class Disconnected(Exception):
    """The link failed or ended for good. `str()` says, translated, what to do about it.

    `code` is the host's final refusal code, or one of `no_host`, `timed_out`, `unreachable`,
    `unknown_name`, `not_stirfry`, `certificate` and `lost`.
    """

    def __init__(self, code: str, text: str, reason: str = "") -> None:
        super().__init__(text)
        self.code = code
        self.reason = reason  # The host's reason, which is more exact than `code`.


class Link(Protocol):
    async def run(self, on_notice: Callable[[Notice], None]) -> None:
        """Join, and report what happens until cancelled. Raises Disconnected.

        The first notice is an update with `room` and `log`; so is the first after `Offline`.
        Returns once a `Leave` has been sent.
        """

    def send(self, request: Request) -> bool:
        """Send at once, never blocking. False while offline: nothing is queued."""
