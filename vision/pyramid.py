"""A frame and its halvings, so that every network is fed averaged pixels at little cost."""

import math

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array, Image, Quad

_THUMBNAIL_SAMPLES = 4  # along each side of its pixel
_GRAIN = 64  # pixels; a part begins at a multiple of this, so that its halvings are those of the whole frame
_SPARE = 2  # pixels of a halving around what is asked for, which interpolation reads


class Pyramid:
    """Only the part of the frame that has been asked for is halved, as a cube is mostly a small part."""

    def __init__(self, frame: Image) -> None:
        self._frame = frame
        self.height, self.width = frame.shape[:2]
        self._box, self._levels = (0, 0, 0, 0), [frame]  # left, top, right and bottom; that part, and its halvings

    def scaled(self, scale: float) -> Image:
        size = (max(round(self.width * scale), 1), max(round(self.height * scale), 1))
        return cv2.resize(self._level_for(scale, np.array([[0, 0], [self.width, self.height]]))[0], size)

    def window(self, centre: Array, scale: float, size: int) -> Image:
        """A square of `size` pixels from the scaled frame, about a point of the frame."""
        image, own, origin = self._level_for(scale, centre + np.array([[-0.5], [0.5]]) * size / scale)
        x, y = size / 2 - 0.5 - (centre - origin - 0.5 / own) * scale
        matrix = np.array([[scale / own, 0, x], [0, scale / own, y]])
        return cv2.warpAffine(image, matrix, (size, size), borderMode=cv2.BORDER_REPLICATE)

    def thumbnail(self, centre: Array, reach: float, size: int) -> Image:
        """Of what is within reach of a point. It is rough, and needs no halving."""
        scale = 2 * reach / (_THUMBNAIL_SAMPLES * size)
        window = np.array([[scale, 0, centre[0] - reach], [0, scale, centre[1] - reach]])
        samples = quads.sample(self._frame, window, _THUMBNAIL_SAMPLES * size)
        return cv2.resize(samples, (size, size), interpolation=cv2.INTER_AREA)

    def cut(self, quad: Quad, size: int, margin: float = 0.0) -> Image:
        corners = quads.on_face(quad, quads.UNIT_SQUARE * (1 + 2 * margin) - margin) if margin else quad
        image, scale, origin = self._level_for(size / (1 + 2 * margin) / float(quads.sides(quad).min()), corners)
        return quads.cut(image, (quad - origin) * scale, size, margin)

    def sample(self, window: Array, size: int) -> Image:
        """As `quads.sample`."""
        (a, b), (c, d) = window[:, :2].tolist()
        corners = size * quads.UNIT_SQUARE @ window[:, :2].T + window[:, 2]
        image, scale, origin = self._level_for(1 / math.sqrt(abs(a * d - b * c) + 1e-9), corners)
        window = window.copy()
        window[:, 2] -= origin
        return quads.sample(image, window * scale, size)

    def _level_for(self, scale: float, points: Array) -> tuple[Image, float, tuple[int, int]]:
        """The smallest halving that is no smaller than `scale`, around the points: it, its scale, and its corner."""
        level = int(min(max(-math.log2(scale), 0), math.log2(min(self.width, self.height, _GRAIN))))
        if not level:
            return self._frame, 1.0, (0, 0)
        self._cover(points, _SPARE << level)
        while len(self._levels) <= level:
            last = self._levels[-1]
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            self._levels.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._levels[level], 0.5**level, self._box[:2]

    def _cover(self, points: Array, spare: int) -> None:
        across, down = points.T.tolist()
        (left, right), (top, bottom) = _span(across, spare, self.width), _span(down, spare, self.height)
        if left < self._box[0] or top < self._box[1] or right > self._box[2] or bottom > self._box[3]:
            self._box, self._levels = (left, top, right, bottom), [self._frame[top:bottom, left:right]]


def _span(places: list[float], spare: int, length: int) -> tuple[int, int]:
    """Whole grains that hold the places, as far as the frame goes, and one at the least."""
    start = int(max(min(min(places) - spare, length - _GRAIN), 0)) // _GRAIN * _GRAIN
    return start, min(int(max(max(places) + spare, start)) // _GRAIN * _GRAIN + _GRAIN, length)
