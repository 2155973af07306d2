"""Write your own bot. These names are public, and stay as they are: see docs/dev/bots.md."""

from stirfry.protocol import events
from stirfry.protocol.bot import Bot
from stirfry.protocol.cards import PROTEINS, Card, Claim
from stirfry.protocol.messages import Cook, DiscardPair, DiscardProtein, EndTurn
from stirfry.protocol.scoring import dish_points, dishes
from stirfry.protocol.view import View

__all__ = [
    "PROTEINS",
    "Bot",
    "Card",
    "Claim",
    "Cook",
    "DiscardPair",
    "DiscardProtein",
    "EndTurn",
    "View",
    "dish_points",
    "dishes",
    "events",
    "join",
]


def join(
    bot: Bot,
    address: str,
    name: str | None = None,
    *,
    password: str | None = None,
    delay: float | None = None,
    games: int | None = None,
) -> None:
    """Seat `bot` at the table at `address`, and play until it closes or `games` are over.

    The table shows it as a bot. One line on standard error says where it sat down.
    `delay` is the typical pause in seconds, as `--bot-delay` is. A failed join or an illegal
    move ends the program with one sentence. What the bot itself raises is passed on.
    """
    import anyio

    from stirfry.client.bots.guest import GuestBot
    from stirfry.client.net.address import parse_address
    from stirfry.client.net.connection import Connection
    from stirfry.client.net.link import Disconnected
    from stirfry.client.text.failure import Failure

    try:
        host = parse_address(address)
    except ValueError as error:
        raise SystemExit(str(error)) from None
    link = Connection(host, name or type(bot).__name__, password=password, program=True)
    try:
        anyio.run(GuestBot(bot, link, delay, games).run)
    except Disconnected as error:
        if error.code != "closed":
            raise SystemExit(str(error)) from None
    except Failure as error:
        raise SystemExit(str(error)) from None
    except KeyboardInterrupt:
        pass
