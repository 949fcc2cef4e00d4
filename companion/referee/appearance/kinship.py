"""Which stickers are of one kind, by their own looks alone. What was learned may rest on a wrong history."""

from collections.abc import Iterable
from functools import reduce
from itertools import compress

import numpy as np

from calibration.centres import WHITE
from calibration.likeness import Cells, Likeness
from calibration.model import Calibration
from companion.referee.cubes import MARKS, WHITE_CENTRE
from companion.scan.looks import Look
from vision.arrays import Array
from vision.readings import CENTRE

_PLAIN = 0.2  # the most that a marker may seem absent or covered
_LOOKS = 4  # at one sticker; more would repeat the same mistakes
_LOOKS_AT_A_LOGO, _MOSTLY = 2, 0.7  # in which it may be a marker, and their share
_SLACK, _MOST = 1.5, 3.0  # log odds of a sticker's kind that say nothing, and that count at the most
_IF_JUST_LIKE_THEIRS = 5.0  # and that count besides, as far as it fits the other player's: a third kind fits neither's
_OFTEN_MISSED = 0.5  # the chance that a kind does not show on a colour
_LOGO_OR_NOT = 2.5, 8.0  # fits to a player's stickers that few logos reach, and that none has been seen to
_BY_READER = 2.0  # added to that, if the reader is sure of a marker; it takes many a dot there for a logo
_NO_LOGO, _NO_STICKER = 10.0, 14.0  # the most log odds against a logo, and against a sticker on it
_OTHER_COLOUR, _LOOKS_AT_A_COLOUR = (0.35, 0.55), 3  # distances between which a print comes to be no such sticker
_TINTED = 0.85  # the cosine between a logo's change and the way to a sticker's colour


class Kinship:
    def __init__(self, looks: Iterable[tuple[Look, Array]], calibration: Calibration) -> None:
        """Each look comes with the sticker in each of its cells, or -1."""
        seen: dict[int, list[Cells]] = {}
        self._white = _WhiteCentre(calibration)
        for look, stickers in looks:
            is_plain, is_clear = look.marks[:, 0] < _PLAIN, (look.covered < _PLAIN) & (stickers >= 0)
            if is_clear[CENTRE] and stickers[CENTRE] == WHITE_CENTRE:
                is_plain[CENTRE] = self._white.see(look)
            plain = np.flatnonzero(is_plain & is_clear)
            if wanted := [cell for cell in plain if len(seen.get(stickers[cell], ())) < _LOOKS]:
                cells = calibration.stickers(look)
                for cell in wanted:
                    seen.setdefault(stickers[cell], []).append(Cells(*(each[cell] for each in cells)))
        kinds = [reduce(lambda kind, cell: kind.seen_as(cell, 0), cells, Likeness()) for cells in seen.values()]
        typical = Cells(*map(np.concatenate, zip(Likeness().typical, *(kind.typical for kind in kinds), strict=True)))
        fits = np.array([kind.fit(typical)[1:] for kind in kinds]).reshape(len(kinds), len(kinds))
        self._stickers, self._alike = np.array(list(seen), int), (fits + fits.T) / 2
        self._colours, self._is_white = np.array([kind.colour for kind in kinds]), self._stickers == WHITE_CENTRE
        others = ~np.eye(len(seen), dtype=bool)
        # With the logo around it, a sticker may be like no other. It is then no sample of its kind.
        is_sample = ~self._is_white | (others & (self._alike > 0)).any(1)
        self._compared = others & np.outer(is_sample, is_sample)
        self._opaque, self._palette = list(compress(kinds, is_sample & typical.stand_out[1:])), calibration.over_white

    def least_marked(self) -> Array:
        """By sticker, the least log odds of a marker. One may not show on a centre of any sticker's colour."""
        missed = np.max([np.zeros(6), *(kind.missed(self._palette) for kind in self._opaque)], axis=0)
        least = np.full(54, -np.inf)
        least[CENTRE::9] = np.where(missed > _OFTEN_MISSED, np.log(missed + 1e-9), -np.inf)
        return least

    def fit(self, marks: Array) -> float:
        """Of those marks by sticker, as a natural log. Each that is more like the other player's counts against it."""
        owners = marks[self._stickers]
        compared = self._compared & (owners > 0)
        own, theirs = (compared & (owners[:, None] == each) for each in (owners, len(MARKS) - owners))
        judged = own.any(1) & theirs.any(1)
        own, theirs, alike = own[judged], theirs[judged], self._alike[judged]
        like_theirs = alike.mean(1, where=theirs)
        most = _MOST + like_theirs.clip(0, _IF_JUST_LIKE_THEIRS)
        mixed = float((like_theirs - alike.mean(1, where=own) - _SLACK).clip(0, most).sum())
        if mark := marks[WHITE_CENTRE]:
            return -mixed - self._white.against_sticker(self._colours[(owners == mark) & ~self._is_white])
        return -mixed - self._white.against_logo(self._alike[self._is_white], owners)


class _WhiteCentre:
    """Its clear looks, and the log odds that they give against what a history has there."""

    def __init__(self, calibration: Calibration) -> None:
        self._calibration, self._looks = calibration, 0
        self._chances: list[float] = []  # the reader's, in those in which it may be a marker
        self._colours: list[tuple[Array, Array]] = []  # of its middle and its ink, in those in which it has changed

    def see(self, look: Look) -> bool:
        """Whether it may be a marker in that look."""
        calibration, centres, bare = self._calibration, self._calibration.centres, look.marks[CENTRE, 0]
        may_be_marker = bare < _PLAIN or (not centres.knows_logo and centres.is_print(look.forms[CENTRE]))
        self._looks += 1
        if may_be_marker:
            self._chances.append(1 - bare)
        if calibration.has_other_print(look, WHITE):
            centre = calibration.centre_of(look)
            self._colours.append((centre.rings.middle, centre.ink))
        return bool(may_be_marker)

    def against_sticker(self, colours: Array) -> float:
        """Given those of its owner's others. Even on a logo a sticker shows its colour, or tints the logo with it."""
        if len(self._colours) < _LOOKS_AT_A_COLOUR or len(colours) < 2:
            return 0.0
        seen: Array = np.array(self._colours)
        logo = self._calibration.centres.known[WHITE].rings.middle
        if np.median((_unit(seen[:, 0] - logo) @ _unit(colours - logo).T).max(1)) > _TINTED:
            return 0.0
        away = np.linalg.norm(seen[:, :, None] - colours, axis=-1).min((1, 2))
        spread = np.linalg.norm(colours[:, None] - colours, axis=-1).max()  # as a cell's colour may show through
        return float(np.interp(np.median(away) - spread, _OTHER_COLOUR, (0, _NO_STICKER)))

    def against_logo(self, alike: Array, owners: Array) -> float:
        """Given its fit to each sticker. A marker that went on before it was first seen has passed for the logo."""
        if len(self._chances) < max(_LOOKS_AT_A_LOGO, _MOSTLY * self._looks) or not owners.any():
            return 0.0
        fit = max(alike.mean(where=owners == owner) for owner in set(owners.tolist()) - {0})
        return float(np.interp(fit + _BY_READER * np.mean(self._chances), _LOGO_OR_NOT, (0, _NO_LOGO)))


def _unit(vectors: Array) -> Array:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
