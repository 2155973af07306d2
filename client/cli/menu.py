"""`stirfry` with no command: the menu, which opens again after whatever was chosen from it."""

from functools import partial
from importlib import import_module

import click

from stirfry.client.cli.review import coaching
from stirfry.client.cli.standby import Standby
from stirfry.client.net.connection import Connection
from stirfry.client.store import settings
from stirfry.client.store.folders import data_folder
from stirfry.client.text.failure import Failure
from stirfry.client.text.parting import take_printed
from stirfry.client.ui.guest_app import GuestApp
from stirfry.server.store.saves import resumable, running


def run_menu(ctx: click.Context) -> None:
    notice = ""
    while True:
        has_save = resumable(data_folder()) is not None
        begin = partial(
            GuestApp.open_menu,
            resumable=has_save,
            notice=notice,
            running=running(data_folder()) is not None,
            printed=take_printed(ctx),
        )
        app = GuestApp(settings.load(), begin, standby=Standby(), coaching=coaching)
        try:
            line, notice = app.launch(), ""
        except Failure as failure:
            if app.return_code or not app.showing:  # It crashed, or was never at a table.
                raise
            line, notice = (), str(failure)
        if isinstance(app.link, Connection) and app.link.hosting:  # This computer took it over.
            from stirfry.client.cli.hosting import say_what_is_left

            say_what_is_left(app.link)
        if line:
            name, *args = line
            command = import_module(f"stirfry.client.cli.{name}").command
            with command.make_context(name, args, parent=ctx) as chosen:
                command.invoke(chosen)
        elif not app.showing:  # They quit from the menu, and not from a table.
            return
