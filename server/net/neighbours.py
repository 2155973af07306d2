"""Which peers count as nearby: those with a private address, or on one of our own networks."""

import ipaddress
from collections.abc import Iterable
from contextlib import suppress

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

# The standard library's `is_private` will not do. It leaves out the range of Tailscale, and takes
# in Teredo and 6to4, whose peers are on the internet.
_PRIVATE = [
    ipaddress.ip_network(text)
    for text in (
        *("127.0.0.0/8", "::1/128"),  # Loopback.
        *("169.254.0.0/16", "fe80::/10"),  # Link-local.
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7", "fec0::/10"),
        *("100.64.0.0/10", "198.18.0.0/15"),  # Never routed on the internet, and used by VPNs.
    )
]
_IPV6_LINK = 64  # Bits. DHCPv6 gives an address a prefix of 128, though its link is this wide.


def own_networks() -> list[Network]:
    """It may block for a moment."""
    import ifaddr

    with suppress(OSError):
        return networks_of(
            (ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix)
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
        )
    return []


def networks_of(addresses: Iterable[tuple[str, int]]) -> list[Network]:
    """From pairs of an address and the length of its prefix. A length of 0 means unknown."""
    return [
        ipaddress.ip_network((text, min(bits, _IPV6_LINK) if ":" in text else bits), strict=False)
        for text, bits in addresses
        if bits
    ]


def is_nearby(address: str, own: Iterable[Network]) -> bool:
    peer = ipaddress.ip_address(address)
    return any(peer in network for network in (*_PRIVATE, *own))
