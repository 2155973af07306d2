"""`stirfry rules`"""

import click

from stirfry.client.text.i18n import N_, _


@click.command("rules", help=N_("Print the cards, the rules and some tips."))
def command() -> None:
    import shutil

    from stirfry.client.text import guide
    from stirfry.client.text.cells import pad, wrap
    from stirfry.client.text.rules import GIST

    width = max(min(shutil.get_terminal_size().columns - 1, 88), 20)
    click.secho(_("Stir Fry Eighteen"), bold=True)
    click.echo("\n".join(wrap(_(GIST), width)) + "\n")
    for number, row in enumerate(guide.card_table()):
        click.secho("".join(map(pad, row, guide.COLUMNS)).rstrip(), bold=number == 0)
    for heading, paragraphs in guide.sections():
        click.secho(f"\n{heading}", bold=True)
        for mark, text in map(guide.hanging, paragraphs):
            click.echo(mark + f"\n{' ' * len(mark)}".join(wrap(text, width - len(mark))))
