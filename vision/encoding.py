"""What the networks take and give. Training and reading share it, so they cannot drift apart."""

import cv2
import numpy as np

from vision.arrays import Array, Image, Quad
from vision.outlines import SYMMETRIES, VERTICES, Outline

FINDER_STRIDE = 8
ALIGNER_SIZE = 56
ALIGNER_MARGIN = 0.25  # face widths: enough to show a fourth row, if there is one
ALIGNER_STEP = 0.1  # face widths that a corner moves for an output of 1
READER_SIZE = 60
MASK_SIZE = READER_SIZE // 2
FLAT_PATCH = 4  # grey levels added to a patch's contrast, so that noise is not blown up
NAMER_FACES = 3
UNUSUAL = 6  # the second namer's answer after the usual six, for a colour such as purple
MARKS = ".XO*"  # none, cross, ring, any other sticker
LOGO = len(MARKS)  # the reader's answer after those
FORM_SIZE = 8  # numbers that describe a sticker's or logo's shape, size and picture
POSER_SIZE = 64
POSER_STEP = 0.1  # face widths that a vertex moves for an output of 1
IN_LINE = np.radians(11)  # a layer this far round still makes a face
PHASES = 3  # of a twist: under a third of the way round, about half way, and over two thirds
MOTIONS = 1 + 9 * PHASES  # none; then by axis, layer and phase, going right-handedly
READER_ANSWERS = {"marks": LOGO + 1, "covered": 1, "form": FORM_SIZE}  # for each cell
POSER_ANSWERS = {"cube": 1, "vertices": 16, "errors": 2, "motion": MOTIONS, "showing": 27}
MARK_PRIOR = np.array([0.55, 0.15, 0.15, 0.15])  # how often training shows each

_LOG_LEVELS = ((np.log(np.arange(256) + 12.0) - 4.5) * 1.5).astype(np.float32)
_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
_CLEAR_ENOUGH = 0.1
_CELL_PLACES = np.array(  # which face, then row, column, and whether it is the centre
    [[[*np.eye(NAMER_FACES)[f], c // 3 - 1, c % 3 - 1, c == 4] for c in range(9)] for f in range(NAMER_FACES)]
)
COLOUR_FEATURES = 15 + _CELL_PLACES.shape[-1]
_POSER_FACE, _POSER_MARGIN = 27, 11  # pixels: across the front, and beside its left and lower sides
_POSER_CENTRE = np.array([1, -1]) * (_POSER_MARGIN + _POSER_FACE / 2) + (0, POSER_SIZE)
_POSER_WINDOW = np.vstack([np.column_stack([np.eye(2), -_POSER_CENTRE]) / _POSER_FACE, (0, 0, 1)])
_USUAL_OUTLINE = VERTICES[:, :2] * (0.5, -0.5) + (VERTICES[:, 2:] < 0) * np.array([0.2, -0.45])
_TYPICAL_HALF_WIDTH = 20.0  # pixels of the finder's input


def frame_input(images: Image) -> Array:
    """Log brightness, which turns a change of exposure into an offset. Takes and gives a batch."""
    planes = np.ascontiguousarray(images.transpose(0, 3, 1, 2))
    return cv2.LUT(planes.reshape(-1, planes.shape[-1]), _LOG_LEVELS).reshape(planes.shape)


def patch_input(patches: Image) -> Array:
    """Each patch at a standard brightness and contrast. Takes and gives a batch."""
    values = patches.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    for patch in values.reshape(len(values), -1, values.shape[-1]):
        mean, spread = (measure.item() for measure in cv2.meanStdDev(patch))
        patch -= mean
        patch /= spread + FLAT_PATCH
    return values


def front_frame(outline: Outline) -> Array:
    """(3, 2): the pixels of the front's width to the right, of its height downward, and of its middle."""
    return np.array([[-2, -2, 2, 2], [2, -2, 2, -2], [1, 1, 1, 1]]) @ outline[..., 1::2, :] / 4


def poser_window(front: Array) -> Array:
    """The affine map from the poser's pixels to the picture's, which shows that front square on."""
    return front.mT @ _POSER_WINDOW


def outline_code(outline: Outline, front: Array) -> Array:
    """Takes and gives a batch."""
    on_front = (outline - front[:, 2:]) @ np.linalg.inv(front[:, :2])
    return (on_front - _USUAL_OUTLINE).reshape(len(outline), -1) / POSER_STEP


def coded_outline(code: Array, front: Array) -> Outline:
    return (code.reshape(8, 2) * POSER_STEP + _USUAL_OUTLINE) @ front[:2] + front[2]


def motion_code(axis: int, layer: int, angle: float) -> int:
    """A layer looks the same after a quarter turn, so a phase does not say which way it is going."""
    angle = (angle + IN_LINE) % (np.pi / 2) - 2 * IN_LINE
    return 0 if angle < 0 else 1 + PHASES * (3 * axis + layer + 1) + int(PHASES * angle / (np.pi / 2 - 2 * IN_LINE))


def _moved_motions(symmetry: Array) -> list[int]:
    moved = [0]
    for axis, layer, phase in np.ndindex(3, 3, PHASES):
        onto = int(np.abs(symmetry[:, axis]).argmax())
        sign = round(symmetry[onto, axis])
        angle = (phase + 1) * np.pi / 2 / (PHASES + 1) * sign * np.linalg.det(symmetry)
        moved.append(motion_code(onto, (layer - 1) * sign, angle))
    return moved


MOTION_AT = np.array([_moved_motions(symmetry) for symmetry in SYMMETRIES])
"""By symmetry, what it makes of each motion."""


def shape_code(quad: Quad) -> Array:
    """Size, roll and skew as five numbers that do not depend on which corner comes first.

    With points as complex numbers, the nearest affine map from a square is `turn * z + skew * conj(z)`.
    Starting from the next corner leaves both `turn ** 4` and `skew / conj(turn)` as they were.
    """
    corners = quad[:, 0] + 1j * quad[:, 1]
    turn, skew = (corners * _CORNERS.conj()).sum() / 8, (corners * _CORNERS).sum() / 8
    roll, tilt = (turn / abs(turn)) ** 4, 3 * skew / turn.conjugate()
    return np.array([2 * np.log(abs(turn) / _TYPICAL_HALF_WIDTH), roll.real, roll.imag, tilt.real, tilt.imag])


def shape_quad(code: Array) -> Quad:
    """The parallelogram about the origin that `shape_code` describes."""
    turn = _TYPICAL_HALF_WIDTH * np.exp(code[0] / 2 + 1j * np.arctan2(code[2], code[1]) / 4)
    skew = complex(code[3], code[4]) / 3 * turn.conjugate()
    corners = turn * _CORNERS + skew * _CORNERS.conj()
    return np.stack([corners.real, corners.imag], axis=1)


def colour_input(colours: Array, clarity: Array) -> Array:
    """The namer's features, for colours of shape (batch, faces, 9, BGR from 0 to 1) and how clearly each was seen."""
    logs = np.log(colours + 0.04)
    top, bottom = colours.max(-1, keepdims=True), colours.min(-1, keepdims=True)
    hue = (colours - bottom) / (top - bottom + 0.03)
    features = [4 * colours - 2, logs + 1, 2 * (logs - logs.mean(-1, keepdims=True)), 4 * hue - 2]
    features += [4 * bottom / (top + 0.02) - 1, 4 * top - 2, np.ones_like(top)]
    places = np.broadcast_to(_CELL_PLACES[: colours.shape[1]], (*clarity.shape, _CELL_PLACES.shape[-1]))
    seen = clarity[..., None] > _CLEAR_ENOUGH
    return np.concatenate([np.concatenate(features, -1) * seen, places], -1, dtype=np.float32)
