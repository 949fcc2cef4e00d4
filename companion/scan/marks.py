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
from vision.readings import CENTRE, HIDDEN, LONE_STICKER, spell

_SURE = 0.8
_BARE, _CROSS, _RING, _DOT = range(4)
_SYMBOLS = [_CROSS, _RING]
_PLAIN = 0.8  # probability at which a marker shows what the others on its cube are like
_ANOTHER_STYLE = 0.001  # odds of a dot among crosses and rings, or the reverse
_ONLY_MARKER = np.array([1, 0.3, 0.05, 0.05])  # odds of each kind on the white centre of a cube that is otherwise bare
_LOGO_READ_AS = np.array([1, 0.005, 0.005, 0.02])  # how often a logo is taken for each kind with confidence
# A marker's ink is its mean colour over the cube's white: log brightness, then the two axes of the chroma plane.
_PRINTED_INK, _INK_SPREAD = np.array([-0.42, 0, 0]), np.array([0.16, 0.07, 0.07])
_DRAWN_BY_PEN = -0.27  # log brightness above which markers are white labels, whose ink is much like a logo's
_SAME_INK, _OTHER_INK = 4.0, 0.02  # odds of a printed marker against a logo
_TURNS_ADD_UP = 2.0  # odds for a reading that leaves X level with O or one ahead, as in any game


def marks_of(look: Look, calibration: Calibration) -> str:
    """Nine of ".", "X" and "O", with "?" where unsure and "*" for a sticker whose owner is not known."""
    likelihoods = calibration.marks(look)
    whose = likelihoods[:, 1:] / likelihoods[:, 1:].sum(1, keepdims=True)
    there = likelihoods[:, 1:].max(1) * MARK_PRIOR[1]
    there /= there + likelihoods[:, 0] * MARK_PRIOR[0]
    cells = zip(there, spell(whose, "XO", _SURE), look.marks[:, 1:].argmax(1) + 1 == _DOT, strict=True)
    return "".join(
        "." if chance < 1 - _SURE else "?" if chance < _SURE else "*" if owner == "?" and is_other else owner
        for chance, owner, is_other in cells
    )


def cube_marks(faces: Sequence[Look | None], calibration: Calibration) -> str:
    """The 54 marks of faces laid out as in the net. A game has one style of marker, and a logo is unlike it."""
    seen = [look for look in faces if look]
    marks = np.concatenate([look.marks for look in seen])
    inks = {look: _inks(calibration.stickers(look).colours) for look in seen}
    # Makers put their logo on white, and on the colour that stands in for it where there is none.
    names = list(calibration.colour_names.values())
    logo_face = faces[names.index("white") if "white" in names else 0]
    others = (np.concatenate([look.covered for look in seen]) < HIDDEN) & (marks.max(1) > _PLAIN)
    if logo_face:
        others[9 * seen.index(logo_face) + CENTRE] = False
    kinds = marks.argmax(1)[others]

    judged = {look: look.marks * _style_odds(kinds) for look in seen}
    if logo_face:
        other_inks = np.concatenate(list(inks.values()))[others]
        centre = judged[logo_face][CENTRE]
        centre[:] = _under_logo(logo_face.on_white().marks[CENTRE], kinds)
        centre[_SYMBOLS] *= [_ink_odds(inks[logo_face][CENTRE], other_inks[kinds == kind]) for kind in _SYMBOLS]
    judged = {look: chances / chances.sum(1, keepdims=True) for look, chances in judged.items()}
    # Cells that were not seen are taken to be bare only on a cube that shows no sign of a marker anywhere.
    if all(judged[look][look.covered < HIDDEN, _BARE].min(initial=1) > 0.5 for look in seen):
        return UNMARKED
    return "".join(marks_of(replace(look, marks=judged[look]), calibration) if look else "?" * 9 for look in faces)


def _style_odds(kinds: Array) -> Array:
    """The odds of each kind of marker, given those that are plain to see."""
    symbols, dots = np.isin(kinds, _SYMBOLS).any(), (kinds == _DOT).any()
    odds = np.where([False, dots > symbols, dots > symbols, symbols > dots], _ANOTHER_STYLE, 1)
    return odds if kinds.any() else odds * (1, 1, 1, LONE_STICKER)


def _under_logo(read: Array, kinds: Array) -> Array:
    """The odds of each kind of marker on the centre that may carry a logo, from the kinds on the other cells."""
    chances = np.array([read @ _LOGO_READ_AS, *read[1:]]) * (_style_odds(kinds) if kinds.any() else _ONLY_MARKER)
    lead = (kinds == _CROSS).sum() - (kinds == _RING).sum() + np.array([0, 1, -1, 0])
    return chances * np.where((lead == 0) | (lead == 1), _TURNS_ADD_UP, 1)


def _inks(colours: Array) -> Array:
    brightness, chroma = appearance(colours.clip(0))
    return np.stack([brightness, chroma.real, chroma.imag], 1)


def _ink_odds(ink: Array, others: Array) -> float:
    """For a cross or ring against a logo. Printed ones of a kind are alike, and darker and greyer than most logos."""
    known = len(others) > 0
    typical = np.median(others, axis=0) if known else _PRINTED_INK
    if typical[0] > _DRAWN_BY_PEN:
        return 1.0
    printed = _OTHER_INK + _SAME_INK / (1 + np.square((ink - typical) / _INK_SPREAD).sum() / 6) ** 4
    return float(printed if known else (printed + 1) / 2)
