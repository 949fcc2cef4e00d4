"""Which stickers are of one kind, by their own looks alone. What was learned may rest on a wrong history."""

from collections.abc import Iterable
from functools import reduce

import numpy as np

from calibration.centres import WHITE
from calibration.likeness import Cells, Likeness
from calibration.model import Calibration
from companion.referee.cubes import MARKS, WHITE_CENTRE
from companion.scan.looks import Look
from vision.arrays import Array

_CENTRE = 4
_PLAIN = 0.2  # the most that a marker may seem absent or covered
_LOOKS = 4  # at one sticker
_LOOKS_AT_A_LOGO, _MOSTLY = 2, 0.7  # in which it may be a marker, and their share
_SLACK, _MOST = 1.5, 3.0  # log odds of a sticker's kind that say nothing, and that count at the most
_LOGO_OR_NOT = 1.5, 5.5  # fits to a player's stickers that one logo in ten reaches, and that none does
_BY_READER = 2.0  # added to that, if the reader is sure of a marker; it takes many a dot there for a logo
_NO_LOGO, _NO_STICKER = 10.0, 14.0  # log odds
_OTHER_COLOUR, _LOOKS_AT_A_COLOUR = (0.35, 0.55), 3  # distances between which a print comes to be no such sticker


class Kinship:
    def __init__(self, looks: Iterable[tuple[Look, Array]], calibration: Calibration) -> None:
        """Each look comes with the sticker in each of its cells, or -1."""
        seen: dict[int, list[Cells]] = {}
        self._on_white: list[tuple[bool, float]] = []  # by clear look: it may be a marker, and the reader's chance
        self._colours_on_white: list[tuple[Array, Array]] = []  # of its middle and its ink, where it has changed
        is_open = not calibration.centres.knows_logo
        for look, stickers in looks:
            is_plain, is_clear = look.marks[:, 0] < _PLAIN, (look.covered < _PLAIN) & (stickers >= 0)
            if is_clear[_CENTRE] and stickers[_CENTRE] == WHITE_CENTRE:
                is_plain[_CENTRE] |= is_open and calibration.centres.is_print(look.forms[_CENTRE])
                self._on_white.append((is_plain[_CENTRE], 1 - look.marks[_CENTRE, 0]))
                if calibration.has_other_print(look, WHITE):
                    self._colours_on_white.append((look.rings[:3], calibration.stickers(look).colours[_CENTRE]))
            plain = np.flatnonzero(is_plain & is_clear)
            if wanted := [cell for cell in plain if len(seen.get(stickers[cell], ())) < _LOOKS]:
                cells = calibration.stickers(look)
                for cell in wanted:
                    seen.setdefault(stickers[cell], []).append(Cells(*(each[cell] for each in cells)))
        kinds = [reduce(lambda kind, cell: kind.seen_as(cell, 0), cells, Likeness()) for cells in seen.values()]
        typical = Cells(*map(np.concatenate, zip(Likeness().typical, *(kind.typical for kind in kinds), strict=True)))
        fits = np.array([kind.fit(typical)[1:] for kind in kinds]).reshape(len(kinds), len(kinds))
        self._stickers, self._alike = list(seen), (fits + fits.T) / 2
        self._colours = np.array([kind.colour for kind in kinds])
        others = ~np.eye(len(seen), dtype=bool)
        # With the logo around it, a sticker may be like no other. It is then no sample of its kind.
        is_sample = (np.array(self._stickers) != WHITE_CENTRE) | (others & (self._alike > 0)).any(1)
        self._compared = others & np.outer(is_sample, is_sample)

    def fit(self, marks: Array) -> float:
        """Of those marks by sticker, as a natural log. Each that is more like the other player's counts against it."""
        owners = marks[self._stickers]
        compared = self._compared & (owners > 0)
        own, theirs = (compared & (owners[:, None] == each) for each in (owners, len(MARKS) - owners))
        judged = own.any(1) & theirs.any(1)
        logo = self._unlike_its_own(owners == mark) if (mark := marks[WHITE_CENTRE]) else self._like_a_sticker(owners)
        own, theirs, alike = own[judged], theirs[judged], self._alike[judged]
        return -float((alike.mean(1, where=theirs) - alike.mean(1, where=own) - _SLACK).clip(0, _MOST).sum()) - logo

    def _unlike_its_own(self, is_own: Array) -> float:
        """Of the white centre. Even on a logo a sticker shows its colour, so a change without that was of the view."""
        own = self._colours[is_own & (np.array(self._stickers) != WHITE_CENTRE)]
        if len(self._colours_on_white) < _LOOKS_AT_A_COLOUR or len(own) < 2:
            return 0.0
        away = np.linalg.norm(np.array(self._colours_on_white)[:, :, None] - own, axis=-1).min((1, 2))
        spread = np.linalg.norm(own[:, None] - own, axis=-1).max()  # as a cell's colour may show through
        return float(np.interp(np.median(away) - spread, _OTHER_COLOUR, (0, _NO_STICKER)))

    def _like_a_sticker(self, owners: Array) -> float:
        """Of the white centre. A marker that went on before it was first seen has passed for its logo."""
        chances = [chance for may_be_marker, chance in self._on_white if may_be_marker]
        if len(chances) < max(_LOOKS_AT_A_LOGO, _MOSTLY * len(self._on_white)) or not owners.any():
            return 0.0
        alike = self._alike[self._stickers.index(WHITE_CENTRE)]
        fit = max(alike.mean(where=owners == owner) for owner in set(owners.tolist()) - {0})
        return float(np.interp(fit + _BY_READER * np.mean(chances), _LOGO_OR_NOT, (0, _NO_LOGO)))
