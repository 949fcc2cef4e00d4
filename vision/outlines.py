"""A whole cube in a picture. Its outline is the pixels of its eight vertices, hidden ones too.

Cube coordinates run from -1 to 1: x to the right, y up, z toward the viewer. They go round with the cube from frame to
frame, and say nothing of its colours. A spot is one of the 54 places for a cell on that cube, numbered as facelets are.
"""

import math
from itertools import permutations, product

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array, Quad

Outline = Array
"""(8, 2) pixels, in the order of `VERTICES`."""

_X, _Y, _Z = np.eye(3)
AXES = np.array([[_X, _Z, _Y], [-_Z, -_Y, _X], [_X, -_Y, _Z], [_X, -_Z, -_Y], [_Z, -_Y, -_X], [-_X, -_Y, -_Z]])
"""Each face's right, down and outward directions, in the facelet order U R F D L B."""

FRONT = 2
VERTICES = np.array(list(product((-1.0, 1.0), repeat=3)))
SPOTS = np.concatenate([(2 * quads.CELL_CENTRES - 1) @ axes[:2] + axes[2] for axes in AXES])
"""The middle of each."""

SYMMETRIES = np.array(
    sorted(
        (np.eye(3)[list(axes)] * signs for axes in permutations(range(3)) for signs in product((1, -1), repeat=3)),
        key=lambda matrix: -round(np.linalg.det(matrix)),
    )
)
"""The 24 rotations of a cube onto itself, the identity first, and then the 24 reflections."""


def _nearest(points: Array, among: Array) -> Array:
    return np.square(points[..., None, :] - among).sum(-1).argmin(-1)


def symmetry_nearest(matrices: Array) -> Array:
    return _nearest(matrices.reshape(*matrices.shape[:-2], 9), SYMMETRIES.reshape(-1, 9))


ROTATIONS = len(SYMMETRIES) // 2
INVERSE = symmetry_nearest(SYMMETRIES.swapaxes(1, 2))
VERTEX_AT = _nearest(VERTICES @ SYMMETRIES.swapaxes(1, 2), VERTICES)
SPOT_AT = _nearest(SPOTS @ SYMMETRIES.swapaxes(1, 2), SPOTS)
"""By symmetry, where it takes each spot."""

CORNERS = _nearest(np.array([(2 * quads.UNIT_SQUARE - 1) @ axes[:2] + axes[2] for axes in AXES]), VERTICES)
"""By face, the vertices of its quad."""

_EDGES = VERTICES.T / 4
_Y_UP = np.array([[1], [-1]])


def edges(outline: Outline) -> Array:
    """(3, 2): the mean of the four edges along each axis."""
    return _EDGES @ outline


def width(outline: Outline) -> float:
    """Pixels across a face, if it were seen square on."""
    return cv2.norm(edges(outline)) / math.sqrt(2)


def toward_camera(outline: Outline) -> Array:
    """The unit vector from the cube to the camera."""
    (ax, ay), (bx, by), (cx, cy) = edges(outline).tolist()
    toward = by * cx - cy * bx, cy * ax - ay * cx, ay * bx - by * ax
    return np.array(toward) / (math.hypot(*toward) + 1e-9)


def rotation(outline: Outline) -> Array:
    """From cube coordinates to the camera's, for the rigid cube that fits best."""
    _, left, right = cv2.SVDecomp(edges(outline).T * _Y_UP)
    return np.concatenate([left @ right, toward_camera(outline)[None]])


def rigidity(outline: Outline) -> float:
    """1 for an outline that a far cube can have, and less the more it is squashed."""
    long, short = cv2.SVDecomp(edges(outline))[0].ravel().tolist()
    return float(short / (long + 1e-9))


def plainest(outline: Outline, wanted: tuple[int, ...] = (1, 2, 3)) -> int:
    """The symmetry under which the camera sees most of the front, less of the top, and least of the right.

    `wanted` ranks the right, the top and the front. A negative rank stands for the opposite face.
    """
    return int((toward_camera(outline) @ SYMMETRIES @ wanted).argmax())


def behind(quad: Quad) -> Outline:
    """A cube with that front, and as yet no depth: a face alone does not say which way it leans."""
    outline = np.empty((8, 2))
    outline[CORNERS[FRONT]] = outline[CORNERS[FRONT] - 1] = quad
    return outline
