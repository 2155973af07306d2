"""A real host that serves phones, and a phone that plays plainly."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from stirfry.protocol.cards import Card
from stirfry.protocol.scoring import dishes
from tests.host_process import headless


@contextmanager
def web_host(*args, web_port=0):
    with headless("--web", "--web-port", str(web_port), *args) as host:
        line = next(line for line in host.stdout if line.startswith("web on "))
        host.web_port = urlsplit(line.removeprefix("web on ").strip()).port
        yield host


def worth_keeping(hand):
    """Three cards: one of each kind before any second copy, and noodles first."""
    kinds = list(dict.fromkeys(hand))
    spare = [card for at, card in enumerate(hand) if card in hand[:at]]
    return [kinds[0], *reversed(kinds[1:]), *spare][:3]


def play_step(phone, rev, cook=True):
    """Make one move by touch, with no discard."""
    phone.until(f"state.game?.rev === {rev}")
    hand = phone.hand()
    if phone.view()["phase"] == "put_back":
        phone.pick(*worth_keeping(hand))
        phone.tap("Keep these three")
    elif not dishes([Card(card) for card in hand]):
        phone.tap("End turn")
    elif cook:
        phone.tap("Best dish")
        phone.tap("Cook +")
    else:
        phone.tap("End turn")
        phone.tap("End anyway")
