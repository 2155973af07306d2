"""Tell the network, by mDNS, that a table is here. Play never depends on it."""

import ipaddress
import logging
import os
import queue
import threading
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress

import trio

SERVICE = "_stirfry._tcp.local."
START_TIME = 10.0
GOODBYE_TIME = 1.0


async def announce(
    name: str,
    port: int,
    addresses: Sequence[str],
    describe: Callable[[], Mapping[str, str]],
    changed: Callable[[], Awaitable[None]],
) -> None:
    """Announce until cancelled, or return early if that cannot be done.

    `describe()` gives `id`, `owner`, `seats` (how many are taken), and `playing` and `password`
    ("1" if so). It is read again whenever `changed()` returns.
    """
    addresses = [address for address in addresses if not ipaddress.ip_address(address).is_loopback]
    if os.environ.get("STIRFRY_NO_DISCOVERY") or not addresses:
        return
    announcer = _Announcer(name, port, addresses)
    announcer.news.put(told := dict(describe()))
    threading.Thread(target=announcer.run, name="announce", daemon=True).start()
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(announcer.watch, nursery.cancel_scope)
            while True:
                if (now := dict(describe())) != told:
                    announcer.news.put(told := now)
                await changed()
    finally:
        announcer.news.put(None)
        if announcer.started:
            with trio.move_on_after(GOODBYE_TIME, shield=True):
                await announcer.ended.wait()


class _Announcer:
    """Keeps zeroconf, which blocks and may hang, in a thread that cannot hold up the table."""

    def __init__(self, name: str, port: int, addresses: Sequence[str]) -> None:
        self._name, self._port, self._addresses = name, port, addresses
        self._trio = trio.lowlevel.current_trio_token()
        self.news: queue.SimpleQueue[Mapping[str, str] | None] = queue.SimpleQueue()
        self.started = False
        self.ended = trio.Event()

    async def watch(self, scope: trio.CancelScope) -> None:
        """Cancel `scope` when the thread fails, or does not start in time."""
        with trio.move_on_after(START_TIME):
            await self.ended.wait()
        if self.started:
            await self.ended.wait()
        scope.cancel()

    def run(self) -> None:
        with suppress(Exception):  # zeroconf raises many kinds, and the game goes on after any.
            self._serve()
        with suppress(trio.RunFinishedError):
            self._trio.run_sync_soon(self.ended.set)

    def _serve(self) -> None:
        from zeroconf import ServiceInfo, Zeroconf

        logging.getLogger("zeroconf").setLevel(logging.CRITICAL + 1)
        interfaces = [address for address in self._addresses if ":" not in address]
        with Zeroconf(interfaces=interfaces or self._addresses) as zeroconf:
            while (description := self.news.get()) is not None:
                if not self.news.empty():
                    continue  # Each announcement takes half a second: skip to the latest.
                # The name is the table's id, which is unique, so we need not probe for clashes.
                info = ServiceInfo(
                    SERVICE,
                    f"{self._name}.{SERVICE}",
                    port=self._port,
                    properties={**description, "best": self._addresses[0]},
                    server=f"stirfry-{self._name}.local.",
                    parsed_addresses=list(self._addresses),
                )
                if self.started:
                    zeroconf.update_service(info)
                else:
                    zeroconf.register_service(info, cooperating_responders=True)
                    self.started = True
