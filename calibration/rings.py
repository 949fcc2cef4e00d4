"""The mean colours of a centre's middle and of the ring around that, by which a print is known again."""

import math
from typing import NamedTuple

import numpy as np

from vision.arrays import Array
from vision.readings import DARKEST, RINGS


class Rings(NamedTuple):
    """The light is taken out in two ways, as each can fail. Either is all 0 if it was not measured.

    A large logo tints the cell's own colour by more or less from look to look. A shadow can lie on the other cells.
    """

    own: Array = np.zeros(RINGS)  # over the cell's own colour, as in `FaceReading`
    lit: Array = np.zeros(RINGS)  # over the cube's white, as the whole face shows it to be lit

    @classmethod
    def of(cls, own: Array, colour: Array, white: Array) -> "Rings":
        return cls(own, (own.reshape(-1, 3) * (colour + DARKEST) / (white + DARKEST)).ravel())

    @property
    def middle(self) -> Array:
        """As the colour of a sticker is given."""
        return (self.lit if self.lit.any() else self.own)[:3]

    @property
    def are_measured(self) -> bool:
        return bool(self.own.any())

    def distance(self, other: "Rings") -> float:
        """A sticker changes them both ways. It is 0 if either were not measured."""
        return min((math.dist(a, b) for a, b in zip(self, other, strict=True) if a.any() and b.any()), default=0.0)

    def toward(self, other: "Rings", share: float) -> "Rings":
        return Rings(*(a + share * (b - a) if a.any() else b for a, b in zip(self, other, strict=True)))
