import pytest

from tests.web.big_screen import BigScreen, Show
from tests.web.scenes import NAMES


@pytest.fixture
def new_screen(browser):
    """Any script error, policy violation or foreign request fails the test."""
    screens = []

    def make(port, **options):
        screens.append(BigScreen(browser, port, **{"reduced_motion": "reduce"} | options))
        return screens[-1]

    yield make
    for screen in screens:
        screen.context.close()
    assert [fault for screen in screens for fault in screen.faults] == []


@pytest.fixture(scope="module")
def shared_screen(browser, page_port):
    """Loading the page costs more than most tests do, so they share one."""
    screen = BigScreen(browser, page_port, reduced_motion="reduce")
    screen.host = Show(screen, NAMES)
    screen.open().shows("lobby")
    yield screen
    screen.context.close()


@pytest.fixture
def show(shared_screen):
    """The shared screen, newly connected to a table of its own."""
    screen, old = shared_screen, shared_screen.host
    screen.host = Show(screen, NAMES)
    old.socket.close()
    screen.host.last("hello")
    screen.host.sync()
    screen.hush()
    yield screen, screen.host
    faults, screen.faults = screen.faults, []
    assert faults == []
