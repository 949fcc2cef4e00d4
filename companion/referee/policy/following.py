"""Which positions of a bare cube to announce, and when to say that it is lost.

Among thousands of cubes, one always fits the two faces in view. So after a loss, the longer it has lasted, the more
cells must be seen to be right before anything is announced again.
"""

from collections import deque

import numpy as np

from companion.cube.twists import TWISTS
from companion.referee import cubes
from companion.referee.cubes import Cube
from companion.referee.lattice.odds import Odds
from companion.referee.model.bare import TRAIL, Bare

_SURE, _SURE_OF_PAST = 0.8, 0.95
_HELD = 0.25  # seconds
_WAS_LIKELY = 0.15  # the chance that a position must have had in its own time
_LOST_AFTER = 1.0  # seconds
_CELLS_A_SECOND, _MOST_CELLS = 30, 40
_NO_CELLS = bytes(54)


class Announcer:
    def __init__(self) -> None:
        self._said: deque[Cube] = deque(maxlen=TRAIL)
        self._likely: deque[Cube] = deque(maxlen=10 * TRAIL)
        self._best, self._best_since = b"", 0.0
        self._astray = 0.0  # seconds in view in which nothing has fitted, since it was last borne out
        self._right = _NO_CELLS  # by facelet of the best cube, whether that cell has been seen to be so

    @property
    def last(self) -> Cube | None:
        return self._said[-1] if self._said else None

    @property
    def is_lost(self) -> bool:
        return self._astray > _LOST_AFTER and bool(self._said)

    def decide(self, odds: Odds[Bare], is_scanned: bool) -> list[Cube]:
        """`is_scanned` says that the whole cube has just been read."""
        moment, best = odds.view.moment, odds.best.cube
        if odds.of_best > _WAS_LIKELY and odds.fitting and best not in self._likely:
            self._likely.append(best)
        self._check(odds, is_scanned)
        if best != self._best or moment.is_turning:
            self._best, self._best_since = best, moment.seconds
        sure = self._newly_sure(odds) if not self._astray and moment.seconds - self._best_since >= _HELD else []
        self._said.extend(sure)
        return sure

    def _check(self, odds: Odds[Bare], is_scanned: bool) -> None:
        if odds.lost > 0.5 and self._said and not is_scanned:
            self._astray, self._right = self._astray + odds.view.moment.watched, _NO_CELLS
        elif self._astray:
            right = np.frombuffer(self._carried(odds.best.trail), np.uint8).copy()
            for sighting in odds.placed:
                right[sighting.facelets[odds.pose]] |= sighting.look.clarity * sighting.weight > 0.5
            self._right = right.tobytes()
            if is_scanned or right.sum() >= min(_CELLS_A_SECOND * self._astray, _MOST_CELLS):
                if self.is_lost:
                    self._likely.clear()
                self._astray, self._right = 0.0, _NO_CELLS

    def _carried(self, trail: tuple[Cube, ...]) -> bytes:
        """The cells known to be right, where the twists since the last frame's best cube have taken them."""
        right = _NO_CELLS
        for before, after in zip(trail, trail[1:] + trail[-1:], strict=True):
            right = self._right if before == self._best else right
            if twist := next((each for each in TWISTS if before != after == cubes.twist(before, each)), None):
                right = cubes.twist(right, twist)
        return right

    def _newly_sure(self, odds: Odds[Bare]) -> list[Cube]:
        """A twist behind the cube may show only after the next, so a position can become sure when it is past."""
        *past, present = trail = odds.best.trail
        latest = next((cube for cube in reversed(self._said) if cube in trail), None)
        told = max((k + 1 for k, cube in enumerate(trail) if cube == latest), default=0)
        # A grid that slips for a moment looks like a twist that is at once undone.
        passed = [trail[k] for k in range(told, len(past)) if not k or trail[k - 1] != trail[k + 1]]
        sure = [c for c in passed if c in self._likely and odds.of(lambda each: c in each.trail) > _SURE_OF_PAST]  # noqa: B023
        is_new = [present] != [*self._said, *sure][-1:]
        return [*sure, present] if is_new and odds.fitting and odds.of_best > _SURE else sure
