"""Finding cameras, and the ways to open one."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from vision.arrays import Image
from vision.errors import VisionError
from vision.videos import Video, quieten_opencv

_WANTED_SIZE = (1280, 720)
_STREAM_TIMEOUT_MS = 5000
_WARM_UP_FRAMES = 5  # a webcam's first frames are often black
_THUMBNAIL_WIDTH = 240


class Device(Protocol):
    """The part of `cv2.VideoCapture` that a feed uses."""

    def read(self) -> tuple[bool, Image]: ...
    def release(self) -> None: ...


Opener = Callable[[], Device | None]
"""One way to open a source. It may block for minutes, and gives None if it fails."""


@dataclass(frozen=True)
class Camera:
    source: str  # its index, which can change when cameras are plugged in; remember the name
    name: str


# A page captures these two and sends their frames, so nothing here opens them.
BROWSER = Camera("browser", "This browser's camera")
PHONE = Camera("phone", "A phone's camera")


def list_cameras() -> list[Camera]:
    quieten_opencv()
    try:
        return [Camera(str(found.index), found.name) for found in enumerate_cameras(_back_ends()[0])]
    except (OSError, NotImplementedError):
        return []


def thumbnail(source: str) -> Image | None:
    """A small picture from a camera that is not in use. Blocks while the camera opens."""
    device = openers(source)[0]()
    if device is None:
        return None
    try:
        good, image = [device.read() for _ in range(_WARM_UP_FRAMES)][-1]
    finally:
        device.release()
    scale = _THUMBNAIL_WIDTH / image.shape[1] if good else 0
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if good else None


def is_webcam(source: str) -> bool:
    return source.isascii() and source.isdigit()


def is_file(source: str) -> bool:
    return not is_webcam(source) and "://" not in source and source not in (BROWSER.source, PHONE.source)


def openers(source: str) -> list[Opener]:
    """The ways to open a camera index, a stream's URL or a file, best first. Raises VisionError for a bad file."""
    quieten_opencv()
    if is_webcam(source):
        return [partial(_open_webcam, int(source), back_end) for back_end in _back_ends()]
    if not is_file(source):
        return [partial(_open_stream, source)]
    video = Video(Path(source))
    return [lambda: _PlayedFile(video)]


def _back_ends() -> list[int]:
    """DirectShow comes first on Windows, where Media Foundation can take a minute to open a camera."""
    by_system = {"win32": [cv2.CAP_DSHOW, cv2.CAP_MSMF], "darwin": [cv2.CAP_AVFOUNDATION]}
    return by_system.get(sys.platform, [cv2.CAP_V4L2, cv2.CAP_ANY])


def _open_webcam(index: int, back_end: int) -> Device | None:
    capture = cv2.VideoCapture(index, back_end)
    if not capture.isOpened():
        return None
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # raw 720p fills USB 2 at 10 frames a second
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WANTED_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _WANTED_SIZE[1])
    return capture


def _open_stream(url: str) -> Device | None:
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _STREAM_TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _STREAM_TIMEOUT_MS]
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, limits)
    return capture if capture.isOpened() else None


class _PlayedFile:
    """A video file that gives each frame at its own time, as a camera would."""

    def __init__(self, video: Video) -> None:
        self._frames = video.frames()
        self._started = time.monotonic()

    def read(self) -> tuple[bool, Image]:
        try:
            image, seconds = next(self._frames)
        except (StopIteration, VisionError):
            raise EOFError from None
        self._started = max(self._started, time.monotonic() - seconds - 0.5)  # after a stall, go on and do not rush
        time.sleep(max(self._started + seconds - time.monotonic(), 0))
        return True, image

    def release(self) -> None:
        self._frames.close()
