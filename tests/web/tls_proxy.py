"""A TLS proxy on loopback, like the one that a VPN puts in front of the pages."""

import re
import threading
from contextlib import contextmanager, suppress
from functools import partial
from queue import Queue

import trio

from stirfry.server.store.certificate import identity


@contextmanager
def tls_proxy(target, home, *, rewrite_host=False):
    """Yields the proxy's port. Its certificate is kept in the folder `home`."""
    context, _ = identity(home)
    started = Queue()

    async def pump(source, sink, scope):
        async for data in source:
            if rewrite_host:
                data = re.sub(rb"\r\nHost: [^\r]+", b"\r\nHost: 127.0.0.1:%d" % target, data)
            await sink.send_all(data)
        scope.cancel()

    async def forward(near):
        with suppress(Exception):  # A browser drops its connections at any moment.
            far = await trio.open_tcp_stream("127.0.0.1", target)
            async with far, trio.open_nursery() as nursery:
                nursery.start_soon(pump, near, far, nursery.cancel_scope)
                nursery.start_soon(pump, far, near, nursery.cancel_scope)

    async def main():
        serve = partial(trio.serve_ssl_over_tcp, host="127.0.0.1", https_compatible=True)
        async with trio.open_nursery() as nursery:
            [listener] = await nursery.start(serve, forward, 0, context)
            port = listener.transport_listener.socket.getsockname()[1]
            started.put((port, nursery.cancel_scope, trio.lowlevel.current_trio_token()))

    thread = threading.Thread(target=trio.run, args=(main,), daemon=True)
    thread.start()
    port, scope, token = started.get(timeout=60)
    try:
        yield port
    finally:
        token.run_sync_soon(scope.cancel)
        thread.join()
