"""Why can't I join? Try each step that a join takes, and say which one fails."""

import ipaddress
import sys
from collections.abc import Callable, Sequence

import anyio
import ifaddr

from stirfry.client.net.address import Address
from stirfry.client.net.channel import probe
from stirfry.client.net.connection import JOIN_TIME
from stirfry.client.net.dial import dial_tls, resolve
from stirfry.client.net.discovery import DiscoveryOff, NearbyTable, browse
from stirfry.client.net.errors import permission_advice, version_text
from stirfry.client.net.link import Disconnected
from stirfry.client.text.i18n import N_, _, ngettext
from stirfry.protocol.messages import PORT, VERSIONS

LISTEN_TIME = 3.0
PROBE_LIMIT = 5

_FIREWALLS = {
    "darwin": N_(
        "Hosting, and nobody gets in? Allow Python under System Settings > Network > Firewall."
    ),
    "win32": N_(
        "Hosting, and nobody gets in? Mark this Wi-Fi as private, and allow Python in Windows "
        "Firewall."
    ),
    "linux": N_(
        "Hosting, and nobody gets in? Open TCP port {port} and UDP port 5353 in your firewall."
    ),
}

Say = Callable[[str], None]


async def examine(address: Address | None, own: Sequence[str], say: Say) -> None:
    """Report line by line. Raises Disconnected, with the remedy, if `address` cannot be joined."""
    say(_("This stirfry speaks protocol version {version}.").format(version=max(VERSIONS)))
    if own:
        say(_("This computer's addresses: {addresses}").format(addresses=", ".join(own)))
    else:
        say(_("This computer is on no network. Join the host's Wi-Fi."))
    if address is None:
        await _examine_nearby(say)
        say(_(_FIREWALLS.get(sys.platform, _FIREWALLS["linux"])).format(port=PORT))
        say(_("To test one host, run stirfry doctor with its address."))
        return
    try:
        await _locate(address, say)
        await _try(address, say)
    except Disconnected as error:
        if error.code != "version":
            await _examine_nearby(say, failed=address)
        raise


async def _locate(address: Address, say: Say) -> None:
    hosts = await resolve(address, anyio.current_time() + JOIN_TIME)
    if hosts != [address.host]:
        say(
            _("{name} stands for {addresses}.").format(
                name=address.host, addresses=", ".join(hosts)
            )
        )
    if all(ipaddress.ip_address(host).is_loopback for host in hosts):
        say(_("{address} is this very computer.").format(address=address.host))
    elif any(map(_is_on_our_network, hosts)):
        say(_("{address} is on this computer's network.").format(address=address.host))
    else:
        warning = _("{address} is on another network. Are you both on the same Wi-Fi?")
        say(warning.format(address=address.host))


def _is_on_our_network(host: str) -> bool:
    for adapter in ifaddr.get_adapters():
        for own in adapter.ips:
            text = own.ip if isinstance(own.ip, str) else own.ip[0]
            network = ipaddress.ip_network((text, own.network_prefix), strict=False)
            if ipaddress.ip_address(host) in network:
                return True
    return False


async def _try(address: Address, say: Say) -> None:
    deadline = anyio.current_time() + JOIN_TIME
    wire = await dial_tls(address, deadline)
    asked = anyio.current_time()
    versions = (await probe(wire, deadline)).versions or ()
    ms = round((anyio.current_time() - asked) * 1000)
    say(_("A stirfry table at {address} answered in {ms} ms.").format(address=address, ms=ms))
    if not set(versions) & set(VERSIONS):
        raise Disconnected("version", version_text(versions))
    say(_("All is well. Join it with: stirfry join {address}").format(address=address))


async def _examine_nearby(say: Say, failed: Address | None = None) -> None:
    tables: list[NearbyTable] = []

    def note(found: list[NearbyTable]) -> None:
        tables[:] = found

    silence = _("No table is heard nearby. Some networks block that, and an address still works.")
    try:
        with anyio.move_on_after(LISTEN_TIME):
            await browse(note)
    except DiscoveryOff as off:
        silence = str(off)
    if not tables:
        say(silence)
        if advice := permission_advice():  # Without the permission, multicast fails silently.
            say(advice)
        return
    count = len(tables)
    heard = ngettext("{count} table is heard nearby.", "{count} tables are heard nearby.", count)
    say(heard.format(count=count))
    for table in tables[:PROBE_LIMIT]:
        if failed in table.addresses:
            cause = _("{address} announces a table but lets nobody in: suspect its firewall.")
            say(cause.format(address=failed))
            continue
        for address in table.addresses:
            try:
                await _try(address, say)
                break
            except Disconnected as error:
                say(str(error))
