"""Everything learned about one cube and its markers, and what it makes of a face."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from calibration.centres import WHITE, BareCentre, Centres, Hints, markedness
from calibration.colour_names import USUAL_NAMES, Scheme
from calibration.likeness import OTHER_STYLE, Cells
from calibration.markers import Markers
from calibration.palette import IN_A_MIRROR, TYPICAL, Palette, Sample
from calibration.rings import Rings
from vision.arrays import Array
from vision.readings import CENTRE, unusual_share

_RED_AS_ORANGE = np.minimum(np.arange(6), IN_A_MIRROR)
_NAMER_SHARE = 0.3  # the namer saw the same pixels as the palette, so it counts for only part of a second opinion
_TAKEN_FOR_USUAL = 0.1  # how often the namer gives a usual name to an unusual colour
_USUAL_LIGHT = 0.2  # steadies a channel that the face's colours have little of
_STRONG_CHANNEL = 0.5, 0.8  # shares of the strongest, between which one comes to be so
_CLEAR_VIEW = 0.2  # the most of a marker that may be covered for it to be learned from
_NOT_AN_EMBLEM = 0.02  # odds for a strange sticker on a centre: makers print there, and no twist bears such a move out
_MISNAMED = 0.1  # a colour's probability, against the likeliest's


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
    @property
    def forms(self) -> Array: ...
    @property
    def rings(self) -> Array: ...
    @property
    def squareness(self) -> float: ...


@dataclass(frozen=True, eq=False)
class Calibration:
    palette: Palette | None = None
    markers: Markers = field(default_factory=Markers)
    centres: Centres = field(default_factory=Centres)
    scheme: Scheme = field(default_factory=dict)

    @property
    def colour_names(self) -> dict[str, str]:
        """The real colour at each place."""
        return USUAL_NAMES | dict(self.scheme)

    @property
    def colours(self) -> Array:
        """BGR of each place, as the camera can show it. They are a typical cube's until there is a palette."""
        return self.palette.colours.clip(0, 1) if self.palette else TYPICAL

    @property
    def white(self) -> Array:
        """BGR of the cube's white, or of the brightest that its colours reach if it has none."""
        names = list(self.colour_names.values())
        return self.colours[names.index("white")] if "white" in names else self.colours.max(0)

    @property
    def over_white(self) -> Array:
        """Its colours on the scale on which stickers are measured."""
        return self.colours / self.white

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
        # Only a logo is put down to the centre. What a lamp has made of a plain one says nothing of the next look.
        general[CENTRE, WHITE] = self.centres.fits(general[CENTRE])[WHITE]
        return general / general.sum(1, keepdims=True)

    def marks(self, face: Seen) -> Array:
        """(9, 3): how well each cell looks empty, like X's and like O's. A covered cell fits all three."""
        stickers = self.stickers(face)
        evidence = self.markers.evidence(face.marks[:, 0], stickers)
        markers, marked = self.markers, evidence[CENTRE, 1:].max()
        plain = marked / evidence[CENTRE, 0]
        odds = plain * max(markers.familiarity(stickers, CENTRE), _NOT_AN_EMBLEM)
        odds = odds if markers.are_known else max(odds, min(plain, 1))  # it may be of a kind that has not been met
        may_pass = any(kind.may_pass_for_logo for kind in markers.kinds.values())
        hints = Hints(odds, markers.colour_fit(stickers, CENTRE), may_pass, face.squareness, face.covered[CENTRE])
        evidence[CENTRE, 0] = marked / self.centres.odds_of_sticker(self.centre_of(face), hints)
        if evidence[CENTRE, 0] < marked and face.names[CENTRE].argmax() in self.centres.plain:
            # A sticker that only the change gives away has been measured as if it were a bare centre.
            evidence[CENTRE, 1:] = marked * (evidence[CENTRE, 1:] / marked) ** (1 - face.marks[CENTRE, 0])
        evidence **= np.clip(1.6 - 2 * face.covered, 0, 1)[:, None]
        return evidence / evidence.sum(1, keepdims=True)

    def with_bare_centre(self, face: Seen, place: int, is_guessed: bool = False) -> "Calibration":
        now = replace(self.centre_of(face), is_guessed=is_guessed)
        return replace(self, centres=self.centres.with_look(place, now))

    def has_other_print(self, face: Seen, place: int) -> bool:
        """Whether its centre is unlike the look that was taken for that place's bare one."""
        return place in self.centres.known and not self.centres.known[place].has_rings_like(self.centre_of(face).rings)

    def centre_of(self, face: Seen) -> BareCentre:
        names, white = self.by_place(face.names[CENTRE]) + 1e-6, self.white_on(face)
        ink, rings = face.dots[CENTRE] / white, Rings.of(face.rings, face.colours[CENTRE], white)
        return BareCentre(1, markedness(face.marks[CENTRE, 0]), names, face.forms[CENTRE], ink, rings)

    @cached_property
    def missed(self) -> Array:
        """By colour and player, the chance that a cell with their marker looks bare."""
        return np.column_stack([kind.missed(self.over_white) for kind in self.markers.expectations()])

    @cached_property
    def hidden(self) -> Array:
        """By colour and mark, the chance that the mark makes a cell of another colour seem of that one."""
        kinds, palette = self.markers.expectations(), self.over_white
        return np.column_stack([np.zeros(6), *(kind.hides(palette) * kind.styles[OTHER_STYLE] for kind in kinds)])

    def learned(self, face: Seen, names: Array, marks: str) -> "Calibration":
        """With a face whose colours and markers are now known."""
        palette = self.palette and self.palette.adapted(Sample(face.colours, face.clarity, names))
        return replace(self.with_markers(face, names, marks), palette=palette)

    def with_markers(self, face: Seen, names: Array, marks: str) -> "Calibration":
        """The same, for the markers alone."""
        if not (marked := [(cell, player) for cell, player in enumerate(marks) if player != "."]):
            return self
        markers, stickers, named = self.markers, self.stickers(face), self.names(face)
        for cell, player in marked:
            kind, bare = markers.kinds[player], float(face.marks[cell, 0])
            if face.covered[cell] < _CLEAR_VIEW:
                as_known = named[cell, _RED_AS_ORANGE[names[cell]] == _RED_AS_ORANGE].max()
                is_misnamed = as_known < _MISNAMED * named[cell].max()
                kind = kind.tried_on(int(names[cell]), named[cell], bare, float(face.clarity[cell]), is_misnamed)
                if is_misnamed and self.palette and not kind.looks:  # it fills its cell, and was read as that
                    kind = replace(kind, colour=stickers.under[cell])
            if face.covered[cell] < _CLEAR_VIEW + 0.3 * (not kind.looks):
                kind = kind.seen_as(Cells(*(each[cell] for each in stickers)), bare)
            markers = markers.with_kind(player, kind)
        return replace(self, markers=markers)

    def stickers(self, face: Seen) -> Cells:
        """What each cell's marker would be like."""
        white, styles = self.white_on(face), face.marks[:, 1:] + 1e-9
        return Cells(styles / styles.sum(1, keepdims=True), face.forms, face.dots / white, face.colours / white)

    def white_on(self, face: Seen) -> Array:
        """The cube's white under the light on that face.

        Makers' greens differ in their blue more than lamps do. So without a palette, only strong channels tell a lamp.
        """
        expected = face.clarity @ self.by_place(face.names) @ self.colours + _USUAL_LIGHT
        light = (face.clarity @ face.colours + _USUAL_LIGHT) / expected
        if self.palette is None:
            trust = np.interp(expected / expected.max(), _STRONG_CHANNEL, (0, 1))
            light = light**trust * light[expected.argmax()] ** (1 - trust)
        return self.white * light
