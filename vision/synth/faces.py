"""How a cube is made, and the flat picture of one of its faces."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Image
from vision.synth import paint
from vision.synth.finishes import Finish, chip, draw_tile, light_face, tile_outline
from vision.synth.logos import Logo, draw_logo
from vision.synth.markers import Marker, draw_marker
from vision.synth.paint import BARE
from vision.synth.palettes import cube_palettes

Body = Literal["black", "white", "stickerless"]
FACE_PIXELS = 144
_SCUFFED = 0.05  # the share of cells
_CORNER_STEPS = ((0, 0), (0, 1), (1, 1), (1, 0))  # row and column, clockwise from the top left


@dataclass(frozen=True)
class Make:
    """One model of cube. Lengths are in half cells."""

    body: Body
    palette: Array
    plastic: Array
    tile: float  # half the width of a sticker
    radius: float  # of an ordinary corner
    inner_radius: float  # of an edge piece's corners beside the centre
    centre_radius: float
    corner_radius: float  # of a corner piece's corner beside the centre
    seam: float  # brightness of the line between pieces, against what is beside it
    sheen: float  # grey levels that a bevel's highlight adds
    logo: Logo | None
    finish: Finish = field(default_factory=Finish)


def random_make(rng: Generator, body: Body | None = None) -> Make:
    bodies: list[Body] = ["black", "black", "black", "stickerless", "stickerless", "stickerless", "white"]
    body = body or paint.pick(rng, bodies)
    stickerless = body == "stickerless"
    radius = rng.uniform(0.03, 0.3)
    sculpted = rng.random() < (0.8 if stickerless else 0.4)
    inner = rng.uniform(0.35, 0.85) if sculpted else radius
    level = {"black": rng.uniform(4, 48), "white": rng.uniform(195, 245), "stickerless": rng.uniform(5, 90)}[body]
    return Make(
        body=body,
        palette=cube_palettes(rng, 1)[0],
        plastic=level + rng.normal(0, 2.5, 3),
        tile=rng.uniform(0.93, 0.99) if stickerless else rng.uniform(0.72, 0.92),
        radius=radius,
        inner_radius=inner,
        centre_radius=rng.uniform(0.4, 1.0) if sculpted else radius,
        corner_radius=inner if rng.random() < 0.25 else radius,
        seam=rng.uniform(0.2, 0.95),
        sheen=rng.uniform(10, 110) if rng.random() < 0.45 else 0.0,
        logo=Logo(int(rng.integers(2**31))) if rng.random() < 0.65 else None,
    )


def face_picture(make: Make, colours: Array, markers: Sequence[Marker | None], rng: Generator | None = None) -> Image:
    """`colours` is a square of palette indices, of any order. `rng` adds wear and uneven reflections."""
    order = len(colours)
    cell = FACE_PIXELS / order
    canvas = np.empty((FACE_PIXELS, FACE_PIXELS, 4), np.uint8)
    canvas[:] = np.clip(paint.ink(make.plastic * make.finish.hollow), 0, 255)
    for index, (row, column) in enumerate(np.ndindex(order, order)):
        centre = (np.array([column, row]) + 0.5) * cell
        colour = make.palette[colours[row, column]]
        is_centre = row == column == order // 2
        outline = tile_outline(make.finish, _radii(make, order, row, column), is_centre and order == 3, rng)
        outline *= min(1, 1 / (make.tile * outline.max())) * cell / 2
        if rng is not None:
            colour = colour * rng.normal(1, 0.03)
            centre = centre + rng.normal(0, 0.01 * cell, 2)
        _draw_piece(canvas, make, centre, outline, colour)
        if rng is not None and make.finish.chipped and rng.random() < make.finish.chipped:
            chip(canvas, rng, centre, cell, make.plastic)
        if rng is not None and rng.random() < _SCUFFED:
            _scuff(canvas, rng, centre, cell, colour)
        if make.logo is not None and colours[row, column] == 0 and is_centre:
            draw_logo(canvas, make.logo, centre, cell)
        if marker := markers[index]:
            draw_marker(canvas, marker, centre, cell)
    if rng is not None:
        light_face(canvas, make.finish, order, rng)
    return canvas


def _scuff(canvas: Image, rng: Generator, centre: Array, cell: float, colour: Array) -> None:
    """Scratches and specks, which are no marker."""
    for _ in range(rng.integers(1, 4)):
        start, tone = centre + rng.uniform(-0.35, 0.35, 2) * cell, colour * rng.uniform(0.3, 1) + rng.uniform(0, 70)
        line = start + np.cumsum(rng.normal(0, rng.uniform(0.005, 0.08) * cell, (3, 2)), axis=0)
        paint.stroke(canvas, line, rng.uniform(0.5, 2), tone.clip(0, 255), BARE)


def _radii(make: Make, order: int, row: int, column: int) -> Array:
    inside = np.array([0 < row + down < order and 0 < column + right < order for down, right in _CORNER_STEPS])
    radius = {1: make.corner_radius, 2: make.inner_radius, 4: make.centre_radius}[int(inside.sum())]
    return np.where(inside, radius, make.radius)


def _draw_piece(canvas: Image, make: Make, centre: Array, outline: Array, colour: Array) -> None:
    if make.body == "stickerless":
        paint.fill(canvas, centre + outline, colour * make.seam)
        paint.fill(canvas, centre + outline * (make.tile - 0.02), colour * (0.6 + 0.4 * make.seam))
        draw_tile(canvas, make.finish, centre, outline * (make.tile - 0.07), colour)
        if make.sheen:
            paint.stroke(canvas, centre + outline[2:8] * (make.tile - 0.07), 1, colour + make.sheen)
        return
    if make.finish.hollow < 1:
        paint.fill(canvas, centre + outline, make.plastic)
    paint.stroke(canvas, centre + outline[[*range(20), 0]], 1, make.plastic * (0.3 + 0.7 * make.seam))
    if make.sheen:
        paint.stroke(canvas, centre + outline[2:13] * (make.tile + 1) / 2, 1, make.plastic + make.sheen)
    draw_tile(canvas, make.finish, centre, outline * (make.tile - 0.02), colour)
