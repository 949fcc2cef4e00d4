"""The app of these tests has a stand-in camera and a scripted referee, so that none opens a real webcam."""

import pytest

from companion.live.choice import chosen_camera
from companion.live.lending import Cameras
from companion.live.services import LiveServices
from tests.cube_game.stand_ins import Blind, Rig, ScriptedReferee
from tests.support.hosts import app_for
from vision.cameras import Camera


@pytest.fixture(autouse=True)
def webcams(monkeypatch):
    """The cameras that are plugged in. Tests may change the list."""
    plugged_in = [Camera("0", "Built-in camera"), Camera("2", "Desk camera")]
    for module in ("companion.live.choice", "companion.web.camera"):
        monkeypatch.setattr(f"{module}.list_cameras", lambda: list(plugged_in))
    return plugged_in


@pytest.fixture
def referee(monkeypatch):
    """It pays no heed to faces, so none are looked for."""
    monkeypatch.setattr("companion.live.reader.FaceTracker", Blind)
    return ScriptedReferee()


@pytest.fixture
def rig():
    return Rig()


@pytest.fixture
def services(tables, rig, referee, webcams):
    cameras = Cameras(tables.store.folder, new_feed=rig)
    cameras.choose(chosen_camera(webcams[0].source))
    with LiveServices(tables, cameras, referee) as running:
        yield running


@pytest.fixture
def app(tables, services):
    return app_for(tables, services)


@pytest.fixture
def camera_game(tables):
    return tables.create("cube", {"players": ["Ana", "Ben"], "mode": "camera"})
