"""Native capture on each system, against a stand-in that behaves as OpenCV's source does."""

import sys
import threading
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest

from companion.live.choice import remember
from companion.web.server import Server
from vision.cameras import list_cameras
from vision.cameras.devices import openers

MJPG = cv2.VideoWriter.fourcc(*"MJPG")


class Computer:
    """`plugged` holds (name, socket). Media Foundation numbers them the other way round from DirectShow."""

    def __init__(self, monkeypatch):
        self.plugged, self.captures, self._patch = [("Built-in", "a"), ("Desk", "b")], [], monkeypatch.setattr
        self._patch("vision.cameras.webcams.enumerate_cameras", self._enumerate)
        self._patch(cv2, "VideoCapture", self._open)
        self.runs("linux")

    def runs(self, platform):
        self.platform = platform
        for module in ("webcams", "macos"):
            self._patch(f"vision.cameras.{module}.sys", SimpleNamespace(platform=platform))

    def _numbered(self, back_end):
        return dict(enumerate(self.plugged[::-1] if back_end == cv2.CAP_MSMF else self.plugged))

    def _enumerate(self, back_end):
        for index, (name, socket) in reversed(self._numbered(back_end).items()):  # Linux lists them in any order
            path = f"/dev/video{index}" if self.platform == "linux" else f"usb#{socket}#{{{back_end}}}"
            yield SimpleNamespace(index=index, name=name, path=path)

    def _open(self, index, back_end):
        self.captures.append(Capture(self._numbered(back_end).get(index), back_end))
        return self.captures[-1]

    def camera_of(self, opener):
        """Which camera that opens, if any."""
        if device := opener():
            device.release()
            return self.captures[-1].camera
        return None


class Capture:
    def __init__(self, camera, back_end):
        self.camera, self._back_end, self.settings = camera, back_end, {}

    def isOpened(self):
        return self.camera is not None

    def set(self, setting, value):
        if self._back_end == cv2.CAP_DSHOW:
            self.settings.pop(cv2.CAP_PROP_FOURCC, None)
        self.settings[setting] = value

    def read(self):
        return True, np.zeros((36, 64) if "IR" in self.camera[0] else (36, 64, 3), np.uint8)

    def release(self):
        pass


@pytest.fixture
def computer(monkeypatch):
    return Computer(monkeypatch)


@pytest.fixture
def mac(computer, monkeypatch):
    """The system's frameworks. The user has not yet been asked for the camera."""
    computer.runs("darwin")
    frameworks = MagicMock()
    frameworks.AVCaptureDevice.authorizationStatusForMediaType_.return_value = 0
    for name in ("AVFoundation", "Foundation"):
        monkeypatch.setitem(sys.modules, name, frameworks)
    return frameworks


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_reconnecting_finds_the_same_camera_and_never_another(computer, platform):
    computer.runs(platform)
    ways = openers("1")
    assert computer.camera_of(ways[0]) == ("Desk", "b")
    computer.plugged = [("Built-in", "a"), ("Capture card", "c")]
    assert {computer.camera_of(way) for way in ways} == {None}
    computer.plugged = [("Desk", "d"), ("Built-in", "a"), ("Capture card", "c")]
    assert {computer.camera_of(way) for way in ways} == {("Desk", "d")}


def test_a_name_outranks_an_index_that_has_gone_stale(computer):
    assert computer.camera_of(openers("0", "Desk")[0]) == ("Desk", "b")
    assert computer.camera_of(openers("0", "Unplugged")[0]) is None
    assert computer.camera_of(openers("0", "0")[0]) == ("Built-in", "a")


def test_of_two_cameras_alike_the_other_is_not_taken(computer):
    computer.runs("win32")
    computer.plugged = [("Desk", "a"), ("Desk", "b")]
    ways = openers("0", "Desk")
    assert {computer.camera_of(way) for way in ways} == {("Desk", "a")}
    del computer.plugged[0]
    assert {computer.camera_of(way) for way in ways} == {None}


def test_a_camera_that_cannot_be_listed_is_opened_by_its_index_on_one_back_end(computer, monkeypatch):
    computer.runs("win32")
    monkeypatch.setattr("vision.cameras.webcams.enumerate_cameras", MagicMock(side_effect=OSError))
    assert [computer.camera_of(way) for way in openers("0", "The default camera")] == [("Built-in", "a"), None]


@pytest.mark.parametrize("infrared", ["HP IR Camera", "Integrated Camera: Integrated I"])
def test_an_infrared_camera_is_listed_last(computer, infrared):
    computer.plugged.insert(0, (infrared, "c"))
    assert [camera.name for camera in list_cameras()] == ["Built-in", "Desk", infrared]
    device = openers("0")[0]()
    assert device.read()[1].shape == (36, 64, 3)
    device.release()


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_the_camera_is_left_at_720p_and_compressed(computer, platform):
    computer.runs(platform)
    computer.camera_of(openers("0")[0])
    wanted = {cv2.CAP_PROP_FRAME_WIDTH: 1280, cv2.CAP_PROP_FRAME_HEIGHT: 720, cv2.CAP_PROP_FOURCC: MJPG}
    assert computer.captures[-1].settings == wanted


def test_a_camera_that_is_open_is_not_opened_again(computer, monkeypatch):
    monkeypatch.setattr("vision.cameras.webcams._RELEASE_S", 0)
    computer.runs("win32")
    device = openers("1")[0]()
    assert (openers("1")[0](), len(computer.captures)) == (None, 1)
    assert computer.camera_of(openers("0")[0])
    device.release()
    assert computer.camera_of(openers("1")[0])


def test_on_macos_the_first_open_waits_for_the_users_answer(computer, mac):
    devices, opened_before_the_answer = mac.AVCaptureDevice, []

    def allow():
        opened_before_the_answer.extend(computer.captures)
        devices.authorizationStatusForMediaType_.return_value = 3

    devices.requestAccessForMediaType_completionHandler_.side_effect = lambda *_: threading.Timer(0.15, allow).start()
    assert computer.camera_of(openers("0")[0]) == ("Built-in", "a")
    assert devices.authorizationStatusForMediaType_() == 3
    assert not opened_before_the_answer


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_on_macos_starting_up_opens_no_camera_but_listens_for_new_ones(
    computer, mac, cli, data_folder, monkeypatch, command
):
    data_folder.mkdir()
    remember(data_folder, list_cameras()[1])
    monkeypatch.setattr(Server, "wait", lambda _, pause: pause(0.2))
    assert cli(command, "--no-browser", "--port", 0).exit_code == 0
    assert not computer.captures
    mac.AVCaptureDevice.requestAccessForMediaType_completionHandler_.assert_not_called()
    mac.NSRunLoop.currentRunLoop().runUntilDate_.assert_called_once()
