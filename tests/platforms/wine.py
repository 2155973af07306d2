"""Tests that fail because of a fault in Wine skip by this. On Windows itself they run."""

import ctypes
import sys

UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")
