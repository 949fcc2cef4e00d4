"""Which positions of a bare cube to announce, and when to say that it is lost."""

from collections import deque

from companion.referee.cubes import Cube
from companion.referee.lattice.odds import Odds
from companion.referee.model.bare import TRAIL, Bare
from companion.referee.model.stages import after_each_twist
from companion.referee.policy.proving import Proof

_SURE, _SURE_OF_PAST = 0.9, 0.95  # chances at which the present position is announced, and one gone by
_HELD = 0.25  # seconds for which the best cube must have been so, as a frame or two can favour anything
_WAS_LIKELY = 0.15  # the chance that a position must have had in its own time
_LOST_AFTER = 1.0  # seconds astray; less is usual in any quick twist


class Announcer:
    def __init__(self) -> None:
        self._said: deque[Cube] = deque(maxlen=TRAIL)
        self._likely: deque[Cube] = deque(maxlen=10 * TRAIL)
        self._best, self._best_since = b"", 0.0
        self._proof = Proof()

    @property
    def last(self) -> Cube | None:
        return self._said[-1] if self._said else None

    @property
    def is_lost(self) -> bool:
        return self._proof.astray > _LOST_AFTER

    def decide(self, odds: Odds[Bare], is_scanned: bool) -> list[Cube]:
        """`is_scanned` says that the best cube has just been read whole."""
        moment, best = odds.view.moment, odds.best.cube
        if odds.of_best > _WAS_LIKELY and odds.fitting and best not in self._likely:
            self._likely.append(best)
        if self.last:
            if self.is_lost:
                self._likely.clear()
            self._proof.watch(odds, self.last, is_scanned)
        if best != self._best or moment.is_turning:
            self._best, self._best_since = best, moment.seconds
        is_due = not self._proof.astray and moment.seconds - self._best_since >= _HELD
        sure = self._newly_sure(odds) if is_due else []
        self._said.extend(sure)
        return sure

    def _newly_sure(self, odds: Odds[Bare]) -> list[Cube]:
        """A twist behind the cube may show only after the next, so a position can become sure when it is past.

        That takes a trail from one that was announced. Any other was picked, among thousands, to fit the looks.
        """
        *past, present = trail = odds.best.trail
        latest = next((cube for cube in reversed(self._said) if cube in trail), None)
        told = max((k + 1 for k, cube in enumerate(trail) if cube == latest), default=len(past))
        # A grid that slips for a moment looks like a twist that is at once undone.
        passed = [k for k in range(told, len(past)) if not k or trail[k - 1] != trail[k + 1]]
        known = [trail[k] for k in passed if trail[k] in self._likely or (k and _is_only_way(*trail[k - 1 : k + 2]))]
        sure = [c for c in known if odds.of(lambda each: c in each.trail) > _SURE_OF_PAST]  # noqa: B023
        is_new = [present] != [*self._said, *sure][-1:]
        return [*sure, present] if is_new and odds.fitting and odds.of_best > _SURE else sure


def _is_only_way(before: Cube, between: Cube, after: Cube) -> bool:
    """Twists about one axis leave the same cube in either order, so the position between them must have been seen."""
    return {*map(bytes, after_each_twist(before))} & {*map(bytes, after_each_twist(after))} == {between}
