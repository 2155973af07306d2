"""The `stirfry` command. It finds the subcommand, and reports any failure in one sentence."""

import copy
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from stirfry.client.cli.common import has_terminal, require_terminal
from stirfry.client.cli.wording import Formatter, translate_click
from stirfry.client.store import settings
from stirfry.client.store.crash import describe_crash
from stirfry.client.text import language
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import LANGUAGES, N_, _, set_language

COMMANDS = (
    "host",
    "join",
    "learn",
    "practice",
    "rules",
    "replay",
    "review",
    "stats",
    "simulate",
    "doctor",
)


class _Language(click.Choice[str]):
    """Also accepts `zh_TW` and `zh`. It only checks the value: `_choose_language` applies it."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(language.named(value) or value, param, ctx)


def _translated(command: click.Command) -> click.Command:
    """Return a copy of the command that has its help translated, and takes `--lang`."""
    lang = click.Option(
        ["--lang"], type=_Language(LANGUAGES), expose_value=False, help=N_("The language to use.")
    )
    command = copy.copy(command)
    command.params = [*map(copy.copy, command.params), lang]
    for owner in (command, *command.params):
        for field in ("help", "short_help", "epilog"):
            if text := getattr(owner, field, None):
                setattr(owner, field, _(text))
    command.context_class = _Context
    return command


class _Context(click.Context):
    formatter_class = Formatter


class _Commands(click.Group):
    """Imports a subcommand only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return _translated(import_module(f"stirfry.client.cli.{cmd_name}").command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = ((name, self.get_command(ctx, name)) for name in COMMANDS)
        with formatter.section(_("Commands")):
            formatter.write_dl([(name, _summary(command)) for name, command in commands if command])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            text = _("There is no command {name!r}: choose from {commands}.")
            raise click.UsageError(text.format(name=args[0], commands=", ".join(COMMANDS)))
        return super().resolve_command(ctx, args)


def _summary(command: click.Command) -> str:
    return command.short_help or (command.help or "").split("\n\n")[0]


def _show_version(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from importlib.metadata import PackageNotFoundError, version

        try:
            click.echo(f"stirfry {version('stirfry')}")
        except PackageNotFoundError:
            click.echo(_("stirfry, run from its source"))
        ctx.exit()


@click.group(
    "stirfry",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=N_(
        "Stir Fry Eighteen, a bluffing card game for 2-5 friends on one network. "
        "With no command, a menu opens."
    ),
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help=N_("Show the version and exit."),
)
@click.pass_context
def cli(ctx: click.Context) -> None:
    if ctx.invoked_subcommand:
        return
    require_terminal()
    from stirfry.client.cli.menu import run_menu

    run_menu(ctx)


def _choose_language(args: Sequence[str]) -> None:
    """This runs before parsing, so that the help and the parser's errors are translated too."""
    try:
        wanted = settings.load().language
    except Failure:
        wanted = "auto"  # A command that needs the settings will report the line.
    for before, arg in zip(("", *args), args, strict=False):
        if before == "--lang" or arg.startswith("--lang="):
            wanted = language.named(arg.removeprefix("--lang=")) or wanted
    set_language(language.resolve(wanted, sys.stdout))


def run(args: Sequence[str]) -> int:
    """Run a command line, and return its exit code."""
    try:
        _choose_language(args)
        translate_click()
        code = _translated(cli).main(args, "stirfry", standalone_mode=False)
        return code if isinstance(code, int) else 0
    except click.ClickException as error:
        text, code = error.format_message(), error.exit_code
    except Failure as error:
        text, code = str(error), 1
    except (click.Abort, KeyboardInterrupt):
        text, code = _("Stopped."), 1
    except Exception as error:
        text, code = describe_crash(error), 1
    click.echo(" ".join(text.split()), err=True)
    return int(code)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Textual misreads what an input method commits in the kitty keyboard mode that it asks for on
    # Unix. On Windows it asks whatever this says, and our driver turns the mode off again. The
    # parser stays on there, for keys that are pressed in between.
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "0" if sys.platform == "win32" else "1"
    # Textual holds a frame back for up to two ticks after the last one, and a claim is a race.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    if has_terminal():  # Use the terminal's real size, since these variables may be stale.
        os.environ.pop("COLUMNS", None)
        os.environ.pop("LINES", None)
    sys.exit(run(sys.argv[1:]))
