"""Which of this machine's addresses a friend on the same network can reach."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from contextlib import suppress

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|flannel|podman|bridge\d|awdl|llw"
    r"|u?tun|tap|wg|ppp|ipsec|zt)"
    r"|vpn|virtual|vmware|hyper-v|vethernet|wsl|tailscale|zerotier|wireguard|wintun|nordlynx"
    r"|anyconnect|hamachi|bluetooth",
    re.IGNORECASE,
)
_HOTSPOT = re.compile(r"wi-fi direct|hosted network", re.IGNORECASE)
_MAC_HOTSPOT = ipaddress.ip_network("192.168.2.0/24")  # On a bridge, like its virtual machines.
_PHYSICAL = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|ethernet", re.IGNORECASE)
_CARRIER_GRADE = ipaddress.ip_network("100.64.0.0/10")  # Where overlay networks live.
_TRANSLATED = ipaddress.ip_network("192.0.0.0/29")  # Each device's own, on an IPv6-only network.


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
    """Order (adapter name, address) pairs. A VPN often takes the default route: names go first."""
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
    """The laptop's own hotspot only looks virtual, as does Hyper-V's switch to the real network."""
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


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback
