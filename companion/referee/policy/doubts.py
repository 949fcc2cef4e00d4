"""How long a ruling has been held up. A doubt that nobody settles must not silence the referee for good."""

import math

from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.history import Hypothesis, follows
from companion.referee.model.hypotheses import Settled

_GRACE = 2  # turns for which the face that would settle it may yet be shown
_SLIGHT = 2  # turns' worth of doubt that is not worth waiting for, or a gap would seldom close by itself
_FAVOURED = 0.8  # the chance that a history must have kept for a turn's time, as a rival may dip for a moment


class Doubt:
    """It begins when the players can first be asked, however many turns were worked out at once."""

    def __init__(self) -> None:
        self._since: int | None = None  # the turn of the game in which it began
        self._face: str | None = None  # that would settle it
        self.was_shown = False  # that face, which did not
        self._open_at = -math.inf  # seconds, when the history was last not favoured

    def turns(self, odds: Odds[Hypothesis]) -> int:
        """The most that count against it: those in which the players could have settled it."""
        if 0 <= odds.view.moment.seconds - self._open_at < chances.TURN_S:
            return _SLIGHT
        lasted = 1 + len(odds.best.turns) - (self._since or len(odds.best.turns))
        return max(lasted if self.was_shown else lasted - _GRACE, _SLIGHT)

    def lasts(self, odds: Odds[Hypothesis], history: Settled, face: str | None) -> None:
        """Of the history's last turn. `face` would settle it, if one can be named now."""
        if odds.of(lambda each: follows(each, history)) < _FAVOURED:
            self._open_at = odds.view.moment.seconds
        self._since, self._face = self._since or len(odds.best.turns), face or self._face
        self.was_shown |= any(each.is_steady and each.holding(odds.pose)[0] == self._face for each in odds.placed)

    def ruled(self, turn: int) -> None:
        if turn + 1 >= (self._since or 0):
            self._since, self._face, self.was_shown = None, None, False
