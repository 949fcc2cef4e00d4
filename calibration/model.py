"""Everything learned about one cube and its markers, and what it makes of a face."""

from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from calibration.colour_names import USUAL_NAMES, Scheme
from calibration.markers import Markers
from calibration.palette import Palette, Sample
from vision.arrays import Array
from vision.readings import unusual_share

_WHITE, _CENTRE, _DOT = 0, 4, 3
_NAMER_SHARE = 0.3  # the namer saw the same pixels as the palette, so it counts for only part of a second opinion
_TAKEN_FOR_USUAL = 0.1  # how often the namer gives a usual name to an unusual colour
_USUAL_LIGHT = 0.2  # steadies a channel that the face's colours have little of
_CLEAR_VIEW = 0.2  # the most of a marker that may be covered for it to be learned from


class Seen(Protocol):
    """The measurements of one face, as in `vision.readings.FaceReading`."""

    @property
    def colours(self) -> Array: ...
    @property
    def clarity(self) -> Array: ...
    @property
    def names(self) -> Array: ...
    @property
    def marks(self) -> Array: ...
    @property
    def dots(self) -> Array: ...
    @property
    def covered(self) -> Array: ...


@dataclass(frozen=True, eq=False)
class Calibration:
    palette: Palette | None = None
    markers: Markers = field(default_factory=Markers)
    logo: Array = field(default_factory=lambda: np.eye(4)[0])  # what the bare white centre reads as
    scheme: Scheme = field(default_factory=dict)

    @property
    def colour_names(self) -> dict[str, str]:
        """The real colour at each place."""
        return USUAL_NAMES | dict(self.scheme)

    @property
    def white(self) -> Array:
        """BGR of the cube's white, or of the brightest that its colours reach if it has none."""
        if self.palette is None:
            return np.ones(3)
        names = list(self.colour_names.values())
        return self.palette.colours[names.index("white")] if "white" in names else self.palette.colours.max(0)

    def by_place(self, opinion: Array) -> Array:
        """The namer's opinion of the usual six colours, along the last axis, as its opinion of this cube's places."""
        if not self.scheme:
            return opinion
        total = opinion.sum(-1, keepdims=True)
        columns = np.concatenate([opinion, unusual_share(opinion) + _TAKEN_FOR_USUAL * total], -1)
        usual = list(USUAL_NAMES.values())
        chances = columns[..., [usual.index(name) if name in usual else -1 for name in self.colour_names.values()]]
        return chances * total / (chances.sum(-1, keepdims=True) + 1e-9)

    def names(self, face: Seen) -> Array:
        """(9, 6): each cell's probability of being the colour of each place."""
        general = (self.by_place(face.names) + 0.002) ** face.clarity[:, None]
        if self.palette is not None:
            general = self.palette.name(face.colours, face.clarity) * general**_NAMER_SHARE
        return general / general.sum(1, keepdims=True)

    def marks(self, face: Seen) -> Array:
        """(9, 3): how well each cell fits being empty, X's and O's. A covered cell fits all three."""
        marks = face.marks.copy()
        if face.names[_CENTRE].argmax() == _WHITE:  # only what the logo plainly reads as may be put down to it
            marks[_CENTRE, 0] = max(marks[_CENTRE, 0], marks[_CENTRE] @ self.logo**3)
        evidence = (
            self.markers.evidence(marks, self.dot_colours(face)) ** np.clip(1.6 - 2 * face.covered, 0, 1)[:, None]
        )
        return evidence / evidence.sum(1, keepdims=True)

    def learned(self, face: Seen, names: Array, marks: str) -> "Calibration":
        """With a face whose colours and markers are now known."""
        markers, dots = self.markers, self.dot_colours(face)
        for cell, player in enumerate(marks):
            if (
                player != "."
                and (self.palette or face.marks[cell].argmax() != _DOT)  # its colour is only known beside the cube's
                and face.marks[cell, 0] < 0.2
                and face.covered[cell] < _CLEAR_VIEW + 0.3 * self._is_new(player)
            ):
                markers = markers.learned(player, face.marks[cell], dots[cell])
        palette = self.palette and self.palette.adapted(Sample(face.colours, face.clarity, names))
        return replace(self, palette=palette, markers=markers)

    def dot_colours(self, face: Seen) -> Array:
        """The markers' colours over the cube's white under the same light."""
        if self.palette is None:
            return face.dots
        expected = self.by_place(face.names) @ self.palette.colours.clip(0, 1)
        light = (face.clarity @ face.colours + _USUAL_LIGHT) / (face.clarity @ expected + _USUAL_LIGHT)
        return face.dots / (self.white * light)

    def _is_new(self, player: str) -> bool:
        return player not in self.markers.dots and player not in self.markers.symbols
