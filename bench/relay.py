"""A TCP relay that delays: `python -m bench.relay ADDRESS TO_PORT ROUND_TRIP_MS JITTER_MS`.

Each direction adds half the round trip and up to the whole jitter. It prints its own port.
"""

import queue
import random
import socket
import sys
import threading
import time
from contextlib import suppress


def carry(source, sink, delay):
    """A chunk never overtakes the one before it, as in TCP."""
    on_the_way = queue.SimpleQueue()

    def receive():
        with suppress(OSError):
            while chunk := source.recv(65536):
                on_the_way.put((time.perf_counter() + delay(), chunk))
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


def main(address, port, round_trip, jitter):
    def delay():
        return (float(round_trip) / 2 + random.uniform(0, float(jitter))) / 1000

    with socket.create_server((address, 0)) as listener:
        print(listener.getsockname()[1], flush=True)
        while True:
            guest, _ = listener.accept()
            host = socket.create_connection(("127.0.0.1", int(port)))
            carry(guest, host, delay)
            carry(host, guest, delay)


if __name__ == "__main__":
    main(*sys.argv[1:])
