"""How good a board looks for its mover, without looking ahead.

A value is the log-odds of winning, in hundredths. It is a weighted count of features, and
`tests.benchmarks.engine_tuning` fits the weights to games that the engine plays against itself.
"""

import math
from collections import Counter
from functools import cache
from operator import mul, sub

from companion.engine.cube.boards import ANYWHERE, Board, Tally
from companion.engine.cube.fans import CUBE, FACE, FACE_STARTS, bitboard, unions

WEIGHTS = {
    "to move": 25,
    "face": 238,
    "one face from winning": 79,
    "any face": 37,
    "three cells or fewer": -86,
    "four cells": -36,
    "open corner": 35,
    "open centre": 61,
    "open side pair": 16,
    "open side line": 53,
    "open diagonal pair": 3,
    "won corner": 32,
    "won centre": -10,
    "won side pair": 0,
    "won side line": 15,
    "won diagonal pair": 3,
}

# Shapes on a won face count too, as twists bring them back. A face's side moves in one piece, so its pairs last.
_SHAPES = ("corner", "centre", "side pair", "side line", "diagonal pair")
_CORNERS = bitboard((0, 2, 6, 8))
_SIDES = [bitboard(cells) for cells in ((0, 1, 2), (0, 3, 6), (2, 5, 8), (6, 7, 8))]
_DIAGONALS = [bitboard((0, 4, 8)), bitboard((2, 4, 6))]


def chance(value: int) -> float:
    """The mover's chance of winning, from 0 to 1."""
    return (1 + math.tanh(value / 200)) / 2


def features(board: Board, faces_to_win: int) -> Counter[str]:
    """What `evaluate` weighs. The opponent's features count against the mover's."""
    mine, theirs, _, open_faces, tally, required = board
    counts = _of_tally(tally, faces_to_win)
    counts.update(_of_choice(None if required == ANYWHERE else (mine | theirs) >> 9 * required & FACE))
    for start in FACE_STARTS:
        names = [f"{'open' if open_faces >> start & 1 else 'won'} {shape}" for shape in _SHAPES]
        ours, others = mine >> start & FACE, theirs >> start & FACE
        counts.update(dict(zip(names, _shapes(ours, others), strict=True)))
        counts.subtract(dict(zip(names, _shapes(others, ours), strict=True)))
    return counts


def evaluate(board: Board, faces_to_win: int) -> int:
    """The weighted sum of `features`, from tables."""
    mine, theirs, _, open_faces, tally, required = board
    white, red, green, yellow, orange, blue = _FACE_VALUES[open_faces]
    # A face's key is nine bits of the mover's above nine of the opponent's. Alternate faces leave room for each other.
    even = (mine & _EVEN_FACES) << 9 | theirs & _EVEN_FACES
    odd = mine & _ODD_FACES | (theirs & _ODD_FACES) >> 9
    return (
        white[even & _KEY]
        + red[odd & _KEY]
        + green[even >> 18 & _KEY]
        + yellow[odd >> 18 & _KEY]
        + orange[even >> 36]
        + blue[odd >> 36]
        + _tally_value(tally, faces_to_win)
        + (_ANY_FACE_VALUE if required == ANYWHERE else _CHOICE_VALUES[(mine | theirs) >> 9 * required & FACE])
    )


def _of_tally(tally: Tally, faces_to_win: int) -> Counter[str]:
    mine, theirs, _ = tally
    nearly = (mine == faces_to_win - 1) - (theirs == faces_to_win - 1)
    return Counter({"to move": 1, "face": mine - theirs, "one face from winning": nearly})


def _of_choice(marked: int | None) -> Counter[str]:
    """How freely the mover can choose, given the markers on the required face if there is one."""
    if marked is None:
        return Counter(["any face"])
    empty = 9 - marked.bit_count()
    return Counter({"three cells or fewer": empty <= 3, "four cells": empty == 4})


def _shapes(markers: int, blockers: int) -> tuple[int, ...]:
    """How many of each of `_SHAPES` one player has on a face."""
    sides = [(markers & side).bit_count() for side in _SIDES if not blockers & side]
    diagonals = [(markers & line).bit_count() for line in _DIAGONALS if not blockers & line]
    return (markers & _CORNERS).bit_count(), markers >> 4 & 1, sides.count(2), sides.count(3), diagonals.count(2)


def _weighed(counts: Counter[str]) -> int:
    return sum(WEIGHTS[name] * count for name, count in counts.items())


@cache
def _tally_value(tally: Tally, faces_to_win: int) -> int:
    return _weighed(_of_tally(tally, faces_to_win))


class _FaceValues(dict[int, int]):
    """Filled as it is read, because one search meets few of a face's 19,683 patterns."""

    def __init__(self, kind: str) -> None:
        self._weights = [WEIGHTS[f"{kind} {shape}"] for shape in _SHAPES]

    def __missing__(self, key: int) -> int:
        mine, theirs = key >> 9, key & FACE
        self[key] = sum(map(mul, self._weights, map(sub, _shapes(mine, theirs), _shapes(theirs, mine))))
        return self[key]


_KEY = (1 << 18) - 1
_EVEN_FACES = FACE * bitboard(FACE_STARTS[::2])
_ODD_FACES = CUBE ^ _EVEN_FACES
_ANY_FACE_VALUE = _weighed(_of_choice(None))
_CHOICE_VALUES = [_weighed(_of_choice(marked)) for marked in range(FACE + 1)]
_WON, _OPEN = _FaceValues("won"), _FaceValues("open")
_FACE_VALUES = {
    open_faces: [_OPEN if open_faces >> start & 1 else _WON for start in FACE_STARTS]
    for open_faces in unions([FACE << start for start in FACE_STARTS])
}
