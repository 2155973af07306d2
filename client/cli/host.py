"""`stirfry host`: its options."""

import re
from contextlib import suppress
from typing import Any

import click

from stirfry.client.text.i18n import N_, _

VARIANTS = ("master-chef", "close-the-kitchen", "bullseye", "empty-pantry")
_PORT = click.IntRange(0, 65535)

_LABEL = r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?"
_DNS_NAME = re.compile(rf"(?=.{{1,253}}$){_LABEL}(\.{_LABEL})*")


def _web_name(typed: str) -> str:
    """The name as a browser puts it in its Host header. Raises click.UsageError."""
    name = typed.strip().lower().removesuffix(".")
    if re.fullmatch(r"[0-9.]+|\[?[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*]?", name):
        text = _("--web-name takes a name, not an IP address. Addresses work without it.")
    elif ":" in name or "/" in name:
        text = _("Give --web-name the name alone, with no http://, port or path: not {name!r}.")
    else:
        with suppress(UnicodeError):
            if _DNS_NAME.fullmatch(encoded := name.encode("idna").decode()):
                return encoded
        text = _("--web-name {name!r} is not a computer's name. Give one such as laptop.fritz.box.")
    raise click.UsageError(text.format(name=typed))


@click.command(
    "host",
    help=N_("Open a table on this machine, and sit down at it."),
    epilog=N_(
        "Rules that you do not give are those of your last table, except with --headless or --seed."
    ),
)
@click.option("--name", metavar="N", help=N_("Your name at the table."))
@click.option("--password", metavar="PW", help=N_("Let in only those who know it."))
@click.option("--target", type=int, metavar="N", help=N_("Points to win; 50 unless given."))
@click.option(
    "--variant",
    "variants",
    type=click.Choice(VARIANTS, case_sensitive=False),
    metavar="V",
    multiple=True,
    help=N_("master-chef, close-the-kitchen, bullseye or empty-pantry. Repeat it to combine."),
)
@click.option(
    "--match",
    type=click.IntRange(0, 99),
    metavar="N",
    help=N_("The first to win N games takes the match; else no match."),
)
@click.option(
    "--rotate/--no-rotate",
    default=None,
    help=N_("With more people than seats, take turns at each deal; on unless given."),
)
@click.option(
    "--window", type=float, metavar="SECONDS", help=N_("Time to taste a discard; 6 unless given.")
)
@click.option(
    "--turn-time", type=float, metavar="SECONDS", help=N_("Time for each decision; else no limit.")
)
@click.option("--bots", type=click.IntRange(0, 5), metavar="N", help=N_("Seat so many bots."))
@click.option(
    "--bot-level",
    type=click.Choice(["easy", "normal", "sharp", "hard"], case_sensitive=False),
    default="normal",
    metavar="LEVEL",
    help=N_("easy, normal, sharp or hard; normal unless given."),
)
@click.option(
    "--bot-pace",
    type=click.Choice(["slow", "steady", "quick"], case_sensitive=False),
    metavar="PACE",
    help=N_("slow, steady or quick; steady unless given."),
)
@click.option(
    "--bot-talk/--no-bot-talk", default=None, help=N_("Let the bots talk, or keep them quiet.")
)
@click.option(
    "--bot-delay", type=float, metavar="SECONDS", help=N_("A bot's usual pause; 0 for none.")
)
@click.option(
    "--players",
    type=click.IntRange(2, 5),
    metavar="N",
    help=N_("Deal the first game once so many are seated, bots included."),
)
@click.option("--web", is_flag=True, help=N_("Let phones and browsers join too."))
@click.option("--web-port", type=_PORT, metavar="P", help=N_("The port of the phone's page."))
@click.option(
    "--web-name",
    "web_names",
    metavar="NAME",
    multiple=True,
    callback=lambda _context, _option, names: [_web_name(name) for name in names],
    help=N_("Serve the page under this name too, as on a VPN. Repeat it for more."),
)
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help=N_("Carry on at the latest saved table, or the one in FILE."),
)
@click.option(
    "--unlock", is_flag=True, help=N_("Unlock the table that is running on this computer.")
)
@click.option("--new", is_flag=True, help=N_("Do not ask about an earlier table."))
@click.option(
    "--port", type=_PORT, metavar="P", help=N_("18018 or the next free one unless given.")
)
@click.option("--bind", metavar="ADDR", help=N_("Listen on this address alone."))
@click.option("--no-announce", is_flag=True, help=N_("Stay off the list of tables nearby."))
@click.option(
    "--internet", is_flag=True, help=N_("Let in people from other networks too; needs --password.")
)
@click.option("--solo", is_flag=True, hidden=True)  # For "Play the bots" in the menu.
@click.option("--rejoin", is_flag=True, hidden=True)  # For "Back to your table" in the menu.
@click.option(
    "--headless", is_flag=True, help=N_("No screen and no seat; the first to join owns it.")
)
@click.option("--seed", type=int, metavar="N", help=N_("For tests: fix every shuffle."))
def command(
    headless: bool, name: str | None, new: bool, unlock: bool, rejoin: bool, **options: Any
) -> None:
    from stirfry.client.cli.job import Job
    from stirfry.server.failure import HostError

    job = Job(**options)
    job.check(headless)
    try:
        if unlock:
            from stirfry.client.cli.host_process import unlock_table

            port = unlock_table(job.port)
            click.echo(_("The table on port {port} is unlocked.").format(port=port))
        elif headless:
            from stirfry.client.cli.serve import run_headless

            run_headless(job)
        else:
            from stirfry.client.cli.hosting import host_and_play

            host_and_play(job, name, ask=not new, rejoin=rejoin)
    except HostError as error:
        raise click.ClickException(_(error.text).format(**error.values)) from None
