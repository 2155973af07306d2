"""Tables nearby, heard by mDNS. Anyone on the network can write what is read here."""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import anyio

from stirfry.client.net.address import Address
from stirfry.client.text.i18n import _
from stirfry.protocol.rules import MAX_PLAYERS
from stirfry.protocol.text import clean, clean_name

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange, Zeroconf

SERVICE = "_stirfry._tcp.local."
START_TIME = 5.0
ROUND_TIME = 4.0
POLL_TIME = 0.2
TABLE_LIMIT = 50
ADDRESS_LIMIT = 8


@dataclass(frozen=True)
class NearbyTable:
    id: str
    owner: str  # Empty while nobody is seated.
    seats: int  # How many are taken.
    playing: bool
    password: bool
    addresses: tuple[Address, ...]  # At least one, the likeliest first.


class DiscoveryOff(Exception):
    """Tables cannot be looked for. `str()` is one translated line that says what to do."""

    def __init__(self) -> None:
        super().__init__(_("Discovery is off. Type the address that the host's screen shows."))


async def browse(on_change: Callable[[list[NearbyTable]], None]) -> None:
    """Report the list of tables whenever it changes, until cancelled. Raises DiscoveryOff."""
    if os.environ.get("STIRFRY_NO_DISCOVERY"):
        raise DiscoveryOff
    scanner = _Scanner()
    threading.Thread(target=scanner.run, name="discovery", daemon=True).start()
    due = anyio.current_time() + START_TIME
    reported: list[NearbyTable] = []
    try:
        while True:
            await anyio.sleep(POLL_TIME)
            if scanner.failed or (not scanner.started and anyio.current_time() > due):
                raise DiscoveryOff
            if (tables := scanner.tables()) != reported:
                on_change(reported := tables)
    finally:
        scanner.stop.set()


class _Scanner:
    """Keeps zeroconf, which is slow to import and may hang, in a thread that nobody waits for.

    Each round starts from nothing. That notices a change of our own network, and drops a host
    that died without a goodbye, which mDNS would go on listing for over an hour.
    """

    def __init__(self) -> None:
        self.started = self.failed = False
        self.stop = threading.Event()
        self._round = 0
        self._heard: dict[str, tuple[int, NearbyTable]] = {}

    def tables(self) -> list[NearbyTable]:
        tables = [table for _round, table in self._heard.copy().values()]
        return sorted(tables, key=lambda table: (table.owner.casefold(), table.id))

    def run(self) -> None:
        while not self.stop.is_set():
            try:
                self._listen()
            except Exception:  # zeroconf raises many kinds, and none may reach a player.
                if not self.started:
                    self.failed = True
                    return
                self.stop.wait(ROUND_TIME)  # This computer may be changing networks.
            for name, (heard, _table) in self._heard.copy().items():
                if heard < self._round - 1:
                    self._heard.pop(name, None)
            self._round += 1

    def _listen(self) -> None:
        import logging

        from zeroconf import DNSQuestionType, ServiceBrowser, Zeroconf

        logging.getLogger("zeroconf").setLevel(logging.CRITICAL + 1)
        with Zeroconf() as zeroconf:
            # Answers sent to one address reach only one of the programs that share its port.
            browser = ServiceBrowser(
                zeroconf, SERVICE, handlers=[self._hear], question_type=DNSQuestionType.QM
            )
            self.started = True
            self.stop.wait(ROUND_TIME)
            browser.cancel()

    def _hear(
        self, zeroconf: "Zeroconf", service_type: str, name: str, state_change: "ServiceStateChange"
    ) -> None:
        if state_change.name == "Removed":
            self._heard.pop(name, None)
            return
        try:
            info = zeroconf.get_service_info(service_type, name, timeout=1000)
            table = info and read_table(
                name, info.port, _theirs(info.parsed_addresses()), info.decoded_properties
            )
        except Exception:  # A malformed name, or the round has just ended.
            return
        if table and (name in self._heard or len(self._heard) < TABLE_LIMIT):
            self._heard[name] = self._round, table


def _theirs(hosts: list[str]) -> list[str]:
    """Leave out our own addresses: two laptops often have the same one on a container bridge."""
    import ifaddr

    ips = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    ours = {ip if isinstance(ip, str) else ip[0] for ip in ips}
    return [host for host in hosts if host not in ours] or hosts


def read_table(
    name: str, port: int | None, hosts: Sequence[str], text: Mapping[str, str | None]
) -> NearbyTable | None:
    """What an announcement says, or None if it gives no way to reach the table."""
    if not port or not hosts:
        return None
    best_first = sorted(hosts, key=lambda host: (host != text.get("best"), ":" in host, host))
    seats = text.get("seats") or ""
    return NearbyTable(
        id=clean(text.get("id") or name.removesuffix(f".{SERVICE}")),
        owner=clean_name(text.get("owner") or ""),
        seats=min(int(seats), MAX_PLAYERS) if seats.isdecimal() else 0,
        playing=text.get("playing") == "1",
        password=text.get("password") == "1",
        addresses=tuple(Address(host, port) for host in best_first[:ADDRESS_LIMIT]),
    )
