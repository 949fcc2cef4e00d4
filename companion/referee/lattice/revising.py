"""Going back over a bare cube's last twists, when a cell in view disputes them.

A twist behind the cube can stay hidden through several more, and the beam cannot keep every such rival until it shows.
So the likeliest history is tried again with a few twists put in or left out, against all the looks along it.
"""

import math
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from companion.cube.twists import TWISTS
from companion.referee import cubes
from companion.referee.appearance.views import View
from companion.referee.cubes import Cube
from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.bare import HALF_TURNS, QUARTERS, TRAIL, Bare
from companion.referee.ranking import cheapest_first
from vision.arrays import Array

_DISPUTED = 3.0  # the cost of a cell
_LIKELY = 0.5  # the chance of a cube from which the looks that end are put down to it
_MOST_READINGS = 2.0  # of one look, so that a long one does not outweigh the rest
_EVERY = 0.4  # seconds between two revisions, which are slow
_MOST_EDITS, _EDITED, _KEPT, _OFFERED = 3, 120, 1500, 12  # rows that are edited further, kept, and handed to the beam

_OUTER = [not twist.middle for twist in TWISTS]
_EXTRA = np.concatenate([QUARTERS[_OUTER], np.unique(HALF_TURNS[_OUTER], axis=0)])
_FACELETS = np.arange(54)


class _Rows(NamedTuple):
    trails: Array  # by row, position so far and facelet
    costs: Array
    edits: Array

    def at(self, chosen: Array) -> "_Rows":
        return _Rows(*(column[chosen] for column in self))

    def moved(self, sources: Array, cost: float = 0.0) -> "_Rows":
        """With each of those permutations made of each last position. One that has a cost is an edit."""
        rows = self.at(np.arange(len(self.costs)).repeat(len(sources)))
        rows.trails[:, -1] = self.trails[:, -1, sources].reshape(-1, 54)
        return _Rows(rows.trails, rows.costs + cost, rows.edits + bool(cost))

    @property
    def editable(self) -> "_Rows":
        """The rows are in order of cost."""
        return self.at(np.flatnonzero(self.edits < _MOST_EDITS)[:_EDITED])


class Reviser:
    def __init__(self) -> None:
        # By facelet and colour, what it cost while that cube was the best.
        self._seen = LRUCache[Cube, Array](4 * _OFFERED * TRAIL)
        self._before: Odds[Bare] | None = None
        self._revised_at = -math.inf

    def watch(self, odds: Odds[Bare]) -> None:
        """Call on every step."""
        before, self._before = self._before, odds
        if before and before.of_best > _LIKELY and odds.view.ended:
            self._seen[before.best.cube] = self._seen.get(before.best.cube, 0) + _table(before, odds.view)

    def revisions(self, odds: Odds[Bare]) -> dict[Bare, float]:
        """Each with its odds against the best hypothesis, by the looks that have ended."""
        now, trail = odds.view.moment.seconds, odds.best.trail
        costs = (each.miscoloured(odds.best.cube)[odds.pose].max() for each in odds.sightings if each.is_steady)
        if 0 <= now - self._revised_at < _EVERY or max(costs, default=0) <= _DISPUTED:
            return {}
        self._revised_at = now
        tables = [self._seen.get(cube, np.zeros((54, 6))) for cube in trail]
        rows = _edited(trail, tables)
        own = sum(_cost(table, cubes.as_array([cube]))[0] for cube, table in zip(trail, tables, strict=True))
        found = {}
        for row in cheapest_first(rows.costs + _cost(_table(odds), rows.trails[:, -1]))[:_OFFERED]:
            revised = [cube.tobytes() for cube in rows.trails[row]]
            for cube, table in zip(revised, tables, strict=True):
                self._seen.setdefault(cube, table)
            found[Bare(tuple(revised))] = math.exp(min(own - rows.costs[row], 20))
        return found


def _edited(trail: tuple[Cube, ...], tables: list[Array]) -> _Rows:
    put_in, left_out = -math.log(chances.TWIST_MISSED / len(_EXTRA)), -math.log(chances.TWIST_IMAGINED)
    rows = _Rows(cubes.as_array([trail[0]])[None], np.zeros(1), np.zeros(1, int))
    for k, table in enumerate(tables):
        if k:
            rows = rows._replace(trails=np.concatenate([rows.trails, rows.trails[:, -1:]], 1))
            rows = _best(rows, rows.editable.moved(_EXTRA, put_in))
            made = cubes.sources_between(trail[k - 1], trail[k])[None]
            rows = _best(rows.moved(made), rows.editable.moved(_FACELETS[None], left_out))
        rows = _best(rows, rows.editable.moved(_EXTRA, put_in), table=table)
    return rows


def _best(*parts: _Rows, table: Array | None = None) -> _Rows:
    """One row for each cube, in order of cost."""
    rows = _Rows(*map(np.concatenate, zip(*parts, strict=True)))
    if table is not None:
        rows = rows._replace(costs=rows.costs + _cost(table, rows.trails[:, -1]))
    order = cheapest_first(rows.costs)
    firsts = np.unique(cubes.keys(rows.trails[order, -1]), return_index=True)[1]
    return rows.at(order[np.sort(firsts)[:_KEPT]])


def _cost(table: Array, listed: Array) -> Array:
    seen = np.flatnonzero(table.any(1))
    return table[seen, listed[:, seen] // 3].sum(1)


def _table(odds: Odds[Bare], later: View | None = None) -> Array:
    """Of its looks, or of those that have ended by a later view."""
    table = np.zeros((54, 6))
    for each in odds.sightings:
        if (later is None or each in later.ended) and each.is_steady:
            table[each.facelets[odds.pose]] += min(each.weight, _MOST_READINGS) * each.colour_costs
    return table
