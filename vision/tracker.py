"""Reading a video: faces are followed from frame to frame, and a frame that has not changed is not read again."""

from itertools import count, cycle

import cv2

from vision.arrays import Image, Quad
from vision.finder import FAR, NEAR, USUAL, is_apart
from vision.pyramid import Pyramid
from vision.reader import FaceReader
from vision.readings import FaceReading

READS_PER_SECOND = 10
_THUMBNAIL = 160  # pixels along the long side
_UNCHANGED = 10  # grey levels by which no pixel of the thumbnail may differ
_STALE = 0.5  # seconds after which even an unchanged picture is read again


class FaceTracker:
    def __init__(self) -> None:
        self._reader = FaceReader()
        self._faces: list[FaceReading] = []
        self._numbers = count(1)
        self._rare_sizes = cycle([NEAR, None, None, FAR, None, None])  # tried in turn while nothing is found
        self._read: tuple[Image, float] | None = None  # thumbnail and time of the last frame read

    def read(self, image: Image, seconds: float) -> list[FaceReading]:
        frame = Pyramid(image)
        thumbnail = frame.scaled(_THUMBNAIL / max(frame.width, frame.height))
        if self._is_unchanged(thumbnail, seconds):
            return self._faces
        finder = self._reader.finder
        followed: dict[int, Quad] = {}
        for face in self._faces:
            if (quad := finder.align(frame, face.quad)) is not None and is_apart(quad, followed.values()):
                followed[face.track] = quad
        new = finder.find(frame, USUAL, followed.values())
        if not followed and not new and (size := next(self._rare_sizes)):
            new = finder.find(frame, size)
        followed |= {next(self._numbers): quad for quad in new}
        self._faces = self._reader.read_quads(frame, list(followed.values()), list(followed))
        self._read = thumbnail, seconds
        return self._faces

    def _is_unchanged(self, thumbnail: Image, seconds: float) -> bool:
        if self._read is None or self._read[0].shape != thumbnail.shape or not 0 <= seconds - self._read[1] < _STALE:
            return False
        return cv2.norm(thumbnail, self._read[0], cv2.NORM_INF) <= _UNCHANGED
