"""`stirfry` on a slow laptop, which takes 60 ms longer to draw each claim."""

import time

from textual.drivers.linux_driver import LinuxDriver

from stirfry.client.cli.main import main

write = LinuxDriver.write
last_claim = 0.0


def write_slowly(driver, data):
    global last_claim
    # The button may be drawn again during a claim. Claims are more than a second apart.
    if "TASTE" in data and time.monotonic() > last_claim + 0.9:
        last_claim = time.monotonic()
        time.sleep(0.06)
    write(driver, data)


LinuxDriver.write = write_slowly
main()
