"""Reading a video: one cube is followed from frame to frame, and a face that has only moved is not read again."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, cycle
from typing import NamedTuple

import cv2
import numpy as np

from vision import quads
from vision.arrays import Image, Quad
from vision.finder import FAR, LIKELY, MOST_FACES, NEAR, SURE, USUAL, is_apart
from vision.places import UNMOVED, Place, Spares
from vision.pyramid import Pyramid
from vision.reader import FaceReader
from vision.readings import FaceReading

READS_PER_SECOND = 6
_SMALLEST_FRAME = 360  # pixels along the long side; a smaller frame is enlarged to this
_SQUARE_ON = 0.92  # 23 degrees of tilt
_SAME_CENTRE = 0.15  # face widths
_SAME_CORNER = 0.22  # face widths
_BLINK = 0.3  # seconds for which a face that is not found is still looked for
_ONE_ROW_OFF = quads.UNIT_SQUARE + np.array([[[1, 0]], [[-1, 0]], [[0, 1]], [[0, -1]]]) / 3
_SAME_CUBE = 1.1  # face widths between the centres of two faces
_LONE_FACE, _PART_FACE = 0.4, 0.2  # probabilities that will do for a face just seen, and for one beside a surer face
_LOOK_AGAIN = 0.6  # seconds for which faces that have only moved keep their readings
_PATCH, _SAME_PATCH = 9, 24  # pixels across a face, and grey levels by which none of them may differ
_MIDDLING = 320  # a finder size between USUAL and FAR
_SMALLEST_FOUND = 22  # pixels of the finder's input that a face should have
_SEARCH_SECONDS_A_PIXEL = 1 / 1200  # of the finder's size, between two searches of the whole frame
_SEARCH_BESIDE_STILL = 1.0  # seconds, while the cube in view may be a spare


class _Face(NamedTuple):
    quad: Quad
    sureness: float
    track: int


class FaceTracker:
    """Gives the faces of the cube in play. One that has never moved, while another shows elsewhere, is a spare."""

    def __init__(self) -> None:
        self._reader = FaceReader()
        self._numbers = count(1)
        self._start(())

    def _start(self, shape: tuple[int, ...]) -> None:
        """Places mean nothing in a picture of another shape, as when a phone is turned."""
        self._shape = shape
        self._found: list[_Face] = []
        self._faces: list[FaceReading] = []
        self._place: Place | None = None  # where the cube was last seen
        self._unmoved: list[Quad] = []  # where the faces of a cube that has never moved were found
        self._spares = Spares()
        self._other_sizes = cycle([USUAL, _MIDDLING, USUAL, NEAR, USUAL, FAR])
        self._searches = 0
        self._next_search = self._read_at = self._found_at = self._looked_at = -math.inf
        self._patches: list[Image] = []

    def read(self, image: Image, seconds: float) -> list[FaceReading]:
        if image.shape != self._shape:
            self._start(image.shape)
        zoom = max(_SMALLEST_FRAME / max(image.shape[:2]), 1)
        frame = Pyramid(
            image if zoom == 1 else cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
        )
        if seconds < self._read_at:
            self._next_search = seconds
        self._spares.watch(frame, seconds)
        found = followed = self._follow(frame, seconds)
        if seconds >= self._next_search and (not found or self._unmoved):
            found = self._search(frame, found, seconds)
        self._read_at = seconds
        places = [face.quad for face in found]
        if found:
            self._found, self._found_at, self._place = found, seconds, Place.of(places)
            if not any(Place.of([was]).holds(quad, UNMOVED) for was in self._unmoved for quad in places):
                self._unmoved = []
        elif not 0 <= seconds - self._found_at < _BLINK:
            self._found = []
        readings = self._faces
        if not found or self._looked_at == seconds or found is not followed:
            readings = self._reader.read_quads(frame, places, [face.track for face in found])
            self._patches = [frame.cut(quad, _PATCH) for quad in places]
        self._faces = [
            replace(reading, quad=face.quad / zoom, sureness=face.sureness)
            for reading, face in zip(readings, found, strict=True)
        ]
        return self._faces

    def _follow(self, frame: Pyramid, seconds: float) -> list[_Face]:
        """The cube's faces, if it is near where it was."""
        if self._place is None:
            return []
        finder = self._reader.finder
        followed = [_Face(*finder.settle(frame, face.quad), face.track) for face in self._found]
        faces = [face for face in followed if face.sureness > _PART_FACE]
        is_held = faces and min(face.sureness for face in followed) > LIKELY and self._is_same(frame, faces)
        if is_held and 0 <= seconds - self._looked_at < _LOOK_AGAIN:
            return faces
        self._looked_at = seconds
        for proposal in self._spares.without(finder.propose_near(frame, self._place.centre, self._place.width)):
            if not any(Place.of([face.quad]).holds(proposal, _SAME_CENTRE) for face in faces):
                faces += self._settled(frame, [proposal], LIKELY)
        faces = _one_cube(faces)
        if faces and faces[0].sureness < _LONE_FACE:
            return []
        if len(faces) == 1:
            # When thumbs hide a row, the grid can slide off that row and onto the next face.
            slid = quads.on_face(faces[0].quad, _ONE_ROW_OFF).reshape(4, 4, 2) if faces[0].sureness < SURE else ()
            faces = _one_cube(faces + self._settled(frame, slid, faces[0].sureness))
        if len(faces) == 1 and quads.squareness(faces[0].quad) < _SQUARE_ON:
            beside = self._settled(frame, quads.neighbours(faces[0].quad)[:2], _PART_FACE)
            faces += [face for face in beside if quads.shared_sides(faces[0].quad, face.quad)][:1]
        return faces

    def _is_same(self, frame: Pyramid, faces: Sequence[_Face]) -> bool:
        """Whether the faces, seen square on, are as they were when they were last read."""
        return len(faces) == len(self._patches) and all(
            cv2.norm(frame.cut(face.quad, _PATCH), patch, cv2.NORM_INF) <= _SAME_PATCH
            for face, patch in zip(faces, self._patches, strict=True)
        )

    def _settled(self, frame: Pyramid, guesses: Iterable[Quad], least: float) -> list[_Face]:
        settled = (self._reader.finder.settle(frame, guess) for guess in guesses)
        return [self._numbered(quad, sureness) for quad, sureness in settled if sureness > least]

    def _numbered(self, quad: Quad, sureness: float) -> _Face:
        """A face that moved too far for the aligner keeps its track, and so its first corner."""
        reach = _SAME_CORNER * quads.sides(quad).max()
        for old in self._found:
            for turned in (np.roll(quad, k, axis=0) for k in range(4)):
                if np.linalg.norm(turned - old.quad, axis=1).max() < reach:
                    return _Face(turned, sureness, old.track)
        return _Face(quad, sureness, next(self._numbers))

    def _search(self, frame: Pyramid, still: list[_Face], seconds: float) -> list[_Face]:
        """Looks all over the frame. `still` has the faces of a cube that has not moved since it was found."""
        size = self._search_size(frame)
        self._next_search = seconds + max(size * _SEARCH_SECONDS_A_PIXEL, _SEARCH_BESIDE_STILL * bool(still)) - 0.1
        here = Place.of([face.quad for face in still]) if still else None
        proposals = self._spares.without(self._reader.finder.propose(frame, size))
        elsewhere = [quad for quad in proposals if not (here and here.holds(quad, 2 * _SAME_CUBE))]
        found = _one_cube(self._settled(frame, elsewhere, SURE))
        if not found:
            return still
        if still:
            self._spares.add(frame, self._unmoved, seconds)
            self._spares.watch(frame, seconds)
        self._unmoved = [face.quad for face in found]
        return found

    def _search_size(self, frame: Pyramid) -> int:
        """Mostly the smallest that would show the cube as it last was."""
        self._searches += 1
        if self._place is None or self._searches % 5 == 0:
            return next(self._other_sizes)
        needed = _SMALLEST_FOUND * max(frame.width, frame.height) / self._place.width
        return next((size for size in (NEAR, USUAL, _MIDDLING) if size >= needed), FAR)


def _one_cube(faces: Iterable[_Face]) -> list[_Face]:
    """The surest face, and the surest of the others that can be on the same cube."""
    kept: list[_Face] = []
    for face in sorted(faces, key=lambda face: -face.sureness):
        is_new = all(face.track != other.track for other in kept) and is_apart(face.quad, (k.quad for k in kept))
        if not kept or (is_new and Place.of([kept[0].quad]).holds(face.quad, _SAME_CUBE)):
            kept.append(face)
    return kept[:MOST_FACES]
