"""Screens that follow a game, and the host's dialog that invites them."""

import mimetypes

from playwright.sync_api import expect

from companion.web import create_app
from companion.web.awaited import Awaited
from companion.web.server import Server
from tests.board.players import imported, joined
from tests.cube_game.stand_ins import eventually
from tests.support.screens import settle

FOLLOW = """async (path) => {
  const { follow } = await import("/static/js/follow.js");
  follow(path, ({ revision }) => (document.title = `revision ${revision}`));
}"""


def test_seven_visible_tabs_load_and_all_follow_the_game(open_page, tables):
    game, first = imported(tables), open_page("/nothing")  # the lightest page, made to follow a game
    tabs = [first, *(first.context.new_page() for _ in range(6))]
    for tab in tabs:
        tab.goto("/nothing")
        tab.evaluate(FOLLOW, f"/api/games/{game.id}")
        expect(tab).to_have_title("revision 0")
    tables.act(game.id, 0, {"lines": ["roll 1 1+0"]})
    for tab in tabs:
        assert tab.evaluate("document.visibilityState") == "visible"
        expect(tab).to_have_title("revision 1")


def test_a_screen_on_a_deleted_game_says_so_and_stops_asking(open_page, tables):
    game, page, asked = imported(tables), open_page("/nothing"), []
    page.clock.install()
    page.goto(f"/board/{game.id}")
    expect(page.locator("#main")).to_have_attribute("data-revision", "0")
    tables.delete(game.id)
    expect(page.locator("#offline")).to_have_text("This game has been deleted.")
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(60_000)
    page.evaluate("fetch('/static/logo.svg').then((reply) => reply.text())")  # later than any that a timer began
    assert [url for url in asked if "/api/" in url] == []


def test_the_host_lets_phones_in_and_shuts_them_out_from_the_page(open_page, app, tables, monkeypatch):
    opened = []
    monkeypatch.setattr(Server, "open_to_network", lambda *_: opened.append(True) or 8643)  # tests stay on loopback
    monkeypatch.setattr(Server, "close_to_network", lambda _: opened.append(False))
    app.config["PHONE_PORT"] = None
    page = open_page(f"/board/{imported(tables).id}")
    page.get_by_role("button", name="Phones").click()
    page.get_by_role("button", name="Let phones in").click()
    expect(page.get_by_alt_text("QR code for Shared table")).to_be_visible()
    expect(page.locator(".walk-through")).to_contain_text("Advanced, then Proceed")
    old = page.get_by_alt_text("QR code").get_attribute("src")
    page.get_by_role("button", name="Renew this code").click()
    expect(page.get_by_alt_text("QR code")).not_to_have_attribute("src", old)
    page.get_by_role("button", name="Shut phones out").click()
    expect(page.get_by_role("button", name="Let phones in")).to_be_visible()
    expect(page.get_by_alt_text("QR code")).to_have_count(0)
    assert opened == [True, False]


def test_a_restart_is_said_aloud_and_so_is_that_it_has_shut_the_phones_out(open_page, app, client, tables, monkeypatch):
    monkeypatch.setattr(Server, "open_to_network", lambda *_: 8643)
    imported(tables)
    game = imported(tables)
    joined(app, client, game.id, None).get(f"/api/games/{game.id}")
    page = open_page("/nothing")
    page.clock.install()
    page.goto(f"/board/{game.id}")
    settle(page, 0)
    page.route("**/api/**", lambda route: route.abort())
    eventually(lambda: page.clock.run_for(26_000) or page.evaluate("spoken") == ["The companion has stopped."])
    app.extensions["awaited"], app.config["PHONE_PORT"] = Awaited(tables.store.folder), None
    assert client.get("/api/phones").json == {"lan": False, "awaited": [game.id]}
    page.unroute("**/api/**")
    page.get_by_role("button", name="Let phones in").click()
    expect(page.locator(".shut-out")).to_have_count(0)
    assert [words[:21] for words in page.evaluate("spoken")[1:]] == ["The companion is back", "Phones are shut out, "]
    assert app.config["PHONE_PORT"]


def test_the_voice_is_an_english_one_that_needs_no_internet(open_page):
    voices = [("Anna", "de-DE", True), ("Online", "en-US", False), ("Bells", "en-US", True), ("Daniel", "en_GB", True)]
    chosen = open_page("/nothing").evaluate(
        """async (voices) => {
          speechSynthesis.getVoices = () =>
            voices.map(([name, lang, localService]) => ({ name, lang, localService, default: name === "Anna" }));
          window.SpeechSynthesisUtterance = class {};
          let chosen;
          speechSynthesis.speak = ({ voice }) => (chosen = voice.name);
          (await import("/static/js/speech.js")).speak("Hello");
          return chosen;
        }""",
        voices,
    )
    assert chosen == "Daniel"


def test_static_files_have_their_own_types_whatever_the_system_says(tables):
    types = {"css/base.css": "text/css", "js/dom.js": "text/javascript", "logo.svg": "image/svg+xml"}
    for suffix in (".css", ".js", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    client = create_app(tables).test_client()
    assert {path: client.head(f"/static/{path}").mimetype for path in types} == types
