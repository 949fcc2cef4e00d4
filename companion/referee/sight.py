"""A frame's readings as one cube in one pose, and what each face says for and against any cube."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from calibration.model import Calibration
from companion.cube.facelets import VIEWS
from companion.referee import cubes, poses
from companion.referee.cubes import Cube
from companion.referee.poses import Hold
from companion.scan.looks import Look, Watcher
from vision import quads
from vision.arrays import Array, Quad
from vision.readings import FaceReading, measured_alike

# Costs are natural logs of odds against a perfect reading.
_COLOUR_MISREAD = 0.015  # the least likelihood that a cell's reading leaves to any colour, against its best
_MARK_MISREAD = 0.005
_RED, _ORANGE = 1, 4
_MAY_BE_WHITE = 0.3
_LOGO_AT_TIMES = 3  # a logo that once read a third like a marker may read wholly like it
_LOGO_AFTER_ALL = 0.04
_JUNK = 9.0  # the most that a look can cost: beyond two misread cells, it was probably no face at rest
_EXPLAINED = 5.0  # the cost under which a cube accounts for a look
_CLEARLY = 2.0
_UNKNOWN_CUBE = 0.8  # share of junk's cost that a look has for a cube of which nothing is known

_GLANCE, _STARE = 0.4, 3.5  # how many independent readings a look is worth, at first and at most
_SECONDS_A_READING = 0.2
_SCANNABLE, _STEADY = 0.6, 1.4  # readings
_STEEP, _FULL_ON = 0.15, 0.55  # squareness at which a look counts for next to nothing, and in full
_PLAIN_CELLS = 2, 6  # likewise for the number of cells that were plain to read

_SURENESS = 0.1, 0.8  # likewise for the probability that the grid lies on one face
_LONGEST_FRAME = 0.25  # seconds; a longer gap between frames is time in which nothing was seen
_REGRIP_IN_VIEW = 0.02  # the chance of a new pose when a look ends but its face is still followed
_REGRIP_SECONDS = 0.6  # out of view, after which the pose is anyone's guess
_FIRST_HOLD = "G", "W"
_ROW_STARTS = 18 * np.arange(9, dtype=np.uint8)[:, None]


class _Confusion(NamedTuple):
    """The most that red for orange can cost. In shadow, or where the camera clips, orange turns red; red stays red."""

    red_as_orange: float
    orange_as_red: float
    all_oranges_as_red: float  # on one face, as they share the cause


_WITHOUT_PALETTE, _WITH_PALETTE = _Confusion(0.25, 0.5, 0.4), _Confusion(1.0, 0.5, 1.5)


@dataclass(frozen=True, eq=False)
class Sighting:
    """A look, laid on the cube as the camera sees it."""

    look: Look
    hold: Hold
    names: Array  # (9, 6) as `Calibration.names`
    marks: Array  # (9, 3) as `Calibration.marks`
    confusion: _Confusion

    @property
    def name(self) -> tuple[float, str]:
        return self.look.start, self.hold[0]

    @cached_property
    def facelets(self) -> Array:
        """By pose and cell."""
        return poses.FACELETS[:, VIEWS[self.hold]]

    @cached_property
    def cell_costs(self) -> Array:
        """By cell, and by the code of a facelet. The cost of orange read as red is apart, in the imaginary part."""
        costs, misread = self._hue_costs.astype(np.complex64), _costs(self.names, _COLOUR_MISREAD) - self._hue_costs
        costs[:, _RED] += np.minimum(misread[:, _RED], self.confusion.red_as_orange)
        costs[:, _ORANGE] += 1j * np.minimum(misread[:, _ORANGE], self.confusion.orange_as_red)
        return (costs[:, :, None] + _costs(self.marks, _MARK_MISREAD)[:, None]).reshape(9, 18).astype(np.complex64)

    @cached_property
    def _hue_costs(self) -> Array:
        """By cell and colour, with red and orange as one."""
        costs = _costs(self.names, _COLOUR_MISREAD)
        costs[:, [_RED, _ORANGE]] = costs[:, [_RED, _ORANGE]].min(1, keepdims=True)
        return costs

    @cached_property
    def centre_costs(self) -> Array:
        """By pose."""
        return self._hue_costs[4, self.facelets[:, 4] // 9]

    @cached_property
    def full_weight(self) -> float:
        """How many independent readings the look will be worth if it is held. Its frames share their mistakes."""
        # A cell between red and orange is still plainly of this cube. One on a keyboard fits none of its colours.
        plain = int((np.sort(self.names)[:, -2:].sum(1) > 0.9).sum())
        return _STARE * self._quality * _ramp(plain, *_PLAIN_CELLS)

    @cached_property
    def _quality(self) -> float:
        return _ramp(self.look.squareness, _STEEP, _FULL_ON) * _ramp(self.look.sureness, *_SURENESS)

    @property
    def _readings(self) -> float:
        return min(_GLANCE + self.look.seconds / _SECONDS_A_READING, _STARE)

    @property
    def is_scannable(self) -> bool:
        """Whether it was seen well enough for a scan of the whole cube, which needs no names for its colours."""
        return self._readings * self._quality * _ramp(self.look.clarity.sum(), *_PLAIN_CELLS) >= _SCANNABLE

    @cached_property
    def weight(self) -> float:
        return self.full_weight * self._readings / _STARE

    @property
    def is_steady(self) -> bool:
        return self.weight >= _STEADY

    @cached_property
    def junk(self) -> float:
        """The cost of a cube that does not fit at all."""
        return min(_JUNK, 1.5 * self._information)

    def unknown(self, weight: float) -> float:
        """The weighed cost of a cube of which nothing is known. Staring cannot make one face say more than it has."""
        return min(weight * _UNKNOWN_CUBE * self.junk, self._information)

    def costs(self, columns: Array, in_poses: Array) -> Array:
        """By pose and cube, for cubes given as columns."""
        totals = self.cell_costs.take(columns[self.facelets[in_poses]] + _ROW_STARTS).sum(1)
        return np.minimum(totals.real + np.minimum(totals.imag, self.confusion.all_oranges_as_red), self.junk)

    def least_cost(self, among: list[Cube]) -> float:
        return float(self.costs(cubes.as_array(among).T, np.arange(poses.POSES)).min())

    def fits(self, cube: Cube, pose: int | None = None) -> bool:
        """In that pose, or in any."""
        in_poses = np.arange(poses.POSES) if pose is None else np.array([pose])
        return bool(self.costs(cubes.as_array([cube]).T, in_poses).min() < _EXPLAINED / _JUNK * self.junk)

    def prefers(self, cube: Cube, pose: int, rival: Cube) -> bool:
        """Whether it fits the cube in that pose clearly better than the rival in any pose of the same hand."""
        same_hand = np.flatnonzero(poses.MIRRORED[pose] == poses.MIRRORED)
        costs = self.costs(cubes.as_array([cube, rival]).T, same_hand)
        return bool(costs[:, 1].min() > costs[same_hand == pose, 0][0] + _CLEARLY)

    def holding(self, pose: int) -> Hold:
        """This face, and the one past whichever of its sides is highest in the picture."""
        heights = self.look.quad[:, 1] + np.roll(self.look.quad[:, 1], -1)
        return poses.face_at(pose, self.hold[0]), poses.face_at(pose, poses.sides(self.hold)[heights.argmin()])

    @cached_property
    def _information(self) -> float:
        """The cost of guessing its colours."""
        return float(np.log(6 * self.names.max(1)).sum())


@dataclass(frozen=True)
class View:
    """What one frame adds. Looks that have ended are in the pose before the regrip, and the others in the one after."""

    ended: Sequence[Sighting]
    current: Sequence[Sighting]
    regrip: float  # the chance that the pose has changed
    watched: float  # seconds since the last frame
    blind: float  # seconds in which the cube was not seen
    seconds: float

    @property
    def steady(self) -> set[tuple[float, str]]:
        """Names for the present looks that are steady, which stay the same while those last."""
        return {sighting.name for sighting in self.current if sighting.is_steady}


class Sight:
    def __init__(self) -> None:
        self._watcher = Watcher()
        self._current: list[Sighting] = []
        self._holds: dict[int, tuple[Hold, Quad]] = {}  # by track, when the cube was last seen
        self._now: float | None = None
        self._seen_at = -np.inf

    def see(self, faces: Sequence[FaceReading], seconds: float, calibration: Calibration, bare: bool = False) -> View:
        """`bare` says that the cube has no markers, whatever it seems to have."""
        gap, self._now = 0.0 if self._now is None else max(seconds - self._now, 0), seconds
        watched = min(gap, _LONGEST_FRAME) if faces else 0.0
        over = self._watcher.see([], seconds) if gap > 4 * _LONGEST_FRAME else []
        if over:
            self._holds = {}
        over += self._watcher.see(faces, seconds)
        ended = [sighting for sighting in self._current if sighting.look in over]
        regrip = self._place(faces, seconds) if faces else 0.0
        self._current = [
            self._sighting(look, self._holds[face.track][0], calibration, bare)
            for face, look in zip(faces, self._watcher.current, strict=True)
            if face.track in self._holds
        ]
        return View(ended, self._current, max(regrip, _REGRIP_IN_VIEW * bool(ended)), watched, gap - watched, seconds)

    def _sighting(self, look: Look, hold: Hold, calibration: Calibration, bare: bool) -> Sighting:
        if same := next((each for each in self._current if measured_alike(each.look, look)), None):
            return Sighting(look, hold, same.names, same.marks, same.confusion)
        marks = np.ones((9, 3)) if bare else _marks(look, calibration)
        return Sighting(
            look, hold, calibration.names(look), marks, _WITH_PALETTE if calibration.palette else _WITHOUT_PALETTE
        )

    def _place(self, faces: Sequence[FaceReading], seconds: float) -> float:
        """Gives each face its hold, and returns the chance that the pose is not what it was."""
        by_size = sorted(faces, key=lambda face: (face.track not in self._holds, -quads.area(face.quad)))
        first = by_size[0]
        if first.track in self._holds:
            hold, regrip = self._holds[first.track][0], 0.0
        else:
            hold, moved = self._nearest(first.quad)
            regrip = min(0.1 + moved + (seconds - self._seen_at) / _REGRIP_SECONDS / 2, 1)
        self._holds, self._seen_at = {first.track: (hold, first.quad)}, seconds
        for face in by_size[1:]:
            for hold, quad in list(self._holds.values()):
                if meeting := quads.shared_sides(quad, face.quad):
                    self._holds.setdefault(face.track, (poses.neighbour(hold, *meeting), face.quad))
        return regrip

    def _nearest(self, quad: Quad) -> tuple[Hold, float]:
        """The hold that a face would have if it were the last seen face most like it, and how unlike that they are."""
        shape, width = quad - quad.mean(0), quads.sides(quad).max()
        likeness = [
            (float(np.abs(np.roll(old - old.mean(0), -k, axis=0) - shape).max() / width), hold[0], poses.sides(hold)[k])
            for hold, old in self._holds.values()
            for k in range(4)
        ]
        moved, face, top = min(likeness, default=(1.0, *_FIRST_HOLD))
        return (face, top), moved


def _marks(look: Look, calibration: Calibration) -> Array:
    marks = calibration.marks(look)
    if not calibration.markers.dots:  # the first dot to be seen need not be the first that was played
        marks[:, 2] = np.maximum(marks[:, 2], marks[:, 1] * look.marks[:, 3])
    if look.names[4, 0] > _MAY_BE_WHITE:
        like_logo = look.marks[4] @ np.minimum(_LOGO_AT_TIMES * calibration.logo, 1) ** 2
        marks[4, 0] = max(marks[4, 0], marks[4].max() * max(like_logo, _LOGO_AFTER_ALL))
    return marks


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.05), 1)


def _costs(probabilities: Array, floor: float) -> Array:
    return -np.log(np.maximum(probabilities / probabilities.max(1, keepdims=True), floor))
