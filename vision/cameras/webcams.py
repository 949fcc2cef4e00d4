"""Webcams through OpenCV: listing them, and opening the same one again however the numbering has changed."""

import re
import sys
import threading
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from vision.arrays import Image
from vision.cameras import macos

_WANTED_SIZE = (1280, 720)
_PERMISSION_S = 120.0  # for the user to answer macOS
_RELEASE_S = 5.0  # for an earlier capture to be done with the camera
_SILENT = 0  # OpenCV's log level
# Linux cuts a name to 31 characters, which leaves "Integrated IR Camera" as "Integrated Camera: Integrated I".
_INFRARED = re.compile(r"\bIR\b|(?i:infrared)|: Integrated I$")

# DirectShow keeps one state for each index. Closing a second capture frees it under the first, which then crashes.
_claims: defaultdict[tuple[int, int], threading.Lock] = defaultdict(threading.Lock)
_claiming = threading.Lock()


@dataclass(frozen=True)
class Listed:
    index: int  # for the back end that listed it, and only until a camera is plugged in or out
    name: str
    identity: str | None  # the system's lasting name for the device, where it has one


def back_ends() -> list[int]:
    """DirectShow comes first on Windows, where Media Foundation can take a minute to open a camera."""
    by_system = {"win32": [cv2.CAP_DSHOW, cv2.CAP_MSMF], "darwin": [cv2.CAP_AVFOUNDATION]}
    return by_system.get(sys.platform, [cv2.CAP_V4L2])


def listed(back_end: int) -> list[Listed]:
    """In the order of their indexes, but infrared cameras last, as they see no colours."""
    try:
        found = [Listed(each.index, each.name, _identity(each.path)) for each in enumerate_cameras(back_end)]
    except (OSError, NotImplementedError):
        return []
    return sorted(found, key=lambda camera: (bool(_INFRARED.search(camera.name)), camera.index))


class Webcam:
    """One physical camera. It is the one called `name`, or without a name the one that first has that index."""

    def __init__(self, index: int, name: str | None = None) -> None:
        self._index, self._name = index, name
        self._namesakes: list[Listed] = []  # as they were when it was first seen, itself among them
        self._place = 0  # among them

    def open(self, back_end: int) -> "Capture | None":
        _quieten_opencv()
        if not macos.ask_permission(_PERMISSION_S) or (index := self._index_in(back_end)) is None:
            return None
        with _claiming:
            claim = _claims[back_end, index]
        if not claim.acquire(timeout=_RELEASE_S):
            return None
        try:
            return Capture(_opened(index, back_end), claim)
        except (cv2.error, OSError):
            claim.release()
            return None

    def _index_in(self, back_end: int) -> int | None:
        if not self._namesakes and not self._recognise():
            # OpenCV may open what could not be listed. Each back end has its own numbering, though.
            return self._index if self._name is None and back_end == back_ends()[0] else None
        known = self._namesakes[self._place]
        namesakes = [camera for camera in listed(back_end) if camera.name == known.name]
        if same := [camera for camera in namesakes if known.identity and camera.identity == known.identity]:
            return same[0].index
        # It may be in another socket. If one of two alike has gone, the other must not be taken for it.
        return namesakes[self._place].index if len(namesakes) == len(self._namesakes) else None

    def _recognise(self) -> bool:
        cameras = listed(back_ends()[0])
        name = self._name or next((camera.name for camera in cameras if camera.index == self._index), None)
        namesakes = [camera for camera in cameras if camera.name == name]
        self._place = next((place for place, camera in enumerate(namesakes) if camera.index == self._index), 0)
        self._namesakes = namesakes
        return bool(namesakes)


class Capture:
    """An open webcam, which nothing else in this program can open until it is released."""

    def __init__(self, capture: cv2.VideoCapture, claim: threading.Lock) -> None:
        self._capture, self._claim = capture, claim

    def read(self) -> tuple[bool, Image]:
        good, image = self._capture.read()
        is_grey = good and image.ndim == 2  # as DirectShow gives a monochrome camera's frames
        return good, cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if is_grey else image

    def release(self) -> None:
        try:
            self._capture.release()
        finally:
            self._claim.release()


def _opened(index: int, back_end: int) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(index, back_end)
    if not capture.isOpened():
        raise OSError(f"camera {index} did not open")
    codec = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]  # raw 720p fills USB 2 at 10 frames a second
    size = [(cv2.CAP_PROP_FRAME_WIDTH, _WANTED_SIZE[0]), (cv2.CAP_PROP_FRAME_HEIGHT, _WANTED_SIZE[1])]
    # DirectShow forgets the codec at each change of size. Elsewhere the codec decides which sizes there are.
    for setting, value in size + codec if back_end == cv2.CAP_DSHOW else codec + size:
        capture.set(setting, value)
    return capture


def _identity(path: str | None) -> str | None:
    """Linux's path is only the index again. Windows ends its path with a GUID that differs between back ends."""
    return None if not path or path.startswith("/dev/") else path.partition("#{")[0].lower()


def _quieten_opencv() -> None:
    """Its failures reach people as one sentence of ours, so its own log stays off the terminal."""
    log: Any = getattr(cv2.utils, "logging", cv2)  # older OpenCV keeps it at the top
    log.setLogLevel(_SILENT)
