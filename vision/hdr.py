"""HDR video, as phones record it by default, brought to the ordinary picture that the networks know.

Shown as it is stored, such a picture is pale and its colours run together.
"""

from functools import cache

import cv2
import numpy as np

from vision.arrays import Array, Image

PQ, HLG = 16, 18  # the two transfer functions, by their numbers in ITU-T H.273

_PAPER_WHITE_NITS = 203.0  # ITU-R BT.2408
_HLG_PEAK_NITS = 1000.0
_HLG_SYSTEM_GAMMA = 1.2
_GAMMA = 2.4  # of an ordinary display
_KNEE = 0.7  # of paper white; brighter light is squeezed into what is left, so that it keeps some colour
_LEVELS = 2**16
_HEADROOM = 4.0  # times paper white, at the last of those levels
_BT2020_TO_BT709 = np.array([[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]])


def tone_mapped(image: Image, transfer: int) -> Image:
    """From BGR in BT.2020's colours and that transfer function, to ordinary BGR."""
    light: Array = cv2.transform(cv2.LUT(image, _to_light(transfer)), _BT2020_TO_BT709[::-1, ::-1].copy())
    return _from_light()[light]


@cache
def _to_light(transfer: int) -> Array:
    """The curves are those of ITU-R BT.2100. HLG's gamma is applied to each channel, and not to their luminance."""
    signal = np.linspace(0, 1, 256)
    if transfer == PQ:
        root = signal ** (1 / 78.84375)
        nits = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (16384 / 2610)
    else:
        scene = np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
        nits = _HLG_PEAK_NITS * scene**_HLG_SYSTEM_GAMMA
    return np.round(np.minimum(nits / _PAPER_WHITE_NITS / _HEADROOM, 1) * (_LEVELS - 1)).astype(np.uint16)


@cache
def _from_light() -> Image:
    light = np.linspace(0, _HEADROOM, _LEVELS)
    squeezed = np.where(light < _KNEE, light, _KNEE + (1 - _KNEE) * np.tanh((light - _KNEE) / (1 - _KNEE)))
    return np.round(255 * squeezed ** (1 / _GAMMA)).astype(np.uint8)
