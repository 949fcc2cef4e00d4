"""What a look says for and against any cube in any pose."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from companion.cube.facelets import COLOURS, face_of
from companion.cube.validity import PIECE_OF
from companion.referee import cubes, poses
from companion.referee.cubes import Cube
from companion.referee.poses import Hold
from companion.scan.looks import Look
from vision.arrays import Array
from vision.holds import SPOTS_OF
from vision.readings import HIDDEN, unusual_share

# Costs are natural logs of odds against a perfect reading.
_COLOUR_MISREAD = 0.015  # the least likelihood that a cell's reading leaves to any colour, against its best
_MARK_MISREAD = 0.005
_RED, _ORANGE = 1, 4
_JUNK = 9.0  # the most that a look can cost: beyond two misread cells, it was probably no face at rest
_EXPLAINED = 5.0  # the cost under which a cube accounts for a look
_CLEARLY = 2.0
_A_MARKER = 2.0  # the cost of guessing where one is
_PLAINLY_MARKED = 0.3  # the probability of a bare cell
_UNKNOWN_CUBE = 0.8  # share of junk's cost that a look has for a cube of which nothing is known

_GLANCE, _STARE = 0.4, 3.5  # how many independent readings a look is worth, at first and at most
_SECONDS_A_READING = 0.2
_SCANNABLE, _STEADY = 0.6, 1.4  # readings
_STEEP, _FULL_ON = 0.1, 0.45  # squareness at which a look counts for next to nothing, and in full
_PLAIN_SHARE = 0.25, 0.7  # likewise for the share of its cells in view that were plain to read
_SURENESS = 0.1, 0.8  # likewise for the probability that the grid lies on one face
_SOME_OF_A_FACE = 2.5  # cells
_ROW_STARTS = 18 * np.arange(9, dtype=np.uint8)[:, None]
_MIDDLE_OF_SIDE = (1, 5, 7, 3)
_BY_WEIGHT = "weight", "is_steady"  # all else that is worked out of a look follows from its measurements


class Confusion(NamedTuple):
    """The most that red for orange can cost. In shadow, or where the camera clips, orange turns red; red stays red."""

    red_as_orange: float
    orange_as_red: float
    all_oranges_as_red: float  # on one face, as they share the cause


@dataclass(frozen=True, eq=False)
class Sighting:
    """A look, laid on the cube as the camera sees it."""

    look: Look
    names: Array  # (9, 6) as `Calibration.names`
    marks: Array  # (9, 3) as `Calibration.marks`
    confusion: Confusion

    @property
    def name(self) -> tuple[float, int]:
        return self.look.name

    def continued(self, look: Look) -> "Sighting":
        """The same look a frame later, with the same measurements, so that its costs stand."""
        later = Sighting(look, self.names, self.marks, self.confusion)
        vars(later).update({name: value for name, value in vars(self).items() if name not in ("look", *_BY_WEIGHT)})
        return later

    @cached_property
    def facelets(self) -> Array:
        """By pose and cell."""
        return poses.FACELETS[:, SPOTS_OF[self.look.hold]]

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
        return _STARE * self._quality * _ramp(plain / (self.look.clarity.sum() + 1), *_PLAIN_SHARE)

    @cached_property
    def _quality(self) -> float:
        return _ramp(self.look.squareness, _STEEP, _FULL_ON) * _ramp(self.look.sureness, *_SURENESS)

    @property
    def _readings(self) -> float:
        return min(_GLANCE + self.look.seconds / _SECONDS_A_READING, _STARE)

    @property
    def is_scannable(self) -> bool:
        """Whether it was seen well enough for a scan of the whole cube, which needs no names for its colours."""
        return self._readings * self._quality >= _SCANNABLE and self.look.is_whole

    @cached_property
    def weight(self) -> float:
        return self.full_weight * self._readings / _STARE

    @cached_property
    def is_steady(self) -> bool:
        """Whether it is enough to bear a cube out, or to tell against it."""
        return self.weight >= _STEADY and self.look.is_whole

    @cached_property
    def junk(self) -> float:
        """The cost of a cube that does not fit at all."""
        return min(_JUNK, 1.5 * self._information)

    def unknown(self, weight: float) -> float:
        """The weighed cost of a cube of which nothing is known. Staring cannot make one face say more than it has."""
        return min(weight * _UNKNOWN_CUBE * self.junk, self._information + _A_MARKER * self.markers)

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

    @property
    def has_unusual_colour(self) -> bool:
        """Whether some of it is plainly none of the usual six."""
        return self.is_scannable and bool(self.look.clarity @ unusual_share(self.look.names) > _SOME_OF_A_FACE)

    @cached_property
    def markers(self) -> int:
        """That are plain to see."""
        return int((self.marks[:, 0] < _PLAINLY_MARKED * self.marks.max(1)).sum())

    def marked_centre(self) -> set[str]:
        """The faces that it may be of, if its centre plainly has a marker."""
        if self.look.marks[4, 0] > _PLAINLY_MARKED or self.look.covered[4] > HIDDEN:
            return set()
        return {face for face, cost in zip(COLOURS, self._hue_costs[4].tolist(), strict=True) if cost < _CLEARLY}

    def holding(self, pose: int) -> Hold:
        """This face, and the one past whichever of its sides is highest in the picture."""
        heights = self.look.quad[:, 1] + np.roll(self.look.quad[:, 1], -1)
        edge = int(self.facelets[pose, _MIDDLE_OF_SIDE[heights.argmin()]])
        return face_of(edge), face_of(sum(PIECE_OF[edge]) - edge)

    @cached_property
    def _information(self) -> float:
        """The cost of guessing its colours."""
        return float(np.log(6 * self.names.max(1)).sum())


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.05), 1)


def _costs(probabilities: Array, floor: float) -> Array:
    return -np.log(np.maximum(probabilities / probabilities.max(1, keepdims=True), floor))
