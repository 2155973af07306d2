"""A phone follows its table to a real heir."""

import re
from urllib.parse import urlsplit

import pytest
from anyio.from_thread import start_blocking_portal

from stirfry.client.cli.standby import Standby
from stirfry.client.net.address import Address
from stirfry.protocol.cards import Card
from stirfry.protocol.events import Redealt
from stirfry.protocol.messages import Start
from stirfry.server.store import saves
from tests.host_process import Peer
from tests.system.player import seated, until
from tests.web.players import web_host


@pytest.mark.slow
@pytest.mark.parametrize("edited", [False, True], ids=["as it is", "edited"])
def test_the_follow_link_keeps_only_the_true_hand(new_phone, home, edited):
    with web_host("--seed", "3") as host, start_blocking_portal() as portal:
        heir = seated(Address("127.0.0.1", host.port), "Bo", standby=Standby())
        with portal.wrap_async_context_manager(heir) as (link, bo):
            phone = new_phone(host.web_port).open().join("Cy")
            portal.call(until, lambda: len(bo.view.players) == 2)
            portal.call(bo.send, Start())
            phone.find(".hand .held").first.wait_for()
            hand = phone.hand()
            Peer(host.port).send("close", key=saves.running(home).saved.setup.key, hand_over=True)
            fragment = urlsplit(phone.find(".follow").get_attribute("href")).fragment
            portal.call(until, lambda: bo.outage and bo.outage.offer)
            host.kill()  # So the heir has only the proofs, and nobody waits 20 s.
            host.wait()
            portal.call(link.carry_on)
            try:
                portal.call(until, lambda: bo.online)
                if edited:
                    other = next(card for card in Card if card not in (*hand, *bo.view.hand))
                    fragment = re.sub("hand=[a-z]+", f"hand={other}", fragment)
                follower = new_phone(bo.room.web_port)
                follower.page.goto(f"{follower.url}#{fragment}")
                portal.call(until, lambda: not bo.view.pause)
                redealt = [(e.seat, e.misfit) for e in bo.log if isinstance(e, Redealt)]
                assert redealt == [(1, True)] * edited
                follower.find(".hand .held").first.wait_for()
                assert edited or follower.hand() == hand
            finally:
                portal.call(link.close_table)
                portal.call(until, lambda: not saves.running(home))
