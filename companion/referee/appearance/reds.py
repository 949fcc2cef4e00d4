"""Whether red and orange have been learned the wrong way round, as they are if the mirror was misjudged."""

from collections.abc import Iterable

import numpy as np

from calibration.palette import ORANGE, RED, Palette, Sample, appearance

YELLOWER, PLAINLY_YELLOWER = 0.06, 0.2  # radians of hue, while the palette is being fitted and afterwards
_FACES, _BRIGHTEST = 3, 0.3  # that must have shown both; and the natural log of brightness beyond which it says no more
_AS_HUE = 0.4  # radians for each unit of that
_CLEAR = 0.5


def are_exchanged(palette: Palette, samples: Iterable[Sample], margin: float) -> bool:
    """Orange is the yellower. A camera may give both one hue, but on a face that has both it is the brighter too."""
    red, orange = np.angle(-appearance(palette.colours[[RED, ORANGE]])[1])
    leads = [lead for lead in map(_reds_lead, samples) if lead is not None]
    brighter = np.median(leads) if len(leads) >= _FACES else 0.0
    return bool(red - orange + _AS_HUE * np.clip(brighter, -_BRIGHTEST, _BRIGHTEST) > margin)


def _reds_lead(sample: Sample) -> float | None:
    brightness = appearance(sample.colours)[0]
    red, orange = (brightness[(sample.names == name) & (sample.clarity > _CLEAR)] for name in (RED, ORANGE))
    return float(red.mean() - orange.mean()) if red.size and orange.size else None
