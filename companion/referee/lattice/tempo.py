"""How quickly these players play. A centre takes no twist, so one that is out of view shows only as a long turn."""

from collections import deque
from statistics import median

from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.hypotheses import Hypothesis

_REMEMBERED = 7  # turns
_SLOWEST, _QUICKEST = 0.7, 2.0  # against the usual pace
_LIKELY = 0.6


class Tempo:
    def __init__(self) -> None:
        self.haste = 1.0
        self._turns, self._since = -2, 0.0
        self._taken = deque([chances.TURN_S], maxlen=_REMEMBERED)  # seconds

    def watch(self, odds: Odds[Hypothesis]) -> None:
        turns, now = odds.best.position.turns, odds.view.moment.seconds
        if turns > self._turns and odds.of_best > _LIKELY:
            if turns == self._turns + 1 > 1:
                self._taken.append(now - self._since)
                self.haste = min(max(chances.TURN_S / max(median(self._taken), 1), _SLOWEST), _QUICKEST)
            self._turns, self._since = turns, now
