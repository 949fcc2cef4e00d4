"""The markers on a whole cube, where each cell is judged beside all the others."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from calibration.model import Calibration
from calibration.palette import appearance
from companion.cube.facelets import UNMARKED
from companion.scan.looks import Look
from vision.arrays import Array
from vision.encoding import MARK_PRIOR
from vision.readings import HIDDEN, spell

_SURE = 0.8
_CENTRE = 4
_BARE, _CROSS, _RING, _DOT = range(4)
_PLAIN = 0.8  # probability at which a marker shows what the others on its cube are like
_ANOTHER_STYLE = 0.001  # odds of a dot among crosses and rings, or the reverse
_ONLY_MARKER = np.array([1, 0.3, 0.1, 0.05])  # odds of each kind on the white centre of a cube that is otherwise bare
_LOGO_READ_AS = np.array([1, 0.005, 0.005, 0.02])  # how often a logo is taken for each kind with confidence
_INK_SPREAD = 0.06  # in the chroma plane, between markers of one kind
_SAME_INK = 3.0  # odds of a marker against a logo, where the ink matches another marker's
_DARKER = 0.15  # natural log of brightness by which ink shows against its sticker
_TURNS_ADD_UP = 3.0  # odds for a reading that leaves X level with O or one ahead, as in any game


def marks_of(look: Look, calibration: Calibration) -> str:
    """Nine of ".", "X" and "O", with "?" where unsure and "*" for a dot whose owner is not known."""
    chances = calibration.marks(look) * MARK_PRIOR[:3]
    marks = spell(chances / chances.sum(1, keepdims=True), ".XO", _SURE)
    if calibration.markers.dots:
        return marks
    dots = look.marks.argmax(1) == _DOT
    return "".join("*" if mark in "XO" and dot else mark for mark, dot in zip(marks, dots, strict=True))


def cube_marks(faces: Sequence[Look | None], calibration: Calibration) -> str:
    """The 54 marks of faces laid out as in the net. A game has one style of marker, and a logo is unlike it."""
    seen = [look for look in faces if look]
    marks, inks = np.concatenate([look.marks for look in seen]), np.concatenate([look.dots for look in seen])
    # Makers put their logo on white, and on the colour that stands in for it where there is none.
    names = list(calibration.colour_names.values())
    logo_face = faces[names.index("white") if "white" in names else 0]
    others = (np.concatenate([look.covered for look in seen]) < HIDDEN) & (marks.max(1) > _PLAIN)
    if logo_face:
        others[9 * seen.index(logo_face) + _CENTRE] = False
    kinds, inks = marks.argmax(1)[others], inks[others]

    judged = {look: look.marks * _style_odds(kinds) for look in seen}
    if logo_face:
        judged[logo_face][_CENTRE] = _under_logo(logo_face, kinds, inks)
    judged = {look: chances / chances.sum(1, keepdims=True) for look, chances in judged.items()}
    # Cells that were not seen are taken to be bare only on a cube that shows no sign of a marker anywhere.
    if all(judged[look][look.covered < HIDDEN, _BARE].min(initial=1) > 0.5 for look in seen):
        return UNMARKED
    return "".join(marks_of(replace(look, marks=judged[look]), calibration) if look else "?" * 9 for look in faces)


def _style_odds(kinds: Array) -> Array:
    """The odds of each kind of marker, given those that are plain to see."""
    symbols, dots = np.isin(kinds, (_CROSS, _RING)).any(), (kinds == _DOT).any()
    return np.where([False, dots > symbols, dots > symbols, symbols > dots], _ANOTHER_STYLE, 1)


def _under_logo(face: Look, kinds: Array, inks: Array) -> Array:
    """The odds of each kind of marker on the centre that may carry a logo, from the other cells' kinds and inks."""
    chances = face.marks[_CENTRE].copy()
    chances[_BARE] = chances @ _LOGO_READ_AS
    chances *= _style_odds(kinds) if kinds.any() else _ONLY_MARKER
    (ink_level, sticker_level), (ink, black_on_white) = appearance(np.array([face.dots, face.colours])[:, _CENTRE])
    match = _SAME_INK if ink_level < sticker_level - _DARKER else 1
    for kind in (_CROSS, _RING):
        away = np.abs(np.append(appearance(inks[kinds == kind])[1], black_on_white) - ink).min()
        chances[kind] *= match / (1 + (away / _INK_SPREAD) ** 2 / 4) ** 3
    lead = (kinds == _CROSS).sum() - (kinds == _RING).sum() + np.array([0, 1, -1, 0])
    return chances * np.where((lead == 0) | (lead == 1), _TURNS_ADD_UP, 1)
