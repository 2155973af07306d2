"""What is printed when a player leaves a table."""

import click

_KEPT = "stirfry.parting"


def print_on_leaving(text: str, err: bool = False) -> None:
    """The menu would cover it at once, so it is also kept for the menu to show."""
    click.echo(text, err=err)
    if context := click.get_current_context(silent=True):
        context.meta.setdefault(_KEPT, []).append(text)


def take_printed(context: click.Context) -> str:
    """The latest comes first, as it says how to come back."""
    return "\n\n".join(reversed(context.meta.pop(_KEPT, [])))
