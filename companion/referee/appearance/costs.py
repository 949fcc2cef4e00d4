"""From a look's measurements to its costs, which are natural logs of odds against a perfect reading.

Each function takes one look or a stack of them, so that the fits are estimated with the code that uses them.
"""

from typing import NamedTuple

import numpy as np

from calibration.palette import ORANGE, RED
from companion.referee.fits import FITS
from vision.arrays import Array

STARE = 3.5  # how many independent readings a look is worth at the most, as its frames share their mistakes
_GLANCE, _SECONDS_A_READING = 0.4, 0.2  # one frame counts for little: among thousands, some are wrong and sure
# The most that one reading can cost. Rendered films would allow more, but real footage is not to be trusted so far.
MISNAMED, MISMARKED, _OTHER_PLAYER = 4.2, 5.3, 3.0  # for a cell
_JUNK = 9.0  # for a face: beyond two misread cells, it was probably no face at rest
_MARKERS_FULL_ON = 0.55  # squareness; on a steeper face they are missed ten times as often
_LOOKS = FITS.looks
_WARMER = {0: 3, 1: 4, 5: 2}  # what a warm lamp makes of white, red and blue: yellow, orange and green
_AGAINST_ONE = 6  # cells of a face, beyond which one that is otherwise may be only the rim of a dark sticker
_ALL_AS_WARMER = (2.0, 6.0), (0.0, 1.5)  # by the log odds that one of them has for it, what they cost together
_LEAST_SHARE = 0.05  # of its readings that the worst look is still worth


class Naming(NamedTuple):
    """One way of naming colours. A lamp misleads every look alike, which a fit to single looks cannot show."""

    slack: float  # log odds that say nothing
    # The most that each can cost. In shadow, or where the camera clips, orange turns red; red stays red.
    red_as_orange: float
    orange_as_red: float
    all_oranges_as_red: float  # on one face
    is_lamp_known: bool  # or a face's cells of one colour may all seem warmer, if it has no other to compare them with


# Costs; a palette knows the lamp, so it may be firmer.
BY_NAMER, BY_PALETTE = Naming(1.0, 0.25, 0.5, 0.4, False), Naming(0.0, 1.0, 0.5, 1.5, True)


def hues(names: Array, naming: Naming) -> Array:
    """By cell and colour, with red and orange as one."""
    costs = _gaps(names)
    costs[..., [RED, ORANGE]] = costs[..., [RED, ORANGE]].min(-1, keepdims=True)
    return np.minimum(np.maximum(costs - naming.slack, 0), _most(names, naming))


def cells(names: Array, marks: Array, squareness: Array | float, naming: Naming, hiding: Array | float = 0.0) -> Array:
    """By cell, and by the code of a facelet. The cost of orange read as red is apart, in the imaginary part.

    `hiding` has, by cell, any colour and mark, the chance that it makes its cell seem of another colour.
    """
    costs, gaps = hues(names, naming).astype(np.complex64), _gaps(names[..., [RED, ORANGE]])
    gaps *= costs[..., [RED]].real < MISNAMED
    costs[..., RED] += np.minimum(gaps[..., 0], np.minimum(naming.red_as_orange, _most(names, naming)[..., RED]))
    costs[..., ORANGE] += 1j * np.minimum(gaps[..., 1], naming.orange_as_red)
    marked = _marked(marks) * _ramp(squareness, 0, _MARKERS_FULL_ON)[..., None, None]
    coloured = np.minimum(costs.real[..., None], -np.log(hiding + 1e-9)) + 1j * costs.imag[..., None]
    return (coloured + marked[..., None, :]).reshape(*names.shape[:-1], -1).astype(np.complex64)


def of_face(totals: Array, junk: Array | float, naming: Naming) -> Array:
    """From the sum of its cells' costs."""
    return np.minimum(totals.real + np.minimum(totals.imag, naming.all_oranges_as_red), junk)


def information(names: Array) -> Array:
    """The cost of guessing the colours."""
    return np.log(6 * names.max(-1)).sum(-1)


def junk(names: Array) -> Array:
    """The cost of a cube that does not fit at all."""
    return np.minimum(_JUNK, 1.5 * information(names))


def quality(squareness: Array | float, sureness: Array | float, plain: Array | float) -> Array:
    """The share of its readings that a look is worth.

    Sureness counts as it is. A fit would all but ignore it, as no rendered room has clutter that passes for a face.
    """
    placed = _ramp(squareness, _LOOKS.steep, _LOOKS.full_on) * np.maximum(sureness, _LEAST_SHARE)
    return placed * _ramp(plain, _LOOKS.unplain, _LOOKS.plain)


def plain_share(names: Array, clarity: Array) -> Array:
    """A cell between red and orange is still plainly of this cube. One on a keyboard fits none of its colours."""
    return (np.sort(names)[..., -2:].sum(-1) > 0.9).sum(-1) / (clarity.sum(-1) + 1)


def readings(seconds: Array | float) -> Array:
    return np.minimum(_GLANCE + seconds / _SECONDS_A_READING, STARE)


def _most(names: Array, naming: Naming) -> Array:
    """By cell and colour, what it can cost."""
    most, is_named = np.full(names.shape, MISNAMED), names > 0.5
    counts = is_named.sum(-2, keepdims=True)
    for true, warmer in () if naming.is_lamp_known else _WARMER.items():
        is_alone = is_named[..., warmer] & (counts[..., warmer] > _AGAINST_ONE * counts[..., true])
        together = np.interp(np.log((names[..., warmer] + 1e-9) / (names[..., true] + 1e-9)), *_ALL_AS_WARMER)
        most[..., true] = np.where(is_alone, together / np.maximum(counts[..., warmer], 1), MISNAMED)
    return most


def _marked(marks: Array) -> Array:
    """By cell and mark. A marker that shows is more easily taken for the other player's than missed."""
    gaps = _gaps(marks)
    there, seems_bare = gaps[..., 1:].min(-1, keepdims=True), np.exp(-gaps[..., :1])
    most = there + _OTHER_PLAYER + (MISMARKED - _OTHER_PLAYER) * seems_bare
    return np.minimum(np.minimum(gaps, MISMARKED), np.concatenate([gaps[..., :1], most, most], -1))


def _ramp(value: Array | float, low: float, high: float) -> Array:
    return np.minimum(np.maximum((value - low) / (high - low), _LEAST_SHARE), 1)


def _gaps(probabilities: Array) -> Array:
    return -np.log(probabilities / probabilities.max(-1, keepdims=True) + 1e-9)
