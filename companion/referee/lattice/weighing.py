"""Many cubes in every pose, weighed against some looks."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from companion.referee import cubes, poses
from companion.referee.appearance.sightings import Sighting
from companion.referee.model.history import Hypothesis
from companion.referee.model.passing import passed
from vision.arrays import Array

_WORTH_TRYING = 1e-5  # a pose's chance, given the centres in view, against the likeliest's
_HAND_RULED_OUT = 1e-9  # likewise for the mirror, or for there being none
_WELL_HELD = 0.05  # the chance before the look at which a pose is tried whatever its centres
_TURNS_PASSED = 12  # of a history, whose cubes an old look may have been of


def poses_to_try(sightings: Sequence[Sighting], held: Array) -> Array:
    """The mirrored poses compete among themselves. A pose that is not tried is as good as ruled out."""
    chances = (held * np.exp(-sum(3 * sighting.centre_costs for sighting in sightings))).reshape(2, -1)
    best = chances.max(1, keepdims=True)
    is_open = (chances > _WORTH_TRYING * best) & (best > _HAND_RULED_OUT * best.max())
    return np.flatnonzero(is_open.ravel() | (held > _WELL_HELD))


def misfits(sightings: Sequence[Sighting], listed: Array, held: Array) -> Array:
    """Each cube's cost in the pose that suits it best. It is infinite if the best look is no better than junk."""
    first, *others = sorted(sightings, key=lambda sighting: -sighting.weight * sighting.junk)
    tried, least = poses_to_try(sightings, held), np.full(len(listed), np.inf)
    costs = first.costs(listed.T, tried)
    fitting = np.flatnonzero(costs.min(0, initial=np.inf) < first.junk)
    columns = listed[fitting].T
    costs = sum((each.weight * each.costs(columns, tried) for each in others), first.weight * costs[:, fitting])
    least[fitting] = costs.min(0)
    return least


def costs_along(histories: Sequence[Hypothesis], looks: Sequence[Sighting], mirrored: float) -> Array:
    """By look and history, for whichever of that history's cubes suits the look best."""
    ways = [passed(history, _TURNS_PASSED) for history in histories]
    places = {cube: place for place, cube in enumerate(dict.fromkeys(chain(*ways)))}
    columns, held = cubes.as_array(list(places)).T, poses.spread(mirrored)
    by_look = np.zeros((len(looks), len(places)))
    for row, look in zip(by_look, looks, strict=True):
        row[:] = look.weight * look.costs(columns, poses_to_try([look], held)).min(0)
    firsts = np.cumsum([0, *map(len, ways[:-1])])
    return np.minimum.reduceat(by_look[:, [places[cube] for cube in chain(*ways)]], firsts, axis=1)


class Weighing:
    """In a pose that is not worth trying, a look is junk. A look's costs are kept until its face is read again."""

    def __init__(self, listed: Array, held: Array) -> None:
        """`held` has the chance of each pose."""
        self._columns, self._held = np.ascontiguousarray(listed.T), held
        self._tried = np.arange(0)
        self._costs: dict[tuple[float, int], tuple[Array, Array]] = {}  # by look: its cells' costs, and the cubes'

    def look_at(self, sightings: Sequence[Sighting]) -> None:
        known = {each.name: self._costs[each.name] for each in sightings if self._has(each)}
        if len(known) < len(sightings):
            tried = poses_to_try(sightings, self._held)
            if not set(tried.tolist()) <= set(self._tried.tolist()):
                self._tried, known = tried, {}
        self._costs = {
            each.name: known.get(each.name) or (each.cell_costs, each.costs(self._columns, self._tried).T)
            for each in sightings
        }

    def given(self, weights: Array, readings: Sequence[tuple[Sighting, float]]) -> Array:
        """Weights by cube and pose, times the likelihood of those looks, each as so many readings."""
        if not readings:
            return weights
        costs = sum(np.float32(count) * self._costs[sighting.name][1] for sighting, count in readings)
        given = weights * np.exp(-sum(count * sighting.junk for sighting, count in readings), dtype=float)
        given[:, self._tried] = weights[:, self._tried] * np.exp(-costs, dtype=float)
        return given

    def _has(self, sighting: Sighting) -> bool:
        return sighting.name in self._costs and self._costs[sighting.name][0] is sighting.cell_costs
