"""Why a join failed or a stay ended, each with its own remedy."""

import os
import sys

from stirfry.client.net.address import Address
from stirfry.client.net.link import Disconnected
from stirfry.client.text.i18n import N_, _
from stirfry.protocol.messages import VERSIONS, Refused
from stirfry.protocol.refusals import Reason

# When several addresses fail in different ways, the failure that comes first here is reported.
_REMEDIES = {
    "certificate": N_(
        "Another computer now answers at {address}. Ask the host for their address, and join again."
    ),
    "not_stirfry": N_(
        "Something is at {address}, but it does not answer like a stirfry table. "
        "Check the address and port against the host's screen."
    ),
    "no_host": N_(
        "No table is open at {address}. Check the address and port, "
        "and that the host has run stirfry host."
    ),
    "timed_out": N_(
        "{address} did not answer. Ask the host to allow stirfry through their firewall. "
        "Guest Wi-Fi often keeps devices apart: try a phone's hotspot."
    ),
    "unreachable": N_(
        "{address} cannot be reached from here. Check the address, "
        "join the same Wi-Fi as the host, and switch off any VPN."
    ),
    "unknown_name": N_(
        "No computer is called {address} here. Use the numbers on the host's screen instead."
    ),
    "lost": N_(
        "The host at {address} keeps sending what stirfry cannot read. "
        "Upgrade stirfry on both computers, then join again."
    ),
}
_LOCAL_NETWORK = N_(
    "macOS hides other computers until you allow your terminal under System Settings > "
    "Privacy & Security > Local Network."
)


def permission_advice() -> str | None:
    """macOS asks for this permission for every terminal except Apple's own."""
    if sys.platform == "darwin" and os.environ.get("TERM_PROGRAM") != "Apple_Terminal":
        return _(_LOCAL_NETWORK)
    return None


def failure(code: str, address: Address) -> Disconnected:
    text = _(_REMEDIES[code]).format(address=address)
    if code == "unreachable" and (advice := permission_advice()):
        text = f"{text} {advice}"
    return Disconnected(code, text)


def connect_failure(error: OSError, address: Address) -> Disconnected:
    """This goes by the error's class, since asyncio on Windows reports a refusal as EINVAL."""
    codes = {ConnectionRefusedError: "no_host", TimeoutError: "timed_out"}
    return failure(codes.get(type(error), "unreachable"), address)


def most_telling(failures: list[Disconnected]) -> Disconnected:
    return min(failures, key=lambda failed: list(_REMEDIES).index(failed.code))


def refusal_text(refused: Refused) -> str:
    """A refusal in the player's language, or in the host's words if it is new to us."""
    if refused.code == "version" and refused.versions:
        return version_text(refused.versions)
    for known in (refused.reason, refused.code):
        for reason in Reason:
            if reason == known:
                return _(reason.text)
    return refused.text


def version_text(theirs: tuple[int, ...]) -> str:
    if max(theirs) > max(VERSIONS):
        text = _("The host speaks version {theirs} and you speak {ours}. Upgrade your stirfry.")
    else:
        text = _("The host speaks version {theirs} and you speak {ours}. Ask the host to upgrade.")
    return text.format(theirs=max(theirs), ours=max(VERSIONS))
