"""A face of few colours is a poor witness.

On a nearly solved cube, a slip in one game often leaves the same face as a legal turn or two in another. So such
a face, seen alone, may tell the newest turn, but the turns before that need another face as well.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.referee.appearance.sightings import Sighting
from companion.referee.lattice.odds import Odds
from companion.referee.model.history import Hypothesis, follows
from companion.referee.model.hypotheses import Settled

_BELIEVED, _EXPECTED = 0.8, 0.01  # chances, at the face before


@dataclass(frozen=True)
class Witness:
    faces: Sequence[Sighting] = ()  # the last steady looks that fitted
    odds: Odds[Hypothesis] | None = None  # as they left them
    before: Odds[Hypothesis] | None = None  # as other faces had left them

    def after(self, odds: Odds[Hypothesis]) -> "Witness":
        """Call on every step."""
        steady = [each for each in odds.fitting if each.is_steady]
        return Witness(steady, odds, self._before(steady)) if steady else self

    def vouches_for(self, history: Hypothesis, odds: Odds[Hypothesis]) -> bool:
        """Of some of the best hypothesis's turns."""
        return self._doubts(len(history.turns), odds) is None

    def overruled(self, odds: Odds[Hypothesis]) -> Odds[Hypothesis] | None:
        """The odds before, if a poor witness has not only told the last turn but has changed those of the rest."""
        return self._doubts(max(len(odds.best.turns) - 1, 0), odds)

    def _doubts(self, turns: int, odds: Odds[Hypothesis]) -> Odds[Hypothesis] | None:
        """The odds before, if the first so many of the best hypothesis's turns rest on a poor witness."""
        best, faces = odds.best, odds.fitting or self.faces
        is_poor = turns < len(best.turns) and len(faces) == 1 and faces[0].has_few_colours
        if not (is_poor and (before := self._before(faces))):
            return None
        if before.of(lambda each: each.position == best.position) > _EXPECTED:
            return None
        history = Settled.at(best.start, best.turns[:turns])
        return before if before.of(lambda each: follows(each, history)) < _BELIEVED else None

    def _before(self, faces: Sequence[Sighting]) -> Odds[Hypothesis] | None:
        return self.before if all(any(map(face.repeats, self.faces)) for face in faces) else self.odds
