"""What one look says for and against a cube, in natural logs of surprise."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.model import Calibration
from companion.cube.facelets import COLOURS, VIEWS, tops
from companion.referee.cubes import Cube
from companion.scan.looks import MIRRORED, Look
from vision.arrays import Array

_COLOUR_MISREAD = 0.015  # the least likelihood that a cell's reading leaves to any colour, against its best
_MARK_MISREAD = 0.005
JUNK = 9.0  # the most surprise that a look can cause: beyond two misread cells, it was probably no face at rest
EXPLAINED = 5.0  # surprise under which a cube accounts for a look

_GLANCE, _STARE = 0.4, 3.5  # how many independent sightings a look is worth, at first and at most
_SECONDS_A_SIGHTING = 0.2
_STEEP, _FULL_ON = 0.35, 0.7  # squareness at which a look counts for next to nothing, and in full
_PLAIN_CELLS = 3, 7  # likewise for the number of cells that were plain to read

_HOLDS = np.array([[VIEWS[face, top] for top in tops(face)] for face in COLOURS])
LAYOUTS = np.stack([_HOLDS, _HOLDS[..., MIRRORED]])
"""The facelet under each cell of a look: by mirroring, face, way up and cell."""

_CELL_OVER = np.argsort(LAYOUTS[:, 0].reshape(8, 9), axis=1).T  # by a face's facelet, then by mirroring and way up


@dataclass(frozen=True, eq=False)
class Evidence:
    look: Look
    names: Array  # (9, 6) as `Calibration.names`
    marks: Array  # (9, 3) as `Calibration.marks`
    surprise: Array  # (9, 18) by cell and by the code of a facelet

    @classmethod
    def of(cls, look: Look, calibration: Calibration) -> "Evidence":
        names, marks = calibration.names(look), calibration.marks(look)
        surprise = _surprise(names, _COLOUR_MISREAD)[:, :, None] + _surprise(marks, _MARK_MISREAD)[:, None]
        return cls(look, names, marks, surprise.reshape(9, 18).astype(np.float32))

    @cached_property
    def full_weight(self) -> float:
        """How many independent sightings the look will be worth if it is held."""
        # A cell between red and orange is still plainly of this cube. One on a keyboard fits none of its colours.
        of_this_cube = np.sort(self.names)[:, -2:].sum(1) > 0.9
        plain = int((of_this_cube & (self.look.marks.max(1) > 0.8)).sum())
        return _STARE * _ramp(self.look.squareness, _STEEP, _FULL_ON) * _ramp(plain, *_PLAIN_CELLS)

    @property
    def weight(self) -> float:
        return self.full_weight * min((_GLANCE + self.look.seconds / _SECONDS_A_SIGHTING) / _STARE, 1)

    def at_faces(self, faces: Array) -> Array:
        """The surprise at each face, given as 9 rows of codes, in its best way up: by face and mirroring."""
        table = self.surprise[_CELL_OVER].transpose(0, 2, 1)
        total = sum((table[cell].take(faces[cell], axis=0) for cell in range(1, 9)), table[0].take(faces[0], axis=0))
        halves = np.minimum(total[:, ::2], total[:, 1::2])
        return np.minimum(halves[:, ::2], halves[:, 1::2])

    def on(self, cube: Cube, mirrored: bool) -> tuple[float, Array]:
        """The surprise at one cube, and every layout of facelets under the look that fits about as well, best first."""
        layouts = LAYOUTS[int(mirrored)].reshape(24, 9)
        totals = self.surprise[np.arange(9), np.frombuffer(cube, np.uint8)[layouts]].sum(1)
        order = np.argsort(totals)
        return float(totals.min()), layouts[order[totals[order] < totals.min() + 1]]


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.05), 1)


def _surprise(probabilities: Array, floor: float) -> Array:
    return -np.log(np.maximum(probabilities / probabilities.max(1, keepdims=True), floor))
