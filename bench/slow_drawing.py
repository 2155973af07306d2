"""A slow laptop, for `TEXTUAL_DRIVER`: it takes 60 ms longer to draw each claim."""

import time

from textual.drivers.linux_driver import LinuxDriver


class SlowDriver(LinuxDriver):
    _last_claim = 0.0

    def write(self, data):
        # The button is drawn again within a window; claims are over a second apart.
        if "TASTE" in data and time.monotonic() > self._last_claim + 0.9:
            self._last_claim = time.monotonic()
            time.sleep(0.06)
        super().write(data)
