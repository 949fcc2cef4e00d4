"""A move, and the twists that it forces."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from companion.cube.facelets import COLOURS, NET_TOP, OPPOSITE, VIEWS, right_of, tops
from companion.cube.twists import Twist

CORNER_CELLS = (1, 3, 7, 9)
_NOTATION = re.compile(rf"([{COLOURS}])([1-9])(?:/([{COLOURS}]))?", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class HouseRules:
    second_twist: Literal["landed", "held"] = "landed"
    grip: Literal["free", "fixed"] = "free"
    third_face: Literal["at-once", "after-twists"] = "at-once"
    faces: Literal[3, 2, 1] = 3  # how many win the game
    opening: Literal["any", "no-centre", "swap"] = "any"  # a swap exchanges the players, and changes no position


@dataclass(frozen=True)
class Move:
    """A marker on `cell`, 1 to 9 as the mover sees `face` with the centre `top` above it."""

    face: str
    cell: int
    top: str

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Reads `G1` or `G1/R`. Raises ValueError for anything else; whether the move is legal is not asked."""
        if not (found := _NOTATION.fullmatch(text)):
            raise ValueError(f"{text!r} is not a move: write a face, a cell and perhaps a top, such as G1 or G1/R")
        face = found[1].upper()
        return cls(face, int(found[2]), (found[3] or NET_TOP[face]).upper())

    def __str__(self) -> str:
        return f"{self.face}{self.cell}" + ("" if self.top == NET_TOP[self.face] else f"/{self.top}")

    @property
    def facelet(self) -> int:
        return VIEWS[self.face, self.top][self.cell - 1]


@cache
def twists_for(move: Move, rules: HouseRules) -> tuple[Twist, ...]:
    right = right_of(move.face, move.top)
    upper, leftward = move.cell <= 3, move.cell % 3 == 1
    if move.cell == 5:
        return ()
    if move.cell in (2, 8):
        return (Twist(right, upper, middle=True),)
    if move.cell in (4, 6):
        return (Twist(move.top, leftward, middle=True),)
    column = Twist(OPPOSITE[right], not upper) if leftward else Twist(right, upper)
    # The column carries the marker to the back of the top or bottom face, so its new row is in the back layer.
    row_layer = OPPOSITE[move.face] if rules.second_twist == "landed" else move.top if upper else OPPOSITE[move.top]
    return (column, Twist(row_layer, upper == leftward))


@cache
def moves_onto(facelet: int, rules: HouseRules) -> tuple[Move, ...]:
    """One move for each different way to play a facelet: two for a corner with a free grip, otherwise one."""
    face = COLOURS[facelet // 9]
    distinct: dict[tuple[Twist, ...], Move] = {}
    for top in tops(face)[: 1 if rules.grip == "fixed" else 4]:
        move = Move(face, VIEWS[face, top].index(facelet) + 1, top)
        distinct.setdefault(twists_for(move, rules), move)
    return tuple(distinct.values())
