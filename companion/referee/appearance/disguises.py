"""Markers that do not look like what they are: one on a cell of its own colour, or either of two alike kinds."""

from itertools import product

import numpy as np

from calibration.model import Calibration
from companion.cube.facelets import COLOURS
from companion.referee import cubes
from companion.referee.cubes import MARKS, Cube, Disguises
from companion.scan.assembly import Assembly

_OFTEN = 0.5  # the chance of being missed


def disguises(calibration: Calibration) -> Disguises:
    """Of the kinds that have been met."""
    markers, table = calibration.markers, bytearray(cubes.UNDISGUISED)
    for colour, (player, kind) in product(range(len(COLOURS)), enumerate(markers.kinds.values())):
        bare = len(MARKS) * colour
        if calibration.missed[colour, player] > _OFTEN and (kind.looks or kind.faintness[colour] > 0):
            table[bare + 1 + player] = bare
        elif markers.are_twins:
            table[bare + 1 + player] = bare + 1
    return bytes(table)


def as_scanned(found: Assembly, cube: Cube) -> Disguises:
    """Those that follow if a scan is of that cube."""
    calibration = found.calibration
    for look, codes in zip(found.faces, np.frombuffer(cube, np.uint8).reshape(-1, 9), strict=True):
        if look:
            calibration = calibration.with_markers(look, codes // len(MARKS), cubes.marks_of(codes.tobytes()))
    return disguises(calibration)
