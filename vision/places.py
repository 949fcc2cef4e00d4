"""Where a cube is in the picture, and the spare cubes that lie about."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array, Image, Quad
from vision.pyramid import Pyramid

UNMOVED = 0.25  # face widths
_MOST_SPARES = 9  # faces
_PATCH, _MARGIN = 12, 0.3  # pixels across, and face widths around the face, by which a spare is known again
_ALIKE = 0.8  # correlation, which a change of light leaves alone
_HIDDEN_S = 3.0  # for which a spare that looks otherwise may only have a hand over it


@dataclass(frozen=True)
class Place:
    """In pixels."""

    centre: Array
    width: float  # of a face

    @classmethod
    def of(cls, faces: Sequence[Quad]) -> "Place":
        return cls(np.mean(faces, axis=(0, 1)), float(max(quads.sides(face).max() for face in faces)))

    def holds(self, quad: Quad, reach: float) -> bool:
        return math.dist(quad.mean(0), self.centre) < reach * self.width


@dataclass
class _Spare:
    quad: Quad
    patch: Image
    seen_at: float


class Spares:
    """A spare is a face in a place, and not the place: once it looks otherwise there, another cube may be there."""

    def __init__(self) -> None:
        self._known: deque[_Spare] = deque(maxlen=_MOST_SPARES)
        self._present: list[Place] = []

    def add(self, frame: Pyramid, faces: Iterable[Quad], seconds: float) -> None:
        self._known.extend(_Spare(quad, frame.cut(quad, _PATCH, _MARGIN), seconds) for quad in faces)

    def watch(self, frame: Pyramid, seconds: float) -> None:
        for spare in self._known:
            patch = frame.cut(spare.quad, _PATCH, _MARGIN)
            if cv2.matchTemplate(patch, spare.patch, cv2.TM_CCOEFF_NORMED).item() > _ALIKE:
                spare.seen_at = seconds
        self._present = [Place.of([each.quad]) for each in self._known if abs(seconds - each.seen_at) < _HIDDEN_S]

    def without(self, proposals: Iterable[Quad]) -> list[Quad]:
        return [quad for quad in proposals if not any(place.holds(quad, UNMOVED) for place in self._present)]
