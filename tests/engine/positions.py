"""Positions for the engine's tests, and a search that is too plain to be wrong."""

from functools import cache
from random import Random

from companion.engine.cube import best_move
from companion.rules.cube import HouseRules, Move, Position, legal_moves, play

# At turn 16 O plays Y3, and X wins at once. Y1/R loses in four turns, and Y5 in six.
LOST_GAME = "G9/R Y7 O8 O6 O4 O5 O9 G2 G7 R6 R9 Y1/R G2 G6 G3/R Y3 R4"
# X takes white in turn 9, is given blue in turn 10, and wins with orange in turn 13.
GIFT_GAME = "R9 B6 B1/O W3 R9 B8 B1/O W4 W6 O9 G7/R G4 G9"


def turns_of(moves):
    position, turns = Position(), []
    for move in moves.split():
        turns.append(play(position, Move.parse(move)))
        position = turns[-1].after
    return turns


@cache
def easy_game(seed, rules=HouseRules()):  # noqa: B008 (frozen)
    position, turns = Position(rules), []
    while not position.result:
        turns.append(play(position, best_move(position, "easy", seed)))
        position = turns[-1].after
    return turns


def nearly_full(seed, empty):
    """An unfinished position with few empty cells, reached by players who avoid winning faces."""
    rng, position = Random(seed), Position()
    while position.marks.count(".") > empty:
        moves = legal_moves(position)
        rng.shuffle(moves)
        options = (play(position, move).after for move in moves)
        position = (
            next((after for after in options if after.won == position.won), None) or play(position, moves[0]).after
        )
        if position.result:
            position = Position()
    return position


def forces(position, player, turns):
    """Whether the player can force a win within so many turns. It tries every line, with the rules' own `play`."""
    if position.result or not turns:
        return position.result == player
    lines = (forces(play(position, move).after, player, turns - 1) for move in legal_moves(position))
    return any(lines) if position.player == player else all(lines)
