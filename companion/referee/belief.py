"""How likely each hypothesis is: a hidden Markov filter whose observations are looks."""

from collections.abc import Sequence

import numpy as np

from companion.referee import cubes, mirroring
from companion.referee.evidence import JUNK, Evidence
from companion.referee.hypotheses import Hypothesis
from vision.arrays import Array
from vision.readings import softmax

_LOST_WEIGHT = 1e-4  # the prior odds that none of the hypotheses is right
_LOST_SURPRISE = 0.8 * JUNK
# Between two looks, the share of belief that moves one action on or back, and that starts again from the prior.
_STEP, _STEP_BACK, _JUMP = 0.1, 0.02, 0.004
_JUMP_A_SECOND = 0.08  # more of it, while no face is in view


class Belief:
    """The last entry of every array is "lost": the cube is in some state that no hypothesis names.

    Whether the camera mirrors its picture is part of the question, so there is one filter for each answer.
    """

    def __init__(self, nodes: Sequence[Hypothesis], mirror_log_odds: float, start: Array | None = None) -> None:
        """`start` is an earlier belief, by mirroring and hypothesis."""
        self.nodes = nodes
        self.mirror_log_odds = mirror_log_odds  # by the looks that have ended
        self.cubes = cubes.as_array([node.cube for node in nodes])
        faces = self.cubes.reshape(-1, 9)
        _, first, which = np.unique(faces @ 18 ** np.arange(9), return_index=True, return_inverse=True)
        self._faces, self._faces_of = faces[first].T.astype(np.intp), which.reshape(-1, 6).T.copy()
        weights = np.array([*(node.weight for node in nodes), _LOST_WEIGHT])
        self.prior = _normalised(weights)
        self._parents = np.array([*(node.parent for node in nodes), len(nodes)])
        self._onward = np.minimum(weights / weights[self._parents], 1) * (self._parents != np.arange(len(weights)))
        self._past = np.stack([self.prior] * 2)
        if start is not None:
            self._past = 0.9 * _normalised(start) + 0.1 * self._past
        self._current: list[tuple[Evidence, Array]] = []
        self._weigh()

    @property
    def lost(self) -> float:
        return float(self.now[-1])

    def likeliest(self, count: int) -> list[int]:
        chances = self.now[:-1]
        top = np.argpartition(-chances, count)[:count] if count < len(chances) else np.arange(len(chances))
        return sorted(top.tolist(), key=lambda node: -chances[node])

    def update(self, ended: Sequence[Evidence], current: Sequence[Evidence], unseen_seconds: float) -> None:
        """Ended looks are taken in for good. Current ones are weighed afresh on every frame."""
        for evidence in ended:
            after = np.exp(-evidence.weight * self._surprise(evidence)) * self._past
            plain, mirrored = after.sum(1)
            self.lean(float(np.log(mirrored / plain)))
            self._past = _normalised(after)
        if ended:
            self._move_on(min(max(evidence.weight for evidence in ended), 1.0))
        if unseen_seconds:
            self._past = self._past + (self.prior - self._past) * -np.expm1(-_JUMP_A_SECOND * unseen_seconds)
        self._current = [(evidence, self._surprise(evidence)) for evidence in current]
        self._weigh()

    def lean(self, mirror_log_odds: float) -> None:
        """Adds evidence that the picture is mirrored, or that it is not."""
        self.mirror_log_odds = mirroring.bounded(self.mirror_log_odds + mirror_log_odds)

    def if_held(self) -> Array:
        """What `now` will become if the present looks stay as they are."""
        return self._given([evidence.full_weight * surprise for evidence, surprise in self._current]).sum(0)

    def _weigh(self) -> None:
        self.by_mirroring = self._given([evidence.weight * surprise for evidence, surprise in self._current])
        self.now: Array = self.by_mirroring.sum(0)
        self.mirrored = bool(self.by_mirroring[1].sum() > 0.5)

    def _given(self, surprises: Sequence[Array]) -> Array:
        joint = softmax(np.array([[0], [self.mirror_log_odds]]), 0) * self._past
        if surprises:
            joint *= np.exp(-sum(surprises))
        return joint / joint.sum()

    def _surprise(self, evidence: Evidence) -> Array:
        """By mirroring and hypothesis."""
        surprise = np.full(self._past.shape, _LOST_SURPRISE)
        surprise[:, :-1] = np.minimum(evidence.at_faces(self._faces).take(self._faces_of, axis=0).min(0), JUNK).T
        return surprise

    def _move_on(self, amount: float) -> None:
        onward = self._past.take(self._parents, axis=1) * self._onward
        back = np.stack([np.bincount(self._parents, row, len(row)) for row in self._past])
        self._past = _normalised(self._past + amount * (_STEP * onward + _STEP_BACK * back + _JUMP * self.prior))


def _normalised(weights: Array) -> Array:
    return weights / weights.sum(-1, keepdims=True)
