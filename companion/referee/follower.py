"""Following a bare cube through any twists: the referee's steps, with another model and a simpler policy."""

from collections import deque
from collections.abc import Mapping, Sequence

import numpy as np

from calibration.model import Calibration
from companion.referee import cubes
from companion.referee.appearance.views import Appearance
from companion.referee.cubes import Cube
from companion.referee.lattice.bare import BareLattice
from companion.referee.lattice.odds import Odds
from companion.referee.model.bare import TRAIL, Bare
from companion.referee.observing.moments import Observer
from companion.referee.poses import Hold
from vision.readings import FaceReading

_SURE = 0.9
_HELD = 0.19  # seconds
_WAS_LIKELY = 0.15  # the chance that a position must have had in its own time
_LIKELY = 0.5


class Follower:
    """A solved cube is known from a glance, and any other from being turned over."""

    def __init__(self, calibration: Calibration | None = None) -> None:
        self.holding: Hold | None = None
        self._observer, self._appearance = Observer(), Appearance(calibration or Calibration(), bare=True)
        self._lattice = BareLattice()
        self._best, self._best_since = b"", 0.0
        self._said: deque[Cube] = deque(maxlen=TRAIL)
        self._likely: deque[Cube] = deque(maxlen=10 * TRAIL)

    @property
    def colours(self) -> str | None:
        """The last position that it was sure of."""
        return cubes.colours_of(self._said[-1]) if self._said else None

    @property
    def scheme(self) -> Mapping[str, str]:
        return self._appearance.calibration.scheme

    def see(self, faces: Sequence[FaceReading], seconds: float) -> list[str]:
        """Takes the readings of one frame, and returns the positions that it has become sure of, in order."""
        appearance = self._appearance
        view = appearance.judge(self._observer.see(faces, seconds))
        odds, scan = self._lattice.step(view, self._said[-1] if self._said else None, appearance.calibration)
        if scan:
            appearance.adopt(scan)
        if odds.of_best > _LIKELY:
            appearance.learn(view.current, odds.best.cube, odds.poses, np.zeros(54, bool))
        if odds.of_best > _WAS_LIKELY and odds.fitting and odds.best.cube not in self._likely:
            self._likely.append(odds.best.cube)
        self.holding = odds.holding or self.holding
        if odds.best.cube != self._best or view.moment.is_turning:
            self._best, self._best_since = odds.best.cube, seconds
        sure = self._newly_sure(odds) if seconds - self._best_since >= _HELD else []
        self._said.extend(sure)
        return [cubes.colours_of(cube) for cube in sure]

    def _newly_sure(self, odds: Odds[Bare]) -> list[Cube]:
        """A twist behind the cube may show only after the next, so a position can become sure when it is past."""
        *past, present = odds.best.trail
        told = max((k + 1 for k, cube in enumerate(past) if cube in self._said), default=0)
        trail = odds.best.trail
        # A grid that slips for a moment looks like a twist that is at once undone.
        passed = [trail[k] for k in range(told, len(past)) if not k or trail[k - 1] != trail[k + 1]]
        sure = [c for c in passed if c in self._likely and odds.of(lambda each: c in each.trail) > _SURE]  # noqa: B023
        is_new = [present] != [*self._said, *sure][-1:]
        return [*sure, present] if is_new and odds.fitting and odds.of_best > _SURE else sure
