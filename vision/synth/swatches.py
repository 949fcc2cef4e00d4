"""The colours that a camera reports for a cube's cells, simulated as numbers without drawing anything."""

from functools import partial

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.encoding import UNUSUAL
from vision.quads import CELL_CENTRES
from vision.synth.optics import tints
from vision.synth.palettes import cube_palettes, from_hsv, unusual_colours

_DISPLAY_GAMMA = 2.2
_LUMA = np.array([0.114, 0.587, 0.299])
_SKIN_BOUNCE = np.array([0.2, 0.32, 0.6])
_RED, _GREEN, _YELLOW, _ORANGE, _BLUE = range(1, 6)
_OPPOSITE_STEP = 3
_BULB = np.array([0.78, 0.9, 1.0])
_UNUSUAL_SHARE = 0.015  # of a cube's colours


def usual_swatches(rng: Generator, count: int, faces: int) -> tuple[Array, Array, Array]:
    """Names, BGR colours and clarity for `count` pictures that each show `faces` faces of one usual cube."""
    names = _places(rng, count, faces)
    return names, *_pictured(rng, _across_makers(rng, count), names)


def any_swatches(rng: Generator, count: int, faces: int) -> tuple[Array, Array, Array]:
    """As `usual_swatches`, by another account of the usual colours, and now and then with one that is `UNUSUAL`."""
    places = _places(rng, count, faces)
    unusual = rng.random((count, 6)) < _UNUSUAL_SHARE
    palettes = np.where(unusual[..., None], unusual_colours(rng, (count, 6)), _about_typical(rng, count))
    names = np.where(unusual[np.arange(count)[:, None, None], places], UNUSUAL, places)
    return names, *_pictured(rng, palettes, places)


def _pictured(rng: Generator, palettes: Array, places: Array) -> tuple[Array, Array]:
    colours = measured(rng, palettes[np.arange(len(places))[:, None, None], places] / 255)
    return colours, (rng.random(places.shape) > 0.25 * (rng.random((len(places), 1, 1)) < 0.15)).astype(float)


def _pigments(rng: Generator, count: int) -> Array:
    """Hue, saturation and value, each by colour and cube."""
    return cv2.cvtColor((cube_palettes(rng, count) / 255).astype(np.float32), cv2.COLOR_BGR2HSV).T


def _sometimes(rng: Generator, count: int, share: float, low: float, high: float) -> Array:
    return rng.uniform(low, high, count) * (rng.random(count) < share)


def _across_makers(rng: Generator, count: int) -> Array:
    """Hues spread evenly over makers' ranges, and then as a sensor sees them, which is not as the eye does."""
    sometimes = partial(_sometimes, rng, count)
    hue, saturation, value = _pigments(rng, count)
    hue[_RED] = (hue[_RED] + 180) % 360 - 180
    hue[_GREEN] += sometimes(0.2, 0.3, 1) * (195 - hue[_GREEN])  # to teal
    hue[_BLUE] = np.maximum(hue[_BLUE] + rng.uniform(0, 6, count), hue[_GREEN] + rng.uniform(22, 36, count))
    hue[_YELLOW] += sometimes(0.15, 0, 16) * (hue[_GREEN] > 125)  # to lime
    glow = sometimes(0.25, 0.2, 1)  # fluorescent orange runs to salmon and pink, and outshines the red
    hue[_ORANGE] += glow * (-10 - hue[_ORANGE])
    hue[_RED] = np.minimum(hue[_RED], hue[_ORANGE] - 10 + 8 * glow)
    saturation[_ORANGE] += glow * (0.62 - saturation[_ORANGE])
    value[_ORANGE] += glow * (1.1 - value[_ORANGE])
    value[_RED] = np.minimum(value[_RED], value[_ORANGE] * (1 - 0.4 * glow))
    return _now_and_then(rng, np.array([hue, saturation, value]))


def _about_typical(rng: Generator, count: int) -> Array:
    """Hues gathered about the typical ones, with tails to vermilion and amber."""
    sometimes = partial(_sometimes, rng, count)
    hue, saturation, value = _pigments(rng, count)
    hue[_GREEN] += sometimes(0.2, 0.3, 1) * (197 - hue[_GREEN])  # to teal
    hue[_BLUE] = np.maximum(hue[_BLUE] + rng.uniform(0, 6, count), hue[_GREEN] + rng.uniform(22, 36, count))

    # A camera that shifts one warm colour shifts them all, so the gaps between them say more than their hues.
    shift = rng.normal(0, 2.5, count)
    hue[_RED] = rng.normal(0, 3.5, count) - sometimes(0.2, 0, 14) + sometimes(0.1, 0, 10) + shift
    hue[_ORANGE] = rng.normal(21, 6, count) + sometimes(0.15, 0, 18) + shift
    hue[_ORANGE] = np.maximum(hue[_ORANGE], hue[_RED] + rng.uniform(8, 16, count))
    hue[_YELLOW] = rng.normal(55, 4.5, count) + sometimes(0.35, 0, 26) * (hue[_GREEN] > 118) + shift  # to lime
    hue[_YELLOW] = np.maximum(hue[_YELLOW], hue[_ORANGE] + rng.uniform(15, 22, count))

    glow = sometimes(0.25, 0.2, 1)  # fluorescent orange runs to salmon or scarlet, and outshines the red
    hue[_ORANGE] += glow * (rng.normal(0, 3, count) - hue[_ORANGE])
    hue[_RED] = np.minimum(hue[_RED], hue[_ORANGE] - 8 + 8 * glow)
    saturation[_ORANGE] += glow * (rng.uniform(0.5, 0.9, count) - saturation[_ORANGE])
    value[_ORANGE] += glow * (1.15 - value[_ORANGE])
    value[_RED] = np.minimum(value[_RED], value[_ORANGE] * (1 - 0.4 * glow))
    return _now_and_then(rng, np.array([hue, saturation, value]))


def _now_and_then(rng: Generator, pigments: Array) -> Array:
    """As BGR, with one colour of some cubes gone toward an odd one. The pigments are as from `_pigments`."""
    hue, saturation, value = pigments
    count = hue.shape[1]

    def move(colour: int, share: Array, *target: Array | float) -> None:
        pigments[:, colour] += share * (np.array(np.broadcast_arrays(*target)) - pigments[:, colour])

    # A fluorescent orange can be beyond what the camera can show. It then comes out a pure scarlet, of the red's hue.
    scarlet, bright = _sometimes(rng, count, 0.1, 0.7, 1), rng.uniform(0.9, 1.2, count)
    dull = bright * rng.uniform(0.55, 0.72, count)
    move(_RED, scarlet, rng.normal(-2, 3, count), rng.uniform(0.72, 0.9, count), dull)
    move(_ORANGE, scarlet, rng.normal(hue[_RED] + 0.5, 2), np.minimum(rng.uniform(0.92, 1.05, count), 1), bright)
    # On a neon cube it is the red that goes, to magenta.
    neon = _sometimes(rng, count, 0.04, 0.6, 1)
    move(_RED, neon, rng.normal(-26, 4, count), rng.uniform(0.9, 1, count), bright)
    move(_ORANGE, neon, rng.normal(8, 6, count), saturation[_ORANGE], bright)
    move(_YELLOW, _sometimes(rng, count, 0.15, 0, 1), 45, 0.42, value[_YELLOW])  # to cream
    return from_hsv(pigments.T)


def _places(rng: Generator, count: int, faces: int) -> Array:
    """Mostly scrambled, with the centres of neighbouring faces."""
    axes = rng.permuted(np.tile(np.arange(3), (count, 1)), axis=1)[:, :faces, None]
    centres = axes + _OPPOSITE_STEP * rng.integers(2, size=axes.shape)
    mixed = rng.random((count, faces, 9)) < rng.choice([0, 0.4, 1], (count, 1, 1), p=[0.1, 0.1, 0.8])
    mixed[..., 4] = False
    return np.where(mixed, rng.integers(6, size=mixed.shape), centres)


def measured(rng: Generator, stickers: Array) -> Array:
    """Stickers of shape (pictures, faces, 9, BGR from 0 to 1), each picture under its own lamp and camera."""
    count, faces = stickers.shape[:2]

    def each_picture(low: float, high: float, share: float = 1.0) -> Array:
        return rng.uniform(low, high, (count, 1, 1, 1)) * (rng.random((count, 1, 1, 1)) < share)

    def across_face(spread: Array | float, channels: int = 1) -> Array:
        return (CELL_CENTRES - 0.5) @ rng.normal(0, 3, (count, faces, 2, channels)) * spread

    cells = (count, faces, 9, 1)
    shade = across_face(each_picture(0.02, 0.25)) + rng.normal(0, 1, cells) * each_picture(0.01, 0.12)
    light = stickers**_DISPLAY_GAMMA * np.exp(shade + across_face(each_picture(0, 0.05), 3))
    # A face turned from the lamp is lit by the table and the walls, in their colour. So is a cell beside a finger.
    turned_away = rng.exponential(0.7, (count, faces, 1, 1)) * (rng.random((count, faces, 1, 1)) < 0.25 * faces - 0.2)
    light *= (0.4 * tints(rng, count, 1.2)[:, None, None] ** _DISPLAY_GAMMA) ** turned_away.clip(0, 2)
    light *= _SKIN_BOUNCE ** (rng.random(cells) * (rng.random(cells) < each_picture(0.1, 0.4, 0.1)))
    is_in_shadow = rng.random(cells) < each_picture(0.1, 0.5, 0.15)  # of a finger, or of a layer out of line
    light *= np.where(is_in_shadow, rng.uniform(0.5, 0.85, cells) ** _DISPLAY_GAMMA, 1)
    sheen = each_picture(0, 0.25, 0.5) ** 2 * np.exp(rng.normal(0, 0.6, (count, faces, 1, 1)) + across_face(0.5))
    sheen *= np.sqrt(light.mean((2, 3), keepdims=True) / 0.3)
    glare = rng.exponential(0.16, cells) * (rng.random(cells) < each_picture(0.1, 0.4, 0.2))
    light += (sheen + glare) * tints(rng, count, 1.5)[:, None, None]

    strong = rng.random((count, 1)) < 0.2
    lamp = np.where(strong, tints(rng, count, 1.6), tints(rng, count, 0.7))[:, None, None] ** _DISPLAY_GAMMA
    lamp = lamp * _BULB ** (_DISPLAY_GAMMA * each_picture(0, 1.3, 0.2))
    average = light.mean((1, 2), keepdims=True)
    balance = ((average.mean(-1, keepdims=True) + 0.1) / (average + 0.1)) ** each_picture(0, 0.7, 0.35)
    exposure = np.exp(rng.normal(0.1, 0.4, (count, 1, 1, 1)) - each_picture(0, 2.2, 0.25) + each_picture(0, 1.0, 0.15))
    seen = (light * lamp * balance * exposure) ** (1 / _DISPLAY_GAMMA)

    crosstalk = rng.normal(0, 0.035, (count, 1, 3, 3))
    seen = seen + seen @ (crosstalk - crosstalk.mean(2, keepdims=True))
    grey = seen @ _LUMA[:, None]
    seen = (grey + (seen - grey) * each_picture(0.8, 1.25)).clip(0)
    knee = 1 / each_picture(0.02, 0.25)  # how softly the camera rolls highlights off
    seen = (seen / (1 + seen**knee) ** (1 / knee)) ** np.exp(each_picture(-0.2, 0.35))
    seen += each_picture(-0.03, 0.08, 0.4) * (1 - seen) + rng.normal(0, 1, seen.shape) * each_picture(0.002, 0.015)
    return seen.clip(0, 1)
