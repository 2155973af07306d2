"""Finding a bot that somebody wrote, and saying where it went wrong."""

import importlib
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random
from types import ModuleType

from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import _
from stirfry.protocol.bot import Bot
from stirfry.protocol.text import clean


def load(spec: str) -> Callable[[Random], Bot]:
    """A factory for the bot at `module:Class`, `file.py` or `file.py:Class`. Raises Failure."""
    source, _colon, name = (spec, "", "") if spec.endswith(".py") else spec.rpartition(":")
    try:
        module = _run_file(Path(source).expanduser()) if source.endswith(".py") else _import(source)
    except Failure:
        raise
    except (Exception, SystemExit) as error:
        text = _("{bot} could not be loaded: {error}")
        raise Failure(text.format(bot=source, error=describe(error))) from None
    bots = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Bot)
        if key == name or (not name and value.__module__ == module.__name__)
    }
    if not bots:
        text = _(
            "{bot} names no subclass of stirfry.client.bot.Bot: check the class's name and base."
        )
        raise Failure(text.format(bot=spec))
    if len(bots) > 1:
        text = _("{file} has several bots ({names}): choose one, as in {file}:{first}.")
        raise Failure(text.format(file=source, names=", ".join(bots), first=next(iter(bots))))
    (kind,) = bots.values()

    def make(rng: Random) -> Bot:
        bot = kind(rng) if "rng" in inspect.signature(kind).parameters else kind()
        bot.rng = rng
        return bot

    return make


def describe(error: BaseException) -> str:
    """The error, with the last line of its author's code that it passed through."""
    place = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package != "stirfry" and package not in sys.stdlib_module_names:
            place = f" ({frame.f_code.co_filename}:{line})"
    return clean(f"{type(error).__name__}: {error}") + place


def _import(name: str) -> ModuleType:
    sys.path.append(str(Path.cwd()))  # An installed command does not look here by itself.
    return importlib.import_module(name)


def _run_file(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"own_bot_{path.stem}", path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise Failure(_("There is no file {path}: check its name and folder.").format(path=path))
    sys.path.append(str(path.parent))  # So that it can import the modules beside it.
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
