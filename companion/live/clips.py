"""The few seconds of picture that decided a ruling, cropped to the cube. A clip is one JPEG of squares in a row."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.arrays import Image
from vision.drawing import cube_crop, jpeg
from vision.pacing import Pace
from vision.readings import FaceReading

GAME_BYTES = 5_000_000  # for all of a game's pictures, so that its JSON export can be imported on the page
_SHARE = 25  # a clip takes at most one part in this many of what is left
_PER_SECOND, _MOST_SQUARES, _FEWEST_SQUARES = 3, 16, 6
_QUALITY = 75


class _Square(NamedTuple):
    picture: Image
    width: float  # of the faces in it, in pixels of the frame


class Clips:
    """Only frames that show the cube count, so a clip skips the time in which it was out of sight."""

    def __init__(self, stored_bytes: int) -> None:
        self._left = GAME_BYTES - stored_bytes
        self._pace = Pace(_PER_SECOND)
        self._squares: deque[_Square] = deque(maxlen=_MOST_SQUARES)
        self._unused = 0  # squares since the last clip
        self._latest: tuple[Image, Sequence[FaceReading]] | None = None  # if it has no square yet

    def see(self, image: Image, faces: Sequence[FaceReading], seconds: float) -> None:
        if faces:
            self._latest = image, faces
            if self._pace.is_due(seconds):
                self._take()

    def cut(self) -> bytes | None:
        """From the last clip to the present frame."""
        self._take()
        count, self._unused = max(self._unused, _FEWEST_SQUARES), 0
        return self._joined(list(self._squares)[-count:])

    def still(self) -> bytes | None:
        self._take()
        return self._joined(list(self._squares)[-1:])

    def _take(self) -> None:
        if self._latest:
            (image, faces), self._latest = self._latest, None
            corners = np.concatenate([face.quad for face in faces])
            # A frame in which only one face was found would otherwise zoom in.
            usual = max((square.width for square in list(self._squares)[-_PER_SECOND:]), default=1.0)
            if (picture := cube_crop(image, corners, usual)).any():  # a report is replayed without pictures
                self._squares.append(_Square(picture, float(np.ptp(corners, axis=0).max())))
                self._unused += 1

    def _joined(self, squares: Sequence[_Square]) -> bytes | None:
        """With every square, or with every second one, and so on, as the room allows. The last is always kept."""
        for stride in range(1, len(squares) + 1):
            clip = jpeg(np.hstack([square.picture for square in squares[::-stride][::-1]]), _QUALITY)
            if len(clip) <= self._left / _SHARE:
                self._left -= len(clip)
                return clip
        return None
