"""Tables that make every move of a turn at once.

A bitboard is an integer with one bit for each facelet, so nine to a face. A fan lays many bitboards side by side in
one long integer, with a lane for each move. Twists only permute bits, so six look-ups fill all the lanes, and a few
shifts then show which of the moves leave a line. Most positions of a search need to know no more than that.

A lane holds seven faces: the cube after the move's twists, then the played face as it was before them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

from companion.rules.cube import HouseRules, Move
from companion.rules.cube.lines import LINES, still_in_line
from companion.rules.cube.moves import moves_onto, twists_for

FACE = (1 << 9) - 1
CUBE = (1 << 54) - 1
LANE_BITS = 63
FACE_STARTS = range(0, 54, 9)

LINE_BITS = {line: 1 << (number // 8 * 9 + number % 8) for number, line in enumerate(LINES)}
"""A set of lines is a bitboard too: a face's eight lines take the first eight of its bits."""


def bitboard(facelets: Iterable[int]) -> int:
    return sum(1 << facelet for facelet in facelets)


@dataclass(frozen=True, slots=True, eq=False)
class Lane:
    """One move of a fan."""

    move: Move
    start: int  # its first bit in the fan
    cell: int  # bitboard of the cell that is marked
    landing: int  # number of the face that the marker ends on
    carried: dict[int, int]  # for each line's bit, its bit after the twists, or 0 if either twist breaks it


class Fan:
    """All the moves onto some facelets, whether or not those are empty."""

    def __init__(self, facelets: Iterable[int], rules: HouseRules) -> None:
        moves = [move for facelet in facelets for move in moves_onto(facelet, rules)]
        self.lanes = [_lane(move, number * LANE_BITS, rules) for number, move in enumerate(moves)]
        copies = [[_copies(facelet, lane, rules) for lane in self.lanes] for facelet in range(54)]
        self.new_markers = sum(copies[lane.move.facelet][number] for number, lane in enumerate(self.lanes))
        self._tables = [unions([sum(each) for each in copies[start : start + 9]]) for start in FACE_STARTS]

        every_face = bitboard(range(0, len(moves) * LANE_BITS, 9))
        self._row_starts = every_face * bitboard((0, 3, 6))
        self._column_starts = every_face * bitboard((0, 1, 2))
        self._top_left, self._top_right = every_face, every_face << 2

        faces = [FACE << start for start in FACE_STARTS]
        self._scoring = dict(zip(unions(faces), unions([self._places_of(face) for face in faces]), strict=True))

    def spread(self, markers: int) -> int:
        """The markers as each move leaves them, without its own new one."""
        white, red, green, yellow, orange, blue = self._tables
        return (
            white[markers & FACE]
            | red[markers >> 9 & FACE]
            | green[markers >> 18 & FACE]
            | yellow[markers >> 27 & FACE]
            | orange[markers >> 36 & FACE]
            | blue[markers >> 45]
        )

    def lined(self, spread: int, open_faces: int) -> int:
        """Has a bit set in each lane that shows a line on an open face. The line may be a spent one."""
        by_two, by_four = spread >> 2, spread >> 4
        return (
            spread
            & self._scoring[open_faces]
            & (
                spread >> 1 & by_two & self._row_starts
                | spread >> 3 & spread >> 6 & self._column_starts
                | by_four & (spread >> 8 & self._top_left | by_two & self._top_right)
            )
        )

    def lanes_of(self, lined: int, marked: int) -> Iterator[Lane]:
        """The lanes in which `lined` has a bit, without those whose cell is marked already."""
        while lined:
            lane = self.lanes[(lined.bit_length() - 1) // LANE_BITS]
            lined &= (1 << lane.start) - 1
            if not lane.cell & marked:
                yield lane

    def _places_of(self, face: int) -> int:
        return sum((face | (FACE << 54 if lane.cell & face else 0)) << lane.start for lane in self.lanes)


def _lane(move: Move, start: int, rules: HouseRules) -> Lane:
    twists = twists_for(move, rules)
    carried = {
        bit: sum(LINE_BITS[whole] for whole in reduce(still_in_line, twists, frozenset([line])))
        for line, bit in LINE_BITS.items()
    }
    return Lane(move, start, 1 << move.facelet, _destination(move.facelet, move, rules) // 9, carried)


def _destination(facelet: int, move: Move, rules: HouseRules) -> int:
    for twist in twists_for(move, rules):
        facelet = twist.carry(facelet)
    return facelet


def _copies(facelet: int, lane: Lane, rules: HouseRules) -> int:
    """The bits that a marker sets in a lane: where it is twisted to, and where it was if that is on the played face."""
    before = 1 << (54 + facelet % 9) if facelet // 9 == lane.move.facelet // 9 else 0
    return (1 << _destination(facelet, lane.move, rules) | before) << lane.start


def unions(parts: Sequence[int]) -> list[int]:
    """Entry n is the union of the parts that the bits of n pick out."""
    table = [0]
    for part in parts:
        table += [union | part for union in table]
    return table
