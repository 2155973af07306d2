"""For the tests that fail by a fault of Wine's. On Windows itself they run."""

import ctypes
import sys

UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")
