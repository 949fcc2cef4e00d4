"""Whether these players hold up each new marker. If so, twists without one are more likely a slip or a fidget."""

from collections import deque

from companion.referee.lattice.odds import Odds
from companion.referee.model.history import Hypothesis
from companion.rules.cube import Turn

_TURNS, _FEWEST, _MOSTLY = 8, 2, 0.7  # that are remembered, that make a habit, and their share
_HELD_UP = 0.7  # squareness


class Habit:
    def __init__(self) -> None:
        self._shown = deque[bool](maxlen=_TURNS)

    @property
    def shows_markers(self) -> bool:
        return sum(self._shown) >= max(_FEWEST, _MOSTLY * len(self._shown))

    def ruled(self, odds: Odds[Hypothesis], turn: Turn) -> None:
        """A turn that is ruled late says nothing either way, nor does one on a centre, which always waits."""
        if turn.twists and turn.after == odds.best.position:
            held_up = (each for each in odds.fitting if each.look.squareness > _HELD_UP)
            self._shown.append(any(turn.landed in each.facelets[odds.pose] for each in held_up))
