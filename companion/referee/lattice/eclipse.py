"""The rival games that a fault has put out of the beam.

A fault is so unlikely that the beam follows it only from the likeliest history. The look that shows it might fit the
same fault in a rival, so the doubt between them is set aside, and comes back when the cube has been put right.
"""

from companion.referee.lattice.beam import Beam, Rival
from companion.referee.lattice.odds import Odds
from companion.referee.model.hypotheses import Hypothesis, Settled, follows

_WORTH_KEEPING = 2e-3  # chance


class Eclipse:
    def __init__(self) -> None:
        self.rivals: list[Rival[Hypothesis]] = []

    def watch(self, beam: Beam[Hypothesis], odds: Odds[Hypothesis], firm: Odds[Hypothesis] | None) -> bool:
        """Whether it has given them back to the beam. `firm` is as in `Footing`."""
        best = odds.best
        if firm and not best.is_legal:
            before = (each for each in firm.listed if each.chance > _WORTH_KEEPING)
            self.rivals = [each for each in before if _is_another_game(each.hypothesis, best)]
        elif self.rivals and odds.fitting:
            rivals, self.rivals = self.rivals, []
            beam.restore(rivals)
            return True
        return False


def _is_another_game(one: Hypothesis, other: Hypothesis) -> bool:
    return isinstance(one, Settled) and not follows(one, other) and not follows(other, one)
