"""How much of the cube must be seen before a stretch out of view is accounted for.

Games that share most of their turns leave many faces alike. So after a long gap a face or two can fit a history that is
short of the true one, and the belief cannot know, as it has not listed every longer history.
"""

import math

from companion.cube.facelets import COLOURS
from companion.referee.hypotheses import Hypothesis
from companion.referee.odds import Odds
from companion.referee.sight import View
from companion.rules.cube import Position

_SECONDS_A_FACE = 7.0
_QUICKEST_TURN, _TOO_QUICK = 3.0, 0.005  # seconds, and the odds of quicker ones
_NOTHING_PLAYED = 0.98
_MOST_FACES = len(COLOURS) - 1


class Gap:
    def __init__(self, seconds: float = 0.0) -> None:
        self.seconds = seconds  # in which no look has fitted the belief
        self._unplayed_at = -math.inf  # when no turn beyond the log could last have been played
        self._borne_out: Hypothesis | None = None
        self._faces: set[str] = set()  # that have fitted it since, or the history that it goes on from

    def plausibility(self, hypothesis: Hypothesis, logged: Position, view: View) -> float:
        """The belief's actions take no time, but players cannot fit several turns into a moment."""
        turns = hypothesis.position.turns - logged.turns
        if turns < 2:
            return 1.0
        until = min((sighting.look.start for sighting in view.current), default=view.seconds)
        return _TOO_QUICK if until - self._unplayed_at < turns * _QUICKEST_TURN else 1.0

    @property
    def is_closed(self) -> bool:
        return len(self._faces) >= int(min(self.seconds / _SECONDS_A_FACE, _MOST_FACES))

    def watch(self, odds: Odds[Hypothesis], view: View, logged: Position | None) -> None:
        best, steady = odds.best, [sighting for sighting in odds.fitting if sighting.is_steady]
        if not odds.fitting:
            self.seconds += view.watched + view.blind
        elif best.position == logged and odds.of_best > _NOTHING_PLAYED:
            self._unplayed_at = view.seconds
        if steady and best.position == logged and best.is_legal:
            self.close()
        elif steady:
            if self._borne_out and not _goes_on_from(best, self._borne_out):
                self._faces = set()
            self._borne_out = best
            self._faces |= {sighting.holding(odds.pose)[0] for sighting in steady}

    def close(self) -> None:
        self.seconds, self._faces, self._borne_out = 0.0, set(), None


def _goes_on_from(later: Hypothesis, earlier: Hypothesis) -> bool:
    is_next = (
        later.is_legal
        and earlier.is_legal
        and earlier.position in (later.position, *(t.before for t in later.turns[-1:]))
    )
    return later.cube == earlier.cube or is_next
