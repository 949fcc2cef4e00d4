"""Leading the players from a wrong cube back into the game, a step at a time."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from companion.referee.cubes import Cube, colours_of
from companion.referee.events import Step
from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.branches import Branch
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Faulty, Settled
from companion.referee.model.placing import step
from companion.referee.policy import repairs
from companion.referee.policy.wording import Wording

_FOLLOWED = 0.6  # the chance that will do to go on to the next step


class Mending:
    def __init__(self) -> None:
        self.wrong: Hypothesis | None = None  # the cube that `steps` start from
        self.steps: tuple[Step, ...] = ()
        self.told: dict[Cube, Branch[Hypothesis]] = {}  # each step, by the cube before it
        self._on_the_way: set[Cube] = set()  # the wrong cubes that the steps pass through
        self._left: set[Cube] = set()  # those of them that a look has ruled out

    def plan(self, wrong: Hypothesis, base: Settled, wording: Wording, finished: Sequence[Cube] = ()) -> None:
        """Back to `base`, or on to one of the `finished` cubes if that is no longer."""
        if self.wrong and self.wrong.cube == wrong.cube:
            return
        self.wrong, self.steps = wrong, repairs.repair(wrong.cube, base.cube, wording, finished)
        mistake = wrong.mistake if isinstance(wrong, Faulty) else "out-of-view"
        passed = repairs.along(wrong.cube, self.steps)
        self._on_the_way = {wrong.cube, *(cube for cube in passed if not base.legal_at(cube))}
        self._left = set()
        for before, after in pairwise(passed):
            self.told[before] = step(chances.AS_TOLD, before, Faulty.of(base, after, mistake).unless_legal())

    def has_moved_on(self, odds: Odds[Hypothesis]) -> bool:
        return self.wrong is None or (odds.of_best > _FOLLOWED and odds.rules_out(self.wrong.cube))

    def is_seen_mended(self, odds: Odds[Hypothesis], is_right: Callable[[Hypothesis], bool], sure: float) -> bool:
        """Call while the best hypothesis is right, as each look can rule out more."""
        if odds.of(is_right) > _FOLLOWED:
            self._left |= {cube for cube in self._on_the_way - self._left if _is_seen_to_differ(cube, odds)}
        has_left_all = self._on_the_way - self._left <= {odds.best.cube}
        return has_left_all and odds.of(lambda each: is_right(each) or each.cube in self._left) > sure


def _is_seen_to_differ(cube: Cube, odds: Odds[Hypothesis]) -> bool:
    """Plain faces fit in many poses, so a marker that was to come off is looked for in the likeliest."""
    is_untwisted = colours_of(cube) == colours_of(odds.best.cube)
    steady = (each for each in odds.fitting if each.is_steady and not each.disputes_markers(odds.best.cube, odds.pose))
    return odds.rules_out(cube) or (
        is_untwisted and any(each.shows_change(cube, odds.best.cube, odds.pose) for each in steady)
    )
