"""Several cube games at once, each with its own camera or phone, which goes on to the next game at its table."""

import pytest
from playwright.sync_api import expect

from companion.live.camera_games import CameraGames
from tests.cube_game.stand_ins import PATIENCE_S, eventually
from tests.live.phones import camera_cookie
from tests.live.test_frames import send


@pytest.fixture
def games(tables, services, monkeypatch):
    """The first has the usual camera."""
    monkeypatch.setattr("companion.live.browser_feed.GONE_S", PATIENCE_S)
    made = [
        tables.create("cube", {"players": names, "mode": "camera"})
        for names in (["Ana", "Ben"], ["Cy", "Di"], ["E", "F"])
    ]
    services.games.watch(made[0])
    return made


def choose(client, game, source, **more):
    return client.post("/api/camera/choice", json={"source": source, "game": game and game.id, **more}).json


def sources(client, *games):
    return [client.get(f"/api/camera?game={game.id}").json["source"] for game in games]


def concede(tables, game):
    tables.act(game.id, tables.game(game.id).revision, {"type": "concede", "player": "X"})


def test_three_tables_are_refereed_at_once_and_no_camera_serves_two(client, guest, services, rig, games):
    first, second, third = games
    assert {choose(client, game, "0")["code"] for game in (second, None)} == {"camera-taken"}
    assert choose(client, second, "2")["own"]
    assert {choose(client, game, "2")["code"] for game in (first, third)} == {"camera-taken"}
    guest.set_cookie(*camera_cookie(third).values())
    eventually(lambda: send(guest, third).json["taken"])
    assert all(services.games.refereeing(game.id) for game in games)
    assert (sources(client, *games), sorted(rig.open)) == (["0", "2", "phone"], ["0", "2"])
    client.delete(f"/api/games/{second.id}")
    eventually(lambda: rig.open == ["0"])


def test_a_tables_own_camera_outlives_a_restart_and_its_game_and_is_in_no_export(
    client, tables, services, referee, games
):
    address = "rtsp://me:secret@phone.invalid/live"
    choose(client, game := games[1], address)
    services.games.let_go(game.id)
    CameraGames(tables, services.cameras, services.recorders, referee).resume(game)
    assert sources(client, game) == [address]
    concede(tables, game)
    following = tables.game(client.post(f"/api/games/{game.id}/rematch").json["id"])
    client.post(f"/api/cube/{following.id}/resume")
    assert sources(client, games[0], following) == ["0", address]
    assert "secret" not in client.get(f"/api/games/{following.id}/export/json").text


def test_a_second_table_picks_another_of_the_browsers_cameras(open_page, client, games):
    page = open_page(f"/cube/{games[1].id}", permissions=["camera"])
    page.get_by_role("button", name="Use another, or a phone").click()
    page.get_by_role("dialog").get_by_role("button", name="fake_device_1").click()
    expect(page.locator("#camera")).to_have_attribute("data-state", "running")
    expect(page.locator("#camera-name")).to_have_text("fake_device_1")
    assert (sources(client, *games[:2]), page.evaluate("localStorage.camera")) == (["0", "browser"], None)


def test_the_phone_films_the_next_players_game_without_being_touched(open_page, client, tables, services, games):
    game = games[1]
    phone = open_page("/static/logo.svg", phone=True, guest=True, permissions=["camera"])
    phone.context.add_cookies([{**camera_cookie(game), "url": phone.url.split("/static")[0]}])
    phone.goto(f"/cube/{game.id}/camera")
    phone.get_by_role("button", name="Start filming").click()
    expect(phone.locator("#status")).to_contain_text("Filming.")
    concede(tables, game)
    services.games.let_go(game.id)
    expect(phone.locator("#status")).to_contain_text("it will film the next one")
    client.post(f"/api/games/{game.id}/rematch", json={"players": ["Di", "Gus"]})
    client.post("/api/cube/4/resume")
    expect(phone.locator("#status")).to_contain_text("Filming.")
    assert (phone.url[-14:], sources(client, games[0], tables.game(4))) == ("/cube/4/camera", ["0", "phone"])
    assert phone.evaluate("spoken") == []
