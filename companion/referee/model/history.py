"""What every hypothesis of a game has: a cube, and the legal turns on the way to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.referee.cubes import Cube
from companion.referee.model import chances
from companion.referee.model.branches import Branch
from companion.rules.cube import Position, Turn

Branches = Sequence["Branch[Hypothesis]"]


@dataclass(frozen=True, eq=False)
class Hypothesis:
    cube: Cube
    start: Position
    turns: tuple[Turn, ...]

    @property
    def is_legal(self) -> bool:
        return True

    @property
    def position(self) -> Position:
        return self.turns[-1].after if self.turns else self.start

    @property
    def is_between_turns(self) -> bool:
        return False

    @property
    def pace(self) -> float:
        return chances.TWISTS_A_SECOND

    @property
    def twists(self) -> Branches:
        raise NotImplementedError

    @property
    def branches(self) -> Branches:
        raise NotImplementedError


def follows(hypothesis: Hypothesis, logged: Hypothesis) -> bool:
    """Whether its history begins with the whole of the other's."""
    if hypothesis.start != logged.start or len(hypothesis.turns) < len(logged.turns):
        return False
    return not logged.turns or hypothesis.turns[len(logged.turns) - 1].after == logged.position


def agree(one: Hypothesis, other: Hypothesis) -> bool:
    """Whether either history begins with the other."""
    return follows(one, other) or follows(other, one)
