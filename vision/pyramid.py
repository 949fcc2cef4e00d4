"""A frame and its halvings, so that every network is fed averaged pixels at little cost."""

import cv2
import numpy as np

from vision import quads
from vision.arrays import Image, Quad


class Pyramid:
    def __init__(self, frame: Image) -> None:
        self._levels = [frame]
        self.height, self.width = frame.shape[:2]

    def scaled(self, scale: float) -> Image:
        size = (max(round(self.width * scale), 1), max(round(self.height * scale), 1))
        return cv2.resize(self._level_for(scale)[0], size)

    def cut(self, quad: Quad, size: int, margin: float = 0.0) -> Image:
        image, scale = self._level_for(size / (1 + 2 * margin) / float(quads.sides(quad).min()))
        return quads.cut(image, quad * scale, size, margin)

    def _level_for(self, scale: float) -> tuple[Image, float]:
        """The smallest halving that is no smaller than `scale`, and its own scale."""
        level = int(np.clip(-np.log2(scale), 0, np.log2(min(self.width, self.height))))
        while len(self._levels) <= level:
            last = self._levels[-1]
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            self._levels.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._levels[level], 0.5**level
