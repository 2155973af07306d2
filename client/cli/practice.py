"""`stirfry practice`"""

import click

from stirfry.client.text.i18n import N_


@click.command(
    "practice",
    short_help=N_("Practise on your own mistakes, and on fresh positions."),
    help=N_(
        "Find the best move, one position at a time. Your own past mistakes come first, at "
        "growing intervals until you get them right. Fresh positions follow."
    ),
)
@click.option(
    "--daily", is_flag=True, help=N_("Play today's five, which are the same for everyone.")
)
def command(daily: bool) -> None:
    from stirfry.client.cli.common import require_terminal
    from stirfry.client.store import settings

    require_terminal()

    from stirfry.client.cli.review import coaching
    from stirfry.client.ui.app import StirFry

    def begin(app: StirFry) -> None:
        app.action_practise(daily)

    StirFry(settings.load(), begin, coaching).launch()
