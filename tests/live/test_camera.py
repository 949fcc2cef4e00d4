"""The reading thread, the choice of camera, and lending it to a game."""

import cv2
import numpy as np
import pytest

from companion.cube.facelets import SOLVED
from companion.errors import Refusal
from companion.live.camera_games import DEMO_FILM
from companion.live.choice import chosen_camera, usual_camera
from companion.live.lending import Cameras
from companion.live.listener import Listener
from companion.live.preview import Pointers, preview
from companion.referee import Asked, Opened
from companion.store import StoreError
from tests.cube_game.stand_ins import SHORT_GAME, eventually, tapped_game
from vision.cameras import Camera
from vision.tracker import FaceTracker


class Counter(Listener):
    frames = releases = 0

    def see(self, image, faces, seconds):
        assert not self.releases
        self.frames += 1

    def release(self, why):
        self.releases += 1


def phase(tables, game):
    return (tables.live(game.id) or {}).get("phase")


def test_the_camera_is_on_only_while_it_is_wanted(services, rig, client, monkeypatch):
    monkeypatch.setattr("companion.live.reader.LINGER_S", 0.0)
    assert client.get("/api/camera").json["name"] == "Built-in camera"
    assert client.get("/api/camera/picture").status_code == 204
    assert rig.opened == []
    services.cameras.usual.listen(listener := Counter())
    eventually(lambda: client.get("/api/camera/picture").data.startswith(b"\xff\xd8"))
    services.cameras.usual.dismiss(listener)
    eventually(lambda: not rig.open)


def test_one_listener_at_a_time(services, rig):
    first, second = Counter(), Counter()
    for listener in (first, second):
        services.cameras.usual.listen(listener)
        eventually(lambda listener=listener: listener.frames)
    services.cameras.usual.dismiss(first)
    assert (first.releases, second.releases, services.cameras.usual.listener, rig.opened) == (1, 0, second, ["0"])


@pytest.mark.logs_a_failure
def test_a_listener_that_throws_is_dropped_and_the_camera_serves_the_next(services):
    broken = Counter()
    broken.see = lambda *_: 1 / 0
    services.cameras.usual.listen(broken)
    eventually(lambda: broken.releases)
    assert "could not be read" in services.cameras.usual.health().text
    services.cameras.usual.listen(listener := Counter())
    eventually(lambda: listener.frames)
    assert services.cameras.usual.health().state == "running"


def test_a_file_starts_again_for_each_listener(tables, rig):
    service = Cameras(tables.store.folder, str(DEMO_FILM), rig).usual
    for listener in (Counter(), Counter()):
        service.listen(listener)
        eventually(lambda listener=listener: listener.frames)
    service.close()
    assert (len(rig.opened), rig.open) == (2, [])


def test_a_camera_is_remembered_by_its_name(services, rig, client, webcams, data_folder):
    services.cameras.usual.listen(Counter())
    assert client.post("/api/camera/choice", json={"source": "2"}).json["name"] == "Desk camera"
    eventually(lambda: rig.open == ["2"])
    webcams[:] = [Camera("0", "Built-in camera"), Camera("2", "Another camera"), Camera("4", "Desk camera")]
    assert usual_camera(data_folder).source == "4"
    del webcams[2]
    assert usual_camera(data_folder) == Camera("2", "Desk camera")  # which a feed then waits for, by its name
    (data_folder / "camera.json").write_text("{")
    assert usual_camera(data_folder).source == "browser"


def test_a_stream_is_remembered_and_its_password_is_not_shown(services, data_folder):
    services.cameras.choose(chosen_camera(" rtsp://me:secret@phone.invalid/live "))
    assert usual_camera(data_folder) == Camera("rtsp://me:secret@phone.invalid/live", "Stream from phone.invalid")


@pytest.mark.parametrize("source", ["", "7", "game.mp4", "file:///game.mp4", "concat:a|b", "http://", "http://[x"])
def test_a_page_can_choose_only_a_webcam_or_a_stream(services, source):
    with pytest.raises(Refusal, match="listed camera"):
        services.cameras.choose(chosen_camera(source))


def test_a_second_game_takes_the_camera_and_the_first_is_told(tables, services, referee, camera_game):
    other = tables.create("cube", {"mode": "camera"})
    for game in (camera_game, camera_game, other):
        services.games.watch(game, take=True)
    assert (phase(tables, camera_game), phase(tables, other), referee.told) == ("away", "opening", ["new", "new"])


def test_a_request_stands_until_the_next_entry_of_the_log(tables, services, referee, camera_game):
    def request():
        return tables.live(camera_game.id)["request"]

    services.games.watch(camera_game)
    first = request()
    referee.say(Asked("Thank you.", kind="satisfied"))
    eventually(lambda: request()["kind"] == "satisfied" and request()["id"] != first["id"])
    referee.say(Opened(SOLVED))
    eventually(lambda: request() is None)


def test_a_label_is_drawn_where_the_referee_puts_it():
    drawn = preview(np.full((400, 800, 3), 128, np.uint8), [], Pointers(labels=[("A", (200, 100))]))
    rows, columns = np.nonzero(cv2.imdecode(np.frombuffer(drawn, np.uint8), cv2.IMREAD_GRAYSCALE) < 60)
    assert (columns.mean(), rows.mean()) == pytest.approx((200, 100), abs=2)


@pytest.mark.parametrize("size", [(1, 1920), (1920, 1), (1, 1)])
def test_a_picture_of_any_shape_is_read_and_previewed(size):
    image = np.zeros((*size, 3), np.uint8)
    assert (FaceTracker().read(image, 0), preview(image, [], Pointers())[:2]) == ([], b"\xff\xd8")


def test_a_game_of_taps_never_gets_the_camera(tables, client):
    game = tapped_game(tables, [])
    assert {client.post(f"/api/cube/{game.id}/{route}").json["code"] for route in ("watch", "rescan")} == {"no-camera"}


def test_a_ruling_that_cannot_be_stored_stops_the_referee(tables, services, referee, camera_game, monkeypatch):
    def full_disk(*_):
        raise StoreError("disk-full", "The disk is full.")

    monkeypatch.setattr(tables.store, "append", full_disk)
    services.games.watch(camera_game)
    referee.say(Opened(SOLVED))
    eventually(lambda: phase(tables, camera_game) == "away")
    assert tables.live(camera_game.id)["text"] == "The referee has stopped. The disk is full."
    assert tables.game(camera_game.id).revision == 0


def test_the_camera_is_given_up_after_the_end(tables, services, referee, camera_game, monkeypatch):
    monkeypatch.setattr("companion.live.refereeing.AFTER_THE_END_S", 0.3)
    services.games.watch(camera_game)
    referee.open_and_rule(SHORT_GAME)
    eventually(lambda: services.cameras.usual.listener is None)
    assert tables.game(camera_game.id).summary.result == "Ana won"


def test_a_profile_that_has_gone_does_not_stop_a_game(tables, services):
    game = tables.create("cube", {"mode": "camera", "profile": "kitchen"})
    services.games.watch(game)
    assert phase(tables, game) == "opening"
    assert "no profile named kitchen" in tables.live(game.id)["warning"]


def test_a_phone_cannot_reach_the_camera(guest, camera_game):
    for route in ("camera", "camera/picture", "camera/choices"):
        assert guest.get(f"/api/{route}").status_code == 403
    for route in ("camera/wake", "camera/choice", "cube/demo", "cube/videos", f"cube/{camera_game.id}/watch"):
        assert guest.post(f"/api/{route}").status_code == 403
