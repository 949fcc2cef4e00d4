"""Whether a bare cube that was lost has been found.

Among thousands of cubes, one always fits the two faces in view. So the longer a loss has lasted, the more cells must be
seen to be right.
"""

from itertools import pairwise

import numpy as np

from companion.cube.twists import TWISTS
from companion.referee import cubes
from companion.referee.cubes import Cube
from companion.referee.lattice.odds import Odds
from companion.referee.model.bare import Bare

_OF_BLIND = 0.15  # the share of the time out of view that counts as astray, if the cube comes back changed
_AS_IT_SHOULD = 1.1  # the most that a cell which is right may cost
_CELLS_A_SECOND = 30
_MOST_CELLS = 46  # with fewer, a cube with three edges out of place has passed
_MOST_IF_UNCHANGED = 40  # the last sure position is not one among thousands
_NO_CELLS = bytes(54)


class Proof:
    def __init__(self) -> None:
        self.astray = 0.0  # seconds in which nothing has fitted, since the cube was last borne out
        self._blind = 0.0  # seconds out of view since the last steady look
        self._best, self._right = b"", _NO_CELLS  # the last best cube, and by facelet whether it was seen to be so

    def watch(self, odds: Odds[Bare], last: Cube, is_scanned: bool) -> None:
        """`last` is the last sure position. `is_scanned` says that the whole cube has just been read."""
        self._blind += odds.view.moment.blind
        if odds.view.steady:
            is_as_it_was = odds.best.cube == last and odds.fitting
            self.astray, self._blind = self.astray + _OF_BLIND * self._blind * (not is_as_it_was), 0.0
        most = _MOST_IF_UNCHANGED if odds.best.cube == last else _MOST_CELLS
        if odds.lost > 0.5 and not is_scanned:
            self.astray, self._right = self.astray + odds.view.moment.watched, _NO_CELLS
        elif self.astray and (is_scanned or self._count(odds) >= min(_CELLS_A_SECOND * self.astray, most)):
            self.astray, self._right = 0.0, _NO_CELLS

    def _count(self, odds: Odds[Bare]) -> int:
        best, right = odds.best.cube, np.frombuffer(self._carried(odds.best.trail), np.uint8).copy()
        for sighting in odds.placed:
            facelets, is_seen = sighting.facelets[odds.pose], sighting.look.clarity * sighting.weight > 0.5
            costs = sighting.colour_costs[np.arange(9), np.frombuffer(best, np.uint8)[facelets] // 3]
            right[facelets[is_seen]] = costs[is_seen] < _AS_IT_SHOULD
        self._best, self._right = best, right.tobytes()
        return int(right.sum())

    def _carried(self, trail: tuple[Cube, ...]) -> bytes:
        """The cells known to be right, where the twists since have taken them."""
        if self._best not in trail:
            return _NO_CELLS
        right = self._right
        for before, after in pairwise(trail[trail.index(self._best) :]):
            right = cubes.twist(right, next(each for each in TWISTS if cubes.twist(before, each) == after))
        return right
