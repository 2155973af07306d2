"""`stirfry replay`"""

from pathlib import Path

import click

from stirfry.client.text.i18n import N_


@click.command(
    "replay",
    short_help=N_("Step through a finished game, cards face up."),
    help=N_("Step through a finished game with the cards face up: your last one, or FILE."),
)
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
def command(file: Path | None) -> None:
    from stirfry.client.cli.common import require_terminal
    from stirfry.client.store import records, settings

    record = records.load(file or records.latest())
    require_terminal()

    from stirfry.client.cli.review import coaching
    from stirfry.client.ui.app import StirFry
    from stirfry.client.ui.screens.replay import ReplayScreen

    def begin(app: StirFry) -> None:
        app.show(ReplayScreen(app.table, record))

    StirFry(settings.load(), begin, coaching).launch()
