"""Learning this cube's colours, stickers and centres from faces whose every cell is known."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from calibration.centres import WHITE
from calibration.likeness import OTHER_STYLE, Cells
from calibration.model import Calibration
from calibration.palette import ORANGE, RED, Palette, Sample, exchanging
from companion.cube.facelets import COLOURS
from companion.referee import cubes
from companion.referee.appearance import opposites
from companion.referee.appearance.anchor import Anchor
from companion.referee.appearance.naming import Naming
from companion.referee.appearance.sightings import Sighting
from companion.referee.cubes import Cube
from companion.referee.poses import MIRRORED
from companion.referee.ranking import leader
from companion.scan.assembly import Assembly
from companion.scan.looks import Look
from vision.arrays import Array
from vision.readings import CENTRE

_EVERY = 0.3  # seconds between two lessons, as frames that are closer are alike
_SURE_POSE, _SURE_AGAINST_NAMES = 0.9, 0.999  # chances; in a mirror, a yellow face is where a white one would be
_NAMER_AGREES = 0.5  # its probability, short of which a plain red or orange face teaches nothing
_SQUARE_ENOUGH = 0.5  # squareness; a steeper face shows the lamp more than its colours
_CELLS_OF_A_COLOUR = 2  # that must have been seen before there is a palette
_LOOKS_AT_A_COLOUR = 4  # short of which it may have been seen only in shadow or in glare
_FITTED_SAMPLES = 32  # up to this many looks the palette is fitted afresh; from then on it only follows the light
_REFIT_EVERY = 4  # looks between two fits, which are slow
_PLAIN = 0.1  # the most that a marker may seem absent or covered
_NO_DOUBT = 4e-3  # the chance of an unknown marker under which a cell is learned from
_LITTLE_DOUBT, _FEW = 0.05, 3  # will do for the first looks at a centre, which cannot be known bare without them
_LAST_FACE = 3.0  # seconds from a scan, which five faces are enough for, until the sixth is shown
_SEEMS_BARE = 0.8  # the probability that those looks must give it
_DISPUTED = 0.05  # how well a marker fits its owner, against the other player
_CENTRE_IN_VIEW = 0.4  # the most of it that may be covered


class Learner:
    def __init__(self, calibration: Calibration) -> None:
        self.calibration = calibration
        self._samples: dict[tuple[float, int], Sample] | None = None if calibration.palette else {}  # by look
        self._learned_at, self._was_mirrored = -np.inf, False
        self._learned_from: dict[int, Array] = {}  # by hold; a face that has not been read again has nothing to teach
        self.is_scanned = calibration.palette is not None  # or known from before, so that its colours have their names
        self._is_tentative = False  # the palette, which then misnames about as often as the namer
        self.exchanged: str | None = None  # a colour that this moment has shown it to have had for its opposite
        self._naming = Naming(calibration.scheme)
        self._unplayed_until = -np.inf  # seconds, for which players are still turning a bare cube over
        self.anchor: Anchor | None = None
        self.marked_centres = frozenset[str]()  # the faces on whose centre a marker has been plain to see
        self._is_in_play = False  # a marker has surely been on an edge or a corner, and one may be still

    def is_due(self, seconds: float) -> bool:
        return not 0 <= seconds - self._learned_at < _EVERY

    def names(self, look: Look) -> Array:
        """As `Calibration.names`. A palette that rests on few looks is only a second opinion."""
        names = self.calibration.names(look)
        return (names + replace(self.calibration, palette=None).names(look)) / 2 if self._is_tentative else names

    def learn(self, sightings: Sequence[Sighting], cube: Cube, poses: Array, doubts: Array, agreed: Array) -> None:
        """`poses` has the chance of each. The last two are by facelet.

        `doubts` has the chance of a marker which the cube does not have, and `agreed` is true where it is likely right.
        A centre is learned whatever is in doubt around it, or a logo could be missed while the first move is made.
        """
        pose, has_begun = leader(poses), cubes.count_markers(cube) > 0
        for sighting in sightings:
            look, by_pose = sighting.look, np.frombuffer(cube, np.uint8)[sighting.facelets]
            codes, facelets = by_pose[pose], sighting.facelets[pose]
            is_stale = np.array_equal(self._learned_from.get(look.hold, ()), look.colours)
            sure = _SURE_AGAINST_NAMES if sighting.is_mostly_misnamed(codes // 3) else _SURE_POSE
            if is_stale or not agreed[facelets[CENTRE]] or poses @ (by_pose == codes).all(1) <= sure:
                continue
            if (is_agreed := agreed[facelets].all()) and sighting.is_scannable and not self.is_scanned:
                scheme = self._naming.see(look, codes // 3)
                self.calibration = self.calibration if scheme is None else replace(self.calibration, scheme=scheme)
            is_known = sighting.fits(cube, pose) and not self._may_be_opposite_face(sighting, codes // 3)
            if is_known and sighting.is_steady and look.squareness > _SQUARE_ENOUGH:
                if is_agreed:
                    self._learn_cells(sighting, codes, doubts[facelets])
                    self._fit(sighting.name, Sample(look.colours, look.clarity, codes // 3), MIRRORED[pose])
                self._learn_bare(look, codes[CENTRE], doubts[facelets[CENTRE]], has_begun)
                self._learned_at, self._learned_from[look.hold] = look.end, look.colours

    def take_sides(self, sightings: Sequence[Sighting], cube: Cube, pose: int, marked: Array) -> None:
        """Names the kinds as that cube has them. `marked` is true of each facelet that surely has someone's marker."""
        markers, is_mirrored = self.calibration.markers, bool(MIRRORED[pose])
        is_peeled = self._is_in_play and not (np.frombuffer(cube, np.uint8)[cubes.OUTER] % len(cubes.MARKS)).any()
        self._is_in_play = bool(marked[cubes.OUTER].any()) or (self._is_in_play and not is_peeled)
        if is_peeled and markers.has_picture:  # the turns that told whose each kind is have been taken back
            self.anchor, self.calibration = None, replace(self.calibration, markers=markers.unowned())
        elif self.anchor and self.anchor.is_mirrored != is_mirrored:
            self.anchor = None
        elif self.anchor and (owner := int(self.anchor.owners(cubes.as_array([cube]).T)[0])) != self.anchor.mark:
            # Once it has been taken off, either player may put theirs there.
            self.anchor = replace(self.anchor, mark=owner) if owner else None
            self.calibration = replace(self.calibration, markers=markers.exchanged() if owner else markers)
        elif not self.anchor:
            for sighting in sightings:
                facelets, look = sighting.facelets[pose], sighting.look
                is_plain = marked[facelets] & (look.marks[:, 1 + OTHER_STYLE] > 1 - 2 * _PLAIN) & sighting.is_steady
                is_plain &= ~self._is_disputed(sighting, np.frombuffer(cube, np.uint8)[facelets] % len(cubes.MARKS))
                for facelet in facelets[is_plain][:1].tolist():
                    self.anchor = Anchor.at(cube, facelet, is_mirrored)

    def meet(self, sightings: Sequence[Sighting]) -> None:
        """Takes note of the markers in view, whoever's they are, until two kinds are known apart."""
        markers = self.calibration.markers
        for look in () if markers.are_known and not markers.seem_alike else (each.look for each in sightings):
            is_plain = (look.marks[:, 0] < _PLAIN) & (look.covered < _PLAIN) & (np.arange(9) != CENTRE)  # not a logo
            if is_plain.any():
                cells = Cells(*(each[is_plain] for each in self.calibration.stickers(look)))
                markers = markers.doubting_twins(cubes.MARKS[self.anchor.mark], cells) if self.anchor else markers
                markers = markers if markers.are_known else markers.having_met(cells)
                self.calibration = replace(self.calibration, markers=markers)

    def adopt(self, found: Assembly) -> None:
        """Takes the colours from a scan of the whole cube if it is sure of them, and the looks of its bare centres."""
        if found.colours_known:
            scanned = found.calibration
            self.calibration = replace(self.calibration, palette=scanned.palette, scheme=scanned.scheme)
            self._samples, self.is_scanned, self._is_tentative = None, True, False
        is_played = bool(found.marks.strip(".?"))
        for place, look in enumerate(found.faces):
            is_placed = found.colours_known or (place == WHITE and found.candidates and not is_played)
            if look and is_placed and found.marks[9 * place + CENTRE] == ".":
                self._learn_centre(look, place, is_guessed=is_played)
        if found.colours_known and not is_played:
            self._unplayed_until = max(look.end for look in found.faces if look) + _LAST_FACE

    def check_opposites(self, margin: float = opposites.PLAINLY_YELLOWER) -> None:
        """A cube in a mirror is a cube with two of them exchanged, so they may have been learned in the wrong one."""
        palette, samples = self.calibration.palette, self._samples or {}
        if not palette or self.calibration.scheme or self.exchanged:
            return
        if colour := opposites.exchanged(palette, samples.values(), margin):
            self.exchanged, places = colour, exchanging(COLOURS.index(colour))
            self.calibration = replace(self.calibration, palette=Palette(palette.colours[places]))
            samples.update({key: each._replace(names=places[each.names]) for key, each in samples.items()})

    def _may_be_opposite_face(self, sighting: Sighting, colours: Array) -> bool:
        """Nothing but its colour tells a plain red face from a plain orange one, so a mistake would feed on itself."""
        reddish, seen = (colours == RED) | (colours == ORANGE), sighting.look.clarity > 0.5
        if len(set(colours[seen & ~reddish])) > 1 or not (reddish := reddish & seen).any():
            return False
        opinion = self.calibration.by_place(sighting.look.names)[reddish]
        return bool(opinion[np.arange(len(opinion)), colours[reddish]].mean() < _NAMER_AGREES)

    def _learn_cells(self, sighting: Sighting, codes: Array, doubts: Array) -> None:
        """A marker that is plainly the other player's would spoil both kinds, whatever the log says of it."""
        look, (colours, marks) = sighting.look, np.divmod(codes, len(cubes.MARKS))
        is_sure = (doubts < _NO_DOUBT) & ~(self._is_disputed(sighting, marks) & self.calibration.markers.can_tell_owner)
        is_sure[CENTRE] &= not self._may_have_come_off(look, colours[CENTRE], marks[CENTRE])
        self.calibration = self.calibration.learned(look, colours, cubes.marks_of(bytes(marks * is_sure)))

    def _may_have_come_off(self, look: Look, place: int, mark: int) -> bool:
        """Of a centre's marker that has been plain, and is gone. No twist says that it is there and merely faint."""
        if not mark or COLOURS[place] not in self.marked_centres or look.marks[CENTRE, 0] <= _SEEMS_BARE:
            return False
        return not self.calibration.markers.kinds[cubes.MARKS[mark]].has_been_missed

    def _is_disputed(self, sighting: Sighting, marks: Array) -> Array:
        """By cell. A marker that does not show is not: it teaches that it is faint."""
        is_unlike = sighting.marks[np.arange(9), marks] < _DISPUTED * sighting.marks[:, 1:].max(1)
        return is_unlike & (sighting.marks.argmax(1) > 0)

    def _learn_bare(self, look: Look, code: int, doubt: float, has_begun: bool) -> None:
        """Once play has begun, a print that looks like a marker may be one, though no history in the beam has it."""
        place, mark = divmod(int(code), len(cubes.MARKS))
        centre = self.calibration.centres.known.get(place)
        seems_bare = look.marks[CENTRE, 0] > _SEEMS_BARE
        may_guess = (not centre or centre.looks < _FEW) and seems_bare
        if mark and centre and centre.may_be_a_marker and not self.calibration.has_other_print(look, place):
            self.calibration = replace(self.calibration, centres=self.calibration.centres.without(place))
        elif not mark and doubt < (_LITTLE_DOUBT if may_guess else _NO_DOUBT):
            is_guessed = doubt >= _NO_DOUBT or (has_begun and not seems_bare)
            self._learn_centre(look, place, bool(is_guessed) and look.start > self._unplayed_until)

    def _learn_centre(self, look: Look, place: int, is_guessed: bool) -> None:
        if look.covered[CENTRE] < _CENTRE_IN_VIEW:
            self.calibration = self.calibration.with_bare_centre(look, place, is_guessed)

    def _fit(self, key: tuple[float, int], sample: Sample, is_mirrored: bool) -> None:
        if (samples := self._samples) is None:
            return
        if self._was_mirrored != is_mirrored and not self.calibration.palette:
            samples.clear()  # they were laid on the cube the other way round
        self._was_mirrored = is_mirrored
        is_due = key not in samples and (self.calibration.palette is None or len(samples) % _REFIT_EVERY == 0)
        samples[key] = sample
        if not is_due:
            return
        seen = np.array([np.bincount(each.names, each.clarity, 6) for each in samples.values()])
        if seen.sum(0).min() >= _CELLS_OF_A_COLOUR:
            self._is_tentative = (seen > 0.5).sum(0).min() < _LOOKS_AT_A_COLOUR and len(samples) <= _FITTED_SAMPLES
            palette = Palette.fit(list(samples.values())[-2 * _FITTED_SAMPLES :])
            self.calibration = replace(self.calibration, palette=palette)
            self.check_opposites(opposites.YELLOWER)
            if len(samples) > _FITTED_SAMPLES:
                self._samples = None
