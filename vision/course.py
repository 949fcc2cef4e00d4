"""One rigid cube from frame to frame: where to expect it, and whether its spots still have their numbers."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision import outlines
from vision.arrays import Array
from vision.outlines import ROTATIONS, SYMMETRIES, VERTICES, Outline
from vision.poser import Posed

_MOMENTUM_S = 0.15  # the longest for which a motion is taken to go on
_MOMENTUM = 0.6  # the share of the last step that is expected again
_SPIN = 3.0  # radians a second by which a cube's turning is apt to differ from the expected
_MISJUDGED = 0.14  # radians by which a pose is apt to be off
_TAILS = 6.0  # the power by which the chance of a surprise falls with its angle


@dataclass(frozen=True, eq=False)
class Course:
    posed: Posed
    seconds: float
    rotation: Array
    spin: Array = field(default_factory=lambda: np.zeros(3))  # radians a second, about the camera's axes
    drift: Array = field(default_factory=lambda: np.zeros(2))  # pixels a second
    slip: float = 1.0  # the chance that its spots are numbered otherwise than in the frame before

    @classmethod
    def of(cls, posed: Posed, seconds: float) -> "Course":
        return cls(posed, seconds, outlines.rotation(posed.outline))

    @property
    def speed(self) -> float:
        """Face widths a second at which its cells cross the picture."""
        return math.hypot(*self.drift) / self.posed.place.width + math.hypot(*self.spin) / 2

    def expected(self, seconds: float) -> Outline:
        outline, (turned, ahead) = self.posed.outline, self._ahead(seconds)
        change = VERTICES @ (turned - self.rotation)[:2].T * (0.5, -0.5) * self.posed.place.width
        return outline + change + self.drift * ahead

    def onward(self, posed: Posed, seconds: float) -> "Course":
        """With the cube as it has now been found, numbered so that it has turned as little as it can have."""
        elapsed, rotation = max(seconds - self.seconds, 1e-3), outlines.rotation(posed.outline)
        ways = rotation @ SYMMETRIES[:ROTATIONS]
        surprises = np.arccos(((ways * self._ahead(seconds)[0]).sum((1, 2)) / 2 - 0.5).clip(-1, 1))
        spread = math.hypot(_MISJUDGED, _SPIN * elapsed, np.linalg.norm(self.spin) * elapsed / 2)
        chances = (1 + np.square(surprises / spread) / _TAILS) ** -_TAILS
        best = int(chances.argmax())
        spin = cv2.Rodrigues(ways[best] @ self.rotation.T)[0].ravel() / elapsed
        drift = (posed.outline - self.posed.outline).mean(0) / elapsed
        slip = float(1 - chances[best] / chances.sum())
        return Course(posed.relabelled(best), seconds, ways[best], spin, drift, slip)

    def _ahead(self, seconds: float) -> tuple[Array, float]:
        """The rotation to expect then, and the seconds of its present motion that it stands for."""
        ahead = _MOMENTUM * min(max(seconds - self.seconds, 0), _MOMENTUM_S)
        return cv2.Rodrigues(self.spin * ahead)[0] @ self.rotation, ahead
