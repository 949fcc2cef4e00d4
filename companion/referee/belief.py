"""One belief over everything that may have happened to the cube: a beam search, stepped once a frame.

A step takes in the looks that have ended, extends the likeliest hypotheses by one action, merges those that leave the
cube the same, weighs the looks still going on, and prunes. What the beam does not hold is the belief in being lost.
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

import numpy as np

from companion.referee import cubes, poses
from companion.referee.branches import Branch, H, Rows
from companion.referee.cubes import Cube
from companion.referee.sight import Sighting, View
from vision.arrays import Array
from vision.readings import sigmoid, softmax


@dataclass(frozen=True)
class Pace:
    """How much is done to a cube, in actions, and how much of that the beam can afford to follow."""

    a_look: float  # for each look that ends
    a_second_watched: float
    a_second_blind: float
    width: int  # hypotheses kept
    extended: int  # hypotheses extended in a step

    def actions(self, view: View) -> float:
        changed = min(max((sighting.weight for sighting in view.ended), default=0), 1)
        return self.a_look * changed + self.a_second_watched * view.watched + self.a_second_blind * view.blind


@dataclass
class _Moment:
    """Looks that have ended, kept so that a hypothesis which comes late can be weighed as the others were."""

    ended: Sequence[Sighting]
    expected: float  # their likelihood under the whole belief
    regrips: Array = field(default_factory=lambda: poses.regripping(0.0))


_MIRRORED = 0.02  # the chance before anything is seen
_SURELY_LOST = 1e6  # odds
_AS_TOLD = 1.0  # against 1 for any legal move
_LOST_A_LOOK, _LOST_A_SECOND_BLIND = 1e-5, 0.02
_LONG_UNSEEN = 15.0  # seconds, short of which there is less time to get beyond a wider search
_LEAST_ACTIONS = 0.03  # that are worth an extension
_ACTIONS_A_ROUND, _MOST_ROUNDS = 0.3, 5
_LEAST_FLOW = 1e-7  # of the whole belief, for a branch to be followed
_WRONG_CENTRE = 3.0  # the cost beyond which a pose is tried only if the cube was held so a moment ago
_MOMENTS = 30
_SHORTLIST = 1000


class Belief(Generic[H]):
    def __init__(self, start: Iterable[tuple[H, float]], lost: float, pace: Pace, mirrored: float = _MIRRORED) -> None:
        """`lost` is on the scale of the hypotheses' weights."""
        branches = [Branch.of(weight, hypothesis) for hypothesis, weight in start]
        self.instructions: Mapping[Cube, H] = {}  # what the players have been asked to make of each cube
        self._pace = pace
        self._unseen = 0.0  # seconds since the last steady look
        self._rows = Rows.of(branches)
        # By hypothesis and pose, given the looks that have ended. It sums to 1, and `_lost` is odds against that.
        self._past: Array = np.outer([branch.chance for branch in branches], poses.spread(mirrored)).astype(np.float32)
        self._lost = lost
        self._was_mirrored = mirrored  # by the looks that have ended, which say nothing of it while the cube is lost
        self._moments: deque[_Moment] = deque(maxlen=_MOMENTS)
        self._actions = 0.0  # that may have been made since the last extension
        self._current: Sequence[Sighting] = ()
        self._promise: Array  # each hypothesis's share of the beam, with the present looks
        self._normalise()
        self._weigh()

    def step(self, view: View) -> None:
        if view.ended:
            self._take_in(view.ended)
        if view.regrip:
            regrips = poses.regripping(view.regrip)
            self._past = self._past @ regrips
            if self._moments:
                self._moments[-1].regrips = self._moments[-1].regrips @ regrips
        self._actions += self._pace.actions(view)
        self._unseen = 0.0 if view.steady else self._unseen + view.blind
        self._lost += _LOST_A_LOOK * bool(view.ended)
        self._lost += _LOST_A_SECOND_BLIND * view.blind * self._chance_of_long_gap
        if view.current and self._actions >= _LEAST_ACTIONS:
            rounds = min(int(np.ceil(self._actions / _ACTIONS_A_ROUND)), _MOST_ROUNDS)
            for _ in range(rounds):
                self._extend(min(self._actions / rounds, 1))
            self._actions = 0.0
        if view.current or view.ended:
            self._current = view.current
            self._weigh()

    def likeliest(self, most: int = 40, least: float = 2e-4) -> list[tuple[H, float, float]]:
        """The best first, each with its chance now, and its chance if the present looks stay as they are."""
        top = _top(self._chances, most)
        top = top[np.argsort(-self._chances[top])]
        top = top[: max(int((self._chances[top] > least).sum()), 1)]
        return [(self._hypothesis(row), float(self._chances[row]), float(self._if_held[row])) for row in top]

    def poses_of(self, hypothesis: H) -> Array:
        """The chance of each pose, if that hypothesis is right."""
        row = self._now[(self._rows.keys == cubes.keys(cubes.as_array([hypothesis.cube]))).argmax()]
        return row / max(row.sum(), 1e-37)

    def consider(self, rows: Rows, priors: Array) -> None:
        """Takes in the best of more hypotheses than the beam could hold.

        The present looks pick a shortlist, which is weighed against the recent ones too.
        """
        columns, spread = np.ascontiguousarray(rows.cubes.T), poses.spread(self._was_mirrored)
        scores = np.log(priors + 1e-37)
        for sighting in self._current:
            scores -= sighting.weight * sighting.costs(columns, _worth_trying(sighting, spread)).min(0)
        shortlist = _top(scores, _SHORTLIST)
        rows, start = rows.at(shortlist), np.outer(priors[shortlist], spread)
        columns, weights = np.ascontiguousarray(rows.cubes.T), start
        for moment in self._moments:  # the cube may have come to be so before any of them
            for sighting in moment.ended:
                weights = weights * _likelihoods(sighting, sighting.weight, *_costs(sighting, columns, spread))
            weights = np.maximum(weights / moment.expected @ moment.regrips, start)
        self._adopt(rows, weights * (1 + self._lost), softmax(scores[shortlist]))

    def explain(self, found: Iterable[tuple[H, float]], mirror_log_odds: float) -> None:
        """Hands the belief in being lost to hypotheses from elsewhere, each with its share of it.

        They start at no worse than even odds, for the next looks to judge.
        """
        branches = [Branch.of(share, hypothesis) for hypothesis, share in found]
        shares = np.array([branch.chance for branch in branches])
        # The present and recent looks went into finding them, so those must not count again.
        against = np.exp(-sum(sighting.unknown(sighting.weight) for sighting in self._current))
        weights = np.outer(
            shares * max(self._lost * against, 1), poses.spread(float(sigmoid(np.array(mirror_log_odds))))
        )
        self._lost *= max(1 - shares.sum(), 1e-3)
        self._moments.clear()
        self._adopt(Rows.of(branches), weights, shares)

    def reinterpret(self, hypothesis: H) -> None:
        """Makes it the history of its cube, whose weight stays as it is."""
        rows = Rows.of([Branch.of(1.0, hypothesis)])
        for column, (value,) in zip(self._rows[2:], rows[2:], strict=True):
            column[self._rows.keys == rows.keys[0]] = value

    @property
    def _chance_of_long_gap(self) -> float:
        return min(1e-3 + (self._unseen / _LONG_UNSEEN) ** 3, 1)

    def _hypothesis(self, row: int) -> H:
        return self._rows.branches[row][int(self._rows.places[row])]

    def _branches(self, hypothesis: H) -> Sequence[Branch[H]]:
        told = self.instructions.get(hypothesis.cube)
        return [*hypothesis.branches, Branch.of(_AS_TOLD, told)] if told else hypothesis.branches

    def _take_in(self, ended: Sequence[Sighting]) -> None:
        before = 1 + self._lost
        past = self._past.astype(float)
        for sighting in ended:
            past *= _likelihoods(sighting, sighting.weight, *self._costs[sighting])
            self._lost *= np.exp(-sighting.unknown(sighting.weight))
        self._moments.append(_Moment(ended, (past.sum() + self._lost) / before))
        self._past = past
        self._normalise()
        self._was_mirrored = self._mirrored(self._past / (1 + self._lost), self._lost / (1 + self._lost))

    def _mirrored(self, weights: Array, lost: float) -> float:
        return min(float(weights[:, poses.MIRRORED].sum()) + lost * self._was_mirrored, 1)

    def _extend(self, actions: float) -> None:
        past = self._past.sum(1)
        promise = np.maximum(past, self._promise)
        chosen = _top(promise, self._pace.extended)
        followed = [
            (row, branch)
            for row in chosen.tolist()
            for branch in self._branches(self._hypothesis(row))
            if promise[row] * branch.chance > _LEAST_FLOW and not branch.is_wide
        ]
        self._lost += self._chance_of_long_gap * actions * max(1 - float(past[chosen].sum()), 0)
        if followed:
            branches = [branch for _, branch in followed]
            sources = np.repeat([row for row, _ in followed], [len(branch.rows[1]) for branch in branches])
            chances = actions * np.concatenate([branch.rows[2] for branch in branches])
            self._merge(Rows.of(branches), self._past[sources] * chances[:, None], promise[sources] * chances, np.add)
            self._normalise()

    def _adopt(self, rows: Rows, weights: Array, promise: Array) -> None:
        """A hypothesis that is held already keeps the greater of its two weights, so that no look counts twice."""
        before, scale = 1 + self._lost, max(float(weights.max()), 1)
        self._past, self._lost = self._past / np.float64(scale), self._lost / scale
        self._merge(rows, weights / scale, promise, np.maximum)
        if self._moments:
            self._moments[-1].expected *= scale * (self._past.sum() + self._lost) / before
        self._normalise()
        self._weigh()

    def _merge(self, new: Rows, weights: Array, promise: Array, combine: np.ufunc) -> None:
        """One row for each cube. It stands for the likeliest legal way there, or failing that the likeliest fault."""
        rows = Rows(*map(np.concatenate, zip(self._rows, new, strict=True)))
        weights = np.concatenate([self._past, weights], dtype=np.float32)
        promise, totals = np.concatenate([self._promise, promise]), weights.sum(1)
        order = np.lexsort((-totals, ~rows.legal, rows.keys))
        is_first = np.append(True, np.diff(rows.keys[order]) != 0)
        firsts, groups = np.flatnonzero(is_first), np.cumsum(is_first) - 1
        promise = np.maximum.reduceat(promise[order], firsts)
        kept = _top(np.maximum(promise, np.add.reduceat(totals[order], firsts)), self._pace.width)
        kept.sort()
        is_kept = np.isin(groups, kept, kind="table")
        self._past = combine.reduceat(weights[order[is_kept]], np.flatnonzero(is_first[is_kept]))
        self._rows, self._promise = rows.at(order[firsts[kept]]), promise[kept]

    def _normalise(self) -> None:
        total = float(self._past.sum())
        # Without a floor, the least of the weights would be denormal numbers, which are slow.
        self._past = np.maximum(self._past / total, 1e-25).astype(np.float32, copy=False)
        self._lost = min(self._lost / total, _SURELY_LOST)

    def _weigh(self) -> None:
        columns, held = np.ascontiguousarray(self._rows.cubes.T), self._past.sum(0)
        self._costs = {sighting: _costs(sighting, columns, held) for sighting in self._current}
        self._now, self.lost = self._given(lambda sighting: sighting.weight)
        self._chances, self.mirrored = self._now.sum(1), self._mirrored(self._now, self.lost)
        self._promise = self._chances / max(1 - self.lost, 1e-30)
        settled = all(sighting.weight == sighting.full_weight for sighting in self._current)
        later, self.lost_if_held = (self._now, self.lost) if settled else self._given(lambda each: each.full_weight)
        self._if_held = later.sum(1)

    def _given(self, weight_of: Callable[[Sighting], float]) -> tuple[Array, float]:
        now, lost = self._past.astype(float), self._lost
        for sighting, costs in self._costs.items():
            now *= _likelihoods(sighting, weight_of(sighting), *costs)
            lost *= np.exp(-sighting.unknown(weight_of(sighting)))
        total = now.sum() + lost
        return now / total, float(lost / total)


def _worth_trying(sighting: Sighting, held: Array) -> Array:
    return np.flatnonzero(((sighting.centre_costs < _WRONG_CENTRE) & (held > 1e-8)) | (held > 0.1))


def _costs(sighting: Sighting, columns: Array, held: Array) -> tuple[Array, Array]:
    """The poses worth trying, and the cost of each cube in each. In the others the look is junk."""
    tried = _worth_trying(sighting, held)
    return tried, sighting.costs(columns, tried)


def _likelihoods(sighting: Sighting, weight: float, tried: Array, costs: Array) -> Array:
    """By cube and pose."""
    likelihoods = np.full((costs.shape[1], poses.POSES), np.exp(-weight * sighting.junk))
    likelihoods[:, tried] = np.exp(-weight * costs).T
    return likelihoods


def _top(scores: Array, most: int) -> Array:
    return np.argpartition(-scores, most)[:most] if most < len(scores) else np.arange(len(scores))
