"""The beam as the policy and the page need it on one frame."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic

import numpy as np

from companion.cube.facelets import COLOURS
from companion.referee import cubes
from companion.referee.appearance.sightings import Sighting
from companion.referee.appearance.views import View
from companion.referee.cubes import Cube
from companion.referee.lattice.beam import Beam
from companion.referee.model.branches import H
from companion.referee.poses import FACELETS, Hold
from companion.referee.ranking import leader
from vision.arrays import Array
from vision.holds import SPOTS_OF
from vision.readings import CENTRE

_LISTED, _LEAST = 80, 5e-5  # the most hypotheses that the policy looks at, and the least chance
_KNOWN_POSE = 0.9  # the chance from which a look is laid on the cube in that pose
_OWNER_ALONE = 0.25  # of any other difference in a cell, as two kinds of sticker may be hard to tell apart
_ANY_FAULT = 0.03  # the most chance that a fault has before any look has told for it
_HARDLY_LOST, _SURE_OF_COLOURS = 0.01, 0.9  # chances at which no wider search is needed, and a gap is over
_IS_FACE = np.eye(6)[FACELETS[:, SPOTS_OF[:, CENTRE]] // 9].transpose(1, 2, 0)  # by hold, face and pose


class Odds(Generic[H]):
    def __init__(self, beam: Beam[H], view: View) -> None:
        self.listed = beam.likeliest(_LISTED, _LEAST)
        self.best = self.listed[0].hypothesis
        self.lost, self.mirrored, self.view, self.sightings = beam.lost, beam.mirrored, view, view.current
        self.poses, self.poses_of_any = beam.poses_of_best(), beam.poses()
        self.pose = leader(self.poses)
        chances = np.array([(each.chance, each.if_held) for each in self.listed])
        self._chances = chances / (chances.sum(0) + np.array([beam.lost, beam.lost_if_held]))

    def of(self, claim: Callable[[H], object]) -> float:
        """A short look may favour a hypothesis over one that fits it better, so this is the lesser of now and later."""
        is_claimed = np.array([bool(claim(each.hypothesis)) for each in self.listed])
        return float((is_claimed @ self._chances).min())

    def first(self, claim: Callable[[H], object]) -> H | None:
        return next((hypothesis for hypothesis, *_ in self.listed if claim(hypothesis)), None)

    def rules_out(self, cube: Cube) -> bool:
        """Whether a face in view does, in any pose. A chance also fades for what is merely out of sight."""
        return any(each.is_steady and each.prefers(self.best.cube, self.pose, cube) for each in self.fitting)

    @cached_property
    def of_best(self) -> float:
        return self.of(lambda hypothesis: hypothesis is self.best)

    @cached_property
    def fitting(self) -> list[Sighting]:
        """The present looks that the best hypothesis accounts for."""
        return [each for each in self.sightings if self.lost < 0.5 and each.fits(self.best.cube, self.pose)]

    @cached_property
    def placed(self) -> list[Sighting]:
        """Those of them that are known to lie one way up, so that they can be pointed at."""
        return self.fitting if self.poses[self.pose] > _KNOWN_POSE else []

    @cached_property
    def holding(self) -> Hold | None:
        """The face toward the camera, and the one on top."""
        squarest = max(self.placed, key=lambda sighting: sighting.look.squareness, default=None)
        return squarest.holding(self.pose) if squarest else None

    @property
    def faces(self) -> dict[int, str]:
        """By hold, the face that a look would more likely than not be of."""
        holds, places = np.nonzero((1 - self.lost) * (_IS_FACE @ self.poses_of_any) > 0.5)
        return {hold: COLOURS[place] for hold, place in zip(holds.tolist(), places.tolist(), strict=True)}

    @property
    def fits_all(self) -> bool:
        return all(sighting in self.fitting for sighting in self.sightings if sighting.is_steady)

    @cached_property
    def accounts_for_all(self) -> bool:
        """Whether a legal history explains every steady look."""
        return self.fits_all and self.best.is_legal and self.lost < _HARDLY_LOST

    @cached_property
    def is_sure_of_colours(self) -> bool:
        """Of the best cube's. After a gap, one face can fit it and many another."""
        return bool(self._chances[:, 0] @ (self._cubes // 3 == self._cubes[0] // 3).all(1) > _SURE_OF_COLOURS)

    @cached_property
    def _cubes(self) -> Array:
        return cubes.as_array([hypothesis.cube for hypothesis, *_ in self.listed])

    @cached_property
    def _by_kind(self) -> Array:
        if not (anchor := self.view.anchor):
            return self._cubes
        is_own_hand = [[(each.mirrored > 0.5) == anchor.is_mirrored] for each in self.listed]
        return np.where(is_own_hand, anchor.by_kind(self._cubes.T).T, self._cubes)

    def of_same_facelets(self) -> Array:
        """By facelet, the chance that it looks as the best hypothesis has it."""
        return self._chances[:, 0] @ (self._by_kind == self._by_kind[0])

    def of_markers(self) -> Array:
        """By facelet, the chance that it has the best hypothesis's colour, and either player's marker."""
        return self._chances[:, 0] @ ((self._cubes // 3 == self._cubes[0] // 3) & (self._cubes % 3 > 0))

    def of_other_kinds(self) -> Array:
        """By facelet, the chance that it has a marker of another kind than the best hypothesis gives it.

        Any new marker may be the wrong player's, so a fault counts only as far as the looks have made it likelier.
        """
        marks, is_legal = self._by_kind % 3, np.array([hypothesis.is_legal for hypothesis, *_ in self.listed])
        legally, by_fault = self._chances[:, 0] * [is_legal, ~is_legal] @ ((marks != marks[0]) & (marks > 0))
        return legally + np.maximum(by_fault - _ANY_FAULT, 0) + self.lost

    def deciding_face(self, is_rival: Callable[[H], object] = bool) -> str:
        """The face on which the best hypothesis differs from most of its rivals."""
        rivals = np.array([chance * bool(is_rival(hypothesis)) for hypothesis, chance, *_ in self.listed])
        codes = self._by_kind
        is_owner_alone = (codes // 3 == codes[0] // 3) & (codes % 3 > 0) & (codes[0] % 3 > 0)
        differences = ((codes != codes[0]) * np.where(is_owner_alone, _OWNER_ALONE, 1)).reshape(-1, 6, 9).sum(2)
        doubt = rivals @ np.sqrt(np.minimum(differences, 3))
        return COLOURS[leader(doubt)]
