"""The players' markers, and the makers' logos that are so easily taken for them."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Image
from vision.synth import paint
from vision.synth.paint import MARKER, OTHER, heading
from vision.synth.palettes import from_hsv

Style = Literal["printed", "pen", "dot"]
_LETTERS = "ABCDEFGHJKLMNPRSTUVWYZabdeghkmnrsuy0123456789"


@dataclass(frozen=True)
class Marker:
    """One sticker. Its seed fixes its size, place and handwriting, so it looks the same in every frame."""

    style: Style
    symbol: str = "X"
    seed: int = 0
    colour: tuple[float, ...] = (20, 20, 20)  # of a dot


def draw_marker(canvas: Image, marker: Marker, centre: Array, cell: float, angle: float = 0.0) -> None:
    rng = np.random.default_rng(marker.seed)
    radius = cell * rng.uniform(0.2 if marker.style == "dot" else 0.22, 0.335)
    centre = centre + cell * rng.normal(0, 0.05, 2).clip(-0.12, 0.12)
    angle += rng.uniform(0, 2 * np.pi)
    white, black = np.full(3, rng.uniform(190, 255)), np.full(3, rng.uniform(5, 50))
    if marker.style == "dot":
        paint.disc(canvas, centre, radius, marker.colour, MARKER)
    elif marker.style == "pen":
        _draw_label(canvas, rng, marker.symbol, centre, radius * 1.08, angle, white)
    elif marker.symbol == "X":
        paint.disc(canvas, centre, radius, black, MARKER)
        for bar in (angle, angle + np.pi / 2):
            along, across = 0.75 * radius * heading(bar), (0.16 * radius - 0.4) * heading(bar + np.pi / 2)
            corners = np.array([along + across, along - across, -along - across, across - along])
            paint.fill(canvas, centre + corners, white, MARKER)
    else:
        for share, colour in ((1.0, white), (0.75, black), (0.43, white)):
            paint.disc(canvas, centre, radius * share, colour, MARKER)


def _draw_label(
    canvas: Image, rng: Generator, symbol: str, centre: Array, radius: float, angle: float, paper: Array
) -> None:
    if rng.random() < 0.75:
        paint.disc(canvas, centre, radius, paper, MARKER)
    else:
        paint.fill(canvas, centre + 1.2 * radius * heading(angle + np.pi / 2 * np.arange(4)), paper, MARKER)
    pen = np.array(paint.pick(rng, [(25, 25, 25), (45, 40, 40), (30, 25, 25), (130, 45, 25), (40, 35, 170)]))
    width = radius * rng.uniform(0.07, 0.22)
    centre = centre + rng.normal(0, 0.05 * radius, 2)
    if symbol == "X":
        for bar in (angle, angle + np.pi / 2 + rng.normal(0, 0.2)):
            line = np.linspace(-1, 1, 4)[:, None] * heading(bar) * radius * rng.uniform(0.5, 0.85)
            paint.stroke(canvas, centre + line + rng.normal(0, 0.035 * radius, (4, 2)), width, pen, MARKER)
    else:
        sweep = np.linspace(0, rng.uniform(5.8, 6.9), 18)
        reach = radius * rng.uniform(0.42, 0.7) * (1 + rng.uniform(0, 0.13) * np.sin(2 * sweep + rng.uniform(0, 6)))
        paint.stroke(canvas, centre + reach[:, None] * heading(angle + sweep), width, pen, MARKER)


def draw_logo(canvas: Image, seed: int, centre: Array, cell: float) -> None:
    """Lettering, a flourish or a badge, in one ink or several."""
    rng = np.random.default_rng(seed)
    size = round(cell * rng.uniform(0.5, 0.84))
    x, y = np.rint(centre - size / 2).astype(int)
    area = canvas[y : y + size, x : x + size]
    for _ in range(paint.pick(rng, [1, 1, 2, 2, 3])):
        hsv = np.array(
            [paint.pick(rng, [0, 0, 215, 225, 130, 40]), rng.uniform(0.6, 1), rng.choice([0.1, 0.45, 0.6, 0.8])]
        )
        turn = cv2.getRotationMatrix2D((32, 32), rng.uniform(0, 360), 1)
        alpha = cv2.resize(cv2.warpAffine(_emblem(rng), turn, (64, 64)), (size, size), interpolation=cv2.INTER_AREA)
        share = alpha[..., None] / 255
        area[:] = area * (1 - share) + np.array(paint.ink(from_hsv(hsv), OTHER)) * share


def _emblem(rng: Generator) -> Image:
    emblem = np.zeros((64, 64), np.uint8)
    kind, weight = rng.random(), int(rng.integers(1, 4))
    if kind < 0.5:
        rows = int(rng.integers(1, 3))
        for row in range(rows):
            word = "".join(paint.pick(rng, _LETTERS) for _ in range(rng.integers(2, 7)))
            scale = min(2.7 / len(word), 1.2)
            cv2.putText(emblem, word, (3, 52 - 11 * (2 - rows) - 24 * row), int(rng.integers(8)), scale, 255, weight)
    elif kind < 0.7:
        cv2.polylines(emblem, [rng.integers(8, 56, (rng.integers(6, 14), 2)).astype(np.int32)], False, 255, weight)
    elif kind < 0.85:
        across = np.linspace(8, 56, rng.integers(2, 8))
        zigzag = np.column_stack([across, rng.uniform(20, 44) + rng.uniform(0, 16) * (-1) ** np.arange(len(across))])
        cv2.polylines(emblem, [zigzag.astype(np.int32)], False, 255, 2 + 2 * weight)
    else:
        for x, y in rng.integers(8, 44, (rng.integers(3, 8), 2)).tolist():
            cv2.rectangle(emblem, (x, y), (x + 12, y + 12), 255, paint.pick(rng, [-1, 2, 3]))
    return emblem
