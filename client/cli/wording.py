"""Make click speak the player's language, and lay its help out by cells."""

from collections.abc import Iterable

import click

from stirfry.client.text.cells import cells, wrap
from stirfry.client.text.i18n import N_, _, ngettext


def translate_click() -> None:
    """click asks gettext's global domain, which follows the locale and not `--lang`."""
    for part in ("core", "decorators", "exceptions", "formatting", "parser", "types"):
        vars(getattr(click, part)).update(_=_, ngettext=ngettext)


def _click_strings() -> None:
    """Never called: it puts the strings of click's that a player can meet in the catalogue."""
    N_("Usage:")
    N_("Options")
    N_("Show this message and exit.")
    N_("default: {default}")
    N_("No such option {name!r}.")
    N_("Option {name!r} does not take a value.")
    N_("Invalid value: {message}")
    N_("Invalid value for {param_hint}: {message}")
    N_("{value!r} is not a valid {number_type}.")
    N_("{value} is not in the range {range}.")
    N_("file")
    N_("{name} {filename!r} does not exist.")
    N_("{name} {filename!r} is a directory.")
    N_("{name} {filename!r} is not readable.")
    ngettext("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", 1)
    ngettext(
        "Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments.", 1
    )
    ngettext("{value!r} is not {choice}.", "{value!r} is not one of {choices}.", 1)
    ngettext("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})", 1)


class Formatter(click.HelpFormatter):
    """click counts characters, and so runs Chinese off the edge."""

    def write_text(self, text: str) -> None:
        indent = " " * self.current_indent
        for number, paragraph in enumerate(text.split("\n\n")):
            if number:
                self.write("\n")
            if paragraph.startswith("\b\n"):
                lines = paragraph.splitlines()[1:]
            else:
                lines = wrap(" ".join(paragraph.split()), self.width - len(indent))
            self.write("".join(f"{indent}{line}\n" for line in lines))

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 24, col_spacing: int = 2
    ) -> None:
        rows = [(" " * self.current_indent + term, meaning) for term, meaning in rows]
        column = min(max(cells(term) for term, _meaning in rows), col_max) + col_spacing
        for term, meaning in rows:
            if cells(term) + col_spacing > column:
                self.write(f"{term}\n")
                term = ""
            for line in wrap(meaning, self.width - column):
                self.write(f"{term}{' ' * (column - cells(term))}{line}\n")
                term = ""
