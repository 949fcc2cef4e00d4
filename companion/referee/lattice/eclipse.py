"""The rival games that a fault has put out of the beam.

A fault is so unlikely that the beam follows it only from the likeliest history. The look that shows it might fit the
same fault in a rival, so the doubt between them is set aside, and comes back when the cube has been put right.
"""

from companion.referee.lattice.beam import Beam, Rival
from companion.referee.lattice.odds import Odds
from companion.referee.model.history import Hypothesis, agree
from companion.referee.model.hypotheses import Settled

_WORTH_KEEPING = 2e-3  # chance


class Eclipse:
    def __init__(self) -> None:
        self.rivals: list[Rival[Hypothesis]] = []

    def watch(self, beam: Beam[Hypothesis], odds: Odds[Hypothesis], firm: Odds[Hypothesis] | None) -> bool:
        """Whether it has given them back to the beam. `firm` is as in `Footing`."""
        best = odds.best
        if firm and not best.is_legal:
            settled = (each for each in firm.listed if isinstance(each.hypothesis, Settled))
            rivals = (_as_rival(each, odds) for each in settled if each.chance > _WORTH_KEEPING)
            self.rivals = [rival for rival in rivals if rival.chance > _WORTH_KEEPING]
        elif self.rivals and odds.fitting:
            beam.restore(self.rivals)
            self.rivals = []
            return True
        return False


def _as_rival(listed: Rival[Hypothesis], odds: Odds[Hypothesis]) -> Rival[Hypothesis]:
    """The best hypothesis's own game is a rival only as far as it had the mirror otherwise."""
    if not agree(listed.hypothesis, odds.best):
        return listed
    otherwise = float(odds.mirrored < 0.5)
    return listed._replace(chance=listed.chance * (1 - abs(otherwise - listed.mirrored)), mirrored=otherwise)
