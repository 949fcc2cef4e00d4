"""The likeliest of many, where some are equally likely.

A cube's symmetry makes ties common, and only rounding parts them, which differs from one processor to the next.
"""

import numpy as np

from vision.arrays import Array

_GRAIN = 1e-3  # the share by which two chances may differ and still be equal


def ranks(chances: Array) -> Array:
    """Keys that sort the likeliest first."""
    with np.errstate(divide="ignore"):
        return np.rint(np.log(chances) / -_GRAIN)


def in_order(chances: Array) -> Array:
    """Their indices, the likeliest first. Equals keep their order."""
    return np.argsort(ranks(chances), kind="stable")


def leader(chances: Array) -> int:
    """The first of those."""
    return int(ranks(chances).argmin())


def leaders(chances: Array, most: int) -> Array:
    """So many of the likeliest in order, and up to as many more that equal the last.

    Whichever of them was left out would fall behind the others with no look against it.
    """
    bar = np.partition(chances, -most)[-most] * (1 - _GRAIN) if most < len(chances) else 0
    chosen = np.flatnonzero(chances >= bar)
    return chosen[in_order(chances[chosen])[: 2 * most]]
