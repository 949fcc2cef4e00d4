"""Following a bare cube through any twists: the referee's steps, with another model and a simpler policy."""

from collections.abc import Mapping, Sequence

import numpy as np

from calibration.model import Calibration
from companion.referee import cubes
from companion.referee.appearance.views import Appearance
from companion.referee.lattice.bare import BareLattice
from companion.referee.observing.moments import Observer
from companion.referee.policy.following import Announcer
from companion.referee.poses import Hold
from vision.readings import FaceReading

_LIKELY = 0.5  # enough for its colours to be learned from
_NO_MARKERS, _ALL = np.zeros(54), np.ones(54, bool)


class Follower:
    """A solved cube is known from a glance, and any other from being turned over."""

    def __init__(self, calibration: Calibration | None = None) -> None:
        self.holding: Hold | None = None
        self._observer = Observer(gets_markers=False)
        self._appearance = Appearance(calibration or Calibration(), bare=True)
        self._lattice, self._announcer = BareLattice(), Announcer()

    @property
    def colours(self) -> str | None:
        """The last position that it was sure of."""
        return cubes.colours_of(last) if (last := self._announcer.last) else None

    @property
    def is_lost(self) -> bool:
        return self._announcer.is_lost

    @property
    def scheme(self) -> Mapping[str, str]:
        return self._appearance.calibration.scheme

    def see(self, faces: Sequence[FaceReading], seconds: float) -> list[str]:
        """Takes the readings of one frame, and returns the positions that it has become sure of, in order."""
        if (moment := self._observer.see(faces, seconds)) is None:
            return []
        appearance = self._appearance
        view = appearance.judge(moment)
        odds, scan = self._lattice.step(view, self._announcer.last, self.is_lost)
        if scan:
            appearance.adopt(scan)
        if odds.of_best > _LIKELY and not self.is_lost and appearance.is_due(seconds):
            appearance.learn(view.current, odds.best.cube, odds.poses, _NO_MARKERS, _ALL)
        if appearance.exchanged:
            self._lattice.reflect(odds, appearance.exchanged)
            return []
        self.holding = odds.holding or self.holding
        is_scanned = bool(scan and scan.colours_known and scan.colours == cubes.colours_of(odds.best.cube))
        return [cubes.colours_of(cube) for cube in self._announcer.decide(odds, is_scanned)]
