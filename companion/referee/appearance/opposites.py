"""Whether two opposite colours have been learned the wrong way round, as they are if the mirror was misjudged."""

from collections.abc import Iterable

import numpy as np

from calibration.palette import ORANGE, RED, Palette, Sample, appearance, exchanging
from vision.readings import COLOURS

YELLOWER, PLAINLY_YELLOWER = 0.06, 0.2  # radians of hue, while the palette is being fitted and afterwards
_FACES, _BRIGHTEST = 3, 0.3  # that must have shown both; and the natural log of brightness beyond which it says no more
_AS_HUE = 0.4  # radians for each unit of that
_CLEAR = 0.5  # the clarity of a cell whose brightness can be trusted
_BLUER = "BW"  # than their opposites, under any lamp
_PLAINLY_BLUER = 0.3  # natural log of blue over green


def exchanged(palette: Palette, samples: Iterable[Sample], margin: float) -> str | None:
    """One of the two. `margin` is for red and orange."""
    blueness = np.log((palette.colours[:, 0] + 0.04) / (palette.colours[:, 1] + 0.04))
    for place in map(COLOURS.index, _BLUER):
        if (blueness[exchanging(place)] - blueness)[place] > _PLAINLY_BLUER:
            return COLOURS[place]
    return COLOURS[RED] if _reds_yellowness(palette, samples) > margin else None


def _reds_yellowness(palette: Palette, samples: Iterable[Sample]) -> float:
    """Against orange's. A camera may give both one hue, but on a face that has both, orange is the brighter too."""
    red, orange = np.angle(-appearance(palette.colours[[RED, ORANGE]])[1])
    leads = [lead for lead in map(_reds_lead, samples) if lead is not None]
    brighter = np.median(leads) if len(leads) >= _FACES else 0.0
    return float(red - orange + _AS_HUE * np.clip(brighter, -_BRIGHTEST, _BRIGHTEST))


def _reds_lead(sample: Sample) -> float | None:
    brightness = appearance(sample.colours)[0]
    red, orange = (brightness[(sample.names == name) & (sample.clarity > _CLEAR)] for name in (RED, ORANGE))
    return float(red.mean() - orange.mean()) if red.size and orange.size else None
