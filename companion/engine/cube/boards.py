"""The rules again, on bitboards, for speed. `companion.rules.cube` is the authority, and tests hold this to it."""

from collections.abc import Iterator, Mapping
from functools import cache

from companion.cube.facelets import COLOURS
from companion.engine.cube.fans import CUBE, FACE, FACE_STARTS, LANE_BITS, LINE_BITS, Fan, Lane, bitboard
from companion.rules.cube import HouseRules, Position, other
from companion.rules.cube.lines import LINES

ANYWHERE, OVER = 6, 7

Tally = tuple[int, int, int]
"""The mover's faces, the opponent's, and who took the first: 1 for the mover, -1 for the opponent, 0 for nobody."""

Board = tuple[int, int, int, int, Tally, int]
"""A position as its mover sees it, in a plain tuple because a search makes and hashes a great many.

Bitboards of the mover's markers, the opponent's markers, the spent lines and the faces that nobody has won; the tally;
and the number of the required face, or ANYWHERE, or OVER.
"""

_FACES = tuple(FACE << start for start in FACE_STARTS)
_LANE = (1 << LANE_BITS) - 1
_LINES_ON_A_FACE = [
    sum(LINE_BITS[line] for line in LINES[:8] if all(markers >> cell & 1 for cell in line))
    for markers in range(FACE + 1)
]


def board_of(position: Position) -> Board:
    mover, opponent = position.player, other(position.player)
    mine, theirs = (
        bitboard(facelet for facelet, mark in enumerate(position.marks) if mark == player)
        for player in (mover, opponent)
    )
    spent = sum(LINE_BITS[line] for line in position.spent)
    open_faces = CUBE - sum(_FACES[COLOURS.index(face)] for face, _ in position.won)
    first = 0 if not position.won else 1 if position.won[0][1] == mover else -1
    required = OVER if position.result else COLOURS.index(position.must_play) if position.must_play else ANYWHERE
    return mine, theirs, spent, open_faces, (position.faces(mover), position.faces(opponent), first), required


def winner(tally: Tally) -> int:
    """Of a finished game: 1 for the player who would move next, -1 for the other, 0 for a draw."""
    mine, theirs, first = tally
    return (mine > theirs) - (mine < theirs) or first


class Rulebook:
    """Plays moves on boards under one set of house rules."""

    def __init__(self, rules: HouseRules) -> None:
        self.faces_to_win = rules.faces
        self._wins_at_once = rules.third_face == "at-once"
        self._fans = [*(Fan(range(start, start + 9), rules) for start in FACE_STARTS), Fan(range(54), rules)]

    def turns(
        self, board: Board, rank: Mapping[Lane, int] | None = None, first: Lane | None = None
    ) -> Iterator[tuple[Lane, Board]]:
        """Every legal move with the board after it, lazily: `first`, those that make a line, then the least `rank`."""
        mine, theirs, _, open_faces, _, required = board
        fan, marked = self._fans[required], mine | theirs
        mine, theirs = fan.spread(mine) | fan.new_markers, fan.spread(theirs)
        my_lines = fan.lined(mine, open_faces)
        lined = my_lines | fan.lined(theirs, open_faces)
        for lane in _in_order(fan, marked, my_lines, rank, first):
            start = lane.start
            yield lane, self._after(board, lane, mine >> start & CUBE, theirs >> start & CUBE, lined >> start & _LANE)

    def takes(self, board: Board) -> Iterator[tuple[Lane, Board]]:
        """Only the moves that win the mover a face. Finding that there are none costs about as much as one move."""
        mine, theirs, _, open_faces, tally, required = board
        fan = self._fans[required]
        spread = fan.spread(mine) | fan.new_markers
        if lined := fan.lined(spread, open_faces):
            for lane in fan.lanes_of(lined, mine | theirs):
                start = lane.start
                twisted = spread >> start & CUBE, fan.spread(theirs) >> start & CUBE
                after = self._after(board, lane, *twisted, lined >> start & _LANE)
                if after[4][1] > tally[0]:
                    yield lane, after

    def _after(self, board: Board, lane: Lane, mine: int, theirs: int, lined: int) -> Board:
        """`mine` and `theirs` are the markers after the twists. `lined` is the lane's part of `Fan.lined`."""
        _, _, spent, open_faces, tally, _ = board
        if lined > CUBE and (lines := _lines(board[0] | lane.cell) & open_faces & ~spent):
            spent, open_faces, tally = _scored(lines, 1, spent, open_faces, tally)
            if tally[0] >= self.faces_to_win and self._wins_at_once:
                return board[1], board[0] | lane.cell, spent, open_faces, (tally[1], tally[0], -tally[2]), OVER
        before, spent = spent, 0
        while before:
            line = before & -before
            spent |= lane.carried[line]
            before ^= line
        if lined:
            for markers, side in ((mine, 1), (theirs, -1)):
                if lines := _lines(markers) & open_faces & ~spent:
                    spent, open_faces, tally = _scored(lines, side, spent, open_faces, tally)
        my_faces, their_faces, first = tally
        empty = CUBE ^ mine ^ theirs
        if not empty or my_faces >= self.faces_to_win or their_faces >= self.faces_to_win:
            required = OVER
        else:
            required = lane.landing if _FACES[lane.landing] & open_faces & empty else ANYWHERE
        return theirs, mine, spent, open_faces, (their_faces, my_faces, -first), required


@cache
def rulebook(rules: HouseRules) -> Rulebook:
    return Rulebook(rules)


def _in_order(fan: Fan, marked: int, lined: int, rank: Mapping[Lane, int] | None, first: Lane | None) -> Iterator[Lane]:
    """The first move or two usually ends a search of the board, so the rest are not sorted until they are wanted."""
    early = [first] if first else []
    yield from early
    for lane in fan.lanes_of(lined, marked):
        if lane is not first:
            early.append(lane)
            yield lane
    rest = [lane for lane in fan.lanes if not lane.cell & marked and lane not in early]
    yield from rest if rank is None else sorted(rest, key=rank.__getitem__)


def _lines(markers: int) -> int:
    on = _LINES_ON_A_FACE
    return (
        on[markers & FACE]
        | on[markers >> 9 & FACE] << 9
        | on[markers >> 18 & FACE] << 18
        | on[markers >> 27 & FACE] << 27
        | on[markers >> 36 & FACE] << 36
        | on[markers >> 45] << 45
    )


def _scored(lines: int, side: int, spent: int, open_faces: int, tally: Tally) -> tuple[int, int, Tally]:
    """The lines win their faces, for the mover if `side` is 1 and for the opponent if it is -1."""
    won = [face for face in _FACES if face & lines]
    mine, theirs, first = tally
    tally = (mine + len(won), theirs, first or side) if side > 0 else (mine, theirs + len(won), first or side)
    return spent | lines, open_faces - sum(won), tally
