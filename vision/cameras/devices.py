"""The kinds of source, and the ways to open each."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from vision.arrays import Image
from vision.cameras.webcams import Webcam, back_ends, listed
from vision.errors import VisionError
from vision.videos import Video

_STREAM_TIMEOUT_S = 5.0


class Device(Protocol):
    """An open source. `read` gives False if it has no frame for now, and raises EOFError if it never will."""

    def read(self) -> tuple[bool, Image]: ...
    def release(self) -> None: ...


Opener = Callable[[], Device | None]
"""One way to open a source. It may block for minutes, and gives None or raises OSError if it fails."""


@dataclass(frozen=True)
class Camera:
    source: str  # a webcam's is its index, which can change when cameras are plugged in; remember the name
    name: str


DEFAULT = Camera("0", "The default camera")  # for when none can be listed
# A page captures these two and sends their frames, so nothing here opens them.
BROWSER = Camera("browser", "This browser's camera")
PHONE = Camera("phone", "A phone's camera")


def list_cameras() -> list[Camera]:
    """The webcams, the likeliest first. This opens none of them."""
    return [Camera(str(camera.index), camera.name) for camera in listed(back_ends()[0])]


def is_webcam(source: str) -> bool:
    return source.isascii() and source.isdigit()


def is_file(source: str) -> bool:
    return not is_webcam(source) and "://" not in source and source not in (BROWSER.source, PHONE.source)


def openers(source: str, name: str | None = None) -> list[Opener]:
    """The ways to open a camera index, a stream's URL or a file, best first. Raises VisionError for a bad file."""
    if is_webcam(source):
        webcam = Webcam(int(source), None if name in (source, DEFAULT.name) else name)
        return [partial(webcam.open, back_end) for back_end in back_ends()]
    if not is_file(source):
        return [partial(_Stream, source)]
    video = Video(Path(source))
    return [lambda: _PlayedFile(video)]


class _Stream:
    def __init__(self, url: str) -> None:
        from vision.ffmpeg import Decoder

        self._decoder = Decoder(url, stream_timeout=_STREAM_TIMEOUT_S)
        self._frames = self._decoder.frames()

    def read(self) -> tuple[bool, Image]:
        if (frame := next(self._frames, None)) is None:
            raise ConnectionError("the stream has stopped")  # unlike a file, it may come back
        return True, self._decoder.image(frame)

    def release(self) -> None:
        self._decoder.close()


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
