"""Whether the log itself is in doubt, though the beam has an answer for each look.

Unseen turns whose twists cancel leave only their markers, and a marker can go to the wrong player. The beam puts each
such face down to a new marker or a fault, and forgets it with the next. Only the whole cube shows what happened.
"""

from companion.referee import cubes
from companion.referee.lattice.odds import Odds
from companion.referee.model.hypotheses import Hypothesis, Settled


class Audit:
    def __init__(self) -> None:
        self.is_due = False  # until the next ruling, or a scan that bears out the last
        self._logged: Settled | None = None

    def watch(self, odds: Odds[Hypothesis], logged: Settled | None) -> None:
        if logged is not self._logged:
            self._logged, self.is_due = logged, False
        if logged and logged.turns and not self.is_due:
            is_untwisted = cubes.colours_of(odds.best.cube) == logged.position.colours
            steady = (each for each in odds.placed if each.is_steady)
            self.is_due = is_untwisted and any(each.disputes_markers(logged.cube, odds.pose) for each in steady)

    def is_news(self, found: Hypothesis) -> bool:
        """Whether what a scan has found is another game than the log's, or more turns of it."""
        self.is_due = False
        return self._logged is not None and found.is_legal and found.position != self._logged.position
