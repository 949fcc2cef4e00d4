"""What makers print on the white centre. Every logo is made up."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Image
from vision.synth import emblems, paint
from vision.synth.emblems import SIZE, blank
from vision.synth.palettes import from_hsv

Layers = Iterator[tuple[Image, Array]]
"""Stencils, each with its ink."""

_MIDDLE = np.full(2, SIZE / 2)
_WHITE = (255,) * 3


class Logo(NamedTuple):
    seed: int
    is_brand: bool = False  # laid out as real ones are, and not a heap of emblems


def draw_logo(canvas: Image, logo: Logo, centre: Array, cell: float) -> None:
    rng = np.random.default_rng(logo.seed)
    size = round(cell * rng.uniform(0.5, 0.84))
    x, y = np.rint(centre - size / 2).astype(int)
    area = canvas[y : y + size, x : x + size]
    for stencil, ink in _brand(rng) if logo.is_brand else _heap(rng):
        share = cv2.resize(stencil, (size, size), interpolation=cv2.INTER_AREA)[..., None] / 255
        area[:] = area * (1 - share) + np.array(paint.ink(ink)) * share


def _turned(stencil: Image, degrees: float) -> Image:
    return cv2.warpAffine(stencil, cv2.getRotationMatrix2D(_MIDDLE.tolist(), degrees, 1), (SIZE, SIZE))


def _ink(rng: Generator) -> Array:
    hue = paint.pick(rng, [0, 0, 215, 225, 130, 40])
    return from_hsv(np.array([hue, rng.uniform(0.6, 1), rng.choice([0.1, 0.45, 0.6, 0.8])]))


def _heap(rng: Generator) -> Layers:
    for _ in range(paint.pick(rng, [1, 1, 1, 2, 2, 3])):
        ink, degrees = _ink(rng), rng.uniform(0, 360)
        yield _turned(paint.pick(rng, emblems.LOGOS)(rng), degrees), ink


def _brand(rng: Generator) -> Layers:
    degrees, strength = paint.pick(rng, [0, 0, 45, rng.uniform(0, 90)]), min(rng.uniform(0.4, 1.4), 1)
    for stencil, ink in paint.pick(rng, [_wordmark, _wordmark, _characters, _crest, _crest, _script, _seal])(rng):
        yield cv2.convertScaleAbs(_turned(stencil, degrees), alpha=strength), ink


def _lettering(rng: Generator, letters: int, left: float, top: float, width: float, height: float) -> Image:
    """Stretched to fill that box."""
    line, text = np.zeros((48, 36 * letters), np.uint8), "".join(rng.choice([*emblems.LETTERS, "Q"], letters))
    cv2.putText(line, text, (4, 36), int(rng.integers(8)), 1.2, 255, int(rng.integers(2, 7)))
    x, y, across, down = cv2.boundingRect(line)
    box = cv2.resize(line[y : y + down, x : x + across], (round(width), round(height)), interpolation=cv2.INTER_AREA)
    return cv2.warpAffine(box, np.array([[1.0, 0, left], [0, 1, top]]), (SIZE, SIZE))


def _wordmark(rng: Generator) -> Layers:
    """A name, perhaps edged in black with a colour to each letter, over small print."""
    letters, ink = int(rng.integers(1, 8)), _ink(rng)
    width, height = min(22 * letters + 12, 58), rng.uniform(12, 22) + 26 / letters**2
    name = _lettering(rng, letters, (SIZE - width) / 2, 29 - height / 2, width, height)
    is_motley = letters > 3 and rng.random() < 0.6
    if rng.random() < (0.7 if is_motley else 0.15):
        yield cv2.dilate(name, np.ones((int(rng.integers(3, 7)),) * 2, np.uint8)), np.full(3, 25.0)
    for part in np.array_split(np.arange(SIZE), letters if is_motley else 1):
        bright = from_hsv(np.array([rng.uniform(0, 360), rng.uniform(0.6, 1), 0.85]))
        yield name * np.isin(np.arange(SIZE), part), bright if is_motley else ink
    if rng.random() < 0.6:
        yield _lettering(rng, 6, 14, 32 + height / 2, 36, rng.uniform(5, 11)), paint.pick(rng, [ink, _ink(rng)])


def _characters(rng: Generator) -> Layers:
    """One, two or four, of fine strokes."""
    (rows, columns), picture, weight = paint.pick(rng, [(1, 1), (1, 2), (2, 2), (2, 2)]), blank(), rng.uniform(1, 3)
    side = 52 / columns
    for row, column in np.ndindex(rows, columns):
        middle = _MIDDLE + side * np.array([column - (columns - 1) / 2, row - (rows - 1) / 2])
        for _ in range(rng.integers(5, 12)):
            reach = rng.uniform(0.12, 0.45) * paint.heading(paint.pick(rng, [0, 0, 1.57, 1.57, 0.9, 2.2]))
            line = (rng.uniform(-0.4, 0.4, 2) + np.array([-reach, reach])).clip(-0.43, 0.43)
            paint.stroke(picture, middle + side * line, weight + 2 * (columns == 1), _WHITE)
    yield picture, _ink(rng)


def _crest(rng: Generator) -> Layers:
    """A solid shape, cut by white lines into something like letters."""
    corners = paint.pick(rng, [3, 4, 6, 6, 6, 24])
    picture = emblems.cut_out(paint.heading(np.arange(corners) * 2 * np.pi / corners), rng.uniform(22, 31))
    weight = rng.uniform(1.5, 4.5)
    for _ in range(rng.integers(4, 11)):
        steps = paint.heading(rng.integers(6, size=2) * np.pi / 3) * rng.uniform(8, 26, (2, 1))
        paint.stroke(picture, np.cumsum([rng.uniform(14, 50, 2), *steps], 0), weight, (0, 0, 0))
    yield picture, _ink(rng)


def _script(rng: Generator) -> Layers:
    """A signature."""
    along, picture = np.linspace(0, 1, 80), blank()
    loops = paint.heading(along * rng.uniform(8, 30) + rng.uniform(0, 6)) * rng.uniform((2, 6), (9, 20))
    loops *= np.interp(along, np.linspace(0, 1, 4), rng.uniform(0.3, 1.2, 4))[:, None]
    line = loops @ [[1, 0], [-0.4, 1]] + np.column_stack([12 + 40 * along, np.full_like(along, 32)])
    paint.stroke(picture, line, rng.uniform(1, 4), _WHITE)
    yield picture, _ink(rng)


def _seal(rng: Generator) -> Layers:
    """Small print or a line, in a ring around an emblem."""
    ring, ink = blank(), _ink(rng)
    if rng.random() < 0.5:
        cv2.circle(ring, (SIZE // 2, SIZE // 2), 29, (255,), int(rng.integers(1, 4)), cv2.LINE_AA)
    for angle in np.arange(0, rng.uniform(3, 6.3), 0.16):
        paint.stroke(ring, _MIDDLE + 24 * paint.heading(angle) + rng.normal(0, 1.7, (3, 2)), 1, _WHITE)
    yield ring, ink
    for stencil, inner in paint.pick(rng, [_heap, _wordmark, _characters, _crest, _script])(rng):
        yield np.pad(cv2.resize(stencil, (40, 40), interpolation=cv2.INTER_AREA), 12), paint.pick(rng, [ink, inner])
