"""How much of the cube must be seen before a stretch out of view is accounted for.

Games that share most of their turns leave many faces alike. So after a long gap a face or two can fit a history that is
short of the true one, and the belief cannot know, as it has not listed every longer history.
"""

from companion.cube.facelets import COLOURS
from companion.referee.hypotheses import Hypothesis
from companion.referee.odds import Odds

_SECONDS_A_FACE = 7.0  # about the quickest turn
_MOST_FACES = len(COLOURS) - 1


class Gap:
    def __init__(self, seconds: float = 0.0) -> None:
        self.seconds = seconds  # in which no look has fitted the belief
        self._faces: set[str] = set()  # that have borne out the best history since

    @property
    def is_closed(self) -> bool:
        return len(self._faces) >= int(min(self.seconds / _SECONDS_A_FACE, _MOST_FACES))

    def watch(self, odds: Odds[Hypothesis], seconds: float, is_logged: bool) -> None:
        """`is_logged` says that the log has the best hypothesis's whole history."""
        steady = [sighting for sighting in odds.fitting if sighting.is_steady]
        if not odds.fitting:
            self.seconds += seconds
            self._faces = self._faces if odds.lost < 0.9 else set()
        self._faces |= {sighting.holding(odds.pose)[0] for sighting in steady}
        if steady and is_logged and (self.is_closed or odds.best.is_legal):
            self.close()

    def close(self) -> None:
        self.seconds, self._faces = 0.0, set()
