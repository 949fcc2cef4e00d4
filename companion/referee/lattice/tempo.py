"""How long these players think. A centre takes no twist, so one that is out of view shows only as a long turn.

Some do their thinking away from the camera, and then a long time out of view is no sign of several turns.
"""

import math
from collections import deque
from dataclasses import replace

from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.chances import Thinking
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Settled
from companion.referee.observing.moments import Moment

_REMEMBERED = 12  # turns; players speed up and slow down
_LIKELY = 0.6  # the chance of a history from which its last turn is timed
_FURTHEST = math.log(2.5)  # from the usual time, beyond which a turn says no more of the next
_HABIT = 2  # turns that must each have been out of view for so long
_USUAL_ABSENCE = 1.5  # the turns' worth of time that it then counts for


class Tempo:
    def __init__(self) -> None:
        self.thinking = Thinking(chances.THINKING_S, chances.THINKING_SPREAD)
        self._turns, self._ended = -2, 0.0  # the latest turn, and when its twists did
        self._twists: list[float] = []  # when they have been seen since
        self._logs = deque[float](maxlen=_REMEMBERED)  # of each turn's thinking time against the usual
        self._blind = 0.0  # seconds out of view since the latest turn
        self._absences = deque[float](maxlen=_REMEMBERED)  # the same, before each

    def paced(self, moment: Moment) -> Moment:
        """With its time out of view cut to what it would be at the usual pace. Call on every step."""
        before, self._blind = self._blind, self._blind + moment.blind
        late = self._blind - max(before, chances.TURN_S)
        if late <= 0 or len(self._absences) < _HABIT:
            return moment
        habit = max(sorted(self._absences)[-_HABIT] / chances.TURN_S, _USUAL_ABSENCE)
        idle = late * (1 - (_USUAL_ABSENCE - 1) / (habit - 1))
        return replace(moment, blind=moment.blind - idle, unwatched=moment.unwatched - idle)

    def watch(self, odds: Odds[Hypothesis]) -> None:
        best, moment = odds.best, odds.view.moment
        if moment.twist is not None and moment.seconds < self._ended + chances.TWISTING_S:
            self._ended = moment.seconds
        elif moment.twist is not None:
            self._twists = [*self._twists[:1], moment.seconds]
        if (turns := best.position.turns) > self._turns and odds.of_best > _LIKELY:
            is_twisted = isinstance(best, Settled) and not best.is_after_centre and bool(self._twists)
            began, ended = (self._twists[0], self._twists[-1]) if is_twisted else (moment.seconds, moment.seconds)
            if turns == self._turns + 1 > 1:
                self._learn(began - self._ended - chances.TWISTING_S * (0.5 if is_twisted else 1))
            if turns == self._turns + 1:
                self._absences.append(self._blind)
            self._turns, self._ended, self._twists, self._blind = turns, ended, [], 0.0

    def _learn(self, seconds: float) -> None:
        self._logs.append(min(max(math.log(max(seconds, 0.1) / chances.THINKING_S), -_FURTHEST), _FURTHEST))
        logs, guessed = self._logs, chances.TURNS_GUESSED
        mean = sum(logs) / (len(logs) + guessed / 4)
        squares = sum((each - mean) ** 2 for each in logs) + guessed * chances.THINKING_SPREAD**2
        self.thinking = Thinking(chances.THINKING_S * math.exp(mean), math.sqrt(squares / (len(logs) + guessed)))
