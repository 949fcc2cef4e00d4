"""A look: one face for as long as it stays in view unchanged.

Frames of one look share their mistakes, so they are averaged, and count as a few sightings however many there are.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from calibration.palette import appearance
from vision import quads
from vision.arrays import Array, Quad
from vision.readings import CENTRE, HIDDEN, MEASURED, ON_WHITE_CENTRE, FaceReading, measured_alike

_GRID = np.arange(9).reshape(3, 3)
TURNED = np.array([np.rot90(_GRID, quarter).ravel() for quarter in range(4)])
"""The cells of a face read from its first, second, third and fourth corner."""

MIRRORED = _GRID.T.ravel()
_MIRRORED_SIDES = [3, 2, 1, 0]
_MEMORY = 5.0  # frames' worth of evidence that a look keeps, so that it follows slow change
_MOST_OF_A_FACE = 5.5  # cells
_SQUARE_ENOUGH = 0.4
_OTHER_COLOUR = 0.17  # distance in the chroma plane
_OTHER_MARK = 0.6  # change in the probability of an empty cell
_OTHER_PRINT, _CLEAR = 0.08, 0.15  # change in the rings of a centre, of which no more than that is covered
_GLIMPSE, _LONG = 0.4, 1.0  # seconds
_BARE, _A_LOGO = 0.8, 0.05  # probabilities
_AS_LOGO = np.array([1, 0, 0, -1])


@dataclass(frozen=True, eq=False)
class Look:
    """The first eight fields are those of `FaceReading`, averaged."""

    colours: Array
    clarity: Array
    names: Array
    marks: Array
    dots: Array
    covered: Array
    forms: Array
    rings: Array
    beside: Array  # (4, 6) what was seen of the neighbouring centre past each side, from the top clockwise
    quad: Quad  # where it was last
    squareness: float
    start: float = 0.0  # seconds
    end: float = 0.0
    frames: float = 1.0
    sureness: float = 1.0  # these two as in `FaceReading`
    hold: int = 0
    touched: Array = field(default_factory=lambda: np.zeros(9, bool))  # the cells that its last frame had covered
    is_sequel: bool = False  # of one that only a finger ended
    logo: float = 0.0  # as in `FaceReading`

    @property
    def name(self) -> tuple[float, int]:
        """The same for as long as it lasts."""
        return self.start, self.hold

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @property
    def is_whole(self) -> bool:
        """Whether enough of the face was seen, and squarely enough, to be known again among the others."""
        in_view = np.maximum(self.clarity, 1 - self.covered).sum()
        return bool(in_view >= _MOST_OF_A_FACE and self.squareness > _SQUARE_ENOUGH)

    def turned(self, quarters: int) -> "Look":
        return self._reordered(TURNED[quarters], np.roll(self.beside, -quarters, axis=0))

    def mirrored(self) -> "Look":
        return self._reordered(MIRRORED, self.beside[_MIRRORED_SIDES])

    def on_white(self) -> "Look":
        """Given that its centre is white. Where the namer did not say so, the reader took a logo for a sticker."""
        if self.logo < _A_LOGO:
            return self
        marks = self.marks.copy()
        marks[CENTRE] = (marks[CENTRE] + self.logo * _AS_LOGO).clip(0) * (1, *[ON_WHITE_CENTRE] * 3)
        return replace(self, marks=marks / marks.sum(1, keepdims=True), logo=0.0)

    def joined(self, other: "Look", memory: float = np.inf) -> "Look":
        """Each cell averaged by how well either look saw it."""
        mine, theirs = min(self.frames, memory) * self.squareness**2, other.frames * other.squareness**2

        def mean(a: Array, b: Array, seen_a: Array, seen_b: Array) -> Array:
            share = theirs * (seen_b + 1e-6) / (mine * (seen_a + 1e-6) + theirs * (seen_b + 1e-6))
            return a + (b - a) * (share if a.ndim == 1 else share[:, None])

        clear = self.clarity, other.clarity
        bare = (1 - self.covered) ** 4, (1 - other.covered) ** 4
        marked = bare[0] * (1 - self.marks[:, 0]), bare[1] * (1 - other.marks[:, 0])
        centres = bare[0][[CENTRE]], bare[1][[CENTRE]]
        return Look(
            colours=mean(self.colours, other.colours, *clear),
            clarity=mean(*clear, *clear),
            names=mean(self.names, other.names, *clear),
            marks=mean(self.marks, other.marks, *bare),
            dots=mean(self.dots, other.dots, *marked),
            covered=mean(self.covered, other.covered, *bare),
            forms=mean(self.forms, other.forms, *bare),
            rings=mean(self.rings, other.rings, *centres),
            beside=self.beside + other.beside,
            quad=other.quad,
            squareness=(mine * self.squareness + theirs * other.squareness) / (mine + theirs),
            start=self.start,
            end=other.end,
            frames=self.frames + other.frames,
            sureness=(mine * self.sureness + theirs * other.sureness) / (mine + theirs),
            hold=other.hold,
            touched=other.touched,
            is_sequel=self.is_sequel,
            logo=float(mean(np.array([self.logo]), np.array([other.logo]), *centres)[0]),
        )

    def colour_change(self, other: "Look") -> Array:
        """How far each cell's colour is from the other look's, where both saw it."""
        change: Array = np.abs(appearance(self.colours)[1] - appearance(other.colours)[1])
        return change * (np.minimum(self.clarity, other.clarity) > 0.7)

    def mark_change(self, other: "Look") -> Array:
        change: Array = np.abs(self.marks[:, 0] - other.marks[:, 0])
        return change * (np.maximum(self.covered, other.covered) < 0.5)

    def print_change(self, other: "Look") -> float:
        """Of the centre, as a sticker on a logo can leave its mark as it was. A glimpse is too blurred to say."""
        is_seen = self.seconds > _GLIMPSE and max(self.covered[CENTRE], other.covered[CENTRE]) < _CLEAR
        return math.dist(self.rings, other.rings) if is_seen else 0.0

    def is_cut_short_by(self, other: "Look") -> bool:
        """A finger that comes onto a bare cell may be bringing a marker. What was seen of it until then must stand.

        It does so only once, or a face in restless hands would count over and over.
        """
        is_bare = (self.marks[:, 0] > _BARE) & (self.covered < _CLEAR)
        return self.seconds > _LONG and not self.is_sequel and bool((is_bare & other.touched & ~self.touched).any())

    def _reordered(self, cells: Array, beside: Array) -> "Look":
        return replace(self, beside=beside, **{name: getattr(self, name)[cells] for name in (*MEASURED, "touched")})


def glances(faces: Sequence[FaceReading], seconds: float = 0.0) -> list[Look]:
    """The looks that one picture gives."""
    return [_glance(face, faces, seconds) for face in faces]


def _glance(face: FaceReading, faces: Sequence[FaceReading], seconds: float) -> Look:
    return Look(
        **{name: getattr(face, name) for name in MEASURED},
        rings=face.rings,
        beside=sum((_beside(face, other) for other in faces if other is not face), np.zeros((4, 6))),
        quad=face.quad,
        squareness=quads.squareness(face.quad),
        start=seconds,
        end=seconds,
        sureness=face.sureness * face.trust,
        hold=face.hold,
        touched=face.covered > HIDDEN,
        logo=face.logo,
    )


def _beside(face: FaceReading, other: FaceReading) -> Array:
    """The other face's centre, against the side that the two share."""
    beside = np.zeros((4, 6))
    if meeting := quads.shared_sides(face.quad, other.quad):
        beside[meeting[0]] = other.names[CENTRE] * other.clarity[CENTRE]
    return beside


class Watcher:
    """Gathers a video's readings into looks."""

    def __init__(self, gets_markers: bool = False) -> None:
        """`gets_markers` says that they may go on the cube while it is watched."""
        self._gets_markers = gets_markers
        self._open: dict[int, Look] = {}
        self._last: dict[int, FaceReading] = {}  # like those, by track

    @property
    def current(self) -> list[Look]:
        return list(self._open.values())

    def see(self, faces: Sequence[FaceReading], seconds: float) -> list[Look]:
        """Takes one frame, and returns the looks that it ended."""
        ending, self._open = self._open, {}
        last, self._last = self._last, {face.track: face for face in faces}
        for face in faces:
            look = ending.get(face.track)
            if look and measured_alike(face, last[face.track]):  # the tracker has kept its reading
                self._open[face.track] = replace(
                    ending.pop(face.track), quad=face.quad, end=seconds, frames=look.frames + 1
                )
                continue
            glance = _glance(face, faces, seconds)
            if (
                look
                and look.colour_change(glance).max() < _OTHER_COLOUR
                and look.mark_change(glance).max() < _OTHER_MARK
                and look.print_change(glance) < _OTHER_PRINT
            ):
                if self._gets_markers and look.is_cut_short_by(glance):
                    glance = replace(glance, is_sequel=True)
                else:
                    glance = ending.pop(face.track).joined(glance, _MEMORY)
            self._open[face.track] = glance
        return list(ending.values())
