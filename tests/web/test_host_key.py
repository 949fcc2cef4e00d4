"""The host is whoever has the key, and not whoever is on this computer."""

import re
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from companion.web.context import MAX_REQUEST_BYTES
from companion.web.host_key import FILE, HostKey
from companion.web.server import Server
from tests.board.players import imported
from tests.cube_game.stand_ins import eventually
from tests.support.hosts import KEY
from tests.web.test_security import PUBLIC, routes_open_to


def test_another_account_on_this_computer_gets_nothing_but_the_rules(app, tables):
    imported(tables)
    assert routes_open_to(app.test_client()) == PUBLIC
    assert "the address that the companion printed" in app.test_client().get("/").text


@pytest.mark.parametrize("header", ["Bearer", f"Bearer {KEY}x", f"Basic {KEY}", KEY, "Bearer é"])
def test_a_wrong_key_is_no_key(app, header):
    stranger = app.test_client()
    assert stranger.get("/api/games", headers={"Authorization": header}).status_code == 403
    assert stranger.get("/", query_string={"key": header + "?"}).status_code == 403


def test_the_key_moves_from_the_address_into_a_cookie(app):
    browser = app.test_client()
    reply = browser.get(f"/cube/new?mode=camera&key={KEY}")
    assert (reply.location, "HttpOnly" in reply.headers["Set-Cookie"]) == (
        "http://localhost/cube/new?mode=camera",
        True,
    )
    assert browser.get("/api/games").status_code == 200
    assert browser.get("/?key=a-pass-that-was-used").location == "http://localhost/"


def test_the_command_prints_the_key_and_gives_the_browser_a_pass_that_works_once(cli, data_folder, monkeypatch):
    opened, statuses = [], []

    def visit_twice(server, _):
        address = urlsplit(eventually(lambda: opened)[0])
        for _ in range(2):
            with closing(HTTPConnection(address.netloc, timeout=30)) as connection:
                connection.request("GET", f"/?{address.query}")
                statuses.append(connection.getresponse().status)

    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(Server, "wait", visit_twice)
    printed, key = cli("--port", 0).stdout, (data_folder / FILE).read_text()
    assert (re.search(r"\?key=(\S+)", printed)[1], key in opened[0], statuses) == (key, False, [302, 403])
    assert sys.platform == "win32" or (data_folder / FILE).stat().st_mode & 0o077 == 0


def test_the_key_outlives_a_restart_and_an_emptied_file_gets_a_new_one(tmp_path):
    first = HostKey(tmp_path).value
    assert HostKey(tmp_path).value == first
    (tmp_path / FILE).write_text("\n")
    key = HostKey(tmp_path)
    assert (len(key.value) > 40, key.value == first, key.is_in("Bearer ", f"{key.cookie}=")) == (True, False, False)


def test_without_the_key_a_large_backup_is_refused_before_it_is_sent(server):
    with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=30)) as connection:
        connection.request("POST", "/api/restore", headers={"Content-Length": MAX_REQUEST_BYTES + 1})
        assert connection.getresponse().status == 413
