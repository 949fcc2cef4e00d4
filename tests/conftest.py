"""Fixtures that every test may use: an empty data folder, the app, a live server, and pages in real Chromium."""

from random import Random
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from companion.cli import main
from companion.errors import CompanionError
from companion.live.camera_games import DEMO_FILM
from companion.store import Store
from companion.table import Tables
from companion.table.registry import KINDS
from companion.web.server import Server
from tests.support.chromium import give_up, launch
from tests.support.hosts import KEY, app_for, host_client
from tests.support.tabs import Tabs
from tests.support.thrift import thrift  # noqa: F401

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
GUEST_ADDRESS = "192.0.2.7"  # only ever written into a request's environment
PATIENCE_MS = 30_000  # for a busy machine; a passing test never waits this long

# Stands in for the browser's voice, and keeps what it was asked to say.
RECORD_SPEECH = "window.spoken = []; speechSynthesis.speak = ({ text }) => text && spoken.push(text);"
# No test looks at pixels, and what is transparent is laid out and can be tapped, but is not drawn.
UNPAINTED = """(document.adoptedStyleSheets = [new CSSStyleSheet()])[0].replaceSync(":root { opacity: 0 }");"""
# Laying out the solid cube's tiles is half the work of a cube page. They are still in the document.
NO_SOLID = """document.adoptedStyleSheets[0].insertRule(".solid { content-visibility: hidden }");"""

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes a whole file, and one takes all that need the demo refereed."""
    for item in items:
        group = "demo" if "refereed_demo" in item.fixturenames or "home" in item.fixturenames else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    folder = tmp_path / "data"
    monkeypatch.setenv("COMPANION_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True)
def seeded_cards(monkeypatch):
    monkeypatch.setattr(KINDS["board"], "chance", Random(0))


@pytest.fixture(autouse=True)
def no_hidden_failure(request, caplog):
    """The product logs a failure and carries on, so a test could pass over one."""
    yield
    failures = [record.exc_text for record in caplog.get_records("call") if record.exc_info]
    assert request.node.get_closest_marker("logs_a_failure") or not failures, failures[0]


@pytest.fixture
def cli():
    """`cli("check", path, "--json")` runs a command in this process. A traceback fails the test."""
    return lambda *args: CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


@pytest.fixture(scope="session")
def refereed_demo(tmp_path_factory):
    """The `result` of `companion referee` on the demo, and the `game` that it stored in `folder`."""
    folder, arguments = tmp_path_factory.mktemp("demo"), ["referee", str(DEMO_FILM), "--json", "-x", "Ana", "-o", "Ben"]
    result = CliRunner().invoke(main, arguments, env={"COMPANION_DATA": str(folder)}, catch_exceptions=False)
    with Store(folder) as store:
        return SimpleNamespace(result=result, game=Tables(store).game(1), folder=folder)


@pytest.fixture
def tables(data_folder):
    with Store(data_folder) as store:
        yield Tables(store)


@pytest.fixture
def elsewhere(tmp_path):
    """The tables of another computer."""
    with Store(tmp_path / "elsewhere") as store:
        yield Tables(store)


@pytest.fixture
def app(tables, monkeypatch):
    monkeypatch.setattr("companion.web.phones.lan_addresses", lambda: ["127.0.0.1"])
    return app_for(tables)


@pytest.fixture
def client(app):
    return host_client(app)


@pytest.fixture
def guest(app):
    """Requests from another device."""
    guest = app.test_client()
    guest.environ_base["REMOTE_ADDR"] = GUEST_ADDRESS
    return guest


@pytest.fixture(scope="session")
def serve():
    """`serve(name, wsgi, key)` is a server on the port of the last of that name, so that a browser's cache holds."""
    ports = {}

    def serve(name, *given):
        try:
            running = Server(*given, ports.get(name, 0))
        except (OSError, CompanionError):
            running = Server(*given)
        ports[name] = urlsplit(running.url).port
        return running

    return serve


@pytest.fixture
def server(app, serve):
    with serve("host", app, app.extensions["host_key"]) as running:
        yield running


@pytest.fixture
def guest_server(app, serve):
    """A second way into the same app, through which every browser counts as another device."""

    def as_guest(environ, respond):
        return app({**environ, "REMOTE_ADDR": GUEST_ADDRESS}, respond)

    with serve("guest", as_guest, app.extensions["host_key"]) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        if not (chromium := launch(playwright)):
            give_up("No Chromium could be found or downloaded.")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def tabs(browser):
    with pytest.MonkeyPatch.context() as monkeypatch:
        yield Tabs(browser, monkeypatch)


@pytest.fixture
def open_page(tabs, app, server, guest_server):
    """`open_page(path, phone=False, guest=False, script="")` opens a page in a browser profile of its own.

    A test that measures or taps the solid cube's tiles must pass `solid=True`. The test fails if a script on any
    page throws, or breaks the content security policy.
    """
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 3600

    def open_page(path="/", *, phone=False, guest=False, script="", solid=False, **options):
        options = {"reduced_motion": "reduce", **(PHONE if phone else LAPTOP), **options}
        script = RECORD_SPEECH + UNPAINTED + NO_SOLID * (not solid) + script
        page = tabs.lend(script, base_url=(guest_server if guest else server).url, **options)
        if not guest:
            page.context.add_cookies([{"name": app.extensions["host_key"].cookie, "value": KEY, "url": server.url}])
        page.context.set_default_timeout(PATIENCE_MS)
        page.goto(path)
        return page

    yield open_page
    tabs.take_back()
    problems, tabs.problems = tabs.problems, []
    assert not problems
