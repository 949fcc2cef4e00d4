"""Whose sticker is whose, while that is in doubt.

An unseen move on a centre gives every later marker to the other player. So the two kinds are learned by one sticker,
the anchor: in each history, its kind is that of whoever has it there. That holds only while the picture is taken to be
mirrored, or not, as it was then: the other way, the sticker that was seen is another.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.cube.validity import PIECE_OF
from companion.referee.cubes import MARKS, Cube
from vision.arrays import Array

_EXCHANGED = (np.arange(18) // 3 * 3 + -np.arange(18) % 3).astype(np.uint8)  # by the code of a facelet


def _mates(facelet: int) -> Array:
    """It, and the rest of its piece in their order."""
    piece = PIECE_OF.get(facelet, (facelet,))
    return np.roll(piece, -piece.index(facelet))


@dataclass(frozen=True)
class Anchor:
    colours: tuple[int, ...]  # of its piece, its own first
    mark: int  # the player under whose name its kind has been learned
    is_mirrored: bool

    @classmethod
    def at(cls, cube: Cube, facelet: int, is_mirrored: bool) -> "Anchor":
        return cls(tuple(cube[each] // len(MARKS) for each in _mates(facelet)), cube[facelet] % len(MARKS), is_mirrored)

    def owners(self, columns: Array) -> Array:
        """Of cubes given as columns, the mark that each has on it."""
        codes = np.array(self.colours, np.uint8)[:, None] * np.uint8(len(MARKS))
        marks = columns[self._places] - codes  # which wrap round where the colour is another
        return (marks[:, 0] * (marks < len(MARKS)).all(1)).max(0)

    def by_kind(self, columns: Array) -> Array:
        """The same, with each marker under the name by which its kind has been learned."""
        if len(exchanged := np.flatnonzero(self.owners(columns) == len(MARKS) - self.mark)):
            columns = columns.copy()
            columns[:, exchanged] = _EXCHANGED.take(columns[:, exchanged])
        return columns

    @cached_property
    def _places(self) -> Array:
        return np.array([mates for mates in map(_mates, range(54)) if len(mates) == len(self.colours)])
