"""How long a ruling has been held up. A doubt that nobody settles must not silence the referee for good."""

from companion.referee.lattice.odds import Odds
from companion.referee.model.hypotheses import Hypothesis

_GRACE = 2  # turns for which the face that would settle it may yet be shown
_SLIGHT = 2  # turns' worth of doubt that is not worth waiting for, or a gap would seldom close by itself


class Doubt:
    """It begins when the players can first be asked, however many turns were worked out at once."""

    def __init__(self) -> None:
        self._since: int | None = None  # the turn of the game in which it began
        self._face: str | None = None  # that would settle it
        self.was_shown = False  # that face, which did not

    def turns(self, best: Hypothesis) -> int:
        """The most that count against it: those in which the players could have settled it."""
        lasted = 1 + len(best.turns) - (self._since or len(best.turns))
        return max(lasted if self.was_shown else lasted - _GRACE, _SLIGHT)

    def lasts(self, odds: Odds[Hypothesis], face: str | None) -> None:
        """`face` would settle it, if one can be named now."""
        self._since, self._face = self._since or len(odds.best.turns), face or self._face
        self.was_shown |= any(each.is_steady and each.holding(odds.pose)[0] == self._face for each in odds.placed)

    def ruled(self, turn: int) -> None:
        if turn + 1 >= (self._since or 0):
            self._since, self._face, self.was_shown = None, None, False
