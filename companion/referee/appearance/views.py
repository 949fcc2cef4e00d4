"""A moment's looks, judged by what is known of the cube. This is all that the lattice sees of a frame."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from calibration.likeness import OTHER_STYLE
from calibration.model import Calibration
from companion.referee.appearance.costs import BY_NAMER, BY_PALETTE
from companion.referee.appearance.disguises import disguises
from companion.referee.appearance.learning import Learner
from companion.referee.appearance.sightings import Sighting
from companion.referee.cubes import MARKS, WHITE_CENTRE, Cube, Disguises
from companion.referee.observing.moments import Moment
from companion.scan.looks import Look
from vision.arrays import Array
from vision.readings import HIDDEN

_MAY_BE_WHITE = 0.3
_PLAINLY_MARKED, _ALL_ROUND, _ITS_FORM = 0.1, 7, 3.0  # the probability of a bare cell; white cells; log odds
_TAKEN_FOR_LOGO = 0.8  # how well a white centre that looks bare fits a sticker that is no cross or ring
_LOGO_AT_TIMES = 3  # a logo that once read a third like a marker may read wholly like it
_LOGO_AFTER_ALL = 0.04
_MOST_LEAD = 4.0  # log odds that a centre's form can give


@dataclass(frozen=True)
class View:
    moment: Moment
    ended: Sequence[Sighting] = ()
    current: Sequence[Sighting] = ()
    calibration: Calibration = field(default_factory=Calibration)  # by which they were judged

    @cached_property
    def disguises(self) -> Disguises:
        return disguises(self.calibration)

    def may_not_show(self, cube: Cube, facelet: int) -> bool:
        """Whether the marker there may be faint, or pass for a logo."""
        kind = self.calibration.markers.kinds[MARKS[cube[facelet] % 3]]
        return self.disguises[cube[facelet]] % 3 == 0 or (facelet == WHITE_CENTRE and kind.has_picture)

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
        self.meet([sighting for sighting in current if sighting.is_steady and not self._bare])
        ended = [sighting for name, sighting in before.items() if name not in self._current]
        return View(moment, ended, current, self.calibration)

    def _sighting(self, look: Look, last: Sighting | None) -> Sighting:
        if last and last.look.colours is look.colours:  # the face has not been read again
            return last.continued(look)
        calibration = self.calibration
        names, naming = calibration.names(look), BY_PALETTE if calibration.palette else BY_NAMER
        if self._bare:
            return Sighting(look, names, np.ones((9, 3)), naming)
        hiding = [kind.hiding * kind.styles[OTHER_STYLE] for kind in calibration.markers.expectations()]
        return Sighting(look, names, _marks(look, names, calibration), naming, np.array([0, *hiding]))


def _may_show_logo(look: Look, calibration: Calibration) -> bool:
    """A large logo hides the white under it. It is then known by the face around it, or by its form."""
    is_white = look.names[:, 0] > _MAY_BE_WHITE
    is_hidden = look.marks[4, 0] < _PLAINLY_MARKED
    return bool(
        is_white[4] or (is_hidden and (is_white.sum() >= _ALL_ROUND or calibration.logo_lead(look) > _ITS_FORM))
    )


def _marks(look: Look, names: Array, calibration: Calibration) -> Array:
    marks = calibration.marks(look)
    if _may_show_logo(look, calibration):
        like_logo = look.marks[4] @ np.minimum(_LOGO_AT_TIMES * calibration.logo, 1) ** 2
        lead = np.clip(calibration.logo_lead(look), -_MOST_LEAD, _MOST_LEAD) * max(1 - look.covered[4] / HIDDEN, 0)
        bare = max(marks[4, 0], marks[4].max() * like_logo) * np.exp(lead)
        marks[4, 0] = max(min(bare, marks[4].max()), marks[4, 1:].max() * _LOGO_AFTER_ALL)
    missed, kinds = names @ calibration.missed, calibration.markers.kinds.values()
    # No twist tells of a move on a centre, so a sticker that may be faint would be an excuse for any number of them.
    missed[4] *= [kind.colour is not None for kind in kinds]
    # Only whose the next marker is can tell of a sticker that passes for a logo.
    if look.names[4, 0] > _MAY_BE_WHITE and look.marks[4, 0] > 0.5 and not calibration.markers.are_twins:
        missed[4] = np.maximum(missed[4], [_TAKEN_FOR_LOGO * kind.has_picture for kind in kinds])
    missed[look.touched] = 1  # a cell that was bare and is now under a finger may be getting its marker
    return np.column_stack([marks[:, 0], np.maximum(marks[:, 1:], marks[:, :1] * missed)])
