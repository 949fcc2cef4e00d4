"""A moment's looks, judged by what is known of the cube. This is all that the lattice sees of a frame."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.model import Calibration
from companion.referee.appearance.costs import BY_NAMER, BY_PALETTE
from companion.referee.appearance.learning import Learner
from companion.referee.appearance.sightings import Sighting
from companion.referee.observing.moments import Moment
from companion.scan.looks import Look
from vision.arrays import Array

_MAY_BE_WHITE = 0.3
_LOGO_AT_TIMES = 3  # a logo that once read a third like a marker may read wholly like it
_LOGO_AFTER_ALL = 0.04


@dataclass(frozen=True)
class View:
    moment: Moment
    ended: Sequence[Sighting] = ()
    current: Sequence[Sighting] = ()

    @property
    def steady(self) -> set[tuple[float, int]]:
        """The names of the present looks that are steady."""
        return {sighting.name for sighting in self.current if sighting.is_steady}


class Appearance(Learner):
    def __init__(self, calibration: Calibration, bare: bool = False) -> None:
        """`bare` says that the cube has no markers, whatever it seems to have."""
        super().__init__(calibration)
        self._bare = bare
        self._current: dict[tuple[float, int], Sighting] = {}

    def forget_looks(self) -> None:
        self._current = {}

    def judge(self, moment: Moment) -> View:
        before = self._current
        current = [self._sighting(look, before.get(look.name)) for look in moment.looks]
        self._current = {sighting.name: sighting for sighting in current}
        return View(moment, [sighting for name, sighting in before.items() if name not in self._current], current)

    def _sighting(self, look: Look, last: Sighting | None) -> Sighting:
        if last and last.look.colours is look.colours:  # the face has not been read again
            return last.continued(look)
        calibration = self.calibration
        marks = np.ones((9, 3)) if self._bare else _marks(look, calibration)
        return Sighting(look, calibration.names(look), marks, BY_PALETTE if calibration.palette else BY_NAMER)


def _marks(look: Look, calibration: Calibration) -> Array:
    marks = calibration.marks(look)
    if not calibration.markers.dots:  # the first dot to be seen need not be the first that was played
        marks[:, 2] = np.maximum(marks[:, 2], marks[:, 1] * look.marks[:, 3])
    if look.names[4, 0] > _MAY_BE_WHITE:
        like_logo = look.marks[4] @ np.minimum(_LOGO_AT_TIMES * calibration.logo, 1) ** 2
        marks[4, 0] = max(marks[4, 0], marks[4].max() * max(like_logo, _LOGO_AFTER_ALL))
    # A cell that was bare and is now under a finger may be getting its marker.
    return np.maximum(marks, marks[:, :1] * look.touched[:, None])
