"""Draw tv.png from the real page: `python -m docs.pictures.tv`.

Needs Chromium, and the fonts Roboto and Noto Sans CJK.
"""

from pathlib import Path

from stirfry.protocol.events import Guessed, Said
from stirfry.protocol.messages import DiscardPair
from tests.web.big_screen import BigScreen, Show
from tests.web.browser import chromium
from tests.web.scenes import NAMES, cards, page_server

HANDS = ("noodles ginger", "noodles soy", "noodles mushrooms chicken shrimp onion", "onion", "pork")

with page_server() as port, chromium() as browser:
    screen = BigScreen(browser, port, reduced_motion="reduce")
    host = Show(screen, NAMES)
    host.crowd((*NAMES, "Fay", "Gus", "Priya", "Ivy", "Jonas", "Lu", "Max"))
    screen.open().shows("lobby")
    screen.page.mouse.click(0, 0)
    host.sum_up((2, 1, 1, 0, 0), match=3)
    host.deal(2, HANDS, (21, 38, 44, 26, 12))
    host.play(DiscardPair(0, cards("mushrooms onion")))
    host.taste(0, 620, (1, 40), (3, 310), then=[Guessed(5, 2, honest=False)])
    host.update(Said("Mei", "", "liar"), Said("Kai", "", "ouch"))
    screen.sees("I smell a lie.")
    screen.page.screenshot(path=Path(__file__).with_suffix(".png"))
