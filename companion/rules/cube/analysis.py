"""A short search: the best move in a position, and what a played move threw away."""

from dataclasses import dataclass
from typing import Literal

from companion.rules.cube.game import Position, Turn, legal_moves, other, play
from companion.rules.cube.moves import Move

DEPTH = 3  # turns: the move, the reply and the next move
BUDGET = 9000  # turns tried at full depth, about half a second; past it the search settles for a turn less
WIN = 100  # in faces; a quicker win is worth a little more
_UNBOUNDED = 2 * WIN

Mistake = Literal["missed-win", "gave-game", "gave-face", "missed-face"]


@dataclass(frozen=True)
class Advice:
    """`value` is the mover's lead in faces after `depth` turns of best play, or at least WIN for a forced win."""

    best: Move
    value: int
    depth: int
    mistake: Mistake | None = None  # of the move that was asked about
    reply: Move | None = None  # the opponent's best answer to that mistake, if it takes a face


def advise(position: Position, played: Move | None = None, depth: int = DEPTH) -> Advice | None:
    """None once the game is over. A `played` move that is as good as any is returned as the best."""
    if position.result:
        return None
    try:
        return _Search(BUDGET if depth > 2 else None).advise(position, played, depth)
    except _OverBudget:
        return advise(position, played, depth - 1)


class _OverBudget(Exception):
    pass


class _Search:
    """Negamax with alpha-beta pruning."""

    def __init__(self, budget: int | None) -> None:
        self._left = budget

    def advise(self, position: Position, played: Move | None, depth: int) -> Advice:
        if played is None:
            value, best = self._best(position, depth, -_UNBOUNDED, _UNBOUNDED)
            assert best
            return Advice(best, value, depth)
        turn = play(position, played)
        against, reply = self._best(turn.after, depth - 1, -_UNBOUNDED, _UNBOUNDED)
        value, better = self._best(position, depth, -against, _UNBOUNDED)
        if better is None or _outcome(value) == _outcome(-against) != 0:  # a slower win is no mistake
            return Advice(played, -against, depth)
        replied = play(turn.after, reply).after if reply else turn.after
        punishes = replied.faces(turn.after.player) > turn.after.faces(turn.after.player)
        return Advice(better, value, depth, _mistake(turn, replied, -against, value), reply if punishes else None)

    def _best(self, position: Position, depth: int, floor: int, ceiling: int) -> tuple[int, Move | None]:
        """The value for the player to move, clamped to the bounds, and a move if one beats `floor`."""
        if position.result or not depth:
            return _value(position, depth), None
        turns = (self._play(position, move) for move in legal_moves(position))
        best = None
        for turn in sorted(turns, key=lambda turn: _value(turn.after, 0)) if depth > 1 else turns:
            value = -self._best(turn.after, depth - 1, -ceiling, -floor)[0]
            if value > floor:
                floor, best = value, turn.move
            if floor >= ceiling:
                break
        return floor, best

    def _play(self, position: Position, move: Move) -> Turn:
        if self._left is not None:
            self._left -= 1
            if self._left < 0:
                raise _OverBudget
        return play(position, move)


def _value(position: Position, depth_left: int) -> int:
    player = position.player
    if position.result in (None, "draw"):
        return position.faces(player) - position.faces(other(player))
    return (WIN + depth_left) * (1 if position.result == player else -1)


def _outcome(value: int) -> int:
    """1 for a forced win, -1 for a forced loss and 0 for neither."""
    return (value >= WIN) - (value <= -WIN)


def _mistake(turn: Turn, replied: Position, value: int, best_value: int) -> Mistake:
    if _outcome(best_value) > 0:
        return "missed-win"
    if _outcome(value) < 0:
        return "gave-game"
    opponent = turn.after.player
    return "gave-face" if replied.faces(opponent) > turn.before.faces(opponent) else "missed-face"
