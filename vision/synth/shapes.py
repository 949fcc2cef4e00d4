"""The outlines to which stickers are cut, as points about the origin. Each reaches about 1 from it."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.synth.paint import heading, rounded_square

Shape = Callable[[Generator], Array]
_ROUND = np.linspace(0, 2 * np.pi, 60, endpoint=False)


def _polar(radii: Array) -> Array:
    return radii[:, None] * heading(np.linspace(0, 2 * np.pi, len(radii), endpoint=False))


def _heart(rng: Generator) -> Array:
    lobes = 13 * np.cos(_ROUND) - 5 * np.cos(2 * _ROUND) - 2 * np.cos(3 * _ROUND) - np.cos(4 * _ROUND)
    return np.column_stack([16 * np.sin(_ROUND) ** 3, -(lobes + 2) * rng.uniform(0.9, 1.1)]) / 16


def _blob(rng: Generator) -> Array:
    waves = np.sum([rng.uniform(0, 0.2) * np.cos(count * _ROUND + rng.uniform(0, 7)) for count in range(2, 7)], 0)
    return _polar((1 + waves) / (1 + np.max(waves)))


def _scrap(rng: Generator) -> Array:
    """Of tape: two straight edges, and two that are torn or cut aslant."""
    along, (length, width) = np.linspace(-1, 1, 5), (rng.uniform(0.75, 1), rng.uniform(0.5, 0.95))
    ends = [length + rng.normal(0, 0.15) * along + rng.normal(0, rng.uniform(0, 0.12), 5) for _ in range(2)]
    return np.concatenate(
        [side * np.column_stack([end, width * along]) for side, end in zip((1, -1), ends, strict=True)]
    )


def _cross(rng: Generator) -> Array:
    half = rng.uniform(0.2, 0.45)
    arm = np.array([[half, -half], [1, -half], [1, half]]) @ [1, 1j]
    points = np.concatenate([arm * 1j**quarter for quarter in range(4)])
    return np.column_stack([points.real, points.imag])


def _moon(rng: Generator) -> Array:
    sweep = heading(np.linspace(-2.1, 2.1, 20))
    return np.concatenate([sweep, sweep[::-1] * (rng.uniform(0.3, 0.5), 1) - (0.3, 0)])


def _band(outer: Array, hole: float) -> Array:
    """What is left between a line and a smaller copy of it."""
    return np.concatenate([outer, hole * outer[::-1]])


def _ring(rng: Generator) -> Array:
    return _band(heading(np.linspace(0, 2 * np.pi, 60)) * (1, rng.choice([1, 1, 0.8])), rng.uniform(0.35, 0.72))


def _horseshoe(rng: Generator) -> Array:
    reach = rng.uniform(1.7, 2.7)
    return _band(heading(np.linspace(-reach, reach, 30)), rng.uniform(0.4, 0.72))


def _letter(rng: Generator) -> Array:
    """An L or a U."""
    corners = np.array([[-1, -1], [-1, 1], [1, 1], [1, -1]])[: rng.integers(3, 5)] * (rng.uniform(0.6, 0.8), 0.8)
    inner = corners * rng.uniform(0.3, 0.6)
    inner[0, 1] = corners[0, 1]
    inner[-1, len(corners) - 3] = corners[-1, len(corners) - 3]
    return np.concatenate([corners, inner[::-1]])


def _fixed(*points: tuple[float, float]) -> Shape:
    return lambda rng: np.array(points) * (1, rng.uniform(0.85, 1))


TRAINED: Mapping[str, Shape] = {
    "disc": lambda _: heading(_ROUND),
    "oval": lambda rng: heading(_ROUND) * (1, rng.uniform(0.5, 0.8)),
    "square": lambda rng: 0.95 * rounded_square(np.full(4, rng.uniform(0.01, 0.4))),
    "polygon": lambda rng: _polar(np.full(rng.choice([3, 3, 5, 6]), 1.05)),
    "star": lambda rng: _polar(np.tile([1.05, rng.uniform(0.4, 0.65)], rng.choice([4, 5, 5, 5, 6, 8]))),
    "flower": lambda rng: _polar(1 - rng.uniform(0.2, 0.45) * np.abs(np.sin(rng.integers(3, 8) * _ROUND / 2))),
    "heart": _heart,
    "blob": _blob,
    "scrap": _scrap,
    "cross": _cross,
}
HOLLOW: Mapping[str, Shape] = {"ring": _ring, "horseshoe": _horseshoe, "letter": _letter}
"""Trained on too. They leave the middle of a cell bare."""
UNTRAINED: Mapping[str, Shape] = {
    "moon": _moon,
    "arrow": _fixed((1, 0), (0.1, 0.85), (0.1, 0.35), (-0.9, 0.35), (-0.9, -0.35), (0.1, -0.35), (0.1, -0.85)),
    "bolt": _fixed((0.5, -1), (-0.75, 0.25), (-0.1, 0.3), (-0.5, 1), (0.75, -0.25), (0.1, -0.3)),
    "house": _fixed((0, -1), (0.95, -0.1), (0.65, -0.1), (0.65, 0.75), (-0.65, 0.75), (-0.65, -0.1), (-0.95, -0.1)),
    "fish": _fixed((1, 0), (0.4, 0.6), (-0.4, 0.2), (-0.85, 0.55), (-0.85, -0.55), (-0.4, -0.2), (0.4, -0.6)),
    "crown": _fixed((-0.7, 0.7), (-0.85, -0.55), (-0.35, 0), (0, -0.9), (0.35, 0), (0.85, -0.55), (0.7, 0.7)),
}
"""Kept from every network, to show how stickers of a new kind fare."""
