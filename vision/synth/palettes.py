"""The colours that makers give their cubes, from dull to fluorescent, and the colours of skin and stickers."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array

# Hue in degrees, saturation and value under neutral light, for white, red, green, yellow, orange and blue.
_LOW = np.array(
    [[0, 0.0, 0.74], [-17, 0.7, 0.5], [100, 0.55, 0.38], [44, 0.55, 0.72], [8, 0.68, 0.8], [194, 0.6, 0.38]]
)
_HIGH = np.array([[360, 0.07, 0.97], [8, 1.0, 1.0], [172, 1.0, 0.95], [76, 1.0, 1.0], [34, 1.0, 1.0], [232, 1.0, 0.95]])
_RED, _YELLOW, _ORANGE = 1, 3, 4
UNUSUAL_HSV = {  # the least and the most of each
    "purple": ((262, 0.45, 0.4), (300, 0.9, 0.9)),
    "pink": ((310, 0.3, 0.85), (342, 0.8, 1.0)),
    "black": ((0, 0.0, 0.06), (360, 0.2, 0.2)),
}


def from_hsv(hsv: Array) -> Array:
    """BGR from 0 to 255, for any array whose last axis is hue in degrees, saturation and value."""
    flat = np.array(hsv, np.float32).reshape(1, -1, 3)
    flat[..., 0] %= 360
    return 255 * cv2.cvtColor(flat, cv2.COLOR_HSV2BGR).reshape(np.shape(hsv))


def cube_palettes(rng: Generator, count: int) -> Array:
    """Shape (count, 6, BGR). A maker's colours are bright or dull together, and no maker's orange is its red."""
    share = rng.random((count, 6, 3))
    share[..., 2] = 0.5 * share[..., 2] + 0.5 * rng.random((count, 1))
    hsv = _LOW + share * (_HIGH - _LOW)
    hsv[:, _ORANGE, 0] = np.maximum(hsv[:, _ORANGE, 0], hsv[:, _RED, 0] + rng.uniform(11, 18, count))
    hsv[:, _YELLOW, 0] = np.maximum(hsv[:, _YELLOW, 0], hsv[:, _ORANGE, 0] + 20)
    hsv[:, _RED, 2] = np.minimum(hsv[:, _RED, 2], hsv[:, _ORANGE, 2])
    return from_hsv(hsv)


def unusual_colours(rng: Generator, shape: tuple[int, ...]) -> Array:
    """BGR of colours that some makers use in place of a usual one."""
    ranges = np.array(list(UNUSUAL_HSV.values()))[rng.choice(len(UNUSUAL_HSV), shape, p=[0.4, 0.4, 0.2])]
    return from_hsv(rng.uniform(ranges[..., 0, :], ranges[..., 1, :]))


def skin(rng: Generator) -> Array:
    dark = rng.random()
    return from_hsv(np.array([rng.uniform(8, 28), rng.uniform(0.2, 0.45) + 0.25 * dark, 0.95 - 0.68 * dark]))


def any_colour(rng: Generator) -> Array:
    return from_hsv(np.array([360 * rng.random(), rng.random() ** 1.5, rng.uniform(0.03, 1)]))


def sticker_colour(rng: Generator) -> Array:
    """Black, white or grey; the brown of tape; one that a cube might have; or any other."""
    kind = rng.random()
    if kind < 0.3:
        return np.full(3, rng.uniform(*rng.choice([(8, 45), (110, 200), (215, 250)], p=[0.5, 0.15, 0.35])))
    if kind < 0.4:
        return from_hsv(np.array([rng.uniform(30, 52), rng.uniform(0.15, 0.55), rng.uniform(0.65, 0.95)]))
    if kind < 0.65:
        return np.asarray(cube_palettes(rng, 1)[0, rng.integers(1, 6)])
    return from_hsv(np.array([360 * rng.random(), rng.uniform(0.25, 1), rng.uniform(0.35, 1)]))
