"""How a cube lies, from a guess at it: a network moves each vertex into place, and says which layer is turning."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision import encoding, outlines
from vision.arrays import Array
from vision.encoding import MOTION_AT, POSER_ANSWERS, POSER_SIZE, POSER_STEP
from vision.networks import Network
from vision.outlines import SPOT_AT, VERTEX_AT, Outline
from vision.places import Place
from vision.pyramid import Pyramid
from vision.readings import sigmoid, softmax

_ROUNDS = 3  # of correction at the most, which bounds a frame's time
_SETTLED = 0.09  # face widths: a correction this small ends the rounds
_HOPELESS = 0.05  # probability of being a cube, below which another round is not worth its time
_OTHER_LEAN = 0.25  # radians of lean, from which the cube's other lean looks different enough to try
_LEAST_WIDTH = 12  # pixels across a face, or four to a cell
_LEAST_RIGIDITY, _SQUASHED, _RIGID = 0.6, 0.78, 0.85  # as `outlines.rigidity`: to go on, be sure, and be rigid
_SURE = 0.98  # the poser's probability of a cube, which clutter seldom reaches
_SPLITS = np.cumsum(list(POSER_ANSWERS.values()))[:-1]


@dataclass(frozen=True, eq=False)
class Posed:
    outline: Outline  # of the layers that are not turning
    sureness: float  # the probability that there is a cube
    error: float  # face widths by which the vertices of its plainest face are expected to be off
    depth_error: float  # and the other four
    motion: Array  # as `FaceReading.motion`
    showing: Array  # (54,) the probability that each spot shows a cell at rest

    @cached_property
    def place(self) -> Place:
        return Place(self.outline.mean(0), outlines.width(self.outline))

    @cached_property
    def is_rigid(self) -> bool:
        """Whether its faces lean as a real cube's must."""
        return outlines.rigidity(self.outline) > _RIGID

    @cached_property
    def is_sure(self) -> bool:
        """The network can be sure of a keyboard, but it must squash the cube to lay two faces on one."""
        return self.sureness > _SURE and outlines.rigidity(self.outline) > _SQUASHED

    def relabelled(self, symmetry: int) -> "Posed":
        """With the spots that the symmetry leads to under the numbers of those that it leads from."""
        outline, motion = self.outline[VERTEX_AT[symmetry]], self.motion[MOTION_AT[symmetry]]
        return replace(self, outline=outline, motion=motion, showing=self.showing[SPOT_AT[symmetry]])


class Poser:
    def __init__(self) -> None:
        self._network = Network("poser", "answer")

    def settle(self, frame: Pyramid, guess: Outline) -> Posed | None:
        """The cube that lies about there, with its vertices in the same order."""
        for _ in range(_ROUNDS):
            posed = self._round(frame, guess, outlines.plainest(guess))
            width, moved = posed.place.width, np.abs(posed.outline - guess).max()
            if posed.sureness < _HOPELESS or width < _LEAST_WIDTH or outlines.rigidity(posed.outline) < _LEAST_RIGIDITY:
                return None
            if moved < _SETTLED * width:
                break
            guess = posed.outline
        return posed

    def either_way(self, frame: Pyramid, posed: Posed) -> Posed:
        """It, or the same face leaning the other way. The network sees little of the sides that it does not expect."""
        other = self._round(frame, posed.outline, outlines.plainest(posed.outline, (-1, -2, 3)))
        lean = (outlines.toward_camera(other.outline) - outlines.toward_camera(posed.outline)) ** 2
        other = (lean.sum() > _OTHER_LEAN**2 and self.settle(frame, other.outline)) or posed
        return min(posed, other, key=lambda each: each.depth_error / outlines.rigidity(each.outline) ** 4)

    def _round(self, frame: Pyramid, guess: Outline, symmetry: int) -> Posed:
        front = encoding.front_frame(guess[VERTEX_AT[symmetry]])
        patch = frame.sample(encoding.poser_window(front), POSER_SIZE)
        cube, code, errors, motion, showing = np.split(
            self._network(encoding.patch_input(patch[None]))[0].ravel(), _SPLITS
        )
        posed = Posed(
            encoding.coded_outline(code, front),
            float(sigmoid(cube[0])),
            float(np.exp(errors[1]) * POSER_STEP),
            float(np.exp(errors[0]) * POSER_STEP),
            softmax(motion),
            np.concatenate([sigmoid(showing), np.zeros(27, np.float32)]),
        )
        return posed.relabelled(outlines.INVERSE[symmetry])
