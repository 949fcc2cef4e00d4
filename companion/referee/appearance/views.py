"""A moment's looks, judged by what is known of the cube. This is all that the lattice sees of a frame."""

from collections import deque
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from calibration.centres import WHITE
from calibration.model import Calibration
from companion.cube.facelets import COLOURS
from companion.referee.appearance.anchor import Anchor
from companion.referee.appearance.costs import BY_NAMER, BY_PALETTE
from companion.referee.appearance.disguises import disguises
from companion.referee.appearance.learning import Learner
from companion.referee.appearance.logo import LogoWatch
from companion.referee.appearance.marks import judged_marks
from companion.referee.appearance.sightings import Sighting
from companion.referee.cubes import MARKS, WHITE_CENTRE, Cube, Disguises
from companion.referee.observing.moments import Moment
from companion.scan.looks import Look

_REMEMBERED = 30  # looks since a twist, which count against a kind that has not been met


@dataclass(frozen=True)
class View:
    moment: Moment
    ended: Sequence[Sighting] = ()
    current: Sequence[Sighting] = ()
    calibration: Calibration = field(default_factory=Calibration)  # by which they were judged
    anchor: Anchor | None = None
    marked_centres: Set[str] = frozenset()  # the faces on whose centre a marker has been plain to see

    @cached_property
    def disguises(self) -> Disguises:
        return disguises(self.calibration)

    def may_not_show(self, cube: Cube, facelet: int) -> bool:
        """Whether the marker there may be faint, or pass for a logo."""
        kind = self.calibration.markers.kinds[MARKS[cube[facelet] % 3]]
        return self.disguises[cube[facelet]] % 3 == 0 or (facelet == WHITE_CENTRE and kind.may_pass_for_logo)

    @property
    def steady(self) -> set[tuple[float, int]]:
        """The names of the present looks that are steady."""
        return {sighting.name for sighting in self.current if sighting.is_steady}


class Appearance(Learner):
    def __init__(self, calibration: Calibration, bare: bool = False) -> None:
        """`bare` says that the cube has no markers, whatever it seems to have."""
        super().__init__(calibration)
        self._bare = bare
        self._logo = LogoWatch()
        self._current: dict[tuple[float, int], Sighting] = {}
        self._since_twist = deque[Sighting](maxlen=_REMEMBERED)  # the steady looks, until both kinds are known

    def forget_looks(self) -> None:
        self._current, self.marked_centres, self._logo = {}, frozenset(), LogoWatch()
        self._since_twist.clear()

    def judge(self, moment: Moment, is_mending: bool = False, faces: Mapping[int, str] = {}) -> View:
        """`is_mending` says that the players have been asked to change the cube, and so may take markers off.

        `faces` names the holds that are known by the pose, as a logo, a sticker or a warm lamp can disguise a centre.
        """
        before, self.exchanged = self._current, None
        ended = [sighting for name, sighting in before.items() if all(look.name != name for look in moment.looks)]
        for sighting in ended:
            self._logo.ended(sighting)
        self._since_twist.extend(sighting for sighting in ended if sighting.is_steady)
        if moment.twist is not None or self.calibration.markers.are_known:
            self._since_twist.clear()
        current = [self._sighting(look, before.get(look.name), is_mending, faces) for look in moment.looks]
        self._current = {sighting.name: sighting for sighting in current}
        self.meet(steady := [sighting for sighting in current if sighting.is_steady and not self._bare])
        marked = (sighting.marked_centre(faces.get(sighting.look.hold)) for sighting in steady)
        self.marked_centres = self.marked_centres.union(*marked)
        return View(moment, ended, current, self.calibration, self.anchor, self.marked_centres)

    def _sighting(self, look: Look, last: Sighting | None, is_mending: bool, faces: Mapping[int, str]) -> Sighting:
        look = look.on_white() if (is_white := faces.get(look.hold) == COLOURS[WHITE]) else look
        if last and last.look.colours is look.colours and last.look.logo == look.logo:  # it has not been read again
            return last.continued(look)
        calibration = self.calibration
        names, naming = self.names(look), BY_PALETTE if calibration.palette else BY_NAMER
        if self._bare:
            return Sighting(look, names, np.ones((9, 3)), naming)
        earlier = [each for each in self._since_twist if each.has_colours(names)]
        read_before = 0.0 if any(each.markers for each in earlier) else sum(each.weight for each in earlier)
        marks = judged_marks(look, names, calibration, self.marked_centres, read_before, is_mending)
        marks = self._logo.tempered(marks, look, calibration, is_white)
        return Sighting(look, names, marks, naming, (names @ calibration.hidden)[:, None], self.anchor)
