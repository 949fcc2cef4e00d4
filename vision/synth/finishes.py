"""What real plastic has and flat tiles lack: bevels, hollows, a cap for a centre, chips, and a room's reflection."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Image
from vision.synth import paint

_GLOSS_HIDES = 50  # grey levels by which a pixel is paler than the clearer part of its cell


@dataclass(frozen=True)
class Finish:
    """Lengths are in half cells."""

    bevel: float = 0.0  # its width
    relief: tuple[float, float] = (1.0, 1.0)  # its brightness against the tile's, toward the light and away
    light: float = 0.0  # radians
    hollow: float = 1.0  # brightness of the gaps where pieces meet, against the plastic's
    cap: float | None = None  # the size of a centre that is a disc, against the other tiles'
    centre: float = 1.0  # the size of any other centre, likewise
    uneven: float = 0.0  # the share by which a tile's width and height vary
    chamfer: float = 0.0  # how far its round corners have gone toward straight cuts, or below 0 toward square ones
    chipped: float = 0.0  # the share of cells
    gloss: float = 0.0  # the most white that a reflection adds, as a share
    shadow: float = 0.0  # the share of light that one with a hard edge takes


def random_finish(rng: Generator) -> Finish:
    def sometimes(chance: float, low: float, high: float, otherwise: float = 0.0) -> float:
        return rng.uniform(low, high) if rng.random() < chance else otherwise

    return Finish(
        bevel=sometimes(0.4, 0.04, 0.2),
        relief=(rng.uniform(0.7, 1.45), rng.uniform(0.45, 1.1) + sometimes(0.2, 0.2, 0.5)),
        light=rng.uniform(0, 2 * np.pi),
        hollow=sometimes(0.5, 0.1, 0.7, 1.0),
        cap=sometimes(0.3, 0.92, 1.22) or None,
        centre=sometimes(0.5, 0.94, 1.12, 1.0),
        uneven=sometimes(0.7, 0.01, 0.045),
        chamfer=sometimes(0.4, -0.5, 1),
        chipped=sometimes(0.12, 0.05, 0.4),
        gloss=sometimes(0.35, 0.2, 0.85) ** 2,
        shadow=sometimes(0.15, 0.1, 0.5),
    )


def tile_outline(finish: Finish, radii: Array, is_centre: bool, rng: Generator | None) -> Array:
    """As `paint.rounded_square`."""
    if is_centre and finish.cap:
        return paint.rounded_square(np.ones(4)) * finish.cap
    corners = paint.rounded_square(radii * min(1 - 0.45 * finish.chamfer, 1)).reshape(4, -1, 2)
    cuts = np.linspace(corners[:, 0], corners[:, -1], corners.shape[1], axis=1)
    size = rng.normal(1, finish.uneven, 2) if rng and finish.uneven else 1
    return (corners + finish.chamfer * (cuts - corners)).reshape(-1, 2) * size * (finish.centre if is_centre else 1)


def draw_tile(canvas: Image, finish: Finish, centre: Array, outline: Array, colour: Array) -> None:
    if finish.bevel:
        lit, dark = (np.minimum(colour * share + 60 * max(share - 1, 0), 255) for share in finish.relief)
        step = paint.heading(finish.light) * outline.max() * finish.bevel / 2
        paint.fill(canvas, centre + outline, dark)
        paint.fill(canvas, centre + step + outline * (1 - finish.bevel / 2), lit)
    paint.fill(canvas, centre + outline * (1 - finish.bevel), colour, paint.BARE)


def chip(canvas: Image, rng: Generator, centre: Array, cell: float, under: Array) -> None:
    """Flakes of a tile's colour have come off, and show its white backing or the plastic."""
    place, tone = centre + rng.uniform(-0.33, 0.33, 2) * cell, paint.pick(rng, [np.full(3, 215.0), under])
    for _ in range(rng.integers(1, 6)):
        paint.fill(canvas, place + rng.normal(0, 0.06 * cell, 2) + rng.normal(0, 0.03 * cell, (3, 2)), tone)


def light_face(canvas: Image, finish: Finish, order: int, rng: Generator) -> None:
    if finish.shadow:
        canvas[..., :3] = canvas[..., :3] * (1 - finish.shadow * _patches(rng, len(canvas), order, 0))[..., None]
    if finish.gloss:
        paper = canvas[..., 3] > 192
        white = finish.gloss * _patches(rng, len(canvas), order, rng.uniform(0, 0.7))
        white *= np.where(paper, rng.uniform(0, 0.7), np.where(canvas[..., 3] > 32, 1, rng.uniform(0.2, 0.8)))
        added = (rng.uniform(215, 255, 3) - canvas[..., :3]) * white[..., None]
        canvas[..., :3], paler = canvas[..., :3] + added, added.max(2)
        cells = cv2.resize(paler, (6 * order, 6 * order)).reshape(order, 6, order, 6)[:, 1:-1, :, 1:-1]
        clearer = cv2.resize(np.quantile(cells, 0.2, (1, 3)), white.shape, interpolation=cv2.INTER_NEAREST)
        canvas[~paper & (paler > clearer + _GLOSS_HIDES), 3] = paint.OTHER


def _patches(rng: Generator, size: int, order: int, uneven: float) -> Array:
    """From 0 to 1, with sharp or soft edges. No two tiles lie quite alike, so an edge breaks at each by `uneven`."""
    field = paint.smooth_noise(rng, (size, size), int(rng.integers(2, 7)))[..., 0] + rng.normal(-0.3, 0.5)
    field += uneven * cv2.resize(rng.standard_normal((order, order)), (size, size), interpolation=cv2.INTER_NEAREST)
    field += uneven * rng.uniform(0, 0.5) * paint.smooth_noise(rng, (size, size), int(rng.integers(10, 60)))[..., 0]
    return (0.5 + field * paint.log_uniform(rng, 0.7, 12)).clip(0, 1)
