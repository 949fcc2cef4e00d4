"""How good a board looks for its mover, without looking ahead."""

from companion.engine.cube.boards import ANYWHERE, Board
from companion.engine.cube.fans import FACE, FACE_STARTS, bitboard
from companion.rules.cube.lines import LINES

_LINES = [bitboard(line) for line in LINES[:8]]


def _promise(mine: int, theirs: int) -> int:
    return 20 * (mine >> 4 & 1) + sum((0, 2, 12, 0)[(mine & line).bit_count()] for line in _LINES if not theirs & line)


class _Faces(dict[int, int]):
    def __missing__(self, key: int) -> int:
        mine, theirs = key >> 9, key & FACE
        self[key] = _promise(mine, theirs) - _promise(theirs, mine)
        return self[key]


_FACES = _Faces()


def evaluate(board: Board, faces_to_win: int) -> int:
    mine, theirs, _, open_faces, (my_faces, their_faces, _), required = board
    value = 150 * (my_faces - their_faces) + (30 if required == ANYWHERE else 0)
    for start in FACE_STARTS:
        if open_faces >> start & 1:
            value += _FACES[(mine >> start & FACE) << 9 | theirs >> start & FACE]
    return value
