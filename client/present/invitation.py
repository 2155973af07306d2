"""Where a newcomer's phone finds this table, and where a page goes if the host is lost."""

import re

from stirfry.client.present import actions
from stirfry.client.present.blocks import Blocks, Buttons, Invitation, Text
from stirfry.client.present.scene import Successor
from stirfry.client.present.situation import Situation
from stirfry.client.text.game import one_line
from stirfry.client.text.i18n import N_, _

LOCKED = N_("Locked: nobody new can join.")
# An origin whose name has a domain, other than those that only some devices can look up.
_NAMED = re.compile(r"\.(?!(local|localhost)(:|$))[a-z][^.]*$")


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def address(now: Situation) -> str:
    """The page's address, as it is read out, or "" if there is no page.

    A page's own address is the best one if it came through a proxy, or by a name that the host
    allowed. Otherwise it may be `localhost`, so the host's own idea of its address is used.
    """
    own, port = now.page.origin if now.page else "", now.room.web_port
    known = [_origin(host, port) for host in now.room.addresses] if port else []
    proven = own.startswith("https:") or _NAMED.search(own) or own in known
    return (own if proven or not known else known[0]).removeprefix("http://")


def by_name(now: Situation) -> list[str]:
    """The page's addresses under the names that the host has allowed with `--web-name`."""
    port = now.room.web_port
    return [f"{name}:{port}" for name in now.room.web_names] if port else []


def invitation(now: Situation) -> Invitation:
    advice = (
        _("Join the host's Wi-Fi first."),
        _("If the page does not load, turn mobile data off."),
    )
    return Invitation(address(now), _("Scan to play"), one_line(*advice))


def invite(now: Situation) -> Blocks:
    if now.room.settings.locked:
        return Text(_(LOCKED)), Buttons(actions.lock(now))
    return (invitation(now),)


def at_the_door(now: Situation) -> Blocks:
    """The lobby's lines on how others get in."""
    at = address(now)
    lines = [
        _("Friends on this Wi-Fi can open {url}").format(url=now.verbatim(at)),
        _("A big screen can show the table at {url}").format(url=now.verbatim(f"{at}/tv")),
    ]
    texts = (Text(line, "quiet") for line in ([_(LOCKED)] if now.room.settings.locked else lines))
    unlock = actions.lock(now) if now.room.settings.locked else ()
    return *texts, Buttons((*actions.invite(now), *unlock))


def successors(now: Situation) -> tuple[Successor, ...]:
    heirs = now.room.heirs
    return tuple(Successor(now.name(h.name), _origin(h.address, h.web_port)) for h in heirs)
