"""Every stage of every move as a permutation, so that all that can follow a cube is one array look-up."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np

from companion.cube.twists import TWISTS, Twist
from companion.referee import cubes
from companion.referee.cubes import MARKS, Cube
from companion.rules.cube import HouseRules, Move
from companion.rules.cube.moves import moves_onto, twists_for
from vision.arrays import Array

_HALF_WAY = 0.25  # the chance of finding a corner between its twists, against finished
_TWIST_SOURCES = cubes.as_array([twist.sources for twist in TWISTS])

Progress = Literal["placed", "centre", "twisted"]


class Way(NamedTuple):
    """One way to go on with a marker that is down."""

    move: Move
    left: tuple[Twist, ...]


class Stage(NamedTuple):
    facelet: int  # on which the marker went
    made: tuple[Twist, ...]
    ways: tuple[Way, ...]  # two for a corner that has not been twisted yet
    share: float  # among the stages on that facelet

    @property
    def is_finished(self) -> bool:
        return not self.ways[0].left

    @property
    def progress(self) -> "Progress":
        return "twisted" if self.made else "centre" if self.is_finished else "placed"

    @property
    def marker(self) -> int:
        """Where the marker is now."""
        *_, facelet = accumulate(self.made, lambda at, twist: twist.carry(at), initial=self.facelet)
        return facelet

    def on(self, cube: Cube, mark: str) -> Cube:
        return cubes.twisted(cubes.marked(cube, self.facelet, mark), self.made)


@dataclass(frozen=True, eq=False)
class Stages:
    listed: tuple[Stage, ...]
    facelets: Array
    markers: Array
    shares: Array
    sources: Array
    on: tuple[list[int], ...]  # the stages on each facelet

    def free(self, cube: Cube, faces: Array) -> Array:
        """The stages of moves onto the cube's empty cells, on the faces that are true in `faces`."""
        return np.flatnonzero((np.frombuffer(cube, np.uint8)[self.facelets] % 3 == 0) & faces[self.facelets // 9])

    def rows(self, cube: Cube, faces: Array, mark: str) -> tuple[Array, Array]:
        """The cube at each of the free stages, and their shares of all moves onto those faces."""
        codes, chosen = np.frombuffer(cube, np.uint8), self.free(cube, faces)
        after = codes[self.sources[chosen]]
        after[np.arange(len(chosen)), self.markers[chosen]] += MARKS.index(mark)
        return after, self.shares[chosen] / max(np.count_nonzero(codes.reshape(-1, 9)[faces] % 3 == 0), 1)


@cache
def stages_for(rules: HouseRules, progress: Progress | None = None) -> Stages:
    """All of them, or only those that have got so far."""
    listed = (stage for facelet in range(54) for stage in _stages_on(facelet, rules))
    return _table(tuple(stage for stage in listed if progress in (None, stage.progress)))


@cache
def slips_for(rules: HouseRules, natural: bool) -> Stages:
    """Each marker with twists that are wrong: reversed, doubled or out of order, or else with any one twist amiss."""
    listed = []
    for facelet in range(54):
        placed = _stages_on(facelet, rules)[0]
        slips = [made for _, right in placed.ways if right for made in (_natural if natural else _one_amiss)(right)]
        listed += [Stage(facelet, made, placed.ways, 1 / len(slips)) for made in slips]
    return _table(tuple(listed))


def _natural(right: tuple[Twist, ...]) -> list[tuple[Twist, ...]]:
    first, last = right[0], right[-1]
    slips = [(first.inverse(),), (*right, last)]
    if len(right) == 2:
        slips += [(first, last.inverse()), (first.inverse(), last), (first.inverse(), last.inverse())]
        slips += [(first, *right), (last, first)]
    return slips


def _one_amiss(right: tuple[Twist, ...]) -> list[tuple[Twist, ...]]:
    around = [(right[:k], ()) for k in range(len(right) + 1)] + [((), right[1:])] * (len(right) == 2)
    return [(*before, twist, *after) for before, after in around for twist in TWISTS]


def _table(listed: tuple[Stage, ...]) -> Stages:
    facelets = np.array([stage.facelet for stage in listed])
    return Stages(
        listed,
        facelets,
        np.array([stage.marker for stage in listed]),
        np.array([stage.share for stage in listed]),
        cubes.as_array([cubes.twisted(bytes(range(54)), stage.made) for stage in listed]).astype(np.intp),
        tuple(np.flatnonzero(facelets == facelet).tolist() for facelet in range(54)),
    )


def after_each_twist(cube: Cube) -> Array:
    """In the order of `TWISTS`."""
    return np.frombuffer(cube, np.uint8)[_TWIST_SOURCES]


def _stages_on(facelet: int, rules: HouseRules) -> list[Stage]:
    ways = tuple(Way(move, twists_for(move, rules)) for move in moves_onto(facelet, rules))
    found = [Stage(facelet, (), ways, 1.0)]
    for move, twists in ways:
        for made in range(1, len(twists) + 1):
            share = 1.0 if made == len(twists) else _HALF_WAY
            found.append(Stage(facelet, twists[:made], (Way(move, twists[made:]),), share / len(ways)))
    return found
