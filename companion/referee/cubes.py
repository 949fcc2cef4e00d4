"""A cube's colours and marks as one string of bytes, so that thousands can be twisted and compared at once."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import Final

import numpy as np

from companion.cube.facelets import COLOURS, SOLVED
from companion.cube.twists import Twist
from companion.cube.validity import stickers
from vision.arrays import Array
from vision.readings import CENTRE

MARKS = ".XO"
WHITE_CENTRE: Final = 4  # the facelet with the maker's logo
OUTER = np.arange(54) % 9 != CENTRE  # by facelet, whether it is on an edge or a corner
_UNMARKED_CODES: Final = bytes(range(0, 18, 3))
_COLOUR_LETTERS = "".join(colour * 3 for colour in COLOURS).encode().ljust(256)
_MARK_LETTERS = (MARKS * len(COLOURS)).encode().ljust(256)
_WITHOUT_MARK = bytes(code // 3 * 3 for code in range(256))
_HOMES = {sticker: facelet for facelet, sticker in enumerate(stickers(SOLVED))}
_MULTIPLIERS = np.random.default_rng(0).integers(2**64, size=27, dtype=np.uint64)
Cube = bytes
"""For each facelet, three times the index of its colour plus the index of its mark."""
Disguises = bytes
"""By the code of a facelet, the code that it may look like."""
UNDISGUISED: Final = bytes(range(18))


def pack(colours: str, marks: str) -> Cube:
    return bytes(3 * COLOURS.index(colour) + MARKS.index(mark) for colour, mark in zip(colours, marks, strict=True))


def colours_of(cube: Cube) -> str:
    return cube.translate(_COLOUR_LETTERS).decode()


def marks_of(cube: Cube) -> str:
    return cube.translate(_MARK_LETTERS).decode()


def count_markers(cube: Cube) -> int:
    return len(cube.translate(None, _UNMARKED_CODES))


def hide_any(disguises: Disguises) -> bool:
    """Whether some marker may look like a bare cell."""
    return any(code % 3 and not seems % 3 for code, seems in enumerate(disguises))


def most_unlike(one: Cube, other: Cube) -> str:
    """The face on which two cubes differ most."""
    return COLOURS[int(np.not_equal(*as_array([one, other])).reshape(-1, 9).sum(1).argmax())]


def marked(cube: Cube, facelet: int, mark: str) -> Cube:
    return cube[:facelet] + bytes([cube[facelet] // 3 * 3 + MARKS.index(mark)]) + cube[facelet + 1 :]


def unmarked(cube: Cube) -> Cube:
    return cube.translate(_WITHOUT_MARK)


def twist(cube: Cube, by: Twist) -> Cube:
    return by.sources.translate(cube.ljust(256))


def twisted(cube: Cube, twists: Iterable[Twist]) -> Cube:
    return reduce(twist, twists, cube)


@lru_cache(512)
def homes(colours: str) -> Array:
    """By facelet, its sticker, which is numbered by its place on a solved cube."""
    return np.array([_HOMES[sticker] for sticker in stickers(colours)])


def marks_by_sticker(cube: Cube) -> Array:
    return np.frombuffer(cube, np.uint8)[homes(colours_of(cube)).argsort()] % len(MARKS)


def sources_between(before: Cube, after: Cube) -> Array:
    """As `Twist.sources`, of whatever has been done between two cubes."""
    return homes(colours_of(before)).argsort()[homes(colours_of(after))]


def as_array(cubes: list[Cube]) -> Array:
    return np.frombuffer(b"".join(cubes), np.uint8).reshape(-1, 54)


def keys(cubes: Array) -> Array:
    """A 64-bit hash of each row."""
    return np.ascontiguousarray(cubes).view(np.uint16) @ _MULTIPLIERS
