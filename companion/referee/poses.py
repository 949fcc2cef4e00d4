"""How the cube is held: which facelet lies at each spot of the cube as the camera sees it.

Spots are numbered as facelets are, on a cube whose axes go round with the faces in view. There are 24 poses, and 24
more for a camera that mirrors its picture.
"""

from itertools import permutations, product

import numpy as np

from companion.cube.facelets import COLOURS, FACELET_AT, PLACES, face_of, tops
from vision.arrays import Array

Hold = tuple[str, str]
"""A face, and the face past its first side."""

_SYMMETRIES = np.array(
    sorted(
        (
            np.eye(3, dtype=int)[list(axes)] * signs
            for axes in permutations(range(3))
            for signs in product((1, -1), repeat=3)
        ),
        key=lambda matrix: -round(np.linalg.det(matrix)),
    )
)
POSES = len(_SYMMETRIES)
MIRRORED = np.arange(POSES) >= POSES // 2
FACELETS = np.array(
    [[FACELET_AT[tuple(turn @ piece), tuple(turn @ normal)] for piece, normal in PLACES] for turn in _SYMMETRIES]
)
"""By pose and spot."""

_SAME_HAND = MIRRORED[:, None] == MIRRORED
_ANY = _SAME_HAND / (POSES // 2)
_QUARTER_TURN = _SAME_HAND * (np.einsum("aij,bij->ab", _SYMMETRIES, _SYMMETRIES) == 1) / 6


def spread(mirrored: float) -> Array:
    """The chance of each pose when nothing is known but the chance that the picture is mirrored."""
    return np.where(MIRRORED, mirrored, 1 - mirrored) / (POSES // 2)


def regripping(chance: float) -> Array:
    """The chance of going from each pose to each other. A small change is most often a quarter turn."""
    change = chance * _ANY + (1 - chance) * (0.7 * _QUARTER_TURN + 0.3 * _ANY)
    return ((1 - chance) * np.eye(POSES) + chance * change).astype(np.float32)


def face_at(pose: int, seen: str) -> str:
    """The real face where the camera's cube has that one."""
    return face_of(FACELETS[pose, 9 * COLOURS.index(seen) + 4])


def sides(hold: Hold) -> tuple[str, ...]:
    """The face past each of a face's sides, from its first side clockwise."""
    around = tops(hold[0])
    first = around.index(hold[1])
    return around[first:] + around[:first]


def neighbour(hold: Hold, side: int, its_side: int) -> Hold:
    """The face whose side `its_side` meets that side of this one."""
    face = sides(hold)[side]
    return face, sides((face, hold[0]))[-its_side]
