"""A picture in, its faces' readings out."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from vision import encoding
from vision.arrays import Array, Image, Quad
from vision.encoding import LOGO, MASK_SIZE, READER_ANSWERS, READER_SIZE
from vision.finder import FAR, LIKELY, NEAR, SURE, USUAL, Finder
from vision.namer import Namer
from vision.networks import Network
from vision.pyramid import Pyramid
from vision.readings import CENTRE, DARKEST, HIDDEN, ON_WHITE_CENTRE, FaceReading, sigmoid, softmax

_COVER = READER_ANSWERS["marks"]  # its place in a cell's answer
_MAY_BE_WHITE = 0.02, 0.2  # probabilities at which a centre cannot have a logo, and may well
_ENOUGH_PIXELS = 2.0  # of a cell's 100 in the mask, for its colour to be wholly clear
_SHOWING = 0.15, 0.7  # probabilities of being there at which a cell is not read, and is read in full
_SECOND_OPINION = 0.8  # probability of a cell's likeliest marker
_STRAY_COLOUR = 0.15  # share of a cell's brightness by which a pixel may differ before it counts for less
_RADII = 0.18, 0.33  # cells, for `FaceReading.rings`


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
                return self.read_quads(frame, found, np.ones((len(found), 9)))
        return []

    def read_quads(
        self, frame: Pyramid, found: Sequence[Quad], showing: Array, beside: Sequence[FaceReading] = ()
    ) -> list[FaceReading]:
        """`showing` has, by face and cell, the probability that a cell is there to be read.

        `beside` has the picture's other faces, which help to name these.
        """
        colours, clarity, marks, dots, covered, forms, rings = map(
            np.stack, zip(*(self._cells(frame, q) for q in found), strict=True)
        )
        showing = np.interp(showing, _SHOWING, (0, 1)).astype(np.float32)
        clarity, covered = clarity * showing, np.maximum(covered, 1 - showing)
        names = self._namer(
            np.stack([*colours, *(face.colours for face in beside)]),
            np.stack([*clarity, *(face.clarity for face in beside)]),
        )
        marks, logos = _without_logos(marks, names[: len(marks)])
        # Sums round by an array's layout, and a report's replay must weigh each reading just as it was weighed.
        marks, forms = np.ascontiguousarray(marks), np.ascontiguousarray(forms)
        return [
            FaceReading(
                quad,
                colours[k],
                clarity[k],
                names[k],
                marks[k],
                dots[k],
                covered[k],
                track=k,
                forms=forms[k],
                rings=rings[k],
                logo=logos[k],
            )
            for k, quad in enumerate(found)
        ]

    def _cells(self, frame: Pyramid, quad: Quad) -> tuple[Array, ...]:
        patch = frame.cut(quad, READER_SIZE)
        cells, masks = self._judged(encoding.patch_input(patch[None]))
        small = cv2.resize(patch, (MASK_SIZE, MASK_SIZE), interpolation=cv2.INTER_AREA)
        pixels = _by_cell(small.transpose(2, 0, 1)) / np.float32(255)
        weights = _by_cell(np.square(np.square(sigmoid(masks))))  # of bare sticker, and of marker
        colours, dots = _typical(pixels, weights)
        marks, covered = softmax(cells[:, :_COVER]), sigmoid(cells[:, _COVER])
        clarity = np.minimum(weights[:, 0].sum(1) / _ENOUGH_PIXELS, 1)
        # Around a large logo or marker only a rim is bare. Unlike what glare or fingers leave, its colour is true.
        clarity = np.where((marks[:, 0] < 0.1) & (covered < 0.1), np.sqrt(clarity), clarity)
        rings = (_ring_weights() @ pixels[CENTRE].T + DARKEST) / (colours[CENTRE] + DARKEST)
        return colours, clarity, marks, dots, covered, cells[:, _COVER + 1 :], rings.ravel()

    def _judged(self, patch: Array) -> tuple[Array, Array]:
        """Logits by cell, and the masks. A marker in doubt gets a second opinion, from the patch turned over."""
        grid, masks = self._reader(patch)
        if ((softmax(grid[:_COVER], 0).max(0) < _SECOND_OPINION) & (sigmoid(grid[_COVER]) < HIDDEN)).any():
            grid = (grid + _turned_over(self._reader(_turned_over(patch))[0])) / 2
        return grid.reshape(-1, 9).T, masks


def _without_logos(marks: Array, names: Array) -> tuple[Array, list[float]]:
    """A logo is no marker. Makers put theirs on white, so on another colour it is a sticker with a picture.

    One that passes for a marker does so at every look, and no twist can gainsay it, so a marker there must be plainer.
    Gives each face's `FaceReading.logo` too.
    """
    may_be_logo = np.interp(names[..., 0], _MAY_BE_WHITE, (0, 1))
    marks[..., 0] += marks[..., LOGO] * may_be_logo
    marks[..., LOGO] *= 1 - may_be_logo
    marks[..., LOGO - 1] += marks[..., LOGO]
    marks[:, CENTRE, 1:] *= ON_WHITE_CENTRE ** may_be_logo[:, CENTRE, None]
    marks /= marks[..., :LOGO].sum(2, keepdims=True)
    return marks[..., :LOGO], marks[:, CENTRE, LOGO].tolist()


@cache
def _ring_weights() -> Array:
    """By ring and pixel of a cell."""
    side = MASK_SIZE // 3
    away = np.hypot(*np.indices((side, side)) - (side - 1) / 2).ravel()
    weights = np.diff((side * np.array(_RADII)[:, None] - away + 0.5).clip(0, 1), axis=0, prepend=0)
    return (weights / weights.sum(1, keepdims=True)).astype(np.float32)


def _turned_over(planes: Array) -> Array:
    """Mirrored about the rising diagonal, which undoes itself."""
    return planes[..., ::-1, ::-1].swapaxes(-1, -2)


def _by_cell(planes: Array) -> Array:
    """From (planes, rows, columns) to (9 cells, planes, pixels)."""
    side = planes.shape[1] // 3
    return planes.reshape(-1, 3, side, 3, side).transpose(1, 3, 0, 2, 4).reshape(9, -1, side * side)


def _typical(pixels: Array, weights: Array) -> Array:
    """Each cell's mean colour under each mask, taken again with less weight on pixels far from it: (masks, 9, 3)."""

    def mean(weights: Array) -> Array:
        return weights @ pixels.swapaxes(1, 2) / weights.sum(2, keepdims=True)

    weights = weights + 1e-9
    first = mean(weights)
    reach = _STRAY_COLOUR * (first.max(2, keepdims=True) + 0.05)
    away = np.square(pixels[:, None] - first[..., None]).sum(2) / np.square(reach)
    return mean(weights / np.square(1 + away)).swapaxes(0, 1)
