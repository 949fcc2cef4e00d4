"""Whether the camera mirrors its picture. Single faces of a nearly solved cube may not say, but a corner view does."""

from collections.abc import Sequence

import numpy as np

from calibration.model import Calibration
from companion.cube.facelets import COLOURS, NORMALS
from companion.scan.looks import Look

PRIOR = -4.0  # log odds
CERTAIN = 30.0
SHOW_CORNER = "Show me a corner, with three faces in view."
_A_FRAME = 1.5  # log odds that one corner view is worth
_SURE_CENTRE = 0.8


def from_corner_view(looks: Sequence[Look], calibration: Calibration) -> float:
    """The log odds that one frame adds for a mirror, by the way round that three centres run. Mostly 0."""
    if len(looks) != 3 or not all(look.beside.any() for look in looks):
        return 0.0
    centres = np.array([calibration.names(look)[4] for look in looks])
    if centres.max(1).min() < _SURE_CENTRE:
        return 0.0
    in_space = round(np.linalg.det([NORMALS[COLOURS[name]] for name in centres.argmax(1)]))
    on_screen = np.sign(np.linalg.det([[*look.quad.mean(0), 1] for look in looks]))
    return float(_A_FRAME * in_space * on_screen)


def bounded(log_odds: float) -> float:
    return min(max(log_odds, -CERTAIN), CERTAIN)
