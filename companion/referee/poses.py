"""How the cube is held: which facelet lies at each spot of the cube that the tracker follows.

There are 24 poses, and 24 more for a camera that mirrors its picture.
"""

from functools import lru_cache

import numpy as np

from companion.cube.facelets import NORMALS
from companion.cube.twists import TWISTS, Twist, quarter_turned
from vision.arrays import Array
from vision.outlines import ROTATIONS, SPOT_AT, SYMMETRIES, symmetry_nearest

Hold = tuple[str, str]
"""The face toward the camera, and the one on top."""

POSES = len(SYMMETRIES)
MIRRORED = np.arange(POSES) >= ROTATIONS
FACELETS = SPOT_AT
"""By pose and spot."""

_SAME_HAND = MIRRORED[:, None] == MIRRORED
_ANY = _SAME_HAND / ROTATIONS
_QUARTER_TURN = _SAME_HAND * (np.einsum("aij,bij->ab", SYMMETRIES, SYMMETRIES) == 1) / 6


def _turnings(twist: Twist) -> Array:
    normal = np.array(NORMALS[twist.face]) @ SYMMETRIES
    axis, sign = np.abs(normal).argmax(1), normal.sum(1).astype(int)
    is_left_handed = (sign > 0) == (twist.clockwise != MIRRORED)
    return 2 * (3 * axis + 1 + sign * (not twist.middle)) + is_left_handed


def _poses_before(twist: Twist, is_carried: bool) -> Array:
    turned = np.array([quarter_turned(tuple(axis), NORMALS[twist.face], twist.clockwise) for axis in np.eye(3)])
    if is_carried == twist.middle:
        return np.arange(POSES)
    return symmetry_nearest((turned if is_carried else turned.T) @ SYMMETRIES)


TURNINGS = np.array([_turnings(twist) for twist in TWISTS])
"""By twist and pose, what the camera sees turn: by axis, layer and way, the right-handed first."""

BEFORE = np.array([[_poses_before(twist, is_carried) for twist in TWISTS] for is_carried in (False, True)])
"""By whether the tracker went round with the layer, by twist, and by the pose after it.

Facelets are named by the centres, which a middle layer takes along.
"""


def spread(mirrored: float) -> Array:
    """The chance of each pose when nothing is known but the chance that the picture is mirrored."""
    return np.where(MIRRORED, mirrored, 1 - mirrored) / ROTATIONS


@lru_cache(8)
def slipping(chance: float) -> Array:
    """The chance of going from each pose to each other. A small slip is most often a quarter turn."""
    change = chance * _ANY + (1 - chance) * (0.7 * _QUARTER_TURN + 0.3 * _ANY)
    return ((1 - chance) * np.eye(POSES) + chance * change).astype(np.float32)
