"""The list of games and the rules pages, in a real browser."""

import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.board.players import TWO, imported, new_game

MARKUP = "<img src=x onerror=alert(1)>"


def test_import_export_rematch_and_delete(open_page, tables):
    page = open_page("/")
    expect(page.get_by_text("No games yet")).to_be_visible()
    won = TWO + "rules: house=earner split=exact\nset Ben houses 1 2 3 4 5\npair Ben\n"
    files = {"bad.txt": TWO + "draw", "good.txt": won}
    page.set_input_files(
        "#records", [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    )
    expect(page.locator("#problems")).to_contain_text("bad.txt, line 3")
    expect(page.locator(".game")).to_contain_text("Ben won")

    page.get_by_label("More for game 1").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the record").click()
    record = re.sub("format: 2\ndate: .*\n| ask=any pairs=6|# Result: Ben won\n", "", download.value.path().read_text())
    assert (download.value.suggested_filename, record) == ("board-1-ana-ben.txt", won)

    page.get_by_role("button", name="Rematch").click()
    expect(page).to_have_url(re.compile("/board/2$"))
    page.goto("/")
    for answer, left in (("Cancel", 2), ("Delete", 1)):
        page.get_by_label("More for game 1").click()
        page.get_by_role("button", name="Delete").click()
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
        expect(page.locator(".game")).to_have_count(left)
    assert [game.id for game in tables.store.games()] == [2]


def test_a_damaged_game_can_be_deleted_and_a_demo_cannot_be_resumed(open_page, tables, data_folder):
    imported(tables)
    tables.create("cube", {"mode": "demo"})
    with closing(sqlite3.connect(data_folder / "games.sqlite3", isolation_level=None)) as sql:
        sql.execute("UPDATE games SET players = '[', started = '' WHERE id = 1")
    page = open_page("/")
    expect(page.locator(".game h3")).to_have_text(["X and O Unfinished", "Game 1 Damaged"])
    expect(page.get_by_role("link", name="Resume")).to_have_count(0)
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".game")).to_have_count(1)


def test_older_games_come_on_request(open_page, tables):
    for _ in range(12):
        imported(tables)
    page = open_page("/", phone=True)
    expect(page.locator(".game")).to_have_count(10)
    page.get_by_role("button", name="Show older games").click()
    expect(page.get_by_role("link", name="Resume")).to_have_count(12)


def test_names_stay_text_and_pages_fit_a_small_phone(open_page, tables):
    game = tables.create("board", new_game(names=(MARKUP, "W" * 40)))
    tables.act(game.id, 0, {"lines": ["roll 1 1+0"]})
    page = open_page("/rules/cube", phone=True, viewport={"width": 340, "height": 640})
    shown = {
        "/rules/cube": "Xuanshuo Zhang",
        "/board/new": "Player 2",
        "/": MARKUP,
        "/board/1": MARKUP,
        "/board/1/review": MARKUP,
    }
    for path, text in shown.items():
        page.goto(path)
        expect(page.locator("main")).to_contain_text(text)
        assert page.locator("main img[onerror]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 340, path


def test_another_site_in_the_same_browser_gets_nowhere(open_page, server, guest_server, tables):
    imported(tables)
    page = open_page("/rules/board", bypass_csp=True)
    page.goto(f"{guest_server.url}/rules/board")  # another port is another origin
    attempt = """async (url) => {
        await fetch(`${url}/api/games/1/rematch`, { method: "POST", mode: "no-cors" }).catch(() => {});
        return fetch(`${url}/api/games`).then(() => "read", () => "blocked");
    }"""
    assert page.evaluate(attempt, server.url) == "blocked"
    assert len(tables.store.games()) == 1
