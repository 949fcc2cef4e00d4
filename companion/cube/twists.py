"""Quarter turns of a layer, as permutations of the facelets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from companion.cube.facelets import COLOUR_NAMES, COLOURS, FACELET_AT, NORMALS, OPPOSITE, PLACES, Vector, cross, dot

_LETTERS = dict(zip(COLOURS, "URFDLB", strict=True))
_MIDDLE_LETTERS = {"O": "M", "Y": "E", "G": "S"}  # each middle layer is named as turning with this face


@dataclass(frozen=True)
class Twist:
    """A quarter turn of `face`, or of the middle layer behind it, as seen from that face.

    Centres never move in a cube's string, so there a middle twist turns both outer layers the other way.
    """

    face: str
    clockwise: bool = True
    middle: bool = False

    def __post_init__(self) -> None:
        if (
            self.middle and self.face not in _MIDDLE_LETTERS
        ):  # one name for each twist, so that equal ones compare equal
            object.__setattr__(self, "face", OPPOSITE[self.face])
            object.__setattr__(self, "clockwise", not self.clockwise)

    def __str__(self) -> str:
        """Cubers' notation, with white up and green in front."""
        return (_MIDDLE_LETTERS if self.middle else _LETTERS)[self.face] + ("" if self.clockwise else "'")

    def inverse(self) -> "Twist":
        return Twist(self.face, not self.clockwise, self.middle)

    def in_words(self) -> str:
        name, way = COLOUR_NAMES[self.face], "clockwise" if self.clockwise else "anticlockwise"
        if self.middle:
            return f"turn the middle layer behind {name} {way}, looking at {name}"
        return f"turn the {name} face {way}"

    def carry(self, facelet: int) -> int:
        """Where a facelet goes."""
        return self._destinations[facelet]

    def apply(self, cube: str) -> str:
        """The twisted cube, for colours or for marks."""
        return "".join([cube[source] for source in self.sources])

    @cached_property
    def sources(self) -> bytes:
        """For each facelet, the one that comes to it."""
        return _permutation(self.inverse())

    @cached_property
    def _destinations(self) -> bytes:
        return _permutation(self)


TWISTS = tuple(
    Twist(face, clockwise, middle)
    for middle, faces in ((False, COLOURS), (True, _MIDDLE_LETTERS))
    for face in faces
    for clockwise in (True, False)
)
TWISTS_BY_NAME = {str(twist): twist for twist in TWISTS}


def twisted(cube: str, twists: Iterable[Twist]) -> str:
    for twist in twists:
        cube = twist.apply(cube)
    return cube


def undoing(twists: Sequence[Twist]) -> tuple[Twist, ...]:
    return tuple(twist.inverse() for twist in reversed(twists))


def quarter_turned(vector: Vector, axis: Vector, clockwise: bool) -> Vector:
    sign, along = -1 if clockwise else 1, dot(vector, axis)
    return tuple(sign * c + along * a for c, a in zip(cross(axis, vector), axis, strict=True))


@cache
def _permutation(twist: Twist) -> bytes:
    axis, clockwise = NORMALS[twist.face], twist.clockwise != twist.middle
    layers = (-1, 1) if twist.middle else (1,)
    return bytes(
        FACELET_AT[quarter_turned(piece, axis, clockwise), quarter_turned(normal, axis, clockwise)]
        if dot(piece, axis) in layers
        else facelet
        for facelet, (piece, normal) in enumerate(PLACES)
    )
