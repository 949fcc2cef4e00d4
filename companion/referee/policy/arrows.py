"""Pointing at the camera's picture: where a twist moves the cells in view."""

import numpy as np

from companion.cube.facelets import NORMALS, PLACES, cross, dot
from companion.cube.twists import Twist
from companion.referee.events import Point
from vision import quads
from vision.arrays import Array, Quad


def cell_centres(quad: Quad) -> list[Point]:
    return [(float(x), float(y)) for x, y in quads.on_face(quad, quads.CELL_CENTRES)]


def arrow(twist: Twist, quad: Quad, layout: Array) -> tuple[Point, Point] | None:
    """Along the turning layer, on a face whose cells lie over the facelets in `layout`. None if it does not show."""
    axis, normal = NORMALS[twist.face], PLACES[layout[0]][1]
    pieces = [PLACES[facelet][0] for facelet in layout]
    cells = [cell for cell, piece in enumerate(pieces) if dot(piece, axis) == (0 if twist.middle else 1)]
    if not cells:
        return None
    side = normal
    if len(cells) == 9:  # the face itself turns, so show which way its top row goes
        cells, side = cells[:3], tuple(np.subtract(pieces[1], normal))
    way = cross(side, axis) if twist.clockwise else cross(axis, side)
    cells.sort(key=lambda cell: dot(pieces[cell], way))
    centres = cell_centres(quad)
    return centres[cells[0]], centres[cells[-1]]
