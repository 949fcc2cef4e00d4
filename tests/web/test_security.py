"""Nothing let in: other web sites, other devices, and players who are not on their own seat."""

import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.web import create_app
from companion.web.context import MAX_REQUEST_BYTES
from tests.board.players import joined, new_game
from tests.support.hosts import AS_HOST, host_client

ROLL = {"revision": 0, "action": {"lines": ["roll 1 1+0"]}}
PUBLIC = {"/rules/<any(cube, board):kind>", "/static/<path:filename>"}


@pytest.fixture
def game(tables):
    return tables.create("board", new_game("dealt"))


@pytest.fixture
def invitations(client, game):
    found = client.get(f"/api/games/{game.id}/invitations").json["invitations"]
    return {invitation["seat"]: invitation["path"] for invitation in found}


def test_the_server_listens_on_loopback_only(server):
    assert server._http.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("host", ["site.example", "localhost.site.example", "127.0.0.1.site.example:80", "[", ""])
def test_other_host_names_are_refused(client, host):
    assert client.get("/api/games", environ_overrides={"HTTP_HOST": host}).status_code == 403


def test_without_lan_nobody_else_gets_in_even_with_an_invitation(tables, invitations):
    client = host_client(create_app(tables))
    assert client.get(invitations[0], environ_base={"REMOTE_ADDR": "192.0.2.7"}).status_code == 403
    assert client.get("/", headers={"Host": "192.0.2.1"}).status_code == 403
    assert client.get("/api/games/1/invitations").json["invitations"][0]["qr"] is None


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://site.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_can_neither_read_nor_change(client, tables, game, headers):
    assert client.get("/api/games/1", headers=headers).status_code == 403
    assert client.post("/api/games/1/actions", json=ROLL, headers=headers).status_code == 403
    assert client.delete("/api/games/1", headers=headers).status_code == 403
    assert tables.game(game.id).revision == 0


def test_another_site_may_link_to_a_page_but_not_frame_it(client):
    reply = client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert reply.status_code == 200
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(reply.headers["Content-Security-Policy"].split("; "))


def routes_open_to(device):
    """With 1 for every number in a route's path."""
    answered = set()
    for rule in device.application.url_map.iter_rules():
        values = dict.fromkeys(rule.arguments, 1) | ({"kind": "board"} if "kind" in rule.arguments else {})
        for method in rule.methods - {"OPTIONS"}:
            with device.open(rule.build(values)[1], method=method) as reply:
                if reply.status_code != 403:
                    answered.add(str(rule))
    return answered


def test_a_stranger_gets_nothing_but_the_rules_from_any_route(guest, game):
    assert routes_open_to(guest) == PUBLIC
    assert guest.get("/api/games/1").json == guest.get("/api/games/2").json


def test_the_cameras_code_sends_frames_to_its_game_and_does_nothing_else(client, guest, tables):
    for _ in range(2):
        tables.create("cube", {"mode": "camera"})
    code = client.get("/api/games/1/invitations").json["camera"]["path"]
    assert guest.get(code, base_url="https://localhost").location == "/cube/1/camera"
    for cookie in ("ticket-1-table", "ticket-2-camera"):
        guest.set_cookie(cookie, code.rpartition("/")[2])
    assert routes_open_to(guest) == PUBLIC | {"/cube/<int:game_id>/camera", "/api/cube/<int:game_id>/frames"}
    assert guest.post("/api/cube/2/frames").status_code == 403


def test_a_players_code_sends_no_frames_and_only_a_camera_game_has_a_cameras_code(client, guest, tables, game):
    assert client.get("/api/games/1/invitations").json["camera"] is None
    tables.create("cube", {"mode": "camera"})
    guest.get(client.get("/api/games/2/invitations").json["invitations"][0]["path"])
    assert (guest.get("/api/games/2").status_code, guest.post("/api/cube/2/frames").status_code) == (200, 403)


def test_an_invitation_opens_one_seat_of_one_game(guest, tables, game, invitations):
    other = tables.create("board", new_game("dealt"))
    joined = guest.get(invitations[1])
    assert "HttpOnly" in joined.headers["Set-Cookie"]
    assert guest.get(joined.location).status_code == 200
    assert guest.get("/api/games/1").json["view"]["hand"] == list(game.state.cards.hands[1])
    assert guest.post("/api/games/1/actions", json=ROLL).json["code"] == "not-your-turn"

    secret = invitations[1].rpartition("/")[2]
    for cookie in ("ticket-1-0", "ticket-1-table", f"ticket-{other.id}-1"):
        guest.set_cookie(cookie, secret)
    closed = [
        "/api/games/1?seat=0",
        "/api/games/1?seat=table",
        f"/api/games/{other.id}",
        f"/join/1/0/{secret}",
        "/join/1/0/é",
    ]
    assert {guest.get(path).status_code for path in closed} == {403}


def test_a_renewed_code_shuts_out_the_old_one_and_its_stream_and_no_other(app, client, guest, game, invitations):
    neighbour = joined(app, client, game.id, 0)
    guest.get(invitations[1])
    with guest.get("/api/games/1/events") as stream:
        assert b'"hand":[' in next(stream.response)
        renewed = client.post("/api/games/1/invitations/1").json["invitations"][1]["path"]
        assert list(stream.response) == []
    replies = [guest.get("/api/games/1"), guest.get(invitations[1]), neighbour.get("/api/games/1"), guest.get(renewed)]
    assert [reply.status_code for reply in replies] == [403, 403, 200, 302]
    assert client.post("/api/games/1/invitations/camera").status_code == 404


def test_a_renewed_code_of_a_rematch_is_not_handed_to_the_phones_of_the_game_before(client, guest, invitations):
    guest.get(invitations[None])
    client.post("/api/games/1/rematch")
    client.post("/api/games/2/invitations/table")
    assert guest.get("/board/1/rematch", follow_redirects=True).status_code == 403


def test_the_shared_table_plays_but_sees_no_hand_and_none_of_the_hosts_things(guest, invitations):
    guest.get(invitations[None])
    assert guest.post("/api/games/1/actions", json=ROLL).json["view"]["hand"] is None
    refused = [
        guest.delete("/api/games/1"),
        guest.post("/api/games/1/rematch"),
        guest.get("/api/games/1/invitations"),
        guest.get("/api/games/1/pictures/1"),
        guest.get("/api/games"),
    ]
    assert {reply.status_code for reply in refused} == {403}


def test_the_host_sees_a_hand_only_in_a_tab_that_joined_the_seat(client, invitations):
    assert client.get("/api/games/1?seat=0").status_code == 403
    client.get(invitations[0])
    assert client.get("/api/games/1?seat=0").json["seat"] == 0
    assert client.get("/api/games/1").json["view"]["hand"] is None


def test_an_oversized_request_is_refused_before_it_is_sent(server):
    connection = HTTPConnection(urlsplit(server.url).netloc, timeout=30)
    connection.request("POST", "/api/import", headers={"Content-Length": MAX_REQUEST_BYTES + 1})
    reply = connection.getresponse()
    assert (reply.status, json.load(reply)["code"]) == (413, "too-large")
    connection.close()


@pytest.mark.parametrize(("site", "refused"), [("same-origin", False), ("cross-site", True)])
def test_only_the_hosts_own_page_may_send_a_large_backup(server, site, refused):
    with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=30)) as connection:
        connection.request("POST", "/api/restore", bytes(MAX_REQUEST_BYTES + 1), {"Sec-Fetch-Site": site} | AS_HOST)
        assert (connection.getresponse().status == 413) == refused


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[" * 100_000, b'{"revision": 0, "action": {"lines": ["\\ud800"]}}', b"\xff"], ids=range(5)
)
def test_a_body_that_is_not_json_is_refused(client, game, body):
    assert client.post("/api/games/1/actions", data=body, content_type="application/json").status_code == 400


keys = st.sampled_from(
    ["lines", "ask", "waive", "opponent", "rank", "players", "name", "corner", "colour", "first", "rules"]
)
leaves = st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.sampled_from(["skip", "K", "red"])
requests = st.dictionaries(
    keys, st.recursive(leaves, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=6), max_size=2
)


@settings(max_examples=100)
@given(request=requests)
def test_nonsense_is_refused_in_a_sentence(client, game, request):
    for reply in (
        client.post("/api/games/1/actions", json={"revision": 0, "action": request}),
        client.post("/api/games", json={"game": "board", "setup": request}),
    ):
        assert reply.status_code in (400, 422)
        assert reply.json["error"].endswith(".")
