"""Screens that follow a game, and the host's dialog that invites them."""

import mimetypes

from playwright.sync_api import expect

from companion.web import create_app
from companion.web.server import Server
from tests.board.players import imported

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
    monkeypatch.setattr(Server, "open_to_network", lambda _, lan: opened.append(lan))  # tests stay on loopback
    app.config["LAN"] = False
    page = open_page(f"/board/{imported(tables).id}")
    page.get_by_role("button", name="Phones").click()
    page.get_by_role("button", name="Let phones in").click()
    expect(page.get_by_alt_text("QR code for Shared table")).to_be_visible()
    page.get_by_role("button", name="Shut phones out").click()
    expect(page.get_by_role("button", name="Let phones in")).to_be_visible()
    expect(page.get_by_alt_text("QR code")).to_have_count(0)
    assert opened == [True, False]


def test_static_files_have_their_own_types_whatever_the_system_says(tables):
    types = {"css/base.css": "text/css", "js/dom.js": "text/javascript", "logo.svg": "image/svg+xml"}
    for suffix in (".css", ".js", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    client = create_app(tables).test_client()
    assert {path: client.head(f"/static/{path}").mimetype for path in types} == types
