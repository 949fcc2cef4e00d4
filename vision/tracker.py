"""Reading a video: one cube is followed from frame to frame, and a frame that has not changed is not read again."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, cycle

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array, Image, Quad
from vision.finder import FAR, LIKELY, MOST_FACES, NEAR, SURE, USUAL, is_apart
from vision.pyramid import Pyramid
from vision.reader import FaceReader
from vision.readings import FaceReading

READS_PER_SECOND = 8
_SMALLEST_FRAME = 360  # pixels along the long side; a smaller frame is enlarged to this
_THUMBNAIL, _FACE_IN_THUMBNAIL = 40, 16  # pixels
_UNCHANGED = 10  # grey levels by which no pixel of the thumbnail may differ
_STALE = 0.5  # seconds after which even an unchanged picture is read again
_SQUARE_ON = 0.92  # 23 degrees of tilt
_SAME_CENTRE = 0.15  # face widths
_SAME_CUBE = 1.1  # face widths between the centres of two faces
_UNMOVED = 0.25  # face widths
_PART_FACE = 0.4  # the probability that will do for a face that was there a frame ago
_MIDDLING = 320  # a finder size between USUAL and FAR
_SMALLEST_FOUND = 22  # pixels of the finder's input that a face should have
_SEARCH_SECONDS_A_PIXEL = 1 / 1200  # of the finder's size, between two searches of the whole frame
_SEARCH_BESIDE_STILL = 1.0  # seconds, while the cube in view may be a spare


@dataclass(frozen=True)
class _Place:
    """Where a cube is, in pixels."""

    centre: Array
    width: float  # of a face

    @classmethod
    def of(cls, faces: Sequence[Quad]) -> "_Place":
        return cls(np.mean(faces, axis=(0, 1)), float(max(quads.sides(face).max() for face in faces)))

    def holds(self, quad: Quad, reach: float) -> bool:
        return math.dist(quad.mean(0), self.centre) < reach * self.width


class FaceTracker:
    """Gives the faces of the cube in play. One that has never moved, while another shows elsewhere, is a spare."""

    def __init__(self) -> None:
        self._reader = FaceReader()
        self._numbers = count(1)
        self._quads: dict[int, Quad] = {}
        self._faces: list[FaceReading] = []
        self._place: _Place | None = None  # where the cube was last seen
        self._first_faces: list[_Place] = []  # where the faces of a cube that has never moved were found
        self._spares: list[_Place] = []
        self._other_sizes = cycle([USUAL, _MIDDLING, USUAL, NEAR, USUAL, FAR])
        self._searches = 0
        self._next_search = self._read_at = -math.inf
        self._thumbnail: Image | None = None

    def read(self, image: Image, seconds: float) -> list[FaceReading]:
        zoom = max(_SMALLEST_FRAME / max(image.shape[:2]), 1)
        frame = Pyramid(image if zoom == 1 else cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC))
        if seconds < self._read_at:
            self._next_search = seconds
        elif self._is_unchanged(frame, seconds):
            return self._faces
        found = self._follow(frame)
        if seconds >= self._next_search and (not found or self._first_faces):
            found = self._search(frame, found, seconds)
        self._quads, self._read_at, self._thumbnail = found, seconds, None
        if found:
            self._place = _Place.of(list(found.values()))
            self._thumbnail = _thumbnail(frame, self._place)
            if not any(place.holds(quad, _UNMOVED) for place in self._first_faces for quad in found.values()):
                self._first_faces = []
        faces = self._reader.read_quads(frame, list(found.values()), list(found))
        self._faces = faces if zoom == 1 else [replace(face, quad=face.quad / zoom) for face in faces]
        return self._faces

    def _is_unchanged(self, frame: Pyramid, seconds: float) -> bool:
        if self._thumbnail is None or self._place is None or seconds - self._read_at >= _STALE:
            return False
        return cv2.norm(_thumbnail(frame, self._place), self._thumbnail, cv2.NORM_INF) <= _UNCHANGED

    def _follow(self, frame: Pyramid) -> dict[int, Quad]:
        """The cube's faces, if it is near where it was."""
        if self._place is None:
            return {}
        finder = self._reader.finder
        proposals = self._without_spares(finder.propose_near(frame, self._place.centre, self._place.width))
        kept: dict[int, Quad] = {}
        doubtful: dict[int, Quad] = {}
        for track, old in self._quads.items():
            # The aligner alone can slide over an edge, so a face that the finder misses gives way to those it sees.
            if (quad := finder.align(frame, old, _PART_FACE)) is not None and is_apart(quad, kept.values()):
                (kept if _is_among(quad, proposals) else doubtful)[track] = quad
        for quad in finder.find(frame, proposals, LIKELY, kept.values()):
            track, quad = self._successor(quad, kept)
            kept[track] = quad
        return self._with_neighbours(frame, _one_cube(kept or doubtful), doubtful)

    def _successor(self, quad: Quad, taken: Iterable[int]) -> tuple[int, Quad]:
        """A face that moved too far for the aligner keeps its track, and so its first corner."""
        reach = 2 * _SAME_CENTRE * quads.sides(quad).max()
        for track in self._quads.keys() - set(taken):
            for turned in (np.roll(quad, k, axis=0) for k in range(4)):
                if np.linalg.norm(turned - self._quads[track], axis=1).max() < reach:
                    return track, turned
        return next(self._numbers), quad

    def _with_neighbours(self, frame: Pyramid, faces: dict[int, Quad], doubtful: dict[int, Quad]) -> dict[int, Quad]:
        """Adds faces too steep or too covered to be found alone, where the cube's shape says that they are."""
        if not faces:
            return faces
        widest = max(faces.values(), key=quads.area)

        def fits(quad: Quad) -> bool:
            return len(faces) < MOST_FACES and is_apart(quad, faces.values()) and bool(quads.shared_sides(widest, quad))

        for track, quad in doubtful.items():
            if track not in faces and fits(quad):
                faces[track] = quad
        if quads.squareness(widest) < _SQUARE_ON:
            for guess in quads.neighbours(widest)[: 2 if len(faces) == 1 else 0]:
                if (aligned := self._reader.finder.align(frame, guess)) is not None and fits(aligned):
                    faces[next(self._numbers)] = aligned
                    break
        return faces

    def _search(self, frame: Pyramid, still: dict[int, Quad], seconds: float) -> dict[int, Quad]:
        """Looks all over the frame. `still` has the faces of a cube that has not moved since it was found."""
        finder, size = self._reader.finder, self._search_size(frame)
        self._next_search = seconds + max(size * _SEARCH_SECONDS_A_PIXEL, _SEARCH_BESIDE_STILL * bool(still)) - 0.1
        here = _Place.of(list(still.values())) if still else None
        proposals = self._without_spares(finder.propose(frame, size))
        elsewhere = [quad for quad in proposals if not (here and here.holds(quad, 2 * _SAME_CUBE))]
        found = _one_cube({next(self._numbers): quad for quad in finder.find(frame, elsewhere, SURE)})
        if not found:
            return still
        if still or self._place is None:
            self._spares += self._first_faces
            self._first_faces = [_Place.of([quad]) for quad in found.values()]
        elif not any(place.holds(quad, _UNMOVED) for place in self._first_faces for quad in found.values()):
            self._first_faces = [_Place.of([quad]) for quad in found.values()]
        return found

    def _search_size(self, frame: Pyramid) -> int:
        """Mostly the smallest that would show the cube as it last was."""
        self._searches += 1
        if self._place is None or self._searches % 5 == 0:
            return next(self._other_sizes)
        needed = _SMALLEST_FOUND * max(frame.width, frame.height) / self._place.width
        return next((size for size in (NEAR, USUAL, _MIDDLING) if size >= needed), FAR)

    def _without_spares(self, proposals: Iterable[Quad]) -> list[Quad]:
        return [quad for quad in proposals if not any(spare.holds(quad, _UNMOVED) for spare in self._spares)]


def _thumbnail(frame: Pyramid, place: _Place) -> Image:
    return frame.window(place.centre, _FACE_IN_THUMBNAIL / place.width, _THUMBNAIL)


def _one_cube(faces: dict[int, Quad]) -> dict[int, Quad]:
    """Those of the faces that are on the same cube as the first."""
    if not faces:
        return faces
    first = _Place.of([next(iter(faces.values()))])
    return {track: quad for track, quad in faces.items() if first.holds(quad, _SAME_CUBE)}


def _is_among(quad: Quad, proposals: Iterable[Quad]) -> bool:
    reach = _SAME_CENTRE * quads.sides(quad).max()
    return any(math.dist(quad.mean(0), proposal.mean(0)) < reach for proposal in proposals)
