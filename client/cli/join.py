"""`stirfry join`"""

import click

from stirfry.client.text.i18n import N_, _


@click.command(
    "join",
    short_help=N_("Join a friend's table."),
    help=N_(
        "Join the table at ADDRESS: an IP address or a computer's name, with :PORT if the host's "
        "screen shows one. With no address, choose from the tables nearby."
    ),
)
@click.argument("words", nargs=-1, metavar="[ADDRESS]")
@click.option("--name", metavar="NAME", help=N_("What the others call you."))
@click.option("--password", metavar="PW", help=N_("The table's password. Asked for if needed."))
@click.option("--watch", is_flag=True, help=N_("Watch, without taking a seat."))
def command(words: tuple[str, ...], name: str | None, password: str | None, watch: bool) -> None:
    from stirfry.client.cli.common import require_terminal
    from stirfry.client.net.address import parse_address
    from stirfry.client.store import settings
    from stirfry.protocol.text import clean_name

    try:
        address = parse_address(" ".join(words)) if words else None
    except ValueError as mistake:
        raise click.UsageError(str(mistake)) from None
    if name is not None and not (name := clean_name(name)):
        raise click.UsageError(_("Give a name with at least one visible character."))
    require_terminal()
    prefs = settings.load()

    from stirfry.client.cli.review import coaching
    from stirfry.client.cli.standby import Standby
    from stirfry.client.net.connection import Connection
    from stirfry.client.ui.guest_app import GuestApp

    def begin(app: GuestApp) -> None:
        if address:
            app.join(address)
        else:
            app.action_find()

    app = GuestApp(prefs, begin, name, password, watch, Standby(), coaching)
    app.launch()
    if isinstance(app.link, Connection) and app.link.hosting:  # This computer took it over.
        from stirfry.client.cli.hosting import say_what_is_left

        say_what_is_left(app.link)
