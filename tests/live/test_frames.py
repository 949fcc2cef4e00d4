"""The routes by which a page sends its camera's frames, and who gets the camera."""

from itertools import count

import numpy as np
import pytest

from companion.live import browser_feed
from companion.live.browser_feed import ADVICE, BrowserFeed, Parcel
from companion.live.camera_games import CameraGames
from companion.live.lending import Cameras
from companion.live.services import LiveServices
from tests.cube_game.stand_ins import eventually
from tests.live.phones import camera_cookie
from vision.cameras import BROWSER
from vision.drawing import jpeg

_seeds = count()


@pytest.fixture
def services(tables, rig, referee):
    with LiveServices(tables, Cameras(tables.store.folder, new_feed=rig), referee) as running:
        yield running


def noise(level=255, size=(48, 64)):
    return jpeg(np.random.default_rng(next(_seeds)).integers(0, level, (*size, 3), np.uint8))


def send(client, game, data=None, sender="tab", problem=""):
    route = f"/api/cube/{game.id}/frames" if game else "/api/camera/frames"
    return client.post(
        route, query_string={"sender": sender, "problem": problem}, data=noise() if data is None else data
    )


@pytest.fixture
def game(client, services, camera_game):
    """A game that is getting frames from the page `tab`."""
    services.games.watch(camera_game)
    eventually(lambda: send(client, camera_game).json["taken"])
    return camera_game


def test_only_the_newest_frame_is_kept():
    feed = BrowserFeed("browser")
    for width in (16, 32, 48):
        feed.push(Parcel("tab", noise(size=(16, width))))
    assert feed.newest().image.shape[1] == 48
    assert feed.newest(after=3) is None


def test_one_page_sends_at_a_time(monkeypatch):
    feed = BrowserFeed("browser")
    monkeypatch.setattr(browser_feed, "_TAKE_OVER_S", 1000)
    assert [feed.push(Parcel(sender, noise())) for sender in "aba"] == [True, False, True]
    monkeypatch.setattr(browser_feed, "_TAKE_OVER_S", 0)
    assert feed.push(Parcel("b", noise()))


def test_a_frozen_picture_counts_as_none(monkeypatch):
    monkeypatch.setattr(browser_feed, "STALL_S", 0.05)
    feed, frozen = BrowserFeed("browser"), Parcel("tab", noise())
    eventually(lambda: feed.push(frozen) and feed.health().state == "stalled")


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"not a picture", 400),
        (noise()[:30], 400),
        (b"\x89PNG\r\n\x1a\n", 400),
        (noise(size=(8, 4000)), 413),
        (noise(size=(1, 1920)), 400),
    ],
    ids=["text", "cut off", "another format", "too wide", "too thin"],
)
def test_a_bad_frame_is_refused_and_the_next_is_taken(client, game, data, status):
    assert send(client, game, data).status_code == status
    assert send(client, game).json["taken"]


def test_each_problem_reaches_every_screen_with_its_own_advice(client, tables, game):
    assert len(set(ADVICE.values())) == len(ADVICE)
    for problem in ("refused", "in-use", "unplugged"):
        blind = {"phase": "blind", "text": ADVICE[problem]}
        eventually(lambda: send(client, game, b"", problem=problem) and tables.live(game.id) == blind)  # noqa: B023
    eventually(lambda: send(client, game) and tables.live(game.id)["phase"] == "opening")


def test_a_black_picture_is_named(client, tables, game, monkeypatch):
    monkeypatch.setattr("companion.live.reader.BLACK_S", 0.05)
    eventually(lambda: send(client, game, noise(8)) and "black" in tables.live(game.id)["text"])
    eventually(lambda: send(client, game, b"", problem="unplugged") and "unplugged" in tables.live(game.id)["text"])
    eventually(lambda: send(client, game) and tables.live(game.id)["phase"] == "opening")


def test_a_game_is_shown_only_its_own_frames(client, tables, services, game, monkeypatch):
    monkeypatch.setattr(browser_feed, "GONE_S", 1000)
    other = tables.create("cube", {"mode": "camera"})
    assert [send(client, route).json["taken"] for route in (other, None)] == [False, False]
    monkeypatch.setattr(browser_feed, "GONE_S", 0)  # its page has been closed
    send(client, None)
    assert (services.cameras.usual.listener, tables.live(game.id)["lost"]) == (None, True)


def test_a_phone_is_the_camera_until_the_host_chooses_another(client, guest, services, game):
    assert send(guest, game).status_code == 403
    cookie = camera_cookie(game)
    guest.set_cookie(cookie["name"], cookie["value"])
    send(guest, game, b"", "phone", "refused")
    assert send(guest, game, b"no picture", "phone").status_code == 400
    assert services.games.reader(game.id).camera.source == "browser"
    eventually(lambda: send(guest, game, sender="phone").json["taken"])
    assert not send(client, game).json["taken"]
    client.post("/api/camera/choice", json={"source": "browser", "game": game.id})
    eventually(lambda: send(client, game).json["taken"])
    assert not send(guest, game, sender="phone").json["taken"]


@pytest.mark.parametrize("route", ["cube/2/watch", "cube/2/resume", "calibration", "camera/check"])
def test_nothing_takes_the_camera_from_a_game_unless_it_is_told_to(client, tables, services, game, route, monkeypatch):
    monkeypatch.setattr(browser_feed, "GONE_S", 1000)
    tables.create("cube", {"mode": "camera"})
    assert client.post(f"/api/{route}").json["code"] == "camera-taken"
    assert services.games.refereeing(game.id)
    assert len(tables.store.games(10)) == 2


def test_a_restart_changes_neither_from_a_phone_nor_back_to_one(tables, services, referee, game):
    def restarted():
        services.games.let_go(game.id)
        games = CameraGames(tables, services.cameras, services.recorders, referee)
        games.resume(tables.game(game.id))
        return games

    for number in range(20):
        services.games.push(game.id, Parcel(f"page {number}", noise()), from_phone=True)
    assert tables.game(game.id).revision == 1
    games = restarted()
    assert services.games.reader(game.id).camera.source == "phone"
    games.choose(BROWSER, tables.game(game.id))
    restarted().push(game.id, Parcel("page 0", noise()), from_phone=True)
    assert services.games.reader(game.id).camera.source == "browser"


def test_a_camera_that_was_turned_off_stays_off_after_a_restart(client, tables, services, referee, game):
    client.delete(f"/api/cube/{game.id}/watch")
    restarted = CameraGames(tables, services.cameras, services.recorders, referee)
    restarted.resume(tables.game(game.id))
    assert (services.cameras.usual.listener, tables.live(game.id)["text"]) == (None, "The camera is turned off.")
    restarted.watch(tables.game(game.id))
    services.cameras.usual.dismiss(services.cameras.usual.listener)
    restarted.resume(tables.game(game.id))
    assert restarted.refereeing(game.id)
