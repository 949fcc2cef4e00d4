"""The hands in a film: each thing that they do to the cube adds its beats."""

from collections.abc import Iterable
from random import Random

from companion.cube.facelets import COLOURS, FACE_AT, NORMALS, UNMARKED, face_of, tops, with_facelet
from companion.cube.twists import Twist, quarter_turned
from companion.film.script import Beat


class Players:
    def __init__(self, rng: Random, colours: str, haste: float) -> None:
        self.beats: list[Beat] = []
        self.now = 0.0
        self.colours, self.marks = colours, UNMARKED
        self._rng, self._haste = rng, haste
        self._viewer: str | None = None
        self._hold: tuple[str, str] | None = None

    def hold(self, face: str | None, top: str | None = None) -> None:
        """Turns a face to the camera, any way up unless told, or takes the cube below the frame."""
        if face is None or self._hold is None or self._hold[0] != face or top not in (None, self._hold[1]):
            self._hold = None if face is None else (face, top or self._rng.choice(tops(face)))
            self._beat(self._rng.uniform(0.4, 0.6), moving=True)

    def hand_to(self, viewer: str | None) -> None:
        """A player, or the camera, to whom faces are turned from now on."""
        self._viewer, self._hold = viewer, None
        self.show(self._rng.choice(COLOURS), self._rng.uniform(0.4, 1.2))

    def wait(self, seconds: float) -> None:
        self._beat(seconds)

    def show(self, face: str, seconds: float = 0) -> float:
        """Holds a face still, and returns the time at which it came to rest."""
        self.hold(face)
        rested = self.now
        self.wait(seconds or self._rng.uniform(1.1, 1.7))
        return rested

    def mark(self, facelet: int, mark: str) -> None:
        """Puts a marker on, or with "." takes one off."""
        if self._hold:
            self.hold(face_of(facelet))
        self._beat(0.3, touch=facelet)
        self.marks = with_facelet(self.marks, facelet, mark)
        self._beat(0.3, touch=facelet)

    def twist(self, twists: Iterable[Twist]) -> None:
        for twist in twists:
            self._beat(self._rng.uniform(0.4, 0.7), twist=twist)
            self.colours, self.marks = twist.apply(self.colours), twist.apply(self.marks)
            if self._hold and twist.middle:  # it has carried the centres round, so the hold has a new name
                self._hold = (_centre_after(twist, self._hold[0]), _centre_after(twist, self._hold[1]))

    def _beat(self, seconds: float, moving: bool = False, twist: Twist | None = None, touch: int | None = None) -> None:
        seconds, state = seconds / self._haste, (self.colours, self.marks, self._hold)
        self.beats.append(Beat(self.now, seconds, *state, moving, twist, touch, self._viewer))
        self.now += seconds


def _centre_after(middle: Twist, face: str) -> str:
    """The centre that a middle twist brings to the place of another."""
    return FACE_AT[quarter_turned(NORMALS[face], NORMALS[middle.face], not middle.clockwise)]
