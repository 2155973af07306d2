"""A real headless host on loopback, and a plain blocking client for it."""

import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager

import msgpack

STIRFRY = [sys.executable, "-c", "from stirfry.client.cli.main import main; main()"]
WAIT_LIMIT = 60  # Seconds after which a test gives up waiting for a real process.


def run(*args):
    return subprocess.run(
        [*STIRFRY, *args], capture_output=True, encoding="utf-8", timeout=WAIT_LIMIT, check=False
    )


@contextmanager
def headless(*args, bind="127.0.0.1", port=0, env=None):
    """Yields the process, with `port` set. Leaving the block ends it."""
    where = ["--bind", bind] + ([] if port is None else ["--port", str(port)])
    command = [*STIRFRY, "host", "--headless", *where, *args]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, env=env, encoding="utf-8") as host:
        try:
            host.first_line = host.stdout.readline()
            assert host.first_line.startswith("listening on "), host.stderr.read()
            host.port = int(host.first_line.rpartition(":")[2])
            yield host
        finally:
            host.terminate()
            host.wait(WAIT_LIMIT)


class Peer:
    def __init__(self, port, address="127.0.0.1", **hello):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        plain = socket.create_connection((address, port), WAIT_LIMIT)
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.sock = context.wrap_socket(plain)
        self.file = self.sock.makefile("rb")
        if hello:
            self.send("hello", versions=[1], **hello)

    def send(self, type, **fields):
        body = msgpack.packb({"type": type, **fields})
        self.sock.sendall(len(body).to_bytes(4) + body)

    def receive(self):
        """The next message but a ping, or None at the end."""
        while head := self.file.read(4):
            message = msgpack.unpackb(self.file.read(int.from_bytes(head)))
            if message["type"] != "ping":
                return message
            self.send("pong", n=message["n"])
        return None

    def expect(self, type, **view):
        """The next message of this type; for an update, the next whose view has these values."""
        while message := self.receive():
            if message["type"] == type and all(message["view"].get(k) == view[k] for k in view):
                return message
        raise AssertionError(f"the connection ended before {type} {view}")

    def close(self):
        self.file.close()
        self.sock.close()
