import pytest

from tests.web.browser import NO_SHIELD, PHONE, STOPPED_CLOCK, Phone, chromium
from tests.web.scenes import Script, page_server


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


@pytest.fixture(scope="module")
def shared_phone(browser, page_port):
    """A new context costs more than most tests, so those of one module take turns with this."""
    phone = Phone(browser, page_port, reduced_motion="reduce")
    phone.page.add_init_script(f"{STOPPED_CLOCK};{NO_SHIELD}")
    return phone


@pytest.fixture
def phone(shared_phone):
    """A phone with nothing stored, whose clock stands still until `wait` moves it."""
    yield shared_phone
    page, faults = shared_phone.page, shared_phone.faults
    page.goto(f"{shared_phone.url}icon.svg")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.set_viewport_size(PHONE["viewport"])
    shared_phone.faults = []
    assert faults == []


@pytest.fixture
def host(phone):
    """A scripted host, in whose lobby the phone is Mei, the owner."""
    script = Script(phone)
    phone.open().join("Mei").until("state.joined")
    script.heard.clear()
    return script
