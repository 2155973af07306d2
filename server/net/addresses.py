"""Which of this machine's addresses a friend on the same network can reach."""

import errno
import ipaddress
import re
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress

PORT_TAKEN = {errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None)}

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|flannel|podman|bridge\d|awdl|llw"
    r"|u?tun|tap|wg|ppp|ipsec|zt)"
    r"|vpn|virtual|vmware|hyper-v|vethernet|wsl|tailscale|zerotier|wireguard|wintun|nordlynx"
    r"|anyconnect|hamachi|bluetooth",
    re.IGNORECASE,
)
_HOTSPOT = re.compile(r"wi-fi direct|hosted network", re.IGNORECASE)
# A Mac puts its own hotspot on a bridge, as it does its virtual machines.
_MAC_HOTSPOT = ipaddress.ip_network("192.168.2.0/24")
_PHYSICAL = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|ethernet", re.IGNORECASE)
_CARRIER_GRADE = ipaddress.ip_network("100.64.0.0/10")  # VPNs such as Tailscale use these.
# On an IPv6-only network every device gives itself one of these, and no other can reach it.
_TRANSLATED = ipaddress.ip_network("192.0.0.0/29")


def lan_addresses() -> list[str]:
    """Every address that another device might reach, the likeliest first."""
    import ifaddr

    found: list[tuple[str, str]] = []
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            found += [
                (adapter.nice_name, ip.ip if isinstance(ip.ip, str) else ip.ip[0])
                for ip in adapter.ips
            ]
    return [text for text in ranked(found, _default_route()) if _is_up(text)]


def ranked(adapters: Iterable[tuple[str, str]], default_route: str | None) -> list[str]:
    """The addresses of (adapter name, address) pairs, the likeliest first.

    An adapter's name counts for more than the default route, which a VPN often takes.
    """
    doubts = {}
    for name, text in adapters:
        ip = ipaddress.ip_address(text)
        # A link-local IPv6 address is of no use without the guest's own zone name.
        if ip.is_loopback or (ip.version == 6 and ip.is_link_local) or ip in _TRANSLATED:
            continue
        doubts[text] = (
            _is_virtual(name, text, default_route) or ip in _CARRIER_GRADE,
            ip.is_link_local,
            ip.version,
            text != default_route,
            not _PHYSICAL.search(name),
            not ip.is_private,
        )
    return sorted(doubts, key=doubts.__getitem__)


def _is_virtual(name: str, address: str, default_route: str | None) -> bool:
    """A hotspot and Hyper-V's external switch have virtual names, but lead to real networks."""
    hotspot = _HOTSPOT.search(name) or (
        name.startswith("bridge") and ipaddress.ip_address(address) in _MAC_HOTSPOT
    )
    switch = "Hyper-V" in name and address == default_route
    return bool(_VIRTUAL.search(name)) and not hotspot and not switch


def _is_up(address: str) -> bool:
    """Windows lists the address of an unplugged adapter, but lets nobody bind to it."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    with suppress(OSError), socket.socket(family) as probe:
        probe.bind((address, 0))
        return True
    return False


def _default_route() -> str | None:
    """Connecting a UDP socket only asks the routing table: nothing is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


def reachable_at(bound: str) -> list[str]:
    """The addresses to give out for a socket bound to this one."""
    ip = ipaddress.ip_address(bound)
    if not ip.is_unspecified:
        return [bound]
    found = [text for text in lan_addresses() if ip.version == 6 or ":" not in text]
    return found[:8] or ["127.0.0.1"]


def is_shadowed(bind: str, port: int) -> bool:
    """Whether another program has this port on an address that overlaps with `bind`.

    Linux refuses such a bind by itself. Windows and macOS let one program bind every address and
    another just one of them, and the second then gets all the connections to that address.
    """
    if sys.platform == "linux" or not port:
        return False
    overlapping = ["0.0.0.0", "::"]
    if bind in overlapping:
        overlapping += ["127.0.0.1", "::1", *lan_addresses()]
    return any(_is_taken(address, port) for address in overlapping)


def _is_taken(address: str, port: int) -> bool:
    """The probe never listens, so it does not make a firewall ask any question."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            if sys.platform != "win32":  # Else a dead host's closing connections would count.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((address, port))
    except OSError as error:
        return error.errno in PORT_TAKEN
    return False


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback
