"""How long these players think. A centre takes no twist, so one that is out of view shows only as a long turn."""

import math
from collections import deque

from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.chances import Thinking
from companion.referee.model.hypotheses import Hypothesis, Settled

_REMEMBERED = 12  # turns
_LIKELY = 0.6
_FURTHEST = math.log(2.5)  # from the usual time, beyond which a turn says no more of the next


class Tempo:
    def __init__(self) -> None:
        self.thinking = Thinking(chances.THINKING_S, chances.THINKING_SPREAD)
        self._turns, self._ended = -2, 0.0  # the latest turn, and when its twists did
        self._twists: list[float] = []  # when they have been seen since
        self._logs = deque[float](maxlen=_REMEMBERED)  # of each turn's thinking time against the usual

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
            self._turns, self._ended, self._twists = turns, ended, []

    def _learn(self, seconds: float) -> None:
        self._logs.append(min(max(math.log(max(seconds, 0.1) / chances.THINKING_S), -_FURTHEST), _FURTHEST))
        logs, guessed = self._logs, chances.TURNS_GUESSED
        mean = sum(logs) / (len(logs) + guessed / 4)
        squares = sum((each - mean) ** 2 for each in logs) + guessed * chances.THINKING_SPREAD**2
        self.thinking = Thinking(chances.THINKING_S * math.exp(mean), math.sqrt(squares / (len(logs) + guessed)))
