"""How the program ends when it cannot go on: in one sentence, never a traceback."""

from stirfry.client.folders import data_folder
from stirfry.client.i18n import _


class Failure(Exception):
    """`str()` is the translated cause and remedy. The command prints it and exits 1."""


def describe_crash(error: BaseException) -> str:
    """Write the details to a file, and return what to tell the player."""
    import platform
    import traceback

    path = data_folder() / "crash.txt"
    details = "".join(traceback.format_exception(error))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        about = f"Python {platform.python_version()} on {platform.platform()}"
        path.write_text(f"{about}\n{details}", encoding="utf-8", errors="replace")
    except OSError:
        text = _("stirfry stopped on a fault of its own ({error}); please run it again.")
        return text.format(error=type(error).__name__)
    text = _("stirfry stopped on a fault of its own; run it again, and please report {path}.")
    return text.format(path=path)
