"""Whether these players hold up each new marker. If so, twists without one are more likely a slip or a fidget."""

from collections import deque

from companion.referee.lattice.odds import Odds
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Twisting
from companion.rules.cube import Position, Turn

_TURNS, _FEWEST, _MOSTLY = 8, 2, 0.7  # that are remembered, that make a habit, and their share
_HELD_UP = 0.7  # the squareness of a face that is being shown to the camera
_SEEN = 0.97  # the chance of a marker that is not twisted yet


class Habit:
    def __init__(self) -> None:
        self._shown = deque[bool](maxlen=_TURNS)
        self._placed: tuple[Position, int] | None = None  # a marker that was seen before its twists, and its facelet

    def watch(self, odds: Odds[Hypothesis]) -> None:
        best = odds.best
        if isinstance(best, Twisting) and not best.made and odds.of_best > _SEEN and _is_held_up(odds, best.marker):
            self._placed = best.position, best.marker

    def is_broken_by(self, turn: Turn) -> bool:
        """If its marker has not been seen where it landed."""
        is_habit = sum(self._shown) >= max(_FEWEST, _MOSTLY * len(self._shown))
        return is_habit and self._placed != (turn.before, turn.move.facelet)

    def ruled(self, odds: Odds[Hypothesis], turn: Turn) -> None:
        """A turn that is ruled late says nothing either way, nor does one on a centre, which always waits."""
        if turn.twists and turn.after == odds.best.position:
            self._shown.append(_is_held_up(odds, turn.landed))


def _is_held_up(odds: Odds[Hypothesis], facelet: int) -> bool:
    return any(facelet in each.facelets[odds.pose] and each.look.squareness > _HELD_UP for each in odds.fitting)
