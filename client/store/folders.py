"""Where stirfry keeps its files. `STIRFRY_HOME` moves them all into one folder."""

import os
from pathlib import Path


def data_folder() -> Path:
    """Saved games, seat tokens, records and the host's certificate. It may not exist yet."""
    if home := os.environ.get("STIRFRY_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("stirfry", appauthor=False)


def config_folder() -> Path:
    """The settings file. It may not exist yet."""
    if os.environ.get("STIRFRY_HOME"):
        return data_folder()
    import platformdirs

    return platformdirs.user_config_path("stirfry", appauthor=False)
