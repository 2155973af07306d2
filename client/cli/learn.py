"""`stirfry learn`"""

from importlib import import_module

import click

from stirfry.client.text.i18n import N_


@click.command(
    "learn",
    short_help=N_("Learn to play, in a guided game."),
    help=N_("Learn to play in about three minutes, in a guided game against a bot."),
)
@click.pass_context
def command(ctx: click.Context) -> None:
    from stirfry.client.cli.common import require_terminal
    from stirfry.client.store import settings

    require_terminal()
    from stirfry.client.cli.lesson_table import LessonTable
    from stirfry.client.ui.lesson_app import LessonApp

    prefs = settings.load()
    if chosen := LessonApp(LessonTable(settings.default_name(prefs)), prefs).launch():
        name, *args = chosen
        following = import_module(f"stirfry.client.cli.{name}").command
        with following.make_context(name, args, parent=ctx) as context:
            following.invoke(context)
