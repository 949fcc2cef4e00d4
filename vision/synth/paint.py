"""Drawing on the renderer's canvas: blue, green, red, and a fourth channel that says what each pixel is."""

from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Image

OTHER, BARE, MARKER = 0, 128, 255  # in this order, so that blending neighbours makes no false label
Colour = Sequence[float] | Array
_SUBPIXEL_BITS = 4
T = TypeVar("T")


def pick(rng: Generator, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def ink(colour: Colour, label: int = OTHER) -> tuple[float, ...]:
    return (float(colour[0]), float(colour[1]), float(colour[2]), label)


def _fixed(points: Array) -> Array:
    return np.rint((np.asarray(points) - 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32)


def fill(canvas: Image, points: Array, colour: Colour, label: int = OTHER) -> None:
    cv2.fillConvexPoly(canvas, _fixed(points), ink(colour, label), cv2.LINE_AA, _SUBPIXEL_BITS)


def stroke(canvas: Image, points: Array, width: float, colour: Colour, label: int = OTHER) -> None:
    thickness = max(1, round(width))
    cv2.polylines(canvas, [_fixed(points)], False, ink(colour, label), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)


def disc(canvas: Image, centre: Array, radius: float, colour: Colour, label: int = OTHER) -> None:
    x, y = _fixed(centre).tolist()
    size = round(max(radius - 0.5, 0) * 2**_SUBPIXEL_BITS)
    cv2.circle(canvas, (x, y), size, ink(colour, label), -1, cv2.LINE_AA, _SUBPIXEL_BITS)


def heading(angle: float | Array) -> Array:
    """Unit vectors, for angles in radians clockwise from the right."""
    return np.array([np.cos(angle), np.sin(angle)]).T


_QUARTERS = heading(np.pi * (1 + np.arange(4)[:, None] / 2 + np.linspace(0, 0.5, 5)).ravel()).reshape(4, 5, 2)
_SIGNS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


def rounded_square(radii: Array) -> Array:
    """The outline of the square from -1 to 1, with a radius for each corner, clockwise from the top left."""
    radii = radii[:, None, None]
    outline: Array = _SIGNS[:, None] * (1 - radii) + _QUARTERS * radii
    return outline.reshape(-1, 2)


def smooth_noise(rng: Generator, size: tuple[int, int], knots: int, channels: int = 1) -> Array:
    """A smooth random field of about unit spread; `size` is width and height."""
    field = cv2.resize(rng.standard_normal((knots, knots, channels), np.float32), size, interpolation=cv2.INTER_CUBIC)
    return field.reshape(size[1], size[0], channels)
