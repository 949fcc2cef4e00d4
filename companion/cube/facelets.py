"""Where the 54 facelets are. x points to red, y to white and z to green."""

from collections.abc import Sequence
from typing import TypeVar

Vector = tuple[int, ...]
T = TypeVar("T")

COLOURS = "WRGYOB"
COLOUR_NAMES = dict(zip(COLOURS, ("white", "red", "green", "yellow", "orange", "blue"), strict=True))
OPPOSITE = dict(zip(COLOURS, "YOBWRG", strict=True))
NET_TOP = dict(zip(COLOURS, "BWWGWW", strict=True))
SOLVED = "".join(colour * 9 for colour in COLOURS)
UNMARKED = "." * 54

NORMALS: dict[str, Vector] = dict(
    zip(COLOURS, [(0, 1, 0), (1, 0, 0), (0, 0, 1), (0, -1, 0), (-1, 0, 0), (0, 0, -1)], strict=True)
)
FACE_AT = {normal: face for face, normal in NORMALS.items()}


def cross(a: Vector, b: Vector) -> Vector:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def dot(a: Vector, b: Vector) -> int:
    return sum(p * q for p, q in zip(a, b, strict=True))


def right_of(face: str, top: str) -> str:
    """The face on the right when `face` is toward you and `top` is up."""
    return FACE_AT[cross(NORMALS[top], NORMALS[face])]


def tops(face: str) -> tuple[str, ...]:
    """The four faces that can be on top: the net's first, then clockwise."""
    top = NET_TOP[face]
    return (top, right_of(face, top), OPPOSITE[top], OPPOSITE[right_of(face, top)])


def _pieces_of(face: str, top: str) -> list[Vector]:
    axes = list(zip(NORMALS[face], NORMALS[right_of(face, top)], NORMALS[top], strict=True))
    return [tuple(n + right * r + up * u for n, r, u in axes) for up in (1, 0, -1) for right in (-1, 0, 1)]


PLACES: tuple[tuple[Vector, Vector], ...] = tuple(
    (piece, NORMALS[face]) for face in COLOURS for piece in _pieces_of(face, NET_TOP[face])
)
"""For each facelet, where its piece is and which way it faces."""

FACELET_AT = {place: facelet for facelet, place in enumerate(PLACES)}

VIEWS: dict[tuple[str, str], tuple[int, ...]] = {
    (face, top): tuple(FACELET_AT[piece, NORMALS[face]] for piece in _pieces_of(face, top))
    for face in COLOURS
    for top in tops(face)
}
"""The facelets under cells 1 to 9, for each of the 24 ways to hold the cube: face, then top."""


def face_of(facelet: int) -> str:
    return COLOURS[facelet // 9]


def on_face(cube: Sequence[T], face: str) -> Sequence[T]:
    start = 9 * COLOURS.index(face)
    return cube[start : start + 9]


def with_facelet(cube: str, facelet: int, value: str) -> str:
    return cube[:facelet] + value + cube[facelet + 1 :]
