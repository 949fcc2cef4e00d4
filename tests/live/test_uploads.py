"""A video given on the page says how it ended, and leaves no copy behind."""

import threading

import pytest

from companion.cube.facelets import SOLVED, UNMARKED
from companion.live.services import LiveServices
from companion.referee import Status
from companion.table.cube import REFEREE
from companion.table.cube.history import history
from tests.cube_game.stand_ins import PATIENCE_S, eventually, frame
from vision.videos import write_video


@pytest.fixture
def ending(monkeypatch):
    """The video is being refereed until this is set."""
    event = threading.Event()

    def referee_video(video, session, on_progress):
        event.wait(PATIENCE_S)
        session.start_again()
        on_progress(0)
        yield from ()

    monkeypatch.setattr("companion.live.video_games.referee_video", referee_video)
    return event


@pytest.fixture
def game(tables, services, ending, tmp_path):
    write_video(clip := tmp_path / "game.mp4", [frame()] * 5, 10)
    token = services.uploads.begin(clip.name, clip.stat().st_size)
    services.uploads.add(token, 0, clip.read_bytes())
    yield tables.act(services.videos.referee(token, {}).id, 0, {"type": "open", "colours": SOLVED}, REFEREE)
    ending.set()


def copies(data_folder):
    return list(data_folder.glob("videos/*"))


def last_words(tables, game):
    return eventually(lambda: history(tables.game(game.id))[1:])[-1].text


def test_no_override_cuts_in_while_a_video_is_refereed(client, services, game, ending):
    body = {"revision": 1, "action": {"type": "open", "colours": SOLVED}}
    routes = [f"/api/games/{game.id}/{route}" for route in ("actions", "undo", "redo")]
    assert {client.post(route, json=body).json["code"] for route in routes} == {"video-running"}
    ending.set()
    eventually(lambda: services.videos.game_in_hand() is None)
    assert client.post(routes[0], json=body).status_code == 200


def test_a_video_that_ends_on_a_fault_says_so(tables, game, ending, monkeypatch, data_folder):
    monkeypatch.setattr("companion.referee.Referee.status", lambda _: Status("fault", SOLVED, UNMARKED, ""))
    ending.set()
    assert "last fault still on the cube" in last_words(tables, game)
    assert not copies(data_folder)


def test_stopping_the_server_marks_the_game_as_cut_short(tables, services, game, ending, data_folder):
    services.videos._stopping = True
    ending.set()
    assert "cut short" in last_words(tables, game)
    assert not copies(data_folder)


def test_the_next_server_clears_up_after_one_that_was_killed(tables, game, data_folder):
    assert copies(data_folder)
    with LiveServices(tables):
        assert "cut short" in last_words(tables, game)
        assert not copies(data_folder)


def test_an_abandoned_upload_is_deleted(services, data_folder, monkeypatch):
    token = services.uploads.begin("game.mp4", 10)
    assert copies(data_folder)
    monkeypatch.setattr("companion.live.uploads.ABANDONED_S", 0.01)
    services.uploads.add(token, 0, b"half")
    eventually(lambda: not copies(data_folder))
