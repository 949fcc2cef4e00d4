"""Piecing a lost cube together while it is being twisted.

A small beam of its own holds cubes that start as the last sure one, or with only their centres. Each takes its cells
from the looks and carries them through its twists, and gains weight when they come back into view as it had them.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np

from companion.cube.twists import TWISTS
from companion.referee import cubes, poses
from companion.referee.appearance.sightings import Sighting
from companion.referee.appearance.views import View
from companion.referee.cubes import Cube
from companion.referee.model import chances
from companion.referee.model.bare import QUARTERS
from companion.referee.observing.turning import likelihood_ratios
from companion.referee.ranking import leader, leaders
from companion.scan.pieces import legal_cubes
from vision.arrays import Array
from vision.readings import CENTRE, softmax

_KEPT = 400  # mosaics, as many as a frame has time for
_UNKNOWN: Final = 6  # in place of a colour
_MISTAKEN = 0.03  # the share of cells that are taken wrongly
_WORTH_TAKING = 1.0  # readings of a cell, as a glimpse would spoil a mosaic for good
_ENOUGH = 40  # cells that must be known for the pieces to give the rest
_MOST_OVERRULED = 5  # cells that the real pieces may contradict before a mosaic is no cube
_LEAST_SHARE = 0.01  # for a cube to be listed, as a beam whose best is in the list is left alone
_ONCE = 0.65  # what a cell that was seen once is worth
_UNSEEN_EVERY = 0.2  # seconds' worth of unseen twisting
_A_SLIP = 0.02  # the chance of one that is worth following

_OUTER = np.flatnonzero([not twist.middle for twist in TWISTS])
_SOURCES = QUARTERS[_OUTER]
_AFTER = poses.BEFORE[:, _OUTER].argsort(2)  # by whether the tracker went round, by twist, and by the pose before
_BLANK = np.where(np.arange(54) % 9 == CENTRE, np.arange(54) // 9, _UNKNOWN).astype(np.uint8)
# A cell has a colour that was seen once, or none, or a colour that was seen twice, which one misreading does not undo.
_COLOUR = np.arange(2 * _UNKNOWN + 1) % (_UNKNOWN + 1)
_A_CELL = -np.log(_MISTAKEN)  # natural log of the odds for a colour that was seen twice
_SCORES = _A_CELL * np.vstack([np.eye(_UNKNOWN + 1, 6) * _ONCE, np.eye(6)])
_TAKEN = np.array(
    [
        [_UNKNOWN + 1 + seen if seen == had else seen if had == code else had for seen in range(6)]
        for code, had in enumerate(_COLOUR)
    ],
    np.uint8,
)


class Mosaic:
    def __init__(self, held: Array, cube: Cube | None = None) -> None:
        """`held` has the chance of each pose. Much of `cube` may still be right."""
        start = np.frombuffer(cube, np.uint8) // 3 if cube else _BLANK
        self._cells, self._poses = np.tile(start, (poses.POSES, 1)), np.arange(poses.POSES)
        self._weights: Array = held + 1e-30  # given the looks that have ended
        self._unwatched = 0.0

    @property
    def mirror_log_odds(self) -> float:
        plain, mirrored = np.log(np.bincount(poses.MIRRORED[self._poses], self._weights, 2) + 1e-9)
        return float(mirrored - plain)

    def step(self, view: View) -> None:
        moment = view.moment
        self._weights = self._given(view.ended)
        self._take(self._cells, self._poses, view.ended)
        self._unwatched += moment.unwatched
        if moment.twist is not None:
            ratios = likelihood_ratios(moment.twist)[:, poses.TURNINGS[_OUTER]]
            self._twist(np.take_along_axis(ratios, _AFTER, 2), _AFTER, view.current)
        if view.current and view.ended and self._unwatched > _UNSEEN_EVERY:
            self._twist(np.full(_AFTER[:1].shape, min(self._unwatched, 1)), _AFTER[:1], view.current)
            self._unwatched = 0.0
        if moment.slip > _A_SLIP:
            self._slip(poses.slipping(min(round(moment.slip, 3), 1)), view.current)

    def cubes(self, current: Sequence[Sighting]) -> dict[str, float]:
        """The colours of the legal cubes nearest to the best, each with its share. None until it is known well."""
        best = [leader(self._given(current))]
        self._take(cells := self._cells[best], self._poses[best], current)
        scores = _SCORES[cells[0]]
        if np.count_nonzero(cells != _UNKNOWN) < _ENOUGH:
            return {}
        found = legal_cubes(scores)
        fits = np.array(list(found.values()))
        if scores.sum() - scores[CENTRE::9].sum() - fits.max() > _MOST_OVERRULED * _A_CELL:
            return {}
        return {cube: share for cube, share in zip(found, softmax(fits).tolist(), strict=True) if share > _LEAST_SHARE}

    def _given(self, sightings: Sequence[Sighting]) -> Array:
        weights = self._weights
        for sighting in sightings:
            fits = np.exp(-sighting.weight * sighting.colour_costs)
            anything = fits.mean(1, keepdims=True)
            fits = np.hstack([(1 - _MISTAKEN) * fits / anything + _MISTAKEN, np.ones((9, 1))])[:, _COLOUR]
            seen = np.take_along_axis(self._cells, sighting.facelets[self._poses], 1)
            weights = weights * (fits[np.arange(9), seen].prod(1) + _MISTAKEN)
        return weights / weights.sum()

    @staticmethod
    def _take(cells: Array, held: Array, sightings: Sequence[Sighting]) -> None:
        for sighting in sightings:
            is_seen = (sighting.weight * sighting.look.clarity > _WORTH_TAKING) & (np.arange(9) != CENTRE)
            facelets = sighting.facelets[held][:, is_seen]
            taken = _TAKEN[np.take_along_axis(cells, facelets, 1), sighting.names[is_seen].argmax(1)]
            np.put_along_axis(cells, facelets, taken, 1)

    def _twist(self, seconds: Array, after: Array, current: Sequence[Sighting]) -> None:
        """Both arrays run as `_AFTER` does."""
        shares = seconds[..., self._poses] * chances.BARE_TWISTS_A_SECOND / len(_OUTER)
        twisted = np.tile(self._cells[:, _SOURCES].swapaxes(0, 1).reshape(-1, 54), (len(after), 1))
        self._keep(
            np.concatenate([self._cells, twisted]),
            np.append(self._poses, after[..., self._poses]),
            np.append(self._weights, self._weights * shares),
            current,
        )

    def _slip(self, slips: Array, current: Sequence[Sighting]) -> None:
        rows, held = np.nonzero(slips[self._poses])
        self._keep(self._cells[rows], held, self._weights[rows] * slips[self._poses[rows], held], current)

    def _keep(self, cells: Array, held: Array, weights: Array, current: Sequence[Sighting]) -> None:
        """One row for each cube and pose, and of those the likeliest."""
        _, firsts, groups = np.unique(cubes.keys(cells) + held.astype(np.uint64), True, True)
        self._cells, self._poses, self._weights = cells[firsts], held[firsts], np.bincount(groups, weights)
        kept = leaders(self._given(current), _KEPT)
        self._cells, self._poses, self._weights = self._cells[kept], self._poses[kept], self._weights[kept]
