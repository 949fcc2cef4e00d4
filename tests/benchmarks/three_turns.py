"""A plain three-turn search that counts only faces: the fixed opponent that the engine is measured against."""

from companion.rules.cube import legal_moves, other, play

DEPTH = 3  # turns: the move, the reply and the next move
BUDGET = 9000  # turns tried at full depth; past it the search settles for a turn less
WIN = 100  # in faces; a quicker win is worth a little more


def three_turn_move(position):
    try:
        return _Search(BUDGET).best(position, DEPTH, -2 * WIN, 2 * WIN)[1]
    except _OverBudget:
        return _Search(float("inf")).best(position, DEPTH - 1, -2 * WIN, 2 * WIN)[1]


class _OverBudget(Exception):
    pass


class _Search:
    """Negamax with alpha-beta pruning."""

    def __init__(self, budget):
        self._left = budget

    def best(self, position, depth, floor, ceiling):
        """The value for the player to move, clamped to the bounds, and a move if one beats `floor`."""
        if position.result or not depth:
            return _value(position, depth), None
        turns = (self._play(position, move) for move in legal_moves(position))
        best = None
        for turn in sorted(turns, key=lambda turn: _value(turn.after, 0)) if depth > 1 else turns:
            value = -self.best(turn.after, depth - 1, -ceiling, -floor)[0]
            if value > floor:
                floor, best = value, turn.move
            if floor >= ceiling:
                break
        return floor, best

    def _play(self, position, move):
        self._left -= 1
        if self._left < 0:
            raise _OverBudget
        return play(position, move)


def _value(position, depth_left):
    player = position.player
    if position.result in (None, "draw"):
        return position.faces(player) - position.faces(other(player))
    return (WIN + depth_left) * (1 if position.result == player else -1)
