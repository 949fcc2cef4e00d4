"""Whether a bare cube that was lost has been found.

Among thousands of cubes, one always fits the two faces in view. So the longer a loss has lasted, the more cells must be
seen to be right.
"""

import numpy as np
from cachetools import LRUCache

from companion.referee.cubes import Cube, sources_between
from companion.referee.lattice.odds import Odds
from companion.referee.model.bare import Bare
from vision.arrays import Array

_OF_BLIND = 0.15  # the share of the time out of view that counts as astray, if the cube comes back changed
_AS_IT_SHOULD = 1.1  # the most that a cell which is right may cost
_CELLS_A_SECOND = 30
_MOST_CELLS = 46  # less any that are wrong; with fewer, a cube with three edges out of place has passed
_MOST_IF_UNCHANGED = 40  # the last sure position is not one among thousands
_REMEMBERED = 100


class Proof:
    def __init__(self) -> None:
        self.astray = 0.0  # seconds in which nothing has fitted, since the cube was last borne out
        self._blind = 0.0  # seconds out of view since the last steady look
        # By each cube that has been the best since: by facelet, 1 if it was last seen to be so, and -1 if not.
        self._seen = LRUCache[Cube, Array](_REMEMBERED)

    def watch(self, odds: Odds[Bare], last: Cube, is_scanned: bool) -> None:
        """`last` is the last sure position. `is_scanned` says that the whole cube has just been read."""
        self._blind += odds.view.moment.blind
        if odds.view.steady:
            is_as_it_was = odds.best.cube == last and odds.fitting
            self.astray, self._blind = self.astray + _OF_BLIND * self._blind * (not is_as_it_was), 0.0
        most = _MOST_IF_UNCHANGED if odds.best.cube == last else _MOST_CELLS
        if odds.lost > 0.5 and not is_scanned:
            self.astray += odds.view.moment.watched
        elif self.astray and (is_scanned or self._count(odds) >= min(_CELLS_A_SECOND * self.astray, most)):
            self.astray = 0.0
            self._seen.clear()

    def _count(self, odds: Odds[Bare]) -> int:
        best, seen = odds.best.cube, self._carried(odds.best.trail)
        for sighting in odds.placed:
            facelets, is_seen = sighting.facelets[odds.pose], sighting.look.clarity * sighting.weight > 0.5
            costs = sighting.miscoloured(best)[odds.pose]
            seen[facelets[is_seen]] = np.where(costs[is_seen] < _AS_IT_SHOULD, 1, -1)
        self._seen[best] = seen
        return int(seen.sum())

    def _carried(self, trail: tuple[Cube, ...]) -> Array:
        """What has been seen of the cells, where the twists since have taken them."""
        if not (latest := next((cube for cube in reversed(trail) if cube in self._seen), None)):
            return np.zeros(54, int)
        return self._seen[latest][sources_between(latest, trail[-1])]
