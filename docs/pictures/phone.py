"""Draw phone.png from the real page: `python -m docs.pictures.phone`. Needs Chromium."""

from pathlib import Path

from stirfry.protocol.events import Said
from tests.web.browser import Phone, chromium
from tests.web.scenes import Script, page_server

HANDS = (
    "noodles ginger shrimp",
    "noodles soy soy onion",
    "noodles mushrooms chicken",
    "onion pork",
)

with page_server() as port, chromium() as browser:
    phone = Phone(browser, port, color_scheme="dark", device_scale_factor=1.25)
    host = Script(phone, ("Mei", "Bo", "Ana", "小林"))
    phone.open().join("Mei").until("state.joined")
    phone.page.evaluate("import('/tips.js').then(tips => tips.showTips(false))")
    host.deal(1, HANDS, (21, 38, 17, 24))
    host.claim("soy", "shrimp")
    host.update(Said("Bo", "", "trust"))
    phone.sees("Would I lie to you?", ".bar")
    phone.until("performance.now() - state.heardAt > 2000")
    phone.page.screenshot(path=Path(__file__).with_suffix(".png"), animations="disabled")
