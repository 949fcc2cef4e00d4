"""Alpha-beta search, deepened a turn at a time until its budget of positions is spent."""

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


@dataclass(frozen=True)
class Finding:
    move: Move
    value: int  # for the mover
    depth: int  # turns searched in full


class _OverBudget(Exception):
    pass


class Search:
    """The search of one unfinished position. What it learns is kept from one question to the next."""

    def __init__(self, position: Position) -> None:
        self._book = rulebook(position.rules)
        self._board = board_of(position)
        self._turns_left = position.marks.count(".")
        self.options = {lane.move: after for lane, after in self._book.turns(self._board)}
        self.positions = 0
        self._limit = float("inf")
        self._known: dict[Board, tuple[int, int, int, Lane | None]] = {}  # depth, least and most value, best move
        self._rank: defaultdict[Lane, int] = defaultdict(int)  # lower for moves that have refuted others

    def best(self, moves: Sequence[Move], budget: int, max_depth: int = 54) -> Finding:
        """The best of the moves, or the earliest of equals. One turn is searched whatever the budget."""
        moves = list(moves)
        found = Finding(moves[0], 0, 0)
        limit = self.positions + budget
        with suppress(_OverBudget):
            for depth in range(1, min(max_depth, self._turns_left) + 1):
                floor = -WIN
                for move in list(moves):
                    if floor > -WIN and self.value(move, depth, floor, floor + 1) <= floor:
                        continue
                    floor = self.value(move, depth, floor)
                    moves.insert(0, moves.pop(moves.index(move)))
                    found = Finding(move, floor, depth - 1)
                found = Finding(found.move, floor, depth)
                self._limit = limit
                if abs(floor) >= PROVED:
                    break
        self._limit = float("inf")
        return found

    def value(self, move: Move, depth: int, floor: int = -WIN, ceiling: int = WIN) -> int:
        return -self._value(self.options[move], depth - 1, -ceiling, -floor)

    def _value(self, board: Board, depth: int, floor: int, ceiling: int) -> int:
        """The board's value for its mover if that is between the bounds, and otherwise a bound on it beyond them."""
        if depth <= 0 or board[5] == OVER:
            return self._settled(board, floor, ceiling)
        self.positions += 1
        if self.positions > self._limit:
            raise _OverBudget

        known_depth, least, most, favourite = self._known.get(board, (0, -WIN, WIN, None))
        if least >= ceiling and (known_depth >= depth or least >= PROVED):
            return least
        if most <= floor and (known_depth >= depth or most <= -PROVED):
            return most

        rank = self._rank
        order = rank.__getitem__
        if favourite is None:
            favourite = next(self._book.takes(board), (None,))[0]
        if favourite:
            order = lambda lane: -(1 << 60) if lane is favourite else rank[lane]  # noqa: E731
        best, bar = -WIN, floor
        for lane, after in self._book.turns(board, order):
            if best == -WIN or depth == 1 or ceiling == bar + 1:
                value = -self._value(after, depth - 1, -ceiling, -bar)
            elif bar < (value := -self._value(after, depth - 1, -bar - 1, -bar)) < ceiling:
                value = -self._value(after, depth - 1, -ceiling, -bar)
            if value > best:
                best = value
                if value > bar:
                    bar, favourite = value, lane
                    if value >= ceiling:
                        rank[lane] -= depth * depth
                        break
        self._known[board] = (depth, best if best > floor else -WIN, best if best < ceiling else WIN, favourite)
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
