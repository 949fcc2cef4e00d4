"""Looking further than the beam can afford to on every frame, when it does not account for a steady look."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

import numpy as np

from companion.referee.belief import Belief, Pace
from companion.referee.branches import H, Rows, reachable
from companion.referee.sight import View
from vision.arrays import Array


class _Reach(NamedTuple):
    onward: float  # the chance of each further action
    cubes: int


_NEAR, _FAR = _Reach(0.25, 8_000), _Reach(0.7, 60_000)
_LONG_GAP = 1.5  # actions
_EVERY = 0.7  # seconds


class WideSearch(Generic[H]):
    def __init__(self, pace: Pace, missed: float = 0.0) -> None:
        self._pace = pace
        self._missed = missed  # actions that may have been made since the looks were last accounted for
        self._looks: set[tuple[float, str]] = set()  # that the last search had
        self._searched_at = -np.inf
        self._reached: dict[object, tuple[Rows, Array]] = {}

    def see(self, view: View, is_accounted_for: bool) -> bool:
        """Whether a search is due."""
        if is_accounted_for:
            self._missed = 0.0 if view.steady else self._missed + self._pace.actions(view)
            return False
        self._missed += self._pace.actions(view)
        if view.steady <= self._looks or 0 <= view.seconds - self._searched_at < _EVERY:
            return False
        self._looks, self._searched_at = view.steady, view.seconds
        return True

    def widen(self, belief: Belief[H], roots: Sequence[tuple[H, float]]) -> None:
        """Offers the belief what may have followed the roots."""
        reach = _FAR if self._missed > _LONG_GAP else _NEAR
        key = reach, *(root.cube for root, _ in roots)
        if key not in self._reached:
            self._reached = {key: reachable(roots, *reach)}
        belief.consider(*self._reached[key])
