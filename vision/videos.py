"""Reading and writing video files."""

import os
from collections.abc import Generator, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import cv2

from vision.arrays import Image
from vision.errors import VisionError, require_file

MOST_PIXELS = 8192 * 4320
_USUAL_RATE = 30.0  # frames a second, for a file that does not say
_CUT_OFF = 0.9  # share of the promised length, short of which a file is damaged
_SILENT = 0  # OpenCV's log level
_QUIET = "-8"  # FFmpeg's log level; otherwise it explains a bad file at length on standard error


def quieten_opencv() -> None:
    """Its failures reach people as one sentence of ours, so its own log stays off the terminal."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", _QUIET)
    log: Any = getattr(cv2.utils, "logging", cv2)  # older OpenCV keeps it at the top
    log.setLogLevel(_SILENT)


class Frame(NamedTuple):
    image: Image
    seconds: float


class Video:
    """A video file, turned upright by its rotation tag."""

    def __init__(self, path: Path) -> None:
        require_file(path)
        quieten_opencv()
        self.path = path
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        if not self._capture.isOpened() or self._fourcc() in (b"ansi", b"bint"):  # FFmpeg will "play" a text file
            raise VisionError(f"{path} is cut off, or is not a video in a known format, such as MP4, MOV or WebM.")
        if self._capture.get(cv2.CAP_PROP_FRAME_WIDTH) * self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
            raise VisionError(f"{path} has frames larger than the 8K allowed.")
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self.rate = rate if 0 < rate <= 240 else _USUAL_RATE
        self.seconds = max(self._capture.get(cv2.CAP_PROP_FRAME_COUNT), 0) / rate if rate > 0 else 0.0

    def frames(self, per_second: float = float("inf")) -> Generator[Frame, None, None]:
        """About `per_second` of the frames. Raises VisionError at the end if the file stops short."""
        count, seconds, due = 0, 0.0, 0.0
        try:
            while self._capture.grab():
                stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                seconds = stamp if stamp > seconds or not count else seconds + 1 / self.rate
                count += 1
                if seconds >= due - 1e-3 and (image := self._capture.retrieve()[1]) is not None:
                    due = max(due + 1 / per_second, seconds)
                    yield Frame(image, seconds)
        finally:
            self._capture.release()
        if count < 2:
            raise VisionError(f"{self.path} is not a video: it has no moving picture.")
        if seconds + 1 < _CUT_OFF * self.seconds:
            raise VisionError(f"{self.path} is cut off after {seconds:.0f} of its {self.seconds:.0f} seconds.")

    def _fourcc(self) -> bytes:
        return (int(self._capture.get(cv2.CAP_PROP_FOURCC)) % 2**32).to_bytes(4, "little")


def write_video(path: Path, images: Iterable[Image], rate: float) -> None:
    """As MPEG-4, which is quick to write. Browsers do not play it."""
    codec = cv2.VideoWriter.fourcc(*"mp4v")
    writer = None
    for image in images:
        writer = writer or cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, codec, rate, image.shape[1::-1])
        if not writer.isOpened():
            raise VisionError(f"{path} cannot be written.")
        writer.write(image)
    if writer:
        writer.release()
