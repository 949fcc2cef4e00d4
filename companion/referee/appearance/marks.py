"""What a look says of its markers. Every look at one sticker is apt to make the same mistake, so each says less."""

import math
from collections.abc import Set

import numpy as np

from calibration.markers import Markers
from calibration.model import Calibration
from companion.cube.facelets import COLOURS
from companion.scan.looks import Look
from vision.arrays import Array
from vision.readings import CENTRE

# Log odds of whose a marker is that say nothing. A picture looks different on each colour, and has been met on few.
_SYMBOL_SLACK, _PICTURE_SLACK, _ON_ONE_COLOUR = 1.5, 2.5, 3.5
_OWNER_WORTH = 0.6  # the share that counts of the log odds beyond that slack
# No twist tells of a move on a centre, so a sticker that may be faint would be an excuse for any number of them.
_UNKNOWN_ON_CENTRE = 0.45  # of the chance that a kind which has not been met is faint on another cell
_SHOWN_BEFORE = 0.6  # how well a bare centre fits a picture that has been plain there, and that a blur may hide
# A kind that has not been met is faint in every look at a cell, or in none. So only about so many readings count.
_UNKNOWN_READINGS = 3.0
_SELDOM = 0.05  # of the readings, the fewest in which a faint sticker shows
_A_SLIVER = 0.15  # of a cell's middle; a fingertip that covers more is enough to hide a small sticker
_OUTER = np.arange(9) != CENTRE


def judged_marks(
    look: Look, names: Array, calibration: Calibration, marked_centres: Set[str], read_before: float, is_mending: bool
) -> Array:
    """As `Calibration.marks`, with markers that may not show.

    `marked_centres` is as in `View`. `read_before` counts the readings of that face since a twist, if all were bare.
    """
    marks, missed, kinds = calibration.marks(look), names @ calibration.missed, calibration.markers.kinds.values()
    bare, either = marks[:, :1], marks[:, 1:].max(1, keepdims=True)
    owned = either * np.minimum(marks[:, 1:] / either * np.exp(_slack(calibration.markers)), 1) ** _OWNER_WORTH
    # One that is faint on its cell is so in every reading. The likelier that is, the less each can say against it.
    is_met = [kind.colour is not None for kind in kinds]
    missed **= 1 - missed * is_met
    owned *= _glimpsed(owned, missed * is_met * _OUTER[:, None])
    has_shown = names[CENTRE] @ [face in marked_centres for face in COLOURS]
    missed[CENTRE] *= [_UNKNOWN_ON_CENTRE * (1 - has_shown) if kind.colour is None else 1 for kind in kinds]
    if calibration.markers.seem_pictures:
        missed[CENTRE] = np.maximum(missed[CENTRE], _SHOWN_BEFORE * has_shown * (not is_mending))
        missed[_OUTER] **= [1 if kind.looks else math.exp(-read_before / _UNKNOWN_READINGS) for kind in kinds]
    missed = np.maximum(missed, (look.covered * (look.covered > _A_SLIVER))[:, None])
    missed[look.touched] = 1  # a cell that was bare and is now under a finger may be getting its marker
    return np.column_stack([bare, np.maximum(owned, bare * missed)])


def _glimpsed(owned: Array, missed: Array) -> Array:
    """By cell and player, the share that a reading of their marker is worth.

    No bare look tells against a faint sticker, so phantoms would add up to one if they counted in full. The other
    kind is lessened too unless it leads, or each glimpse of a faint sticker would be the wrong player's.
    """
    shows = np.maximum(1 - missed, _SELDOM)
    return np.minimum(shows, shows[:, ::-1] * np.maximum(owned / (owned[:, ::-1] + 1e-30), 1))


def _slack(markers: Markers) -> list[float]:
    """By player."""
    kinds = markers.kinds.values()
    if not markers.has_picture:
        return [_SYMBOL_SLACK for _ in kinds]
    if not markers.are_known:  # the lead of a kind that is not known cannot be overstated
        return [_PICTURE_SLACK if kind.looks else 0 for kind in kinds]
    return [_PICTURE_SLACK + _ON_ONE_COLOUR / max(len(kind.met_on), 1) for kind in kinds]
