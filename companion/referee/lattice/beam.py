"""Everything that may have happened to the cube: a beam search, stepped once a frame.

A step takes in the looks that have ended, extends the likeliest hypotheses by the twist that was seen and by what may
have gone unseen, merges those that leave the cube the same, prunes, and weighs the looks still going on. What the beam
does not hold is the chance of being lost.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

import numpy as np

from companion.referee import poses
from companion.referee.appearance.sightings import Sighting
from companion.referee.appearance.views import View
from companion.referee.cubes import MARKS, Cube
from companion.referee.fits import FITS
from companion.referee.lattice import flows
from companion.referee.lattice.ages import Ages
from companion.referee.lattice.flows import Source
from companion.referee.lattice.weighing import Weighing, misfits
from companion.referee.model import chances
from companion.referee.model.branches import Branch, H, Rows
from companion.referee.model.chances import Thinking
from companion.referee.observing.turning import likelihood_ratios
from companion.referee.ranking import in_order, leader, leaders, ranks
from vision.arrays import Array
from vision.outlines import ROTATIONS
from vision.readings import sigmoid, softmax

Support = Callable[[Sequence[H]], Array]
"""For each of some hypotheses, the share of its chance that older looks than the beam's leave it."""


class Width(NamedTuple):
    """How many hypotheses the beam can afford."""

    kept: int
    extended: int  # by what may have gone unseen
    twisted: int  # by a twist that was seen
    favour: float = 1.0  # times its weight that a legal one counts for, so that faults do not crowd out a rival game


class Rival(NamedTuple, Generic[H]):
    hypothesis: H
    chance: float
    if_held: float  # its chance if the present looks stay as they are
    mirrored: float  # the chance that the picture is, if it is right


@dataclass
class _Past:
    """Looks that have ended, kept so that a hypothesis which comes late can be weighed as the others were."""

    ended: Sequence[Sighting]
    expected: float  # their likelihood under the whole beam
    slips: Array = field(default_factory=lambda: poses.slipping(0.0))


_SURELY_LOST = 1e6  # the most odds, so that a few good looks can still find the cube
_LOST_A_LOOK, _LOST_A_SECOND_BLIND = 1e-5, 0.02  # odds that each adds, as the beam cannot list everything
_LONG_UNSEEN = 15.0  # seconds, short of which there is less time to get beyond a wider search
_SLIP_IN_A_TWIST = 0.1  # the chance that a twist leaves the pose another
_LEAST_SLIP = 1e-3  # for each look that ends
_EXTEND_EVERY = 0.9  # seconds between two extensions, which are the beam's slowest step
_ROUND, _MOST_ROUNDS = 0.7, 5  # seconds of unseen twisting for each extension
_REMEMBERED = 30  # moments whose looks a cube that a search offers is weighed against
_MAY_BE_LOST, _FACES = 0.1, 6  # odds, and the looks that are remembered meanwhile
_SHORTLIST = 400  # of the cubes that a search offers, as each is weighed against all those moments
_WEIGHTY = 0.01  # the share of the beam from which a hypothesis is kept, however many others are favoured
_MOST_FAVOUR = 4.0  # natural log by which a cube that fits the present looks is extended first


class Beam(Generic[H]):
    def __init__(self, start: Iterable[tuple[H, float]], lost: float, width: Width, mirrored: float | None = None):
        """`lost` is on the scale of the hypotheses' weights."""
        branches = [Branch.of(weight, hypothesis) for hypothesis, weight in start]
        self.thinking = Thinking(chances.THINKING_S, chances.THINKING_SPREAD)
        self.at_hand: Callable[[H], float] = lambda _: 1.0  # how well placed its next player is to do anything
        self._width, self._rows = width, Rows.of(branches)
        # By the looks that have ended, which say nothing of it while the cube is lost.
        self._was_mirrored = chances.MIRRORED if mirrored is None else mirrored
        # By hypothesis and pose, given the looks that have ended. It sums to 1, and `_lost` is odds against that.
        self._past: Array = np.outer([branch.chance for branch in branches], poses.spread(self._was_mirrored))
        self._lost = lost
        self._ages = Ages(len(branches), chances.THOUGHT_BEFORE_S)
        self._promise: Array  # each hypothesis's share of the beam, with the present looks
        self._history: deque[_Past] = deque(maxlen=_REMEMBERED)
        self._unexplained = deque[Sighting](maxlen=_FACES)  # the latest looks, if each left it in doubt of being lost
        self._elapsed = self._unwatched = 0.0  # seconds since the last extension
        self._unseen = 0.0  # seconds since the last steady look
        self._current: Sequence[Sighting] = ()
        self._told: Mapping[Cube, Branch[H]] = {}
        self._normalise()
        self._weigh()

    def step(self, view: View, told: Mapping[Cube, Branch[H]] = {}) -> None:
        """`told` has what the players have been asked to make of each cube."""
        moment, self._told, weighing = view.moment, told, self._weighing
        if view.ended:
            self._take_in(view.ended)
        self._elapsed += moment.watched + moment.blind
        self._unwatched += moment.unwatched
        self._unseen = 0.0 if view.steady else self._unseen + moment.blind
        self._lost += _LOST_A_SECOND_BLIND * moment.blind * min(1e-3 + (self._unseen / _LONG_UNSEEN) ** 3, 1)
        slip = moment.slip + _LEAST_SLIP * bool(view.ended)
        if moment.twist is not None:
            self._pass_time(())
            self._twist(moment.twist)
            slip += _SLIP_IN_A_TWIST * float(moment.twist.sum())
        if slip >= _LEAST_SLIP:
            self._slip(poses.slipping(min(round(slip, 3), 1)))
        if view.current and (self._elapsed >= _EXTEND_EVERY or self._unwatched >= _EXTEND_EVERY / 4):
            began = max(sighting.look.start for sighting in view.current)
            self._pass_time(view.current, is_unchanged=not view.ended and began < moment.seconds - self._elapsed)
        is_same = self._weighing is weighing and all(map(_says_the_same, view.current, self._current))
        is_same, self._current = is_same and len(view.current) == len(self._current), view.current
        if not is_same:
            self._weigh()

    def reopen_mirror(self, chance: float) -> None:
        """For as long as the cube is lost, the picture has that chance of having gone into a mirror or out of one."""
        self._was_mirrored = min(max(self._was_mirrored, chance), 1 - chance)

    def likeliest(self, most: int, least: float) -> list[Rival[H]]:
        """The best first."""
        top = self._ranked[:most]
        top = top[: max(int((self._chances[top] > least).sum()), 1)]
        now, mirrored = self._chances[top], self._now[top] @ poses.MIRRORED
        numbers = now.tolist(), self._if_held[top].tolist(), (mirrored / (now + 1e-300)).tolist()
        return list(map(Rival, (self._rows.hypothesis(row) for row in top.tolist()), *numbers))

    def poses_of_best(self) -> Array:
        """The chance of each pose, if the best hypothesis is right."""
        return _in_proportion(self._now[self._ranked[0]])

    def poses(self) -> Array:
        """The same, whichever is right."""
        return _in_proportion(self._now.sum(0))

    def misfits(self, cubes: Array) -> Array:
        """Of any cubes, by the present looks, however they are held."""
        return misfits(self._current, cubes, poses.spread(self._was_mirrored))

    def consider(self, rows: Rows, priors: Array, support: Support[H] | None = None) -> None:
        """Takes in the best of more hypotheses than the beam could hold.

        The present looks pick a shortlist, which is weighed against the recent ones too.
        """
        scores = np.log(priors + 1e-37) - self.misfits(rows.cubes)
        shortlist, spread = leaders(np.exp(scores, dtype=float), _SHORTLIST), poses.spread(self._was_mirrored)
        if not len(shortlist := shortlist[np.isfinite(scores[shortlist])]):
            return
        rows, priors, scores = rows.at(shortlist), priors[shortlist], scores[shortlist]
        if support:
            borne = support([rows.hypothesis(row) for row in range(len(priors))])
            priors, scores = priors * borne, scores + np.log(borne)
        start = np.outer(priors, spread)
        weighing, weights = Weighing(rows.cubes, spread), start
        for past in self._history:  # the cube may have come to be so before any of them
            weighing.look_at(past.ended)
            weights = weighing.given(weights, [(sighting, sighting.weight) for sighting in past.ended])
            weights = np.maximum(weights / past.expected @ past.slips, start)
        self._adopt(rows, weights * (1 + self._lost), softmax(scores))

    def explain(self, found: Iterable[tuple[H, float]], mirror_log_odds: float) -> None:
        """Hands the chance of being lost to hypotheses from elsewhere, each with its share of it.

        They start at no worse than even odds, for the next looks to judge.
        """
        branches = [Branch.of(share, hypothesis) for hypothesis, share in found]
        shares = np.array([branch.chance for branch in branches])
        # The present and recent looks went into finding them, so those must not count again.
        against = np.exp(-sum(sighting.unknown(sighting.weight) for sighting in self._current))
        held = poses.spread(float(sigmoid(np.array(mirror_log_odds))))
        weights = np.outer(shares * max(self._lost * against, 1), held)
        self._lost *= max(1 - shares.sum(), 1e-3)
        self._history.clear()
        self._unexplained.clear()
        self._adopt(Rows.of(branches), weights, shares)

    def revise(self, found: Mapping[H, float]) -> None:
        """Takes in rivals to the best hypothesis, each with its odds against that by the looks that have ended."""
        self._beside_best(found, np.outer(list(found.values()), self._past[self._ranked[0]]))

    def restore(self, rivals: Sequence[Rival[H]]) -> None:
        """Takes them back, each with its chance as odds against the best hypothesis in its likeliest pose."""
        best = self._ranked[0]
        held = self._past[best, leader(self._now[best])] * ROTATIONS
        weights = np.array([rival.chance * held * poses.spread(rival.mirrored) for rival in rivals])
        self._beside_best((rival.hypothesis for rival in rivals), weights)

    def replace(self, found: Iterable[tuple[H, float]]) -> None:
        """Puts them in place of all that it holds, each with its weight. The cube is still held as it was."""
        branches = [Branch.of(weight, hypothesis) for hypothesis, weight in found]
        self._rows, self._ages = Rows.of(branches), Ages(len(branches), chances.THOUGHT_BEFORE_S)
        self._past = np.outer([branch.chance for branch in branches], self.poses())
        self._current = ()
        self._history.clear()
        self._normalise()
        self._weigh()

    def reinterpret(self, hypothesis: H) -> None:
        """Makes it the history of its cube, whose weight stays as it is."""
        rows = Rows.of([Branch.of(1.0, hypothesis)])
        for column, (value,) in zip(self._rows[2:], rows[2:], strict=True):
            column[self._rows.keys == rows.keys[0]] = value

    def discount(self, facelet: int, share: float) -> None:
        """Leaves that share of their weight to the hypotheses that have a marker there."""
        self._past[self._rows.cubes[:, facelet] % len(MARKS) > 0] *= share
        self._normalise()
        self._weigh()

    def _beside_best(self, hypotheses: Iterable[H], weights: Array) -> None:
        """Takes them in with those weights, as old as the best."""
        rows = Rows.of([Branch.of(1.0, hypothesis) for hypothesis in hypotheses])
        self._adopt(rows, weights, np.ones(len(weights)), self._ages.mean(self._ages.seconds)[self._ranked[0]])

    def _take_in(self, ended: Sequence[Sighting]) -> None:
        before = 1 + self._lost
        self._weighing.look_at(self._current)
        self._past, self._lost = self._given(ended, lambda sighting: sighting.weight)
        self._history.append(_Past(ended, (self._past.sum() + self._lost) / before))
        self._normalise()
        self._was_mirrored = self._mirrored(self._past / (1 + self._lost), self._lost / (1 + self._lost))
        self._lost += _LOST_A_LOOK
        if self._lost > _MAY_BE_LOST:
            self._unexplained.extend(sighting for sighting in ended if sighting.is_steady)
        else:
            self._unexplained.clear()

    def _slip(self, slips: Array) -> None:
        self._past = self._past @ slips
        self._weighing = Weighing(self._rows.cubes, self._past.sum(0))
        if self._history:
            self._history[-1].slips = self._history[-1].slips @ slips

    def _mirrored(self, weights: Array, lost: float) -> float:
        return min(float(weights[:, poses.MIRRORED].sum()) + lost * self._was_mirrored, 1)

    def _pass_time(self, present: Sequence[Sighting], is_unchanged: bool = False) -> None:
        """`is_unchanged` says that the present looks have lasted all that time, so what was there must fit them too."""
        rounds = min(int(self._unwatched / _ROUND) + 1, _MOST_ROUNDS)
        elapsed, unwatched = self._elapsed / rounds, self._unwatched / rounds
        for _ in range(rounds):
            self._ages.grow(elapsed / 2)
            fit = self._fit_to_present() if is_unchanged else np.ones(len(self._past), np.float32)
            sources = self._sources(self._width.extended, self._rows.legal & ~self._rows.placed, fit)
            found = flows.unseen(sources, self._told, elapsed, unwatched)
            self._ages.grow(elapsed / 2)
            if found:
                weights, has_twisted = (
                    self._past[found.sources] * (fit[found.sources] * found.shares)[:, None],
                    found.has_twisted,
                )
                weights[has_twisted] = weights[has_twisted] @ poses.slipping(FITS.slipped_unseen)
                placed = self._rows.placed
                self._past[placed] *= self._ages.fade(placed, chances.untwisted(self._ages.seconds, elapsed))
                promise = self._promise[found.sources] * found.shares
                if present and not is_unchanged:  # what a new look favours must not be pruned before it is weighed
                    promise *= _favour(present, found.rows.cubes, poses.spread(self._was_mirrored))
                self._merge(found.rows, weights, promise, np.add, elapsed / 2)
                self._normalise()
        self._elapsed = self._unwatched = 0.0

    def _twist(self, seen: Array) -> None:
        ratios = likelihood_ratios(seen).astype(np.float32)
        if found := flows.twisted(self._sources(self._width.twisted, self._rows.legal), self._told):
            twists, passed = found.twists, self._past[found.sources] * found.shares[:, None]
            stayed, carried = (
                np.take_along_axis(passed * by_pose[twists], before[twists], 1)
                for by_pose, before in zip(ratios[:, poses.TURNINGS], poses.BEFORE, strict=True)
            )
            self._merge(found.rows, weights := stayed + carried, weights.sum(1), np.add)
            self._lost *= max(1, float(ratios.sum(0).mean()) * chances.TURNS_A_SECOND)
            self._normalise()
            self._history.clear()

    def _fit_to_present(self) -> Array:
        """Of each hypothesis, against that of the best."""
        fit = self._promise / self._past.sum(1)
        return np.minimum(fit / fit[leader(self._promise)], 1).astype(np.float32)

    def _sources(self, most: int, favoured: Array, fit: Array | float = 1.0) -> Iterator[Source[H]]:
        promise = np.maximum(self._past.sum(1) * fit, self._promise)
        promise[favoured] *= self._width.favour
        readiness = self._ages.mean(flows.readiness(self._ages.seconds, self.thinking))
        for row in leaders(promise, most).tolist():
            if promise[row] > flows.LEAST:
                ready = dict(zip(flows.ACTIONS, readiness[row].tolist(), strict=True))
                hypothesis = self._rows.hypothesis(row)
                yield Source(row, hypothesis, float(promise[row]), ready, self.at_hand(hypothesis))

    def _adopt(self, rows: Rows, weights: Array, promise: Array, age: float | None = None) -> None:
        """A hypothesis that is held already keeps the greater of its two weights, so that no look counts twice."""
        before, scale = 1 + self._lost, max(float(weights.max()), 1)
        self._past, self._lost = self._past / np.float64(scale), self._lost / scale
        self._merge(rows, weights / scale, promise, np.maximum, chances.THINKING_S / 2 if age is None else age)
        if self._history:
            self._history[-1].expected *= scale * (self._past.sum() + self._lost) / before
        self._normalise()
        self._weigh()

    def _merge(self, new: Rows, weights: Array, promise: Array, combine: np.ufunc, age: float = 0.0) -> None:
        """One row for each cube. It stands for the likeliest legal way there, or failing that the likeliest fault."""
        rows = Rows(*map(np.concatenate, zip(self._rows, new, strict=True)))
        weights = np.concatenate([self._past, weights], dtype=np.float32)
        promise, totals = np.concatenate([self._promise, promise]), weights.sum(1) + 1e-37
        order = np.lexsort((ranks(totals), ~rows.legal, rows.keys))
        is_first = np.append(True, np.diff(rows.keys[order]) != 0)
        firsts, groups = np.flatnonzero(is_first), np.cumsum(is_first) - 1
        promise, merged = np.maximum.reduceat(promise[order], firsts), np.add.reduceat(totals[order], firsts)
        favour = np.where((rows.legal & rows.placed)[order[firsts]], self._width.favour, 1)
        claims = np.maximum(promise, merged) * favour
        claims[merged > _WEIGHTY * merged.sum()] = claims.max()
        kept = np.sort(leaders(claims, self._width.kept))
        by_group, places = np.full(len(firsts), -1), np.empty_like(order)
        by_group[kept] = np.arange(len(kept))
        places[order], others = by_group[groups], order[(by_group[groups] >= 0) & ~is_first]
        self._ages.merge(places, totals, age)
        self._past = weights[order[firsts[kept]]]
        cells = (places[others, None] * poses.POSES + np.arange(poses.POSES)).ravel()
        combine.at(self._past.ravel(), cells, weights[others].ravel())  # which is quick only in one dimension
        self._rows, self._promise = rows.at(order[firsts[kept]]), promise[kept]

    def _normalise(self) -> None:
        total = float(self._past.sum())
        # Without a floor, the least of the weights would be denormal numbers, which are slow.
        self._past = np.maximum(self._past / total, 1e-25).astype(np.float32, copy=False)
        self._lost = min(self._lost / total, _SURELY_LOST)
        self._weighing = Weighing(self._rows.cubes, self._past.sum(0))

    def _weigh(self) -> None:
        self._weighing.look_at(self._current)
        self._now, self.lost = _shares(*self._given(self._current, lambda sighting: sighting.weight))
        self._chances, self.mirrored = self._now.sum(1), self._mirrored(self._now, self.lost)
        self._promise = _in_proportion(self._chances)
        self._ranked = in_order(self._promise)
        self._if_held, self.lost_if_held = self._chances, self.lost
        if any(sighting.weight < sighting.full_weight for sighting in self._current):
            later, self.lost_if_held = _shares(*self._given(self._current, lambda sighting: sighting.full_weight))
            self._if_held = later.sum(1)

    def _given(self, sightings: Sequence[Sighting], weight_of: Callable[[Sighting], float]) -> tuple[Array, float]:
        """Any cube would show a face again as it did before, so that bears out no game that was picked to fit it."""
        readings = [(sighting, weight_of(sighting)) for sighting in sightings]
        new = (reading for reading in readings if not any(map(reading[0].repeats, self._unexplained)))
        lost = self._lost * np.exp(-sum(sighting.unknown(count) for sighting, count in new))
        return self._weighing.given(self._past, readings), float(lost)


def _favour(present: Sequence[Sighting], cubes: Array, held: Array) -> Array:
    """How much better each cube fits than junk does."""
    junk = sum(sighting.weight * sighting.junk for sighting in present)
    return np.exp(np.clip(junk - misfits(present, cubes, held), 0, _MOST_FAVOUR))


def _says_the_same(one: Sighting, other: Sighting) -> bool:
    return one.cell_costs is other.cell_costs and one.weight == other.weight


def _shares(weights: Array, lost: float) -> tuple[Array, float]:
    total = float(weights.sum()) + lost
    return weights / total, lost / total


def _in_proportion(chances: Array) -> Array:
    """By their own sum, which can be too small to be told from 1 less the chance of being lost."""
    return chances / max(chances.sum(), 1e-300)
