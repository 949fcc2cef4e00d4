"""The levels that the computer plays at.

Easy takes a face if it notices one, and never thinks of the reply. Medium sees every face that it can take and every
one that it would let its opponent take. Hard searches five to eight turns ahead.
"""

import math
import random

from companion.engine.cube.search import Search
from companion.errors import Refusal
from companion.rules.cube import IllegalMove, Move, Position, legal_moves, play

LEVELS = ("random", "easy", "medium", "hard")

HARD_BUDGET = 40_000  # positions
EASY_NOTICES = 0.5  # of its moves


def best_move(position: Position, level: str = "hard", seed: int = 0) -> Move:
    """The same position, level and seed always give the same move. Raises IllegalMove once the game is over."""
    if level not in LEVELS:
        raise Refusal("bad-request", f"The level is one of {', '.join(LEVELS)}.")
    moves = candidates(position, seed)
    if level == "random":
        return moves[0]
    if level == "easy":
        noticed = moves[: math.ceil(EASY_NOTICES * len(moves))]
        return max(noticed, key=lambda move: play(position, move).after.faces(position.player))
    moves = sound(position, moves)
    if level == "medium":
        return Search(position).best(moves).move
    return Search(position).best(moves, HARD_BUDGET).move


def takes_over(position: Position, level: str = "hard", seed: int = 0) -> bool:
    """Whether to swap after turn 1. In playtests, only a centre gives the opener much of an advantage."""
    if level == "random":
        return random.Random(f"{seed} {position.marks}").random() < 0.5
    return "X" in position.marks[4::9]


def sound(position: Position, moves: list[Move]) -> list[Move]:
    """Without an opening that the opponent would take over, which no search can see."""
    may_be_swapped = position.rules.opening == "swap" and not position.turns
    return [move for move in moves if move.cell != 5] if may_be_swapped else moves


def candidates(position: Position, seed: int) -> list[Move]:
    """The legal moves in the seed's order, which is what decides between equally good ones."""
    if position.result:
        raise IllegalMove("ended", "The game is over.")
    moves = legal_moves(position)
    random.Random(f"{seed} {position.marks}").shuffle(moves)
    return moves
