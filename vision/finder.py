"""Where the faces are: one network proposes them, and a second moves each corner into place or says no."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision import encoding, quads
from vision.arrays import Array, Image, Quad
from vision.encoding import ALIGNER_MARGIN, ALIGNER_SIZE, ALIGNER_STEP, FINDER_STRIDE
from vision.networks import Network
from vision.pyramid import Pyramid
from vision.readings import sigmoid

# The finder knows faces of 15 to 120 pixels. These are the frame's long side for ordinary, huge and tiny faces.
USUAL, NEAR, FAR = 192, 96, 576
MOST_FACES = 3
# The probability that a face needs. Each further search of a scene is another chance of a phantom, so it needs more.
LIKELY, SURE = 0.6, 0.9
_FINEST_SCALE = 0.5  # cells of 14 pixels are found at this, so more would be wasted
_WINDOW, _FACE_IN_WINDOW = 96, 28  # pixels
_PROPOSAL_HEAT = 0.2
_MOST_PROPOSALS = 6
_ALIGN_ROUNDS = 3
_SETTLED = 0.035  # face widths: a correction this small ends the rounds
_HOPELESS = 0.05  # probability of being a face, below which another round is not worth its time
_LEAST_SQUARENESS = 0.3  # 73 degrees of tilt
_LEAST_SIDE = 12  # pixels
_SAME_PLACE = 0.3  # overlap


class Finder:
    def __init__(self) -> None:
        self._finder = Network("finder", "maps")
        self._aligner = Network("aligner", "answer")

    def find(self, frame: Pyramid, proposals: Iterable[Quad], least: float, known: Iterable[Quad] = ()) -> list[Quad]:
        """The faces among the proposals, apart from those already known."""
        taken = list(known)
        before = len(taken)
        for proposal in proposals:
            if len(taken) < MOST_FACES and is_apart(proposal, taken):
                quad = self.align(frame, proposal, least)
                if quad is not None and is_apart(quad, taken):
                    taken.append(quad)
        return taken[before:]

    def align(self, frame: Pyramid, quad: Quad, least: float = LIKELY) -> Quad | None:
        """The face that lies about there, with its corners in the same order, or None."""
        quad, chance = self.settle(frame, quad)
        return quad if chance > least else None

    def settle(self, frame: Pyramid, quad: Quad, rounds: int = _ALIGN_ROUNDS) -> tuple[Quad, float]:
        """The quad moved onto the nearest face, and the probability that it lies on one."""
        for _ in range(rounds):
            if not _is_plausible(quad):
                return quad, 0.0
            patch = frame.cut(quad, ALIGNER_SIZE, ALIGNER_MARGIN)
            answer = self._aligner(encoding.patch_input(patch[None]))[0].ravel()
            chance, offsets = sigmoid(answer[0]), answer[1:].reshape(4, 2) * ALIGNER_STEP
            quad = quads.on_face(quad, quads.UNIT_SQUARE + offsets)
            if chance < _HOPELESS or np.abs(offsets).max() < _SETTLED:
                break
        return quad, float(chance) * _is_plausible(quad)

    def propose(self, frame: Pyramid, size: int) -> list[Quad]:
        """Rough places of faces, the likeliest first, with the frame's long side scaled to `size`."""
        long_side = max(frame.width, frame.height)
        scale = min(size, max(USUAL, _FINEST_SCALE * long_side)) / long_side
        image = frame.scaled(scale)
        below, beside = (-length % (2 * FINDER_STRIDE) for length in image.shape[:2])
        image = cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        return [quad / scale for quad in self._proposals(image)]

    def propose_near(self, frame: Pyramid, centre: Array, width: float) -> list[Quad]:
        """The same, for the surroundings of a cube whose faces are `width` pixels wide. It costs far less."""
        scale = _FACE_IN_WINDOW / width
        proposals = self._proposals(frame.window(centre, scale, _WINDOW))
        return [((quad - _WINDOW / 2) / scale + centre).astype(np.float32) for quad in proposals]

    def _proposals(self, image: Image) -> list[Quad]:
        (maps,) = self._finder(encoding.frame_input(image[None]))
        heat = sigmoid(maps[0])
        peaks = np.argwhere((heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > _PROPOSAL_HEAT))
        proposals = []
        for y, x in sorted(peaks.tolist(), key=lambda peak: -heat[peak[0], peak[1]])[:_MOST_PROPOSALS]:
            centre = (np.array([x, y]) + 0.5 + maps[1:3, y, x]) * FINDER_STRIDE
            proposals.append((centre + encoding.shape_quad(maps[3:, y, x])).astype(np.float32))
        return proposals


def is_apart(quad: Quad, others: Iterable[Quad]) -> bool:
    return all(quads.overlap(quad, other) < _SAME_PLACE for other in others)


def _is_plausible(quad: Quad) -> bool:
    convex = cv2.isContourConvex(quad)
    return bool(convex and quads.sides(quad).min() > _LEAST_SIDE and quads.squareness(quad) > _LEAST_SQUARENESS)
