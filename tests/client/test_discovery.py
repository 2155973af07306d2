"""Announcing and browsing, with zeroconf's sockets replaced: nothing is sent anywhere."""

import threading
from types import SimpleNamespace

import ifaddr
import pytest
import trio
import zeroconf

from stirfry.client.net import discovery
from stirfry.client.net.address import Address
from stirfry.client.net.discovery import DiscoveryOff, NearbyTable, browse, read_table
from stirfry.server.net import announce as announcing
from stirfry.server.net.announce import announce
from tests.system.player import until

ADDRESSES = ["192.168.1.20", "10.8.0.2"]
BRIDGE = "172.17.0.1"  # Both laptops have it, so it is no way to the host.


@pytest.fixture
def air(monkeypatch):
    """Stands in for the network: what is announced, by name."""
    air = SimpleNamespace(services={}, opened=0, at_start=lambda: None)

    class Zeroconf:
        def __init__(self, interfaces=None):
            air.opened += 1
            air.at_start()
            self.mine = set()

        def __enter__(self):
            return self

        def __exit__(self, *error):
            for name in self.mine:
                del air.services[name]

        def update_service(self, info, **options):
            air.services[info.name] = info
            self.mine.add(info.name)

        register_service = update_service

        def get_service_info(self, kind, name, timeout):
            return air.services.get(name)

    def browser(zc, kind, handlers, **options):
        for name in [name for name in air.services.copy() if name.endswith(kind)]:
            handlers[0](zc, kind, name, zeroconf.ServiceStateChange.Added)
        return SimpleNamespace(cancel=lambda: None)

    bridge = ifaddr.Adapter("docker0", "docker0", [ifaddr.IP(BRIDGE, 16, "docker0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [bridge])
    monkeypatch.setattr(zeroconf, "Zeroconf", Zeroconf)
    monkeypatch.setattr(zeroconf, "ServiceBrowser", browser)
    monkeypatch.setattr(discovery, "ROUND_TIME", 0.02)
    monkeypatch.setattr(discovery, "POLL_TIME", 0.02)
    monkeypatch.delenv("STIRFRY_NO_DISCOVERY")
    yield air
    for thread in threading.enumerate():  # None may live to meet the real zeroconf.
        if thread.name in ("discovery", "announce"):
            thread.join()


@pytest.mark.trio
async def test_the_list_follows_the_tables(air):
    lists, changed = [[]], trio.lowlevel.ParkingLot()
    facts = {"owner": "小林", "seats": "1", "playing": "0", "password": "1"}
    hosts = [*ADDRESSES, BRIDGE]
    places = tuple(Address(host, 5) for host in ADDRESSES)
    async with trio.open_nursery() as browsing:
        browsing.start_soon(browse, lists.append)
        async with trio.open_nursery() as hosting:
            for table in "ab":
                hosting.start_soon(announce, table, 5, hosts, lambda: facts, changed.park)
            await until(lambda: len(lists[-1]) == 2)
            assert lists[-1] == [
                NearbyTable(table, "小林", 1, False, True, places) for table in "ab"
            ]
            facts.update(seats="4", playing="1")
            changed.unpark_all()
            await until(lambda: [(t.seats, t.playing) for t in lists[-1]] == [(4, True)] * 2)
            hosting.cancel_scope.cancel()
        await until(lambda: lists[-1] == [])
        browsing.cancel_scope.cancel()


@pytest.mark.trio
@pytest.mark.parametrize("trouble", ["raises", "hangs", "switched off"])
async def test_discovery_that_cannot_work_says_so(air, monkeypatch, trouble):
    over = threading.Event()
    air.at_start = over.wait if trouble == "hangs" else lambda: 1 / 0
    monkeypatch.setattr(discovery, "START_TIME", 0.1)
    monkeypatch.setattr(announcing, "START_TIME", 0.1)
    if trouble == "switched off":
        monkeypatch.setenv("STIRFRY_NO_DISCOVERY", "1")
    try:
        with trio.fail_after(60):
            await announce("a", 5, ADDRESSES, dict, trio.sleep_forever)
            with pytest.raises(DiscoveryOff, match="Type the address"):
                await browse(print)
    finally:
        over.set()
    assert trouble != "switched off" or air.opened == 0


@pytest.mark.trio
async def test_a_host_on_loopback_announces_nothing(air):
    await announce("a", 5, ["127.0.0.1", "::1"], dict, trio.sleep_forever)
    assert air.opened == 0


def test_an_announcement_is_not_trusted():
    text = {"owner": "\x1b[2J" + "x" * 200, "seats": "9" * 200, "playing": None}
    table = read_table("a", 5, [f"10.0.0.{n}" for n in range(99)], text)
    assert (table.owner, table.seats, table.playing) == ("[2J" + "x" * 17, 5, False)
    assert len(table.addresses) == 8
    assert read_table("a", 5, ["10.0.0.1"], {"seats": "-²"}).seats == 0
    assert read_table("a", 0, ["10.0.0.1"], {}) is read_table("a", 5, [], {}) is None
