"""A cube without markers, which may be twisted any way."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Final

import numpy as np

from companion.cube.facelets import UNMARKED
from companion.cube.twists import TWISTS
from companion.referee import cubes
from companion.referee.cubes import Cube
from companion.referee.model import chances
from companion.referee.model.branches import Branch
from companion.referee.model.stages import after_each_twist
from vision.arrays import Array

TRAIL = 12  # positions that a history keeps, as one may become sure only when it is past
QUARTERS: Final = after_each_twist(bytes(range(54)))  # by twist, as `Twist.sources`
_HALF_TURNS = np.take_along_axis(QUARTERS, QUARTERS, 1)


@dataclass(frozen=True, eq=False)
class Bare:
    trail: tuple[Cube, ...]  # its last few positions, the present one last
    last: int | None = None  # the twist that led to it

    is_legal = True
    is_between_turns = False
    pace = chances.BARE_TWISTS_A_SECOND

    @classmethod
    def at(cls, colours: str) -> "Bare":
        return cls((cubes.pack(colours, UNMARKED),))

    @property
    def cube(self) -> Cube:
        return self.trail[-1]

    @cached_property
    def twists(self) -> Sequence["Branch[Bare]"]:
        """Quick fingers make a half turn in one flick, which the camera sees as a single twist."""
        twice, trail = np.frombuffer(self.cube, np.uint8)[_HALF_TURNS], self.trail[2 - TRAIL :]

        def make(row: int) -> Bare:
            return Bare((*trail, after_each_twist(self.cube)[row].tobytes(), twice[row].tobytes()))

        chance = self.pace * chances.FLICKED_TWICE
        return [*self.branches, Branch("twist", chance, lambda: (twice, _shares(None)), make, True)]

    @cached_property
    def branches(self) -> Sequence["Branch[Bare]"]:
        after, trail, shares = after_each_twist(self.cube), self.trail[1 - TRAIL :], _shares(self.last)

        def make(row: int) -> Bare:
            return Bare((*trail, after[row].tobytes()), row)

        return [Branch("twist", self.pace, lambda: (after, shares), make, True)]


@cache
def _shares(last: int | None) -> Array:
    shares = np.array([chances.MIDDLE_TWIST if twist.middle else 1 for twist in TWISTS])
    shares[np.arange(len(TWISTS)) == last] *= chances.SAME_AGAIN
    return shares / shares.sum()
