import pytest

from tests.web.browser import NO_SHIELD, PHONE, STOPPED_CLOCK, Phone, chromium
from tests.web.scenes import Script, page_server

START_AFRESH = """async () => {
    const names = ["facts", "link", "saved", "state", "tips", "words"];
    const page = Object.assign({}, ...await Promise.all(names.map(name => import(`/${name}.js`))));
    const { saved, state } = page;
    page.leave();
    page.showTips(true);
    for (const key in saved) if (key !== "version") delete saved[key];
    localStorage.clear();
    sessionStorage.clear();
    for (const key in state) if (key !== "redraw") delete state[key];
    Object.assign(state, page.blank());
    page.facts.silence = 3600;
    if (page.language !== "en") await page.speak("en");
    clock += 60000;
    state.redraw();
}"""


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def page_port():
    with page_server() as port:
        yield port


@pytest.fixture(scope="package")
def shared_phone(browser, page_port):
    """Loading the page costs more than most tests do, so they take turns with this one."""
    phone = Phone(browser, page_port, reduced_motion="reduce")
    phone.page.add_init_script(f"{STOPPED_CLOCK};{NO_SHIELD}")
    Script(phone)  # A WebSocket can be intercepted only if a route was set before loading.
    phone.open().find("#join").wait_for()
    return phone


@pytest.fixture
def phone(shared_phone):
    """A phone at the door with nothing stored, whose clock stands still until `wait` moves it."""
    yield shared_phone
    shared_phone.page.set_viewport_size(PHONE["viewport"])
    shared_phone.set_text_size(16)
    shared_phone.page.emulate_media(forced_colors="none")
    shared_phone.page.evaluate(START_AFRESH)
    faults, shared_phone.faults = shared_phone.faults, []
    assert not faults, faults


@pytest.fixture
def host(phone):
    """A scripted host, in whose lobby the phone is Mei, the owner."""
    script = Script(phone)
    phone.page.evaluate("import('/link.js').then(link => link.join('sit', 'Mei'))")
    phone.until("state.joined")
    script.heard.clear()
    return script
