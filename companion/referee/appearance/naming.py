"""What to call the colours of a cube that has not been scanned, from the faces whose place on it is known."""

import numpy as np

from calibration.colour_names import Scheme
from companion.scan.looks import Look
from companion.scan.schemes import with_substitutes
from companion.scan.sorting import Sorting
from vision.arrays import Array
from vision.readings import unusual_share

_LOOKS = 40  # after which the names stand, so that a change of lamp renames nothing
_SOME_CELLS, _MOST_OF_THEM = 3.0, 0.6  # how many of a colour's cells must have looked unusual, and what share


class Naming:
    def __init__(self, expected: Scheme) -> None:
        self._expected = expected
        self._known: dict[tuple[float, int], tuple[Look, Array]] = {}  # by look, with the place of each cell's colour

    def see(self, look: Look, places: Array) -> Scheme | None:
        """The scheme, if that look bears on it."""
        if look.name in self._known or len(self._known) >= _LOOKS:
            return None
        self._known[look.name] = look, places
        looks, colours = zip(*self._known.values(), strict=True)
        clarity = np.ravel([each.clarity for each in looks])
        unusual = unusual_share(np.vstack([each.names for each in looks]))
        odd, seen = (np.bincount(np.ravel(colours), weights, 6) for weights in (clarity * unusual[:, 0], clarity))
        if not (is_odd := odd > np.maximum(_SOME_CELLS, _MOST_OF_THEM * seen)).any():
            return self._expected
        return with_substitutes(Sorting.of(looks, np.array(colours)), self._expected, is_odd)
