"""What a look says of its markers. Every look at one sticker is apt to make the same mistake, so each says less."""

import math
from collections.abc import Set

import numpy as np

from calibration.centres import WHITE
from calibration.markers import Markers
from calibration.model import Calibration
from companion.cube.facelets import COLOURS
from companion.scan.looks import Look
from vision.arrays import Array

# Log odds of whose a marker is that say nothing. A picture looks different on each colour, and has been met on few.
_SYMBOL_SLACK, _PICTURE_SLACK, _ON_ONE_COLOUR = 1.5, 2.5, 3.5
_OWNER_WORTH = 0.6  # of the rest
# No twist tells of a move on a centre, so a sticker that may be faint would be an excuse for any number of them.
_UNKNOWN_ON_CENTRE = 0.45  # of the chance that a kind which has not been met is faint on another cell
_SHOWN_BEFORE = 0.6  # how well a bare centre fits a picture that has been plain there, and that a blur may hide
_MAY_BE_WHITE = 0.3
_ALL_ROUND = 7  # white cells, by which a centre is known whose logo hides the white under it
_TAKEN_FOR_LOGO = 0.6  # how well a logo that looks as it was fits a sticker that is no cross or ring
# What was learned as the logo may be the game's first marker, if it was played before that centre was seen.
_THERE_ALL_ALONG = 0.9  # how well it then fits a marker
_HEARD_AFTER, _A_TURN = 0.3, 6.0  # seconds: of a look, and until another counts
_CENTRE = 4


def judged_marks(
    look: Look, names: Array, calibration: Calibration, marked_centres: Set[str], is_mending: bool = False
) -> Array:
    """As `Calibration.marks`, with markers that may not show. `marked_centres` is as in `View`."""
    marks, missed, kinds = calibration.marks(look), names @ calibration.missed, calibration.markers.kinds.values()
    bare, either = marks[:, :1], marks[:, 1:].max(1, keepdims=True)
    owned = either * np.minimum(marks[:, 1:] / either * np.exp(_slack(calibration.markers)), 1) ** _OWNER_WORTH
    has_shown = names[_CENTRE] @ [face in marked_centres for face in COLOURS]
    missed[_CENTRE] *= [_UNKNOWN_ON_CENTRE * (1 - has_shown) if kind.colour is None else 1 for kind in kinds]
    if (are_pictures := calibration.markers.seem_pictures) and not is_mending:
        missed[_CENTRE] = np.maximum(missed[_CENTRE], _SHOWN_BEFORE * has_shown)
    if _may_show_logo(look, calibration):
        bare[_CENTRE] = bare[_CENTRE] if WHITE in calibration.centres.known else marks[_CENTRE].max()
        missed[_CENTRE] = np.maximum(missed[_CENTRE], [_TAKEN_FOR_LOGO * kind.has_picture for kind in kinds])
        if (logo := calibration.centres.known.get(WHITE)) and logo.may_be_a_marker(are_pictures):
            missed[_CENTRE] = np.maximum(missed[_CENTRE], _THERE_ALL_ALONG)
    missed[look.touched] = 1  # a cell that was bare and is now under a finger may be getting its marker
    return np.column_stack([bare, np.maximum(owned, bare * missed)])


class LogoWatch:
    """A picture that has passed for the logo once will do so again, so only one look a turn says that it is bare."""

    def __init__(self) -> None:
        self._heard = -math.inf, 0  # the name of the last that did

    def tempered(self, marks: Array, look: Look, calibration: Calibration) -> Array:
        """Of what `judged_marks` gave."""
        bare, *marked = marks[_CENTRE].tolist()
        if bare <= max(marked) or not (calibration.markers.seem_pictures and _may_show_logo(look, calibration)):
            return marks
        if look.name != self._heard and 0 <= look.start - self._heard[0] < _A_TURN:
            marks[_CENTRE, 1:] = np.maximum(marked, bare * _THERE_ALL_ALONG)
        elif look.seconds > _HEARD_AFTER:
            self._heard = look.name
        return marks


def _slack(markers: Markers) -> list[float]:
    """By player."""
    kinds = markers.kinds.values()
    if not markers.has_picture:
        return [_SYMBOL_SLACK for _ in kinds]
    if not markers.are_known:  # the lead of a kind that is not known cannot be overstated
        return [_PICTURE_SLACK if kind.looks else 0 for kind in kinds]
    return [_PICTURE_SLACK + _ON_ONE_COLOUR / max(len(kind.met_on), 1) for kind in kinds]


def _may_show_logo(look: Look, calibration: Calibration) -> bool:
    is_white = look.names[:, WHITE] > _MAY_BE_WHITE
    return bool(is_white[_CENTRE] or is_white.sum() >= _ALL_ROUND) and not calibration.centres.is_plain(
        look.forms[_CENTRE]
    )
