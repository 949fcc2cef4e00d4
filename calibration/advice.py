"""What is weak about a calibration, in words that say what to change."""

from itertools import combinations

import numpy as np

from calibration.model import Calibration
from calibration.palette import Palette
from vision.arrays import Array

_CLOSE_COLOURS = 3.5  # spreads; at this distance about one cell in ten is in doubt
_DIM = 0.25  # of full scale, for the cube's white
_BURNT = 0.98
_FAINT_DOT = 0.22  # distance from the sticker under it, in shares of the cube's white


def weaknesses(calibration: Calibration) -> list[str]:
    """Empty when nothing is weak."""
    palette, dots = calibration.palette, calibration.markers.expected
    if palette is None:
        return ["The cube's six colours have not been seen yet."]
    names = list(calibration.colour_names.values())
    found = _of_colours(palette, names, calibration.white)
    stickers = palette.colours / calibration.white
    for dot in dots:
        if faint := [n for n, s in zip(names, stickers, strict=True) if np.linalg.norm(s - dot) < _FAINT_DOT]:
            found.append(
                f"These stickers do not show on {' and '.join(faint)}. They will do, but some rulings come later."
            )
    return found


def _of_colours(palette: Palette, names: list[str], white: Array) -> list[str]:
    apart = palette.separations()
    found = [
        f"{names[a].capitalize()} and {names[b]} are too close under this lamp. Try daylight or a whiter lamp."
        for a, b in combinations(range(6), 2)
        if apart[a, b] < _CLOSE_COLOURS
    ]
    if white.max() < _DIM:
        found.append("The cube is very dark. Put a lamp behind the camera, and no window behind the cube.")
    if (palette.colours.max(1) > _BURNT).sum() >= 5:
        found.append("The cube is overexposed. Move it away from the lamp, or hold it before a lighter background.")
    return found
