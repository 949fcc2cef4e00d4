"""How likely each hypothesis is: a hidden Markov filter whose observations are looks."""

from collections.abc import Sequence

import numpy as np

from companion.referee import cubes
from companion.referee.evidence import JUNK, Evidence
from companion.referee.hypotheses import Hypothesis
from vision.arrays import Array
from vision.readings import sigmoid, softmax

_LOST_WEIGHT = 1e-4  # the prior odds that none of the hypotheses is right
_LOST_SURPRISE = 0.8 * JUNK
# Between two looks, the share of belief that moves one action on or back, and that starts again from the prior.
_STEP, _STEP_BACK, _JUMP = 0.1, 0.02, 0.004
_JUMP_A_SECOND = 0.08  # more of it, while no face is in view
_MIRROR_CERTAIN = 18.0  # log odds


class Belief:
    """The last entry of every array is "lost": the cube is in some state that no hypothesis names."""

    def __init__(self, nodes: Sequence[Hypothesis], mirror_log_odds: float, start: Array | None = None) -> None:
        self.nodes = nodes
        self.mirror_log_odds = mirror_log_odds
        self.cubes = cubes.as_array([node.cube for node in nodes])
        faces = self.cubes.reshape(-1, 9)
        _, first, which = np.unique(faces @ 18 ** np.arange(9), return_index=True, return_inverse=True)
        self._faces, self._faces_of = faces[first].T.astype(np.intp), which.reshape(-1, 6).T.copy()
        weights = np.array([*(node.weight for node in nodes), _LOST_WEIGHT])
        self.prior = weights / weights.sum()
        self._parents = np.array([*(node.parent for node in nodes), len(nodes)])
        self._onward = np.minimum(weights / weights[self._parents], 1) * (self._parents != np.arange(len(weights)))
        self._past = self.prior if start is None else 0.9 * start / start.sum() + 0.1 * self.prior
        self._current: list[tuple[Evidence, Array]] = []
        self.now = self._past

    @property
    def mirrored(self) -> bool:
        return self.mirror_log_odds > 0

    @property
    def lost(self) -> float:
        return float(self.now[-1])

    def likeliest(self, count: int = 1) -> list[int]:
        chances = self.now[:-1]
        top = np.argpartition(-chances, count)[:count] if count < len(chances) else np.arange(len(chances))
        return sorted(top.tolist(), key=lambda node: -chances[node])

    def update(self, ended: Sequence[Evidence], current: Sequence[Evidence], unseen_seconds: float) -> None:
        """Ended looks are taken in for good. Current ones are weighed afresh on every frame."""
        for evidence in ended:
            plain, mirrored = np.exp(-evidence.weight * self._surprise(evidence)) * self._past
            share = sigmoid(np.array(self.mirror_log_odds))
            odds = self.mirror_log_odds + np.log(mirrored.sum() / plain.sum()) / 2  # halved: junk must not tip it
            self.mirror_log_odds = float(np.clip(odds, -_MIRROR_CERTAIN, _MIRROR_CERTAIN))
            self._past = _normalised((1 - share) * plain + share * mirrored)
        if ended:
            self._move_on(min(max(evidence.weight for evidence in ended), 1.0))
        if unseen_seconds:
            self._past = self._past + (self.prior - self._past) * -np.expm1(-_JUMP_A_SECOND * unseen_seconds)
        self._current = [(evidence, self._surprise(evidence)) for evidence in current]
        self.now = self._given([evidence.weight * surprise for evidence, surprise in self._current])

    def if_held(self) -> Array:
        """What `now` will become if the present looks stay as they are."""
        return self._given([evidence.full_weight * surprise for evidence, surprise in self._current])

    def _given(self, surprises: Sequence[Array]) -> Array:
        if not surprises:
            return self._past
        return _normalised(softmax(np.array([0, self.mirror_log_odds])) @ np.exp(-sum(surprises)) * self._past)

    def _surprise(self, evidence: Evidence) -> Array:
        """By mirroring and hypothesis."""
        surprise = np.full((2, len(self._past)), _LOST_SURPRISE)
        surprise[:, :-1] = np.minimum(evidence.at_faces(self._faces).take(self._faces_of, axis=0).min(0), JUNK).T
        return surprise

    def _move_on(self, amount: float) -> None:
        onward = self._past[self._parents] * self._onward
        back = np.bincount(self._parents, self._past, len(self._past))
        self._past = _normalised(self._past + amount * (_STEP * onward + _STEP_BACK * back + _JUMP * self.prior))


def _normalised(weights: Array) -> Array:
    return weights / weights.sum()
