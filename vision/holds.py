"""Faces that were found one by one, laid on one cube. A hold is the rotation that takes its front to a face."""

from collections.abc import Sequence
from dataclasses import replace

from vision import quads
from vision.outlines import CORNERS, FRONT, ROTATIONS, SPOT_AT, VERTEX_AT
from vision.readings import FaceReading

SPOTS_OF = SPOT_AT[:ROTATIONS, 9 * FRONT : 9 * FRONT + 9]
"""By hold and cell."""

UPRIGHT = [SPOTS_OF[:, 0].tolist().index(9 * side) for side in range(6)]
"""By side of the cube, the hold whose cells run as its spots do."""

_CORNERS = VERTEX_AT[:ROTATIONS, CORNERS[FRONT]].tolist()
_ALONG = {(each[side], each[side - 3], side): hold for hold, each in enumerate(_CORNERS) for side in range(4)}


def laid(faces: Sequence[FaceReading], before: Sequence[FaceReading] = ()) -> list[FaceReading]:
    """Those that meet the largest, or one whose track was in the frame `before`, which keeps its hold."""
    kept = {face.track: face.hold for face in before}
    placed: list[FaceReading] = []
    for face in sorted(faces, key=lambda face: (face.track not in kept, -quads.area(face.quad))):
        if not placed:
            placed.append(replace(face, hold=kept.get(face.track, 0), slip=float(face.track not in kept)))
        elif meeting := quads.shared_sides(placed[0].quad, face.quad):
            corners, (side, its_side) = _CORNERS[placed[0].hold], meeting
            placed.append(replace(face, hold=_ALONG[corners[side - 3], corners[side], its_side], slip=placed[0].slip))
    return placed
