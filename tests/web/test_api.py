"""The JSON API and the event stream."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from urllib.error import HTTPError

import ifaddr
import pytest

from companion.table.entries import Remark
from companion.web.events import MAX_STREAMS
from companion.web.phones import lan_addresses
from companion.web.tickets import ticket
from tests.board.players import TWO, imported, new_game
from tests.store.serving import call, events
from tests.support.hosts import host_client
from tests.table.games import board_game

ROLL = {"lines": ["roll 1 1+0"]}


def test_a_stream_opens_with_the_present_and_follows_each_change(server, tables):
    game = imported(tables, "roll 4 1+3")
    stream = events(f"{server.url}/api/games/{game.id}/events")
    assert next(stream)["turns"] == 1
    tables.act(game.id, game.revision, ROLL)
    assert next(stream)["turns"] == 2
    tables.show_live(game.id, {"waiting": "blue"})
    assert next(stream)["live"] == {"waiting": "blue"}
    tables.delete(game.id)
    assert list(stream) == []


def test_streams_cannot_take_all_of_the_servers_threads(server, tables):
    url = f"{server.url}/api/games/{imported(tables).id}"
    streams = [events(f"{url}/events") for _ in range(MAX_STREAMS)]
    assert {next(stream)["revision"] for stream in streams} == {0}
    with pytest.raises(HTTPError, match="503"):
        next(events(f"{url}/events"))
    call(f"{url}/actions", {"revision": 0, "action": ROLL})
    assert {next(stream)["revision"] for stream in streams} == {1}


def test_of_eight_simultaneous_taps_one_is_played(app, tables):
    path = f"/api/games/{imported(tables).id}/actions"
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda _: host_client(app).post(path, json={"revision": 0, "action": ROLL}), range(8))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7


def test_import_names_the_file_and_line_of_a_fault(client):
    reply = client.post("/api/import?name=friday.txt", data=TWO + "draw")
    error = 'friday.txt, line 3: The table is waiting for Ana to roll. (Before turn 1, "draw")'
    assert reply.json == {"code": "not-waiting", "error": error}
    assert client.get("/api/games").json == {"games": [], "more": False}


def test_import_takes_a_json_export_and_passes_on_its_warnings(client, tables):
    game = tables.create("board", new_game("dealt"))
    export = client.get(f"/api/games/{game.id}/export/json").data
    tables.delete(game.id)
    reply = client.post("/api/import?name=a.json", data=export)
    assert (reply.status_code, reply.json["id"], reply.json["started"]) == (201, 2, game.started)
    assert reply.json["warnings"] == ["a.json: This export has no deck, so the game now counts as one with real cards."]
    again = client.post("/api/import", data=export)
    assert (again.status_code, again.json["id"], again.json["new"]) == (200, 2, False)


def test_a_guest_gets_no_deck_no_picture_and_no_backup(client, guest, tables):
    dealt, cube = board_game(tables, Random(1), cards="dealt", taps=2000), tables.create("cube", {})
    tables.note(cube.id, Remark(""), b"\xff\xd8")
    for game, secret in ((dealt, '"deck"'), (cube, '"picture": "')):
        guest.get(f"/join/{game.id}/table/{ticket(game, 'table')}")
        on_host, on_phone = (device.get(f"/api/games/{game.id}/export/json") for device in (client, guest))
        assert (secret in on_host.text, on_phone.status_code, secret in on_phone.text) == (True, 200, False)
    refused = [guest.get("/backup"), guest.get("/api/backup"), guest.post("/api/restore")]
    assert [reply.status_code for reply in refused] == [403] * 3


def test_the_home_network_is_offered_to_phones_before_a_vpn(monkeypatch):
    addresses = ["127.0.0.1", "10.8.0.2", "169.254.3.4", "192.168.1.20", ("fe80::1", 0, 0)]
    adapter = ifaddr.Adapter("all", "all", [ifaddr.IP(address, 24, "all") for address in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert lan_addresses() == ["192.168.1.20", "10.8.0.2"]


def test_a_picture_comes_back_as_it_was_stored(client, tables):
    game = tables.note(imported(tables).id, Remark(""), picture=b"\xff\xd8 evidence")
    assert client.get(f"/api/games/{game.id}/pictures/{game.revision}").data == b"\xff\xd8 evidence"
    assert client.get(f"/api/games/{game.id}/pictures/{10**30}").status_code == 404


@pytest.mark.parametrize("path", ["/board/9", f"/api/games/{10**30}", "/api/games/1/export/pdf", "/rules/chess"])
def test_what_does_not_exist_is_not_found(client, tables, path):
    imported(tables)
    assert client.get(path).status_code == 404
