"""A picture in, its faces' readings out."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision import encoding
from vision.arrays import Array, Image, Quad
from vision.encoding import MASK_SIZE, READER_SIZE
from vision.finder import FAR, LIKELY, NEAR, SURE, USUAL, Finder
from vision.namer import Namer
from vision.networks import Network
from vision.pyramid import Pyramid
from vision.readings import HIDDEN, FaceReading, sigmoid, softmax

_ENOUGH_PIXELS = 2.0  # of a cell's 100 in the mask, for its colour to be wholly clear
_SECOND_OPINION = 0.8  # probability of a cell's likeliest marker
_STRAY_COLOUR = 0.15  # share of a cell's brightness by which a pixel may differ before it counts for less


class FaceReader:
    """Reads each picture by itself. Not for use from two threads at once."""

    def __init__(self) -> None:
        self.finder = Finder()
        self._reader = Network("reader", "cells", "masks")
        self._namer = Namer()

    def read(self, image: Image) -> list[FaceReading]:
        frame = Pyramid(image)
        for size, least in ((USUAL, LIKELY), (NEAR, SURE), (FAR, SURE)):
            if found := self.finder.find(frame, self.finder.propose(frame, size), least):
                return self.read_quads(frame, found, range(len(found)))
        return []

    def read_quads(self, frame: Pyramid, found: Sequence[Quad], tracks: Sequence[int]) -> list[FaceReading]:
        if not found:
            return []
        colours, clarity, marks, dots, covered = map(
            np.stack, zip(*(self._cells(frame, q) for q in found), strict=True)
        )
        names = self._namer(colours, clarity)
        return [
            FaceReading(quad, colours[k], clarity[k], names[k], marks[k], dots[k], covered[k], tracks[k])
            for k, quad in enumerate(found)
        ]

    def _cells(self, frame: Pyramid, quad: Quad) -> tuple[Array, ...]:
        patch = frame.cut(quad, READER_SIZE)
        cells, masks = self._judged(encoding.patch_input(patch[None]))
        small = cv2.resize(patch, (MASK_SIZE, MASK_SIZE), interpolation=cv2.INTER_AREA)
        pixels = _by_cell(small).astype(np.float32) / 255
        bare, marked = np.moveaxis(_by_cell(sigmoid(masks).transpose(1, 2, 0)) ** 4, -1, 0)
        marks, covered = softmax(cells[:, :-1]), sigmoid(cells[:, -1])
        clarity = np.minimum(bare.sum(1) / _ENOUGH_PIXELS, 1)
        # Around a marker on a logo only a thin rim is bare. Unlike what glare or a finger leaves, its colour is true.
        clarity = np.where((marks[:, 0] < 0.1) & (covered < 0.1), np.sqrt(clarity), clarity)
        return _typical(pixels, bare), clarity, marks, _typical(pixels, marked), covered

    def _judged(self, patch: Array) -> tuple[Array, Array]:
        """Logits by cell, and the masks. A marker in doubt gets a second opinion, from the patch turned over."""
        grid, masks = self._reader(patch)
        if ((softmax(grid[:-1], 0).max(0) < _SECOND_OPINION) & (sigmoid(grid[-1]) < HIDDEN)).any():
            grid = (grid + _turned_over(self._reader(_turned_over(patch))[0])) / 2
        return grid.reshape(-1, 9).T, masks


def _turned_over(planes: Array) -> Array:
    """Mirrored about the rising diagonal, which undoes itself."""
    return planes[..., ::-1, ::-1].swapaxes(-1, -2)


def _by_cell(patch: Array) -> Array:
    """From (rows, columns, channels) to (9 cells, pixels, channels)."""
    side = len(patch) // 3
    return patch.reshape(3, side, 3, side, -1).swapaxes(1, 2).reshape(9, side * side, -1)


def _typical(pixels: Array, weights: Array) -> Array:
    """Each cell's weighted mean colour, taken again with less weight on pixels far from it."""

    def mean(weights: Array) -> Array:
        return weights[:, None] @ pixels / weights.sum(1)[:, None, None]

    weights = weights + 1e-9
    first = mean(weights)
    away = np.square(pixels - first).sum(-1) / np.square(_STRAY_COLOUR * (first.max(-1) + 0.05))
    return mean(weights / np.square(1 + away))[:, 0]
