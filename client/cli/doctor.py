"""`stirfry doctor`: explain why a join fails."""

import click

from stirfry.client.text.i18n import N_


@click.command("doctor", help=N_("Find out why you cannot join a table."))
@click.argument("address", nargs=-1, metavar="[ADDRESS]")
def command(address: tuple[str, ...]) -> None:
    import anyio

    from stirfry.client.net.address import parse_address
    from stirfry.client.net.doctor import examine
    from stirfry.client.net.link import Disconnected
    from stirfry.server.net.addresses import lan_addresses

    try:
        host = parse_address(" ".join(address)) if address else None
    except ValueError as mistake:
        raise click.UsageError(str(mistake)) from None
    try:
        anyio.run(examine, host, lan_addresses(), click.echo)
    except Disconnected as error:
        raise click.ClickException(str(error)) from None
