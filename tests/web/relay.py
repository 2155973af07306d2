"""A player's Wi-Fi: a TCP relay on loopback that copies all traffic, and can hold it or be cut."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, target, upgrade="pass"):
        """A request for a WebSocket may `pass`, or be made to `drop` or to `hang`."""
        self._target = target
        self._upgrade = upgrade
        self.copies = []  # The bytes of each direction of each connection.
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.uplink = threading.Event()  # While this is not set, nothing reaches the host.
        self.uplink.set()
        self.dead = False
        self._sockets = []
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._sockets.append(self._listener)
        self.cut()
        self.uplink.set()

    def cut(self):
        """Break every connection, and refuse new ones until `dead` is cleared."""
        self.dead = True
        while self._sockets:
            with self._sockets.pop() as sock, suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self.dead:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._target))
                self._sockets += [near, far]
                for ends in ((near, far, self.uplink), (far, near, None)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink, gate):
        self.copies.append(copy := bytearray())
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                copy += data
                if self._upgrade != "pass" and b"upgrade: websocket" in data.lower():
                    return source.shutdown(socket.SHUT_RDWR) if self._upgrade == "drop" else None
                if gate:
                    gate.wait()
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)
        return None
