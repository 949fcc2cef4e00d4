"""A frame and its halvings, so that every network is fed averaged pixels at little cost."""

import math

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array, Image, Quad

_THUMBNAIL_SAMPLES = 4  # along each side of its pixel


class Pyramid:
    def __init__(self, frame: Image) -> None:
        self._levels = [frame]
        self.height, self.width = frame.shape[:2]

    def scaled(self, scale: float) -> Image:
        size = (max(round(self.width * scale), 1), max(round(self.height * scale), 1))
        return cv2.resize(self._level_for(scale)[0], size)

    def window(self, centre: Array, scale: float, size: int) -> Image:
        """A square of `size` pixels from the scaled frame, about a point of the frame."""
        image, own = self._level_for(scale)
        x, y = size / 2 - 0.5 - (centre - 0.5 / own) * scale
        matrix = np.array([[scale / own, 0, x], [0, scale / own, y]])
        return cv2.warpAffine(image, matrix, (size, size), borderMode=cv2.BORDER_REPLICATE)

    def thumbnail(self, centre: Array, reach: float, size: int) -> Image:
        """Of what is within reach of a point. It is rough, and needs no halving of the whole frame."""
        scale = 2 * reach / (_THUMBNAIL_SAMPLES * size)
        window = np.array([[scale, 0, centre[0] - reach], [0, scale, centre[1] - reach]])
        samples = quads.sample(self._levels[0], window, _THUMBNAIL_SAMPLES * size)
        return cv2.resize(samples, (size, size), interpolation=cv2.INTER_AREA)

    def cut(self, quad: Quad, size: int, margin: float = 0.0) -> Image:
        image, scale = self._level_for(size / (1 + 2 * margin) / float(quads.sides(quad).min()))
        return quads.cut(image, quad * scale, size, margin)

    def sample(self, window: Array, size: int) -> Image:
        """As `quads.sample`."""
        (a, b), (c, d) = window[:, :2].tolist()
        image, scale = self._level_for(1 / math.sqrt(abs(a * d - b * c) + 1e-9))
        return quads.sample(image, window * scale, size)

    def _level_for(self, scale: float) -> tuple[Image, float]:
        """The smallest halving that is no smaller than `scale`, and its own scale."""
        level = int(min(max(-math.log2(scale), 0), math.log2(min(self.width, self.height))))
        while len(self._levels) <= level:
            last = self._levels[-1]
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            self._levels.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._levels[level], 0.5**level
