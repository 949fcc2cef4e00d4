"""Reading a video: faces are followed from frame to frame, and a frame that has not changed is not read again."""

import math
from collections.abc import Iterable, Iterator
from itertools import count, cycle

import cv2

from vision import quads
from vision.arrays import Image, Quad
from vision.finder import FAR, NEAR, SURE, USUAL, is_apart
from vision.pyramid import Pyramid
from vision.reader import FaceReader
from vision.readings import FaceReading

READS_PER_SECOND = 8
_THUMBNAIL = 160  # pixels along the long side
_UNCHANGED = 10  # grey levels by which no pixel of the thumbnail may differ
_SQUARE_ON = 0.92  # 23 degrees of tilt
_NARROW, _WIDE = 0.1, 0.5  # shares of the frame's long side, beyond which a face needs another finder size
_SAME_CENTRE = 0.15  # face widths
_STALE = 0.5  # seconds after which even an unchanged picture is read again


class FaceTracker:
    def __init__(self) -> None:
        self._reader = FaceReader()
        self._faces: list[FaceReading] = []
        self._numbers = count(1)
        self._size, self._sizes = USUAL, _sizes_from(USUAL)
        self._searched = -_STALE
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
        # Beside a face that is nearly square on, no other can be read, so the finder may rest.
        if seconds - self._searched > _STALE or all(quads.squareness(quad) < _SQUARE_ON for quad in followed.values()):
            followed, self._searched = self._search(frame, followed), seconds
        self._faces = self._reader.read_quads(frame, list(followed.values()), list(followed))
        self._read = thumbnail, seconds
        return self._faces

    def _search(self, frame: Pyramid, followed: dict[int, Quad]) -> dict[int, Quad]:
        """Adds new faces, and drops any that the finder no longer sees: the aligner alone can slide over an edge."""
        finder = self._reader.finder
        if not followed:
            self._size = next(self._sizes)
        proposals = finder.propose(frame, self._size)
        kept = {track: quad for track, quad in followed.items() if _is_among(quad, proposals)}
        kept |= {next(self._numbers): quad for quad in finder.find(frame, proposals, SURE, kept.values())}
        if kept:
            width = max(quads.sides(quad).max() for quad in kept.values()) / max(frame.width, frame.height)
            self._size = NEAR if width > _WIDE else FAR if width < _NARROW else USUAL
            self._sizes = _sizes_from(self._size)
        return kept

    def _is_unchanged(self, thumbnail: Image, seconds: float) -> bool:
        if self._read is None or self._read[0].shape != thumbnail.shape or not 0 <= seconds - self._read[1] < _STALE:
            return False
        return cv2.norm(thumbnail, self._read[0], cv2.NORM_INF) <= _UNCHANGED


def _is_among(quad: Quad, proposals: Iterable[Quad]) -> bool:
    reach = _SAME_CENTRE * quads.sides(quad).max()
    return any(math.dist(quad.mean(0), proposal.mean(0)) < reach for proposal in proposals)


def _sizes_from(last: int) -> Iterator[int]:
    """The finder sizes to try in turn while nothing is found: mostly the one at which the cube was last seen."""
    near, far = (size for size in (NEAR, USUAL, FAR) if size != last)
    return cycle([last] * 5 + [near] + [last] * 5 + [far])
