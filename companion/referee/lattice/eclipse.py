"""The rival games that a fault has put out of the beam.

A fault is so unlikely that the beam follows it only from the likeliest history. The look that shows it might fit the
same fault in a rival, so the doubt between them is set aside, and comes back when the cube has been put right.
Likewise while a history rests on a poor witness, as what that shows may be a fault too.
"""

from companion.referee.lattice.beam import Beam, Rival
from companion.referee.lattice.odds import Odds
from companion.referee.lattice.witness import Witness
from companion.referee.model.history import Hypothesis, agree
from companion.referee.model.hypotheses import Settled

_WORTH_KEEPING = 2e-3  # the chance of a rival that is set aside while a fault is followed


class Eclipse:
    def __init__(self) -> None:
        self._earlier: Odds[Hypothesis] | None = None  # from before it began

    @property
    def rivals(self) -> list[Rival[Hypothesis]]:
        listed = self._earlier.listed if self._earlier else ()
        return [each for each in listed if each.chance > _WORTH_KEEPING and isinstance(each.hypothesis, Settled)]

    def watch(
        self, beam: Beam[Hypothesis], odds: Odds[Hypothesis], firm: Odds[Hypothesis] | None, witness: Witness
    ) -> bool:
        """Whether it has given them back to the beam. `firm` is as in `Footing`."""
        earlier = witness.overruled(odds) if odds.best.is_legal else firm
        if not (self._earlier and odds.best.is_legal):
            self._earlier = earlier
        elif earlier is not self._earlier and odds.fitting:
            rivals, self._earlier = [_as_rival(each, odds) for each in self.rivals], None
            if rivals := [rival for rival in rivals if rival.chance > _WORTH_KEEPING]:
                beam.restore(rivals)
                return True
        return False


def _as_rival(listed: Rival[Hypothesis], odds: Odds[Hypothesis]) -> Rival[Hypothesis]:
    """The best hypothesis's own game is a rival only as far as it had the mirror otherwise."""
    if not agree(listed.hypothesis, odds.best):
        return listed
    otherwise = float(odds.mirrored < 0.5)
    return listed._replace(chance=listed.chance * (1 - abs(otherwise - listed.mirrored)), mirrored=otherwise)
