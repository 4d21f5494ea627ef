import pytest

from tests.desk_events import Arbiter, stored
from tests.web.accessibility import Axe
from tests.web.browser import Server, Steps, chromium, watched
from tests.web.client import Client
from upfloat.desk.storage.folder import Folder
from upfloat.web.app import create_app
from upfloat.web.hall.app import create_hall_app
from upfloat.web.hall.context import Events
from upfloat.web.hall.process import serve_phones
from upfloat.web.listener import Listener


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "events")


@pytest.fixture
def arbiter(folder):
    """At an event of eight players and three rounds, which is at /events/test-open/1."""
    return Arbiter(stored(folder))


@pytest.fixture(scope="session")
def _app(tmp_path_factory):
    return create_app(Folder(tmp_path_factory.mktemp("unused")))


@pytest.fixture
def client(_app, folder):
    """Building an app is slow, so the one app is given each test's folder."""
    _app.state.desk.folder, _app.state.events = folder, Events(folder)
    with Client(_app) as client:
        yield client


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def server(folder):
    with Server(folder) as server:
        yield server


@pytest.fixture
def hall(folder):
    """A client of the hall's app. `arbiter("set-hall", is_open=True)` lets it see the event."""
    with Client(create_hall_app(folder)) as client:
        yield client


@pytest.fixture
def hall_server(folder):
    with Server(folder, create_hall_app) as server:
        yield server


@pytest.fixture
def listening(folder, hall_server, monkeypatch):
    """A desk's listener, with `hall_server` in the place of its slow-starting process."""
    listener = Listener(folder, "127.0.0.1", 0, serve_phones)
    monkeypatch.setattr(listener, "_start", lambda: setattr(listener, "port", hall_server.port))
    return listener


def _pages(browser, server, **usual):
    """Each is another person's. The test fails on a console error, a breach of the content
    security policy, a fault of the server's or a request to another origin."""
    complaints, pages = [], []

    def new_page(**options):
        pages.append(watched(browser, server, complaints, **usual | options))
        return pages[-1]

    yield new_page
    for page in pages:
        page.context.close()
    assert not complaints


@pytest.fixture
def new_page(browser, server):
    yield from _pages(browser, server)


@pytest.fixture
def new_phone(browser, hall_server):
    yield from _pages(browser, hall_server, viewport={"width": 375, "height": 740})


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def steps(page):
    return Steps(page)


@pytest.fixture(scope="session")
def axe():
    """Fails on any serious or critical finding on the page as it stands."""
    checker = Axe()

    def check(page):
        found = [
            (each["id"], [node["html"][:150] for node in each["nodes"][:3]])
            for each in checker.run(page).response["violations"]
            if each["impact"] in ("serious", "critical")
        ]
        assert not found

    return check
