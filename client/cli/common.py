"""What several commands share."""

import os
import sys

import click

from stirfry.client.text.i18n import _


def has_terminal() -> bool:
    """Whether a screen can be drawn. Textual reads standard input and draws on standard error."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return os.environ.get("TERM") != "dumb" and all(s and s.isatty() for s in streams)


def require_terminal() -> None:
    if not has_terminal():
        raise click.ClickException(
            _("This needs a terminal: run it in a terminal window, with no pipe or redirection.")
        )
