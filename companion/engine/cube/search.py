"""Alpha-beta search, deepened a turn at a time until its budget of positions is spent.

Every move is searched to the same depth, with nothing pruned on a guess. So a result that either side can force within
that depth is always found, and one that is found is certain.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from companion.engine.cube.boards import OVER, Board, board_of, rulebook, winner
from companion.engine.cube.evaluation import evaluate
from companion.engine.cube.fans import Lane
from companion.rules.cube import Move, Position

WIN = 100_000  # less the markers on the cube at the end, so that a quicker win is worth more
PROVED = WIN - 54  # a value this far from zero is a forced result, and no estimate
_GROWTH = 3.5  # about how many times more positions a search needs for one more turn


@dataclass(frozen=True)
class Finding:
    move: Move
    value: int  # for the mover
    depth: int  # turns searched, this move included


class _OverBudget(Exception):
    pass


class Search:
    """The search of one unfinished position. What it learns is kept from one question to the next."""

    def __init__(self, position: Position) -> None:
        self.positions = 0  # searched so far
        self._book = rulebook(position.rules)
        self._after = {lane.move: after for lane, after in self._book.turns(board_of(position))}
        self._markers = 54 - position.marks.count(".")
        self._limit = math.inf
        self._known: dict[tuple[Board, int], tuple[int, int]] = {}  # the least and most value, by board and depth
        self._favourites: dict[Board, Lane] = {}
        self._rank: defaultdict[Lane, int] = defaultdict(int)  # lower for moves that have refuted others

    def best(self, moves: Sequence[Move], budget: int = 0, min_depth: int = 1) -> Finding:
        """The best of the moves, or the earliest of equals. It goes past `min_depth` only while the budget lasts."""
        moves = list(moves)
        start = self.positions
        with suppress(_OverBudget):
            for depth in range(1, 54 - self._markers + 1):
                self._limit = start + budget if depth > min_depth else math.inf
                leader, value = moves[0], self.value(moves[0], depth)
                for move in moves[1:]:
                    if self.value(move, depth, value, value + 1) > value:
                        leader, value = move, self.value(move, depth, value)
                        moves.insert(0, moves.pop(moves.index(move)))
                found = Finding(leader, value, depth)
                unaffordable = depth >= min_depth and (self.positions - start) * _GROWTH > budget
                if unaffordable or abs(value) >= PROVED:
                    break
        self._limit = math.inf
        return found

    def value(self, move: Move, depth: int, floor: int = -WIN, ceiling: int = WIN) -> int:
        """The move's value if that is between the bounds, and otherwise a bound on it that is no nearer than they."""
        return -self._value(self._after[move], depth - 1, -ceiling, -floor)

    def wins(self, move: Move, within: int) -> bool:
        """Whether the move forces a win within so many turns, counting itself and both players'."""
        bar = WIN - self._markers - within
        return self.value(move, within, bar - 1, bar) >= bar

    def loses(self, move: Move, within: int) -> bool:
        """Whether the opponent can then force a win within so many turns, counted in the same way."""
        bar = -(WIN - self._markers - within)
        return self.value(move, within, bar, bar + 1) <= bar

    def turns_to_end(self, value: int) -> int | None:
        """How many turns a forced result takes, or None for a value that is an estimate."""
        return WIN - abs(value) - self._markers if abs(value) >= PROVED else None

    def _value(self, board: Board, depth: int, floor: int, ceiling: int) -> int:
        if not depth or board[5] == OVER:
            return self._settled(board, floor, ceiling)
        self.positions += 1
        if self.positions > self._limit:
            raise _OverBudget
        least, most = self._known.get((board, depth), (-WIN, WIN))
        if least >= ceiling or least == most:
            return least
        if most <= floor:
            return most

        best, bar = -WIN, floor
        for lane, after in self._book.turns(board, self._rank, self._favourites.get(board)):
            # Once one move has a value, it is cheaper to ask first whether the next one is any better.
            scouted = best > -WIN and depth > 1 and ceiling > bar + 1
            value = -self._value(after, depth - 1, -bar - 1 if scouted else -ceiling, -bar)
            if scouted and bar < value < ceiling:
                value = -self._value(after, depth - 1, -ceiling, -bar)
            if value > best:
                best = value
            if value > bar:
                bar, self._favourites[board] = value, lane
                if value >= ceiling:
                    self._rank[lane] -= depth * depth
                    break
        self._known[board, depth] = (best if best > floor else least, best if best < ceiling else most)
        return best

    def _settled(self, board: Board, floor: int, ceiling: int) -> int:
        """The value once each side has taken the faces that it can take at once and wants to."""
        self.positions += 1
        if board[5] == OVER:
            return winner(board[4]) * (WIN - (board[0] | board[1]).bit_count())
        best = evaluate(board, self._book.faces_to_win)
        if best < ceiling:
            for _, after in self._book.takes(board):
                best = max(best, -self._settled(after, -ceiling, -max(floor, best)))
                if best >= ceiling:
                    break
        return best
