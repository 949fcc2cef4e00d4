"""The players' markers: printed, drawn by pen on a label, or any sticker."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Image
from vision.synth import paint
from vision.synth.paint import MARKER, heading
from vision.synth.stickers import Sticker, draw_sticker, off_centre

NEAT, SLAPDASH = 0.05, 0.16  # cells by which a marker misses the middle, as a rule


@dataclass(frozen=True)
class Symbol:
    """A cross or a ring."""

    style: Literal["printed", "pen"]
    letter: str


Design = Symbol | Sticker


@dataclass(frozen=True)
class Marker:
    """One of a kind. Its seed fixes its size, place and handwriting, so it looks the same in every frame."""

    design: Design
    seed: int = 0
    slop: float = NEAT


def draw_marker(canvas: Image, marker: Marker, centre: Array, cell: float) -> None:
    rng, design = np.random.default_rng(marker.seed), marker.design
    if isinstance(design, Sticker):
        draw_sticker(canvas, design, rng, centre, cell, marker.slop)
        return
    radius = cell * rng.uniform(0.22, 0.335)
    centre = centre + cell * off_centre(rng, 2 * radius / cell, marker.slop)
    angle = rng.uniform(0, 2 * np.pi)
    white, black = np.full(3, rng.uniform(190, 255)), np.full(3, rng.uniform(5, 50))
    if design.style == "pen":
        _draw_label(canvas, rng, design.letter, centre, radius * 1.08, angle, white)
    elif design.letter == "X":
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
