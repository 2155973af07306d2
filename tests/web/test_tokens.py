"""What a browser's stored tokens do at a real host's locked door."""

import threading
from contextlib import closing, contextmanager, suppress

import pytest

from tests.host_process import Peer
from tests.web.big_screen import BigScreen
from tests.web.players import web_host

pytestmark = pytest.mark.slow


@contextmanager
def owned_table():
    """Yields the pages' port, and the owner's terminal, which answers pings meanwhile."""

    def listen():
        with suppress(OSError, ValueError):
            while owner.receive():
                pass

    with web_host() as host, closing(Peer(host.port, name="Ann")) as owner:
        owner.expect("update")
        threading.Thread(target=listen, daemon=True).start()
        try:
            yield host.web_port, owner
        finally:
            host.terminate()


def visit_as(phone, name):
    phone.join(name).sees("Seats")
    phone.page.evaluate("import('/link.js').then(link => link.leave())")


def test_a_friend_who_left_passes_the_lock_but_an_earlier_name_dodges_no_removal(new_phone):
    with owned_table() as (port, owner):
        friend, unwanted = new_phone(port).open(), new_phone(port).open()
        visit_as(friend, "Bo")
        visit_as(unwanted, "Mal")
        unwanted.join("Mel").sees("Seats")
        owner.send("configure", locked=True)
        owner.send("kick", name="Mel")
        unwanted.sees("removed you")
        unwanted.page.reload()
        unwanted.join("Mal").sees("removed you")
        friend.join("bo").sees("Seats")


def test_a_big_screen_that_was_there_passes_the_lock_and_a_new_one_does_not(browser, new_phone):
    with owned_table() as (port, owner):
        phone = new_phone(port).open().join("Bo")
        old, new = BigScreen(browser, port).open(), BigScreen(browser, port)
        with old.context, new.context:
            old.sees("Bo")
            owner.send("configure", locked=True)
            phone.sees("Locked")
            new.open().sees("This table is locked")
            old.page.reload()
            old.sees("Bo")
