"""A TCP relay that delays: `python -m bench.relay ADDRESS TO_PORT ROUND_TRIP_MS JITTER_MS`.

Each direction adds half the round trip and up to the whole jitter, and a new connection costs a
whole round trip. It prints its own port. Two more arguments may follow: the link's Mbit/s, and
`drop` or `hang` for what happens to a request for a WebSocket.
"""

import queue
import random
import socket
import sys
import threading
import time
from contextlib import suppress


class Direction:
    """One direction of the link, whose capacity all connections share."""

    def __init__(self, round_trip, jitter, mbit):
        self.round_trip, self._jitter = float(round_trip) / 1000, float(jitter) / 1000
        self._bytes_a_second = float(mbit) * 125_000
        self._free_at = 0
        self._lock = threading.Lock()

    def arrival(self, size, not_before):
        with self._lock:
            start = max(self._free_at, time.perf_counter())
            self._free_at = start + size / self._bytes_a_second
            sent = max(self._free_at, not_before)
        return sent + self.round_trip / 2 + random.uniform(0, self._jitter)


def carry(source, sink, direction, upgrade):
    """A chunk never overtakes the one before it, as in TCP."""
    on_the_way = queue.SimpleQueue()
    connected = time.perf_counter() + direction.round_trip

    def receive():
        with suppress(OSError):
            while chunk := source.recv(8192):
                if upgrade and b"upgrade: websocket" in chunk.lower():
                    if upgrade == "drop":
                        break
                else:
                    on_the_way.put((direction.arrival(len(chunk), connected), chunk))
        on_the_way.put(None)

    def deliver():
        with suppress(OSError):
            for due, chunk in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.perf_counter()))
                sink.sendall(chunk)
            sink.shutdown(socket.SHUT_WR)

    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for job in (receive, deliver):
        threading.Thread(target=job, daemon=True).start()


def main(address, port, round_trip, jitter, mbit="inf", upgrade=None):
    up, down = (Direction(round_trip, jitter, mbit) for _ in range(2))
    with socket.create_server((address, 0)) as listener:
        print(listener.getsockname()[1], flush=True)
        while True:
            guest, _ = listener.accept()
            host = socket.create_connection(("127.0.0.1", int(port)))
            carry(guest, host, up, upgrade)
            carry(host, guest, down, None)


if __name__ == "__main__":
    main(*sys.argv[1:])
