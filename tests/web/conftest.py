import pytest

from tests.web.browser import Phone, chromium
from tests.web.scenes import page_server


@pytest.fixture(scope="module")
def browser():
    """One for each module: Playwright's event loop must be gone before other tests start theirs."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def page_port():
    with page_server() as port:
        yield port


@pytest.fixture
def new_phone(browser):
    """Makes phones. Any script error, policy violation or foreign request fails the test."""
    phones = []

    def make(port, **options):
        phones.append(Phone(browser, port, **{"reduced_motion": "reduce"} | options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []
