"""Which of the cubes in a picture is the game's: the nearest, unless it lies still while another moves."""

import math

from vision.places import UNMOVED, Place

_NEARER = 1.1  # times as wide, so that two cubes at one distance do not keep changing places
_SOON, _SELDOM, _RARELY = 0.3, 2.0, 8.0  # seconds between two searches for other cubes
_CONTESTED = 0.8  # seconds for which a cube that has just been found may be kept waiting
_TWIN_REMEMBERED = 120.0  # seconds for which a second cube is expected again


class Rivals:
    """A twin is another cube that moves, such as the image of the game's in a mirror or on a screen."""

    def __init__(self) -> None:
        self._unmoved: Place | None = None  # where the cube that is followed was found, if it has not moved since
        self._other: Place | None = None  # where another was last found
        self._found_at = self._compared_at = self._twin_seen_at = -math.inf

    def found(self, place: Place, seconds: float) -> None:
        self._unmoved, self._other, self._found_at = place, None, seconds

    def followed(self, place: Place, is_plain: bool) -> None:
        """While it is not plainly a cube it may slide onto something else, which has then to move again."""
        if not is_plain:
            self._unmoved = place
        elif self._unmoved and not self._unmoved.holds(place.centre[None], UNMOVED):
            self._unmoved = None

    def is_spare(self, other: Place, seconds: float) -> bool:
        """Takes note of another cube, and says whether it shows the one that is followed to be a spare."""
        has_moved = self._other is not None and not self._other.holds(other.centre[None], UNMOVED)
        if has_moved or self._other is None:
            self._other = other
        if has_moved and not self._unmoved:
            self._twin_seen_at = seconds
        self._compared_at = seconds
        return has_moved and self._unmoved is not None and seconds - self._found_at > _SOON

    def is_contested(self, seconds: float) -> bool:
        """Whether the cube that has just been found may be the twin."""
        is_unmatched = self._compared_at < self._found_at > seconds - _CONTESTED
        return is_unmatched and seconds - self._twin_seen_at < _TWIN_REMEMBERED

    def until_search(self, seconds: float) -> float:
        is_open = seconds - self._found_at < _SELDOM or (self._unmoved and self._other)
        if is_open or self.is_contested(seconds):
            return 0.0 if self.is_contested(seconds) else _SOON
        is_alone = not self._unmoved and seconds - max(self._found_at, self._compared_at) > _RARELY
        return _RARELY if is_alone else _SELDOM


def is_nearer(other: Place, than: Place) -> bool:
    return other.width > _NEARER * than.width
