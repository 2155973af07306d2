"""The report that a fault of the program's own leaves behind."""

from stirfry.client.store.folders import data_folder
from stirfry.client.text.i18n import _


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
