"""Lines of three, and which of them win a face."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from companion.cube.facelets import face_of
from companion.cube.twists import Twist

Line = tuple[int, ...]
"""Three facelets, in rising order."""

_ON_A_FACE = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
LINES: tuple[Line, ...] = tuple((f + a, f + b, f + c) for f in range(0, 54, 9) for a, b, c in _ON_A_FACE)
_LINE_SET = frozenset(LINES)


@dataclass(frozen=True)
class Verdict:
    """What a line did when the cube was scored. `contested`: the mover had a line on that face too, and took it."""

    line: Line
    player: str
    outcome: Literal["scored", "spent", "already-won", "contested"]

    @property
    def face(self) -> str:
        return face_of(self.line[0])


def judge_lines(marks: str, won: Collection[str], spent: Collection[Line], mover: str) -> tuple[Verdict, ...]:
    """A verdict on every line on the cube. `won` holds the faces that are taken already."""
    standing = [(a, b, c) for a, b, c in LINES if marks[a] != "." and marks[a] == marks[b] == marks[c]]
    movers_faces = {face_of(line[0]) for line in standing if marks[line[0]] == mover and line not in spent}
    verdicts = []
    for line in standing:
        player, face = marks[line[0]], face_of(line[0])
        if line in spent:
            verdicts.append(Verdict(line, player, "spent"))
        elif face in won:
            verdicts.append(Verdict(line, player, "already-won"))
        else:
            verdicts.append(
                Verdict(line, player, "contested" if player != mover and face in movers_faces else "scored")
            )
    return tuple(verdicts)


def still_in_line(lines: Iterable[Line], twist: Twist) -> frozenset[Line]:
    """Where the lines are after a twist, without those that it broke."""
    return _LINE_SET.intersection(tuple(sorted(map(twist.carry, line))) for line in lines)
