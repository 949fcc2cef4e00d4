"""Puzzles, each proved by a search of every line.

In a `win-in-two`, the mover cannot win at once, but can force a win by their next turn. In an `only-defence`, every
move but one lets the opponent win at once or in two.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.engine.cube.levels import best_move
from companion.engine.cube.search import Search
from companion.rules.cube import Move, Position, Turn, legal_moves, play

Goal = Literal["win-in-two", "only-defence"]

WIN_TURNS = 3  # the move, the reply and the winning move
LOSS_TURNS = 4  # a wrong defence, and then a win in two
HOLD_TURNS = 6  # the right defence is proved to last this long
MIN_MOVES = 5  # with fewer to choose from, a guess would do
_REPLY_DEPTH = 4  # turns: enough to find the end of any puzzle


@dataclass(frozen=True)
class Puzzle:
    position: Position
    goal: Goal
    solutions: tuple[Move, ...]


@dataclass(frozen=True)
class Attempt:
    """What comes of the solver's move: whether it is right, and the opponent's answer if there is more to see."""

    is_right: bool
    reply: Move | None


def puzzle_at(position: Position, goal: Goal) -> Puzzle | None:
    moves = legal_moves(position)
    if len(moves) < MIN_MOVES:
        return None
    search = Search(position)
    if any(search.wins(move, 1) for move in moves):
        return None
    if goal == "win-in-two":
        solutions = [move for move in moves if search.wins(move, WIN_TURNS)]
        return Puzzle(position, goal, tuple(solutions)) if 0 < len(solutions) <= len(moves) // 3 else None
    holding = (move for move in moves if not search.loses(move, LOSS_TURNS))
    defence = next(holding, None)
    if not defence or any(holding) or search.loses(defence, HOLD_TURNS):
        return None
    return Puzzle(position, goal, (defence,))


def missed_in(turns: Sequence[Turn]) -> list[Puzzle | None]:
    """For each turn, the puzzle that its player had before them, if there was one and they did not solve it."""
    found = [puzzle_at(turn.before, "win-in-two") or puzzle_at(turn.before, "only-defence") for turn in turns]
    return [puzzle if puzzle and not _solves(puzzle, turn) else None for puzzle, turn in zip(found, turns, strict=True)]


def generated(number: int) -> Puzzle:
    """Always the same puzzle for a number. Odd ones are wins in two. Each has one solution, on a required face."""
    goal: Goal = "win-in-two" if number % 2 else "only-defence"
    found = (puzzle_at(position, goal) for position in _tense_positions(random.Random(number)))
    return next(puzzle for puzzle in found if puzzle and len(puzzle.solutions) == 1)


def attempt(puzzle: Puzzle, turn: Turn) -> Attempt:
    """Judges the solver's first move, or their second in a win in two."""
    solver = puzzle.position.player
    if turn.before != puzzle.position:
        return Attempt(turn.after.result == solver, None)
    is_right = _solves(puzzle, turn)
    if turn.after.result or (is_right and puzzle.goal == "only-defence"):
        return Attempt(is_right, None)
    return Attempt(is_right, best_answer(turn.after))


def best_answer(position: Position) -> Move:
    """The quickest win or the longest defence, in a position that is part of a puzzle."""
    return Search(position).best(legal_moves(position), min_depth=_REPLY_DEPTH).move


def _solves(puzzle: Puzzle, turn: Turn) -> bool:
    return any(play(puzzle.position, move).after == turn.after for move in puzzle.solutions)


def _tense_positions(rng: random.Random) -> Iterator[Position]:
    """From endless games between fallible players: those with a required face, and someone a face from winning."""
    while True:
        position = Position()
        while not position.result:
            if position.must_play and max(map(position.faces, "XO")) == position.rules.faces - 1:
                yield position
            move = best_move(position, rng.choice(("easy", "medium")), rng.getrandbits(32))
            position = play(position, move).after
