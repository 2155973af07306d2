from types import SimpleNamespace

import ifaddr
import pytest

from stirfry.server.net import addresses
from stirfry.server.net.addresses import ranked

WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz"
CABLE = "Realtek PCIe GbE Family Controller"
HYPER_V = "Hyper-V Virtual Ethernet Adapter"
HOTSPOT = "Microsoft Wi-Fi Direct Virtual Adapter #2"

# In each, the last adapter is the one to give out. The default route follows.
LAPTOPS = {
    "Windows is the hotspot": (
        [(CABLE, "169.254.10.2"), (HYPER_V, "172.20.0.1"), (HOTSPOT, "192.168.137.1")],
        None,
    ),
    "Windows has an idle hotspot": (
        [(HOTSPOT, "192.168.137.1"), (WIFI, "192.168.1.23")],
        "192.168.1.23",
    ),
    "Hyper-V holds the real address": (
        [(WIFI, "169.254.10.2"), (HYPER_V, "192.168.1.23")],
        "192.168.1.23",
    ),
    "a Mac is the hotspot": (
        [("en0", "169.254.10.2"), ("bridge101", "192.168.64.1"), ("bridge100", "192.168.2.1")],
        None,
    ),
    "the hotspot has IPv6 only": ([("en0", "192.0.0.2"), ("en0", "2001:db8::5")], "192.0.0.2"),
    "a bare cable joins two laptops": ([("docker0", "172.17.0.1"), ("eth0", "169.254.7.7")], None),
}


@pytest.mark.parametrize(("adapters", "default_route"), LAPTOPS.values(), ids=LAPTOPS)
def test_an_address_that_others_can_reach_comes_first(adapters, default_route):
    assert ranked(adapters, default_route)[0] == adapters[-1][1]


def test_the_private_address_of_an_ipv6_only_network_is_never_given_out():
    assert ranked([("en0", "192.0.0.2")], "192.0.0.2") == []


def test_a_listed_address_that_the_machine_does_not_hold_is_left_out(monkeypatch):
    unplugged = SimpleNamespace(nice_name=CABLE, ips=[SimpleNamespace(ip="198.51.100.7")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [unplugged])
    assert addresses.lan_addresses() == []
    assert addresses.reachable_at("::") == ["127.0.0.1"]
