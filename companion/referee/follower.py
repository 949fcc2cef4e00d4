"""Following a bare cube through any twists, with the referee's own sight, learning and belief."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.model import Calibration
from companion.cube.facelets import SOLVED, UNMARKED
from companion.cube.twists import TWISTS
from companion.referee import cubes
from companion.referee.belief import Belief, Pace
from companion.referee.branches import Branch
from companion.referee.cubes import Cube
from companion.referee.learning import Learner
from companion.referee.odds import Odds
from companion.referee.poses import Hold
from companion.referee.scanning import Scanner
from companion.referee.searching import WideSearch
from companion.referee.sight import Sight, View
from companion.referee.stages import after_each_twist
from vision.readings import FaceReading

READS_PER_SECOND = 15
_PACE = Pace(a_look=0.15, a_second_watched=0.3, a_second_blind=1.0, width=2000, extended=80)
_SURE = 0.8
_WAS_LIKELY = 0.15  # the chance that a position must have had in its own time
_LIKELY = 0.5
_SOLVED_AGAIN = 1e-3
_TRAIL = 12  # positions
_SHARES = np.array([0.1 if twist.middle else 1 for twist in TWISTS]) / 12.6


@dataclass(frozen=True, eq=False)
class _Twisted:
    trail: tuple[Cube, ...]  # its last few positions, the present one last

    @classmethod
    def at(cls, colours: str) -> "_Twisted":
        return cls((cubes.pack(colours, UNMARKED),))

    @property
    def cube(self) -> Cube:
        return self.trail[-1]

    @property
    def is_legal(self) -> bool:
        return True

    @cached_property
    def branches(self) -> Sequence["Branch[_Twisted]"]:
        after, trail = after_each_twist(self.cube), self.trail[1 - _TRAIL :]
        return [Branch(1.0, lambda: (after, _SHARES), lambda row: _Twisted((*trail, after[row].tobytes())), True)]


class Follower:
    """A solved cube is known from a glance, and any other from being turned over."""

    def __init__(self, calibration: Calibration | None = None) -> None:
        self.holding: Hold | None = None  # the face toward the camera, and the one on top
        self._sight, self._learner = Sight(), Learner(calibration or Calibration())
        self._belief = Belief([(_Twisted.at(SOLVED), 1.0)], 1.0, _PACE)
        self._search, self._scanner = WideSearch[_Twisted](_PACE), Scanner()
        self._said: deque[Cube] = deque(maxlen=_TRAIL)
        self._likely: deque[Cube] = deque(maxlen=10 * _TRAIL)

    @property
    def colours(self) -> str | None:
        """The last position that it was sure of."""
        return cubes.colours_of(self._said[-1]) if self._said else None

    @property
    def scheme(self) -> Mapping[str, str]:
        return self._learner.calibration.scheme

    def see(self, faces: Sequence[FaceReading], seconds: float) -> list[str]:
        """Takes the readings of one frame, and returns the positions that it has become sure of, in order."""
        view = self._sight.see(faces, seconds, self._learner.calibration, bare=True)
        self._belief.step(view)
        odds = self._catch_up(view, Odds(self._belief, view.current))
        if odds.of_best > _LIKELY:
            self._learner.learn(view.current, odds.best.cube, odds.poses)
        if odds.of_best > _WAS_LIKELY and odds.fitting and odds.best.cube not in self._likely:
            self._likely.append(odds.best.cube)
        self.holding = odds.holding or self.holding
        sure = self._newly_sure(odds)
        self._said.extend(sure)
        return [cubes.colours_of(cube) for cube in sure]

    def _catch_up(self, view: View, odds: Odds[_Twisted]) -> Odds[_Twisted]:
        self._scanner.watch(view, odds.accounts_for_all and odds.best.cube in self._said)
        if self._search.see(view, odds.accounts_for_all):
            last = [(_Twisted((cube,)), 1.0) for cube in list(self._said)[-1:]]
            self._search.widen(self._belief, [*last, (_Twisted.at(SOLVED), _SOLVED_AGAIN if last else 1.0)])
        if self._belief.lost > _LIKELY and (found := self._scanner.scan(self._learner.calibration, view)):
            self._learner.adopt(found)
            if chances := {colours: chance for colours, _, chance in reversed(found.candidates)}:
                self._belief.explain([(_Twisted.at(c), p) for c, p in chances.items()], found.mirror_log_odds)
        return odds if odds.accounts_for_all else Odds(self._belief, view.current)

    def _newly_sure(self, odds: Odds[_Twisted]) -> list[Cube]:
        """A twist behind the cube may show only after the next, so a position can become sure when it is past."""
        *past, present = odds.best.trail
        told = max((k + 1 for k, cube in enumerate(past) if cube in self._said), default=0)
        trail = odds.best.trail
        # A grid that slips for a moment looks like a twist that is at once undone.
        passed = [trail[k] for k in range(told, len(past)) if not k or trail[k - 1] != trail[k + 1]]
        sure = [c for c in passed if c in self._likely and odds.of(lambda each: c in each.trail) > _SURE]  # noqa: B023
        is_new = [present] != [*self._said, *sure][-1:]
        return [*sure, present] if is_new and odds.fitting and odds.of_best > _SURE else sure
