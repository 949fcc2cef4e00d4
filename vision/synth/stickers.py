"""Stickers from a drawer: dots, shapes, pictures and tape, of any colour."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Image
from vision.synth import emblems, paint
from vision.synth.palettes import any_colour, sticker_colour
from vision.synth.shapes import HOLLOW, TRAINED, UNTRAINED

_SHAPES = {**TRAINED, **HOLLOW, **UNTRAINED}
_MORE_OFTEN = ("disc",) * 5 + ("scrap",) * 2 + ("star", "square")
_RADIUS = 28  # pixels of a stencil
_FITS_ANY_WAY = 0.66  # cells across; a larger square is stuck on nearly straight


@dataclass(frozen=True)
class Form:
    """What stickers of one kind share, apart from their colours."""

    shape: str
    size: float  # cells across
    seed: int = 0
    has_border: bool = False
    has_print: bool = False


@dataclass(frozen=True)
class Sticker:
    form: Form
    colour: tuple[float, ...]
    ink: tuple[float, ...] = (20, 20, 20)  # of its border and print
    opacity: float = 1.0
    relief: float = 0.0  # how much darker its edge is, and brighter its highlight, for being thick and glossy

    def contrast(self, under: Array) -> float:
        """Grey levels by which it stands out from a cell of that colour."""
        inks = [self.colour, self.ink] if self.form.has_border or self.form.has_print else [self.colour]
        return max(self.opacity * float(np.abs(under - np.array(inks)).max()), self.relief * float(under.max()))


def dot(colour: tuple[float, ...], size: float = 0.53) -> Sticker:
    return Sticker(Form("disc", size), colour)


def seeded_form(seed: int, shapes: Collection[str] = TRAINED) -> Form:
    rng = np.random.default_rng(seed)
    shape = paint.pick(rng, [*shapes, *(name for name in _MORE_OFTEN if name in shapes)])
    size = rng.uniform(0.3, 0.9)
    return Form(shape, size, seed, rng.random() < 0.2, rng.random() < 0.3 and size > 0.4)


def random_sticker(rng: Generator, form: Form) -> Sticker:
    colour = sticker_colour(rng)
    inks = (colour * rng.uniform(0.1, 0.65), np.full(3, 240.0), np.full(3, 25.0), any_colour(rng))
    ink = paint.pick(rng, [ink for ink in inks if np.abs(ink - colour).max() > 45])
    is_clear = rng.random() < (0.5 if form.shape == "scrap" else 0.1)
    opacity, relief = rng.uniform(0.4, 0.9) if is_clear else 1.0, rng.uniform(0.15, 0.45) * (rng.random() < 0.35)
    return Sticker(form, tuple(colour), tuple(ink), opacity, relief)


def off_centre(rng: Generator, size: float, slop: float) -> Array:
    """Where on its cell one of that size lands. It stays on the tile."""
    play = min(2.4 * slop, 0.52 - size / 2)
    return rng.normal(0, slop, 2).clip(-play, play)


def draw_sticker(canvas: Image, sticker: Sticker, rng: Generator, centre: Array, cell: float, slop: float) -> None:
    """`rng` decides how this one was torn off and stuck on."""
    form, is_torn = sticker.form, sticker.form.shape == "scrap"
    paper, printed = _stencils(form)
    if is_torn:
        paper = emblems.cut_out(_SHAPES[form.shape](rng), _RADIUS)
    size = min(form.size * (1 + rng.uniform(-1, 1) * (0.18 if is_torn else 0.08)), 0.92)
    degrees = rng.uniform(0, 360)
    if form.shape in ("scrap", "square") and size > _FITS_ANY_WAY:
        degrees = 90 * (degrees // 90) + rng.normal(0, 5)
    centre = centre + cell * off_centre(rng, size, slop)
    x, y = np.maximum(np.floor(centre - 0.65 * cell), 0).astype(int)
    area = canvas[y : y + round(1.3 * cell), x : x + round(1.3 * cell)]
    middle = np.full(2, emblems.SIZE / 2 - 0.5)
    placing = cv2.getRotationMatrix2D(middle.tolist(), degrees, size * cell / 2 / _RADIUS)
    placing[:, 2] += centre - (x, y) - 0.5 - middle

    def placed(stencil: Image, shift: Array | float = 0.0) -> Array:
        moved = np.column_stack([placing[:, :2], placing[:, 2] + shift])
        return cv2.warpAffine(stencil, moved, area.shape[1::-1]).astype(np.float32)[..., None] / 255

    covered, inked, pixels = placed(paper), placed(printed), area[..., :3].astype(np.float32)
    if rng.random() < 0.35:  # an edge has lifted
        pixels *= 1 - rng.uniform(0.1, 0.5) * placed(paper, rng.normal(0, 0.03 * cell, 2)) * (1 - covered)
    colour = (np.array(sticker.colour) * (1 - inked) + np.array(sticker.ink) * inked) * rng.normal(1, 0.03)
    pixels += (colour - pixels) * covered * sticker.opacity
    if sticker.relief:
        inside = cv2.erode(paper, np.ones((7, 7), np.uint8))
        glint = cv2.circle(emblems.blank(), rng.integers(20, 44, 2).tolist(), int(rng.integers(2, 6)), (255,), -1)
        pixels *= 1 - sticker.relief * (covered - placed(inside))
        pixels += 255 * sticker.relief * placed(cv2.bitwise_and(glint, inside))
    area[..., :3] = pixels.clip(0, 255)
    area[..., 3:] = area[..., 3:] * (1 - covered) + paint.MARKER * covered


@lru_cache(4096)
def _stencils(form: Form) -> tuple[Image, Image]:
    """Where its paper is, and where its ink."""
    rng = np.random.default_rng([form.seed, 1])
    outline, printed = _SHAPES[form.shape](rng), emblems.blank()
    if form.has_border:
        printed = 255 - emblems.cut_out(outline, _RADIUS * rng.uniform(0.6, 0.9))
    if form.has_print:
        printed = cv2.add(printed, paint.pick(rng, emblems.PRINTS)(rng))
    return emblems.cut_out(outline, _RADIUS), cv2.blur(printed, (2, 2))
