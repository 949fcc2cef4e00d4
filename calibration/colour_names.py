"""What to call a cube's colours.

The letters WRGYOB name the six places on a cube, after the colours that most cubes have there. A scheme gives the real
colour at each place that differs, such as {"O": "purple"}.
"""

import re
from collections.abc import Mapping

import cv2
import numpy as np

from calibration.palette import ORANGE, RED
from vision.arrays import Array
from vision.readings import COLOURS, unusual_share

Scheme = Mapping[str, str]

# As cameras show each: hue in degrees, saturation, and the natural log of its brightness over the cube's brightest.
_APPEARANCE = {  # the middle of each of the three, then their spreads
    "white": ((0, 0.05, -0.05), (np.inf, 0.1, 0.12)),
    "red": ((-2, 0.8, -0.25), (6, 0.14, 0.2)),
    "green": ((145, 0.75, -0.45), (26, 0.17, 0.28)),
    "yellow": ((58, 0.65, -0.08), (11, 0.2, 0.13)),
    "orange": ((20, 0.8, -0.06), (9, 0.15, 0.13)),
    "blue": ((217, 0.8, -0.4), (11, 0.17, 0.3)),
    "purple": ((280, 0.62, -0.35), (15, 0.18, 0.28)),
    "pink": ((328, 0.5, -0.05), (12, 0.16, 0.13)),
    "black": ((0, 0.15, -1.9), (np.inf, 0.2, 0.45)),
    "grey": ((0, 0.05, -0.65), (np.inf, 0.1, 0.22)),
    "brown": ((24, 0.68, -0.75), (9, 0.15, 0.22)),
    "turquoise": ((182, 0.65, -0.12), (10, 0.2, 0.16)),
}
NAMES = tuple(_APPEARANCE)
USUAL_NAMES = dict(zip(COLOURS, NAMES, strict=False))
_MIDDLES, _SPREADS = np.array(list(_APPEARANCE.values())).transpose(1, 0, 2)
_TAIL = 4  # degrees of freedom of Student's t
_TINTED_WHITE = 0.35  # the most saturation that a lamp gives to white
# A lamp moves red and orange together, so where both seem to be one of the two, the yellower is not red. Log odds.
_A_DEGREE_YELLOWER, _MOST_YELLOWER = 0.6, 8.0
_BALANCING = 0.7  # how much of white's tint is put down to the lamp

# However sure the namer is, a cube's colour may have another name: often so if it is a neighbour in hue.
_NEIGHBOURS = [{"red", "orange"}, {"orange", "yellow"}, {"yellow", "white"}, {"green", "blue"}, {"red", "pink"}]
_MISNAMED = np.array([[0.03 if {a, b} in _NEIGHBOURS else 0.002 for b in NAMES] for a in USUAL_NAMES.values()])


def reworded(text: str, scheme: Scheme) -> str:
    """A sentence about the usual cube, with each colour replaced by the one that this cube has in its place."""
    real = {USUAL_NAMES[place]: name for place, name in scheme.items()}
    return re.sub(r"[a-z]+", lambda word: real.get(word[0], word[0]), text)


def name_scores(colours: Array, opinions: Array) -> Array:
    """The log likelihood of each of `NAMES` for a cube's six colours, from their BGR and the namer's opinions."""
    hue, saturation, value = _hsv(_balanced(colours)).T
    away = np.stack([hue, saturation, np.log(value / value.max() + 0.01)], 1)[:, None] - _MIDDLES
    away[..., 0] = (away[..., 0] + 180) % 360 - 180
    density = (1 + np.square(away / _SPREADS) / _TAIL) ** (-(_TAIL + 1) / 2) / np.minimum(_SPREADS, 135)
    unusual = unusual_share(opinions)
    chances = np.hstack([opinions - unusual / len(COLOURS), unusual.repeat(len(NAMES) - len(COLOURS), 1)])
    scores = np.log(density).sum(-1) + np.log(chances + opinions @ _MISNAMED)
    if np.count_nonzero(reddish := np.isin(scores.argmax(1), (RED, ORANGE))) == 2:
        hues = away[reddish, RED, 0]
        scores[reddish, RED] -= np.minimum(_A_DEGREE_YELLOWER * (hues - hues.min()), _MOST_YELLOWER)
    return scores


def _balanced(colours: Array) -> Array:
    """With the lamp's tint taken out, if the cube has a white to tell it by."""
    _, saturation, value = _hsv(colours).T
    white = np.argmin(saturation + 1 - value / value.max())
    return colours / (colours[white] + 0.01) ** _BALANCING if saturation[white] < _TINTED_WHITE else colours


def _hsv(colours: Array) -> Array:
    return cv2.cvtColor(colours[None].astype(np.float32) + 1e-4, cv2.COLOR_BGR2HSV)[0]
