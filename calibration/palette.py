"""This cube's six colours, and naming cells against them under whatever light has fallen on the face.

A face's light is three gains. It is never assumed: every naming weighs a grid of possible lights by how well
each explains all nine cells at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vision.arrays import Array
from vision.readings import softmax

# Natural logs of gain: exposure, warm against cool, green against pink.
_LIGHT_AXES = np.array([[1, 1, 1], [-1, 0, 1], [0, 1, 0]])
_LIGHT_SPREAD = np.array([0.3, 0.07, 0.035])
_LIGHT_STEPS = np.stack(
    np.meshgrid(np.linspace(-0.8, 0.8, 9), np.linspace(-0.27, 0.27, 7), np.linspace(-0.07, 0.07, 3)), -1
).reshape(-1, 3)
_LIGHTS = np.exp(_LIGHT_STEPS @ _LIGHT_AXES)
_LIGHT_LOG_PRIOR = -3 * np.log1p(np.square(_LIGHT_STEPS / _LIGHT_SPREAD).sum(1) / 3)

# How far cells of one colour lie from each other on one face. Sheen moves a colour toward white, but keeps its hue.
_BRIGHTNESS_SPREAD = 0.14  # natural log
_HUE_SPREAD = 0.033  # in the chroma plane, where a pure colour is 0.8 from grey
_SATURATION_SPREAD = 0.1  # share of the colour's own chroma
_TAIL = 5  # degrees of freedom of Student's t; with three dimensions its density falls by the fourth power
_STRANGER = 1e-4  # likelihood, against a perfect match, of a cell that is no colour of the cube
_FOLLOWING = 0.3  # how much of a face's light the whole palette takes on
_CLIPPED = 0.97
TYPICAL = np.array([[22, 22, 22], [4, 3, 18], [8, 17, 3], [4, 21, 22], [3, 11, 23], [18, 8, 2]]) / 25
RED, ORANGE = 1, 4
_CHROMA_PLANE = np.array([[0, 1, -1], [2, -1, -1]]).T / np.sqrt([2, 6])


def exchanging(place: int) -> Array:
    """By place, where its colour is once that one has changed places with its opposite."""
    places = np.arange(6)
    return np.where(places % 3 == place % 3, (places + 3) % 6, places)


IN_A_MIRROR = exchanging(RED)  # a cube in a mirror is a cube with any two opposite colours exchanged


class Sample(NamedTuple):
    """One face whose colours are known."""

    colours: Array  # (9, 3) measured BGR
    clarity: Array  # (9,)
    names: Array  # (9,) indices in the order WRGYOB


def appearance(colours: Array) -> tuple[Array, Array]:
    """Log brightness, and chroma as a complex number that does not change with exposure."""
    top = colours.max(-1) + 0.04
    plane = colours @ _CHROMA_PLANE
    return np.log(top), (plane[..., 0] + 1j * plane[..., 1]) / top


@dataclass(frozen=True, eq=False)
class Palette:
    colours: Array  # (6, 3) BGR under the present light, in the order WRGYOB; above 1 where the camera clips

    @classmethod
    def fit(cls, samples: Sequence[Sample]) -> "Palette":
        """From faces that were each seen under their own light. A colour that none shows is a typical cube's."""
        colours, clarity, names = (np.concatenate(part) for part in zip(*samples, strict=True))
        typical = TYPICAL * colours.sum(0) / TYPICAL[names].sum(0)
        weights = (names == np.arange(6)[:, None]) * (clarity + 1e-3)

        def mean(cells: Array, weights: Array) -> "Palette":
            return cls((weights @ cells + 1e-3 * typical) / (weights.sum(1, keepdims=True) + 1e-3))

        palette = mean(colours, weights)
        for _ in range(3):
            faces = [palette._evened(sample, palette.light(sample)) for sample in samples]
            evened, trust = (np.concatenate(part) for part in zip(*faces, strict=True))
            palette = mean(evened, weights * trust)
        return palette

    def name(self, colours: Array, clarity: Array) -> Array:
        """Each cell's probability of being each colour."""
        likelihood = self._likelihood(colours, clarity)
        totals = likelihood.sum(0)
        lights = softmax(_LIGHT_LOG_PRIOR + np.log(totals).sum(0))
        return np.einsum("ncl,cl->cn", likelihood, (lights / totals).astype(np.float32))

    def light(self, sample: Sample) -> Array:
        """The gains that take this palette to the face."""
        likelihood = self._likelihood(sample.colours, sample.clarity)[sample.names, np.arange(9)]
        return np.exp(softmax(_LIGHT_LOG_PRIOR + np.log(likelihood).sum(0)) @ np.log(_LIGHTS))

    def adapted(self, sample: Sample, rate: float = 0.08) -> "Palette":
        """Moved toward a face just seen: each cell pulls its colour by `rate`, and the light pulls all six."""
        gains = self.light(sample)
        evened, trust = self._evened(sample, gains)
        pull = (sample.names == np.arange(6)[:, None]) * sample.clarity * trust * rate
        return Palette((self.colours + pull @ evened) / (1 + pull.sum(1, keepdims=True)) * gains**_FOLLOWING)

    def separations(self) -> Array:
        """How many spreads apart each two colours are, as a 6 by 6 table."""
        distances: Array = np.sqrt(_Spreads(self.colours[:, None]).squared(self.colours.clip(0, 1))[..., 0])
        return np.minimum(distances, distances.T)

    @cached_property
    def _under_each_light(self) -> "_Spreads":
        return _Spreads(self.colours[:, None] * _LIGHTS)

    def _likelihood(self, colours: Array, clarity: Array) -> Array:
        """By name, cell and light. A cell that did not show is flat."""
        spreads = self._under_each_light
        seen = clarity[:, None].astype(np.float32)
        density = spreads.narrowness / np.square(np.square(1 + spreads.squared(colours) / _TAIL))
        return density * seen + _STRANGER**seen

    def _evened(self, sample: Sample, gains: Array) -> tuple[Array, Array]:
        """The cells with their face's light taken out, and a weight that is low for odd ones such as glare."""
        evened, own = sample.colours / gains, self.colours[sample.names]
        squared = _Spreads((self.colours * gains)[:, None]).squared(sample.colours)[sample.names, np.arange(9), 0]
        return np.where(sample.colours > _CLIPPED, np.maximum(evened, own), evened), 1 / (1 + squared / (2 * _TAIL))


class _Spreads:
    """Measures cells against colours given by name and light, in brightness, saturation and hue."""

    def __init__(self, colours: Array) -> None:
        brightness, chroma = appearance(colours.clip(0, 1))
        size, way, zero = np.abs(chroma), np.exp(1j * np.angle(chroma)), np.zeros_like(brightness)
        saturation_spread = _HUE_SPREAD + _SATURATION_SPREAD * size
        # Each is a linear function of a cell's two chroma coordinates, its brightness, and 1.
        measures = [
            np.array([zero, zero, zero + 1, -brightness]) / _BRIGHTNESS_SPREAD,
            np.array([way.real, way.imag, zero, -size]) / saturation_spread,
            np.array([-way.imag, way.real, zero, zero]) / _HUE_SPREAD,
        ]
        self._measures = np.ascontiguousarray(np.swapaxes(measures, 1, 2), np.float32)
        self.narrowness = (_HUE_SPREAD / saturation_spread)[:, None].astype(np.float32)

    def squared(self, cells: Array) -> Array:
        """Squared distances in spreads: by name, cell and light."""
        brightness, chroma = appearance(cells)
        features = np.array([chroma.real, chroma.imag, brightness, np.ones(len(cells))], np.float32).T
        return np.square(features @ self._measures).sum(0)
