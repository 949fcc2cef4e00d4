"""Whether a bare cube is lost, and whether it has been found.

Among thousands of cubes, one always fits the two faces in view. So the longer a loss has lasted, the more cells must be
seen to be right, and in the end no other legal cube may fit those cells better.
"""

import numpy as np
from cachetools import LRUCache

from companion.referee.cubes import Cube, colours_of, sources_between
from companion.referee.lattice.odds import Odds
from companion.referee.model.bare import Bare
from companion.referee.policy.misfits import AS_IT_SHOULD, Misfits
from companion.scan.pieces import legal_cubes
from vision.arrays import Array

_OF_BLIND = 0.15  # the share of the time out of view that counts as astray, if the cube comes back changed
_CELLS_A_SECOND = 30  # that must be seen to be right for each second astray
_MOST_CELLS = 46  # less any that are wrong; with fewer, a cube with three edges out of place has passed
_MOST_IF_UNCHANGED = 40  # the last sure position is not one among thousands
_REMEMBERED = 100  # cubes whose cells are being counted, which bounds the memory


class Proof:
    def __init__(self) -> None:
        self.astray = 0.0  # seconds in which nothing has fitted, since the cube was last borne out
        self._blind = 0.0  # seconds out of view since the last steady look
        # By each cube that has been the best since: by facelet and colour, what it cost when last seen, or NaN.
        self._seen = LRUCache[Cube, Array](_REMEMBERED)
        self._misfits = Misfits()

    def watch(self, odds: Odds[Bare], last: Cube, is_scanned: bool) -> None:
        """`last` is the last sure position. `is_scanned` says that the best cube has just been read whole."""
        self._blind += odds.view.moment.blind
        if odds.view.steady:
            is_as_it_was = odds.best.cube == last and odds.fitting
            self.astray, self._blind = self.astray + _OF_BLIND * self._blind * (not is_as_it_was), 0.0
        self._misfits.watch(odds)
        if self._misfits.persist:
            self.astray, self._misfits = max(self.astray, _MOST_CELLS / _CELLS_A_SECOND), Misfits()
        if odds.lost > 0.5 and not is_scanned:
            self.astray += odds.view.moment.watched
        elif self.astray and (is_scanned or self._is_borne_out(odds, last)):
            self.astray = 0.0
            self._seen.clear()

    def _is_borne_out(self, odds: Odds[Bare], last: Cube) -> bool:
        best, seen = odds.best.cube, self._carried(odds.best.trail)
        for sighting in odds.placed:
            facelets, is_seen = sighting.facelets[odds.pose], sighting.look.clarity * sighting.weight > 0.5
            seen[facelets[is_seen]] = sighting.colour_costs[is_seen]
        self._seen[best], costs = seen, seen[np.arange(54), np.frombuffer(best, np.uint8) // 3]
        needed, most = _CELLS_A_SECOND * self.astray, _MOST_IF_UNCHANGED if best == last else _MOST_CELLS
        if np.count_nonzero(costs < AS_IT_SHOULD) - np.count_nonzero(costs >= AS_IT_SHOULD) < min(needed, most):
            return False
        return needed < most or best == last or _has_no_better(best, seen)

    def _carried(self, trail: tuple[Cube, ...]) -> Array:
        """What has been seen of the cells, where the twists since have taken them."""
        if not (latest := next((cube for cube in reversed(trail) if cube in self._seen), None)):
            return np.full((54, 6), np.nan)
        return self._seen[latest][sources_between(latest, trail[-1])]


def _has_no_better(cube: Cube, seen: Array) -> bool:
    """Red is never far from orange, so a cube with two edges out of place may have only one cell plainly wrong."""
    scores = legal_cubes(-np.nan_to_num(seen))
    return scores.get(colours_of(cube), -np.inf) >= max(scores.values())
